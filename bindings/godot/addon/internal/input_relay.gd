extends RefCounted
# Passes on the input that the game has left. Device 0 is the keyboard, mouse and screen; Godot's pad n is n + 1.

const Bridge := preload("bridge.gd")
const MAX_DEVICES := 16
const MOUSE_BUTTONS := {
	MOUSE_BUTTON_LEFT: "mouse_left", MOUSE_BUTTON_MIDDLE: "mouse_middle", MOUSE_BUTTON_RIGHT: "mouse_right",
	MOUSE_BUTTON_XBUTTON1: "mouse_x1", MOUSE_BUTTON_XBUTTON2: "mouse_x2",
}
const WHEEL_STEPS := {MOUSE_BUTTON_WHEEL_UP: 1.0, MOUSE_BUTTON_WHEEL_DOWN: -1.0}
# In the order of JoyButton and JoyAxis.
const PAD_BUTTONS: Array[String] = [
	"a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder", "right_shoulder",
	"up", "down", "left", "right",
]
const PAD_AXES: Array[String] = ["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"]
const TWO_SIDED_KEYS := {KEY_SHIFT: "shift", KEY_CTRL: "ctrl", KEY_ALT: "alt", KEY_META: "super"}
# The rest have Godot's own names, in snake case.
const RENAMED_KEYS := {
	KEY_EQUAL: "equals", KEY_BRACKETLEFT: "left_bracket", KEY_BRACKETRIGHT: "right_bracket", KEY_QUOTELEFT: "grave",
	KEY_KP_ENTER: "keypad_enter", KEY_KP_ADD: "keypad_plus", KEY_KP_SUBTRACT: "keypad_minus",
	KEY_KP_MULTIPLY: "keypad_multiply", KEY_KP_DIVIDE: "keypad_divide", KEY_KP_PERIOD: "keypad_period",
	KEY_BACKSLASH: "backslash", KEY_PRINT: "print_screen",
}

var _bridge: Bridge
var _is_listening := false
var _wants_mouse := false
var _has_escaped := false
# A release that the game handles never comes here, so each held key has a way to ask whether it still is.
var _held: Dictionary[Array, Callable] = {}
var _looks: Dictionary[int, Vector2] = {}


func _init(bridge: Bridge) -> void:
	_bridge = bridge


func forward(event: InputEvent, rigs: Array) -> void:
	var is_pad := event is InputEventJoypadButton or event is InputEventJoypadMotion
	var device := event.device + 1 if is_pad else 0
	var rig := _rig_of(device, rigs)
	if not rig or event.device == InputEvent.DEVICE_ID_EMULATION or event.is_echo():
		return
	if event is InputEventKey:
		_forward_key(event)
	elif event is InputEventMouse:
		_forward_mouse(event, rig.to_viewport(event.position))
	elif event is InputEventScreenTouch or event is InputEventScreenDrag:
		var phase := "move" if event is InputEventScreenDrag else "down" if event.pressed else "up"
		var at: Vector2 = rig.to_viewport(event.position)
		_bridge.raw("push_touch", [event.index, phase, at.x, at.y])
	elif event is InputEventJoypadButton and event.button_index < PAD_BUTTONS.size():
		var is_held := Input.is_joy_button_pressed.bind(event.device, event.button_index)
		_push_key("pad_" + PAD_BUTTONS[event.button_index], event.pressed, device, is_held)
	elif event is InputEventJoypadMotion and event.axis < PAD_AXES.size():
		if not (PAD_AXES[event.axis].begins_with("right_") and event.axis <= JOY_AXIS_RIGHT_Y and rig.has_look_actions()):
			_bridge.raw("push_axis", [PAD_AXES[event.axis], event.axis_value, device])


func poll(rigs: Array) -> void:
	var listeners := rigs.filter(func(rig: RefCounted) -> bool: return rig.is_listening())
	if _is_listening and listeners.is_empty():
		let_go()
	_is_listening = not listeners.is_empty()
	for key: Array in _held.keys():
		if not _held[key].call():
			_push_key(key[0], false, key[1], Callable())
	for rig: RefCounted in listeners:
		_push_look(rig)
	var mouse_rig := _rig_of(0, rigs)
	capture(mouse_rig != null and mouse_rig.wants_mouse())


func let_go() -> void:
	_held.clear()
	_looks.clear()
	for device in MAX_DEVICES:
		_bridge.raw("push_focus", [false, device])
		_bridge.raw("push_focus", [true, device])


# The mode is written only when the camera's wish changes, so that a game's menus may set it too.
func capture(wanted: bool) -> void:
	if wanted != _wants_mouse:
		_wants_mouse = wanted
		_has_escaped = false
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if wanted else Input.MOUSE_MODE_VISIBLE


# The camera whose view lists the device, or else that of the default view.
static func _rig_of(device: int, rigs: Array) -> RefCounted:
	var found: RefCounted = null
	for rig: RefCounted in rigs:
		if rig.is_listening() and (device in rig.node.devices or not found and rig.has_default_view):
			found = rig
	return found


func _push_look(rig: RefCounted) -> void:
	if not rig.has_look_actions():
		return
	var device: int = rig.node.devices[0] if rig.node.devices else 0
	var look: Vector2 = rig.look()
	if look != _looks.get(device, Vector2.ZERO):
		_looks[device] = look
		_bridge.raw("push_axis", ["right_x", look.x, device])
		_bridge.raw("push_axis", ["right_y", look.y, device])


func _push_key(key: String, is_down: bool, device: int, is_held: Callable) -> void:
	_bridge.raw("push_key", [key, is_down, device])
	if is_down and is_held.call():
		_held[[key, device]] = is_held
	else:
		_held.erase([key, device])


func _forward_key(event: InputEventKey) -> void:
	var code := event.physical_keycode if event.physical_keycode else event.keycode
	if code == KEY_ESCAPE and event.pressed and _wants_mouse:
		_has_escaped = true
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_push_key(key_name(code, event.location), event.pressed, 0, Input.is_physical_key_pressed.bind(code))


static func key_name(code: Key, location: KeyLocation) -> String:
	if TWO_SIDED_KEYS.has(code):
		return ("right_" if location == KEY_LOCATION_RIGHT else "left_") + TWO_SIDED_KEYS[code]
	if code >= KEY_KP_0 and code <= KEY_KP_9:
		return "keypad_%d" % (code - KEY_KP_0)
	if code >= KEY_F1 and code <= KEY_F12:
		return "f%d" % (code - KEY_F1 + 1)
	return RENAMED_KEYS.get(code, OS.get_keycode_string(code).to_snake_case())


func _forward_mouse(event: InputEventMouse, at: Vector2) -> void:
	if event is InputEventMouseMotion:
		var is_free := Input.mouse_mode != Input.MOUSE_MODE_CAPTURED
		var moved: Vector2 = event.relative if is_free or not event.screen_relative else event.screen_relative
		if not _has_escaped:
			_bridge.raw("push_mouse", [moved.x, moved.y, at.x, at.y])
	elif _has_escaped and event.pressed:
		_has_escaped = false
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif WHEEL_STEPS.has(event.button_index) and event.pressed:
		_bridge.raw("push_wheel", [WHEEL_STEPS[event.button_index] * (event.factor if event.factor else 1.0)])
	elif MOUSE_BUTTONS.has(event.button_index):
		_bridge.raw("push_mouse", [0, 0, at.x, at.y])
		_push_key(MOUSE_BUTTONS[event.button_index], event.pressed, 0, Input.is_mouse_button_pressed.bind(event.button_index))
