extends RefCounted
# Passes on the input that the game has left. Device 0 is the keyboard, mouse and screen; Godot's pad n is n + 1.
# The worlds of a tree share one, and each device goes to one current camera.

const Keys := preload("keys.gd")
const MAX_DEVICES := 16

# Whether `poll` has anything to do.
var is_polling := false

var _rigs: Array[RefCounted] = [] # by device, or null
var _lookers := []
var _wants_mouse := false
var _has_escaped := false
# A release that the game handles never comes here, so each held key has a way to ask whether it still is.
var _held: Dictionary[Array, Callable] = {}
var _looks: Dictionary[int, Vector2] = {}


func _init() -> void:
	_rigs.resize(MAX_DEVICES)


# A device goes to the camera that lists it, and the rest to the lead.
func review(rigs: Array) -> void:
	var listeners := rigs.filter(func(rig: RefCounted) -> bool:
		return rig.view and rig.is_in_tree() and rig.node.is_current() and rig.node.use_input and rig.node.can_process())
	var lead := lead_of(rigs)
	for device in MAX_DEVICES:
		var listing := listeners.filter(func(each: RefCounted) -> bool: return device in each.node.devices)
		var rig: RefCounted = listing[0] if listing else lead if lead in listeners else null
		if rig != _rigs[device]:
			_let_go_of(device)
		_rigs[device] = rig
	for rig: RefCounted in rigs:
		if rig.view and rig.view.exists() and rig.is_in_tree():
			_give_devices(rig)
	review_actions()
	review_mouse()


# Of the current cameras, one in a window comes before one in a texture, and then the oldest.
static func lead_of(rigs: Array) -> RefCounted:
	var current := rigs.filter(func(rig: RefCounted) -> bool: return rig.view and rig.is_in_tree() and rig.node.is_current())
	var in_window := current.filter(func(rig: RefCounted) -> bool: return rig.viewport() is Window and rig.node.use_input)
	return in_window[0] if in_window else current[0] if current else null


func review_actions() -> void:
	_lookers.clear()
	for rig: RefCounted in _rigs.slice(0, 1) if _rigs.count(_rigs[0]) == MAX_DEVICES else _rigs:
		if rig and rig not in _lookers and rig.is_in_tree() and _has_look_actions(rig.node):
			_lookers.append(rig)
	is_polling = not (_lookers.is_empty() and _held.is_empty())


func review_mouse() -> void:
	var rig := _rigs[0]
	capture(rig != null and rig.is_in_tree() and rig.node is Camera3D and rig.node.capture_mouse and rig.read("captures_mouse") == true)


# `viewport` is the one whose pixels the event is in.
func forward(event: InputEvent, viewport: Viewport) -> void:
	var device := event.device + 1 if event is InputEventJoypadButton or event is InputEventJoypadMotion else 0
	var rig := _rigs[device] if device >= 0 and device < MAX_DEVICES else null
	if not rig or not rig.is_in_tree() or event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	if event is InputEventMouse:
		_forward_mouse(event, _pixel_of(event.position, viewport, rig))
	elif event is InputEventKey and not event.is_echo():
		_forward_key(event)
	elif event is InputEventScreenTouch or event is InputEventScreenDrag:
		var phase := "move" if event is InputEventScreenDrag else "down" if event.pressed else "up"
		var at := _pixel_of(event.position, viewport, rig)
		_push(0, "push_touch", [event.index, phase, at.x, at.y])
	elif event is InputEventJoypadButton and event.button_index < Keys.PAD_BUTTONS.size():
		var is_held := Input.is_joy_button_pressed.bind(event.device, event.button_index)
		_push_key("pad_" + Keys.PAD_BUTTONS[event.button_index], event.pressed, device, is_held)
	elif event is InputEventJoypadMotion and event.axis < Keys.PAD_AXES.size():
		if not (event.axis in [JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y] and rig in _lookers):
			_push(device, "push_axis", [Keys.PAD_AXES[event.axis], event.axis_value, device])


func poll() -> void:
	for key: Array in _held.keys():
		if not _held[key].call():
			_push_key(key[0], false, key[1], Callable())
	for rig: RefCounted in _lookers:
		if rig.is_in_tree():
			_push_look(rig.node)


func let_go() -> void:
	for device in MAX_DEVICES:
		_let_go_of(device)


# The mode is written only when the camera's wish changes, so that a game's menus may set it too.
func capture(wanted: bool) -> void:
	if wanted != _wants_mouse:
		_wants_mouse = wanted
		_has_escaped = false
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if wanted else Input.MOUSE_MODE_VISIBLE


func _push(device: int, method: String, arguments: Array) -> void:
	if _rigs[device] and is_instance_valid(_rigs[device].world):
		_rigs[device].world._bridge.raw(method, arguments)


func _let_go_of(device: int) -> void:
	_looks.erase(device)
	_push(device, "push_focus", [false, device])
	_push(device, "push_focus", [true, device])


# A default view takes what no other lists, and a view that a script made lists its own.
func _give_devices(rig: RefCounted) -> void:
	if rig.seat.is_made:
		rig.view.devices = range(MAX_DEVICES).filter(func(device: int) -> bool: return _rigs[device] and _rigs[device].view == rig.view)
	elif rig.node.devices or rig.view.has_meta(&"has_devices"):
		rig.view.set_meta(&"has_devices", true)
		rig.view.devices = rig.node.devices if rig.node.is_current() else PackedInt32Array()


static func _pixel_of(point: Vector2, viewport: Viewport, rig: RefCounted) -> Vector2:
	var own: Viewport = rig.viewport()
	var container := own.get_parent() as SubViewportContainer if own != viewport else null
	if not container:
		return point
	return (container.get_global_transform_with_canvas().affine_inverse() * point) * rig.size / container.size


static func _has_look_actions(node: Node) -> bool:
	return node is Camera3D and (InputMap.has_action(node.look_left) or InputMap.has_action(node.look_right)
			or InputMap.has_action(node.look_up) or InputMap.has_action(node.look_down))


static func _strength_of(action: StringName) -> float:
	return Input.get_action_raw_strength(action) if InputMap.has_action(action) else 0.0


func _push_look(node: Node) -> void:
	var device: int = clampi(node.devices[0], 0, MAX_DEVICES - 1) if node.devices else 0
	var look := Vector2(_strength_of(node.look_right) - _strength_of(node.look_left),
			_strength_of(node.look_down) - _strength_of(node.look_up))
	if look != _looks.get(device, Vector2.ZERO):
		_looks[device] = look
		_push(device, "push_axis", ["right_x", look.x, device])
		_push(device, "push_axis", ["right_y", look.y, device])


func _push_key(key: String, is_down: bool, device: int, is_held: Callable) -> void:
	_push(device, "push_key", [key, is_down, device])
	if is_down and is_held.call():
		_held[[key, device]] = is_held
		is_polling = true
	else:
		_held.erase([key, device])


func _forward_key(event: InputEventKey) -> void:
	var code := event.physical_keycode if event.physical_keycode else event.keycode
	if code == KEY_ESCAPE and event.pressed and _wants_mouse:
		_has_escaped = true
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_push_key(Keys.key_name(code, event.location), event.pressed, 0, Input.is_physical_key_pressed.bind(code))


func _forward_mouse(event: InputEventMouse, at: Vector2) -> void:
	if event is InputEventMouseMotion:
		var is_free := Input.mouse_mode != Input.MOUSE_MODE_CAPTURED
		var moved: Vector2 = event.relative if is_free or not event.screen_relative else event.screen_relative
		if not _has_escaped:
			_push(0, "push_mouse", [moved.x, moved.y, at.x, at.y])
	elif _has_escaped and event.pressed:
		_has_escaped = false
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif Keys.WHEEL_STEPS.has(event.button_index) and event.pressed:
		_push(0, "push_wheel", [Keys.WHEEL_STEPS[event.button_index] * (event.factor if event.factor else 1.0)])
	elif Keys.MOUSE_BUTTONS.has(event.button_index):
		_push(0, "push_mouse", [0, 0, at.x, at.y])
		_push_key(Keys.MOUSE_BUTTONS[event.button_index], event.pressed, 0, Input.is_mouse_button_pressed.bind(event.button_index))
