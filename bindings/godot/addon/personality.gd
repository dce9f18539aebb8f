class_name VantagePersonality
extends RefCounted
## A running Lua file. It reloads when it, or a module of its own, is saved.

## It was saved, and the new code runs.
signal reloaded

## The file.
var path: String
## The last fault or failed load, as "file:line: message". Empty after a good load.
var error: String:
	get:
		var fault: Variant = _bridge.raw("script_error", [_handle]) if _handle else _load_error
		return fault if fault else ""

var _bridge: RefCounted
var _handle := 0
@warning_ignore("unused_private_class_variable") # the world counts them
var _users := 0
var _load_error := ""
var _next_try_msec := 0


func _init(bridge: RefCounted = null, file := "") -> void:
	_bridge = bridge
	path = file


## Drops its objects and its state, and runs [code]init[/code] again.
func restart() -> bool:
	return _bridge.tell("restart", [_handle])


## Runs Lua in it, and gives the result as text.
func eval(code: String) -> Variant:
	return _bridge.ask("eval", [_handle, code])


# A file that was broken when the game began is tried until it is mended.
func _poll() -> void:
	if _handle:
		if _bridge.raw("poll", [_handle]):
			reloaded.emit()
	elif Time.get_ticks_msec() >= _next_try_msec:
		_next_try_msec = Time.get_ticks_msec() + 250
		var handle: Variant = _bridge.load_script(path, _load_error)
		_load_error = _bridge.last_error
		_handle = handle if handle else 0


func _unload() -> void:
	if _handle:
		_bridge.raw("unload", [_handle])
	_handle = 0
