extends RefCounted
# The library's calls to the game. bindings/calls/calls.h and the extension's stage.h list them.

const Bridge := preload("bridge.gd")
const Physics := preload("physics.gd")
const NOT_FUNCTIONS: Array[String] = ["properties", "look", "doc", "extends", "defaults"]

var _bridge: Bridge
var _physics: Physics
var _classes: Dictionary[String, Dictionary] = {}


func _init(bridge: Bridge, physics: Physics) -> void:
	_bridge = bridge
	_physics = physics


func run(hook: String, a: Array) -> Variant:
	match hook:
		"sweep":
			return _physics.sweep(a[0], a[1], a[2], a[3], a[4], a[5])
		"edited":
			instance_from_id(a[0]).on_edited(a[1])
			return null
		"version":
			return _version_of(a[0])
		"read":
			if FileAccess.file_exists(a[0]):
				return FileAccess.get_file_as_bytes(a[0])
			return null
		"log":
			_bridge.show_log(a[0], a[1])
			return null
		"function":
			return _answer(_bridge.run_function(a[0], a[1]))
	return _answer(_run_class(hook, _bridge.outward(a)))


func define(type: String, role: String, definition: Dictionary) -> bool:
	var functions := definition.keys().filter(func(key: Variant) -> bool: return str(key) not in NOT_FUNCTIONS)
	var parts := [type, role, definition.get("properties"), functions, definition.get("look"), definition.get("doc")]
	if not _bridge.tell("define", parts + [definition.get("extends"), definition.get("defaults")]):
		return false
	_classes[type] = definition
	return true


func _answer(value: Variant) -> Variant:
	_bridge.last_error = ""
	return _bridge.inward(value)


func _run_class(hook: String, a: Array) -> Variant:
	var definition: Dictionary = _classes[_bridge.raw("running_class", [])]
	if hook == "input":
		return _call(definition, a[1], [a[0], a[2]])
	var result: Variant = _call(definition, hook if hook == "update" else "on_" + hook, a)
	return [result, a[1]] if hook == "update" or hook == "publish" else result


static func _call(definition: Dictionary, function_name: String, arguments: Array) -> Variant:
	var function: Callable = definition.get(function_name, Callable())
	return function.callv(arguments) if function.is_valid() else null


# A file's time is in whole seconds, so one that has just changed is told apart by what it holds.
static func _version_of(path: String) -> int:
	if not FileAccess.file_exists(path):
		return 0
	var changed := FileAccess.get_modified_time(path)
	if absf(Time.get_unix_time_from_system() - changed) < 3:
		return hash(FileAccess.get_file_as_bytes(path))
	return changed + 1
