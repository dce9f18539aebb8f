@abstract
class_name VantageWorld
extends Node
## Holds the cameras and targets of one scene tree, and steps them after the game's own [method Node._process].
##
## The first Vantage node makes it, and it ends with the last. Get it from any of them as [code]world[/code].

## A personality called [code]vt.notify[/code].
signal notified(message: String, value: Variant)

const Bridge := preload("internal/bridge.gd")
const Hooks := preload("internal/hooks.gd")
const Adopted := preload("internal/adopted.gd")
const InputRelay := preload("internal/input_relay.gd")
const Physics := preload("internal/physics.gd")
const Targets := preload("internal/targets.gd")
const TREE_KEY := &"vantage_world"
const AFTER_THE_GAME := 1 << 20


# The class is abstract so that the editor does not offer it as a node to add.
class _Made extends VantageWorld:
	pass


## Why the last call failed. Empty if it worked.
var last_error: String:
	get:
		return _bridge.last_error

var _bridge := Bridge.new()
var _physics := Physics.new()
var _hooks := Hooks.new(_bridge, _physics)
var _targets := Targets.new(_bridge)
var _adopted := Adopted.new(_bridge)
var _input_relay := InputRelay.new(_bridge)
var _rigs := []
var _personalities: Dictionary[String, VantagePersonality] = {}
var _stock := {} # the default view's camera and control, as a new world has them
var _members := 0
var _tree: SceneTree
var _engine_scale := 1.0
var _last_usec := Time.get_ticks_usec()
var _is_stepping := false


## The world of the tree that this node is in, or null if that has no Vantage node.
static func of(node: Node) -> VantageWorld:
	var tree := node.get_tree()
	var world: Variant = tree.get_meta(TREE_KEY) if tree.has_meta(TREE_KEY) else null
	return world if is_instance_valid(world) else null


static func _join(node: Node) -> VantageWorld:
	var world := of(node)
	if not world:
		world = _Made.new()
		world._open(node.get_tree())
	world._members += 1
	return world


func _open(tree: SceneTree) -> void:
	name = "VantageWorld"
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = AFTER_THE_GAME
	process_physics_priority = AFTER_THE_GAME
	_tree = tree
	_bridge.adopt_node = _adopted.object_for
	_bridge.open(_hooks.run)
	var view: VantageObject = _bridge.ask("view")
	if view:
		_stock = {camera = view.camera, control = view.control}
	tree.set_meta(TREE_KEY, self)
	_enter_root.call_deferred()


# The first child is the last to be offered input.
func _enter_root() -> void:
	if not get_parent() and _members > 0:
		_tree.root.add_child(self, false, INTERNAL_MODE_FRONT)


func _leave() -> void:
	_members -= 1
	if _members == 0:
		_tree.remove_meta(TREE_KEY)
		_input_relay.capture(false)
		queue_free()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PREDELETE:
			_bridge.close()
		NOTIFICATION_APPLICATION_FOCUS_OUT:
			_input_relay.let_go()
		NOTIFICATION_WM_MOUSE_EXIT:
			_bridge.raw("push_leave", [])


func _physics_process(_delta: float) -> void:
	_targets.end_tick()


func _unhandled_input(event: InputEvent) -> void:
	_input_relay.forward(event, _rigs)


func _process(delta: float) -> void:
	if _members == 0:
		return
	var rigs := _prepare_rigs()
	for personality: VantagePersonality in _personalities.values():
		personality._poll()
	_targets.publish()
	_adopted.refresh()
	_input_relay.poll(rigs)
	_physics.prepare(rigs, _bridge)

	_is_stepping = true
	_bridge.raw("step", [_real_seconds(delta)])
	_is_stepping = false

	for rig: RefCounted in rigs:
		rig.show_step()
	_deliver_notifications()


# A camera that has left the tree keeps its view until now, so that moving it to another parent changes nothing.
func _prepare_rigs() -> Array:
	for rig: RefCounted in _rigs.duplicate():
		if not rig.is_in_tree():
			rig.unbind()
	for rig: RefCounted in _rigs.duplicate():
		rig.before_step()
	return _rigs.duplicate()


# The engine's scale is written only when it changes, so that a personality may set its own.
func _real_seconds(delta: float) -> float:
	var now := Time.get_ticks_usec()
	var seconds := delta / Engine.time_scale if Engine.time_scale > 0 else (now - _last_usec) / 1e6
	_last_usec = now
	var scale := 0.0 if _tree.paused else clampf(Engine.time_scale, 0, 1000)
	if scale != _engine_scale:
		_engine_scale = scale
		_bridge.raw("set_time_scale", [scale])
	return seconds


func _deliver_notifications() -> void:
	var next: Variant = _bridge.raw("next_notification", [])
	while next:
		var value: Variant = _bridge.outward(next[1])
		notified.emit(next[0], value)
		for rig: RefCounted in _rigs.duplicate():
			if rig.is_in_tree():
				rig.node.notified.emit(next[0], value)
		next = _bridge.raw("next_notification", [])


# Cameras that name one file share one run of it.
func _use_personality(path: String) -> VantagePersonality:
	if not _personalities.has(path):
		_personalities[path] = VantagePersonality.new(_bridge, path)
		_personalities[path]._poll()
	_personalities[path]._users += 1
	return _personalities[path]


func _drop_personality(personality: VantagePersonality) -> void:
	personality._users -= 1
	if personality._users == 0:
		personality._unload()
		_personalities.erase(personality.path)


## Makes an object of a class in the class reference. It lasts as long as the world, unless it is an unnamed
## camera, provider or modifier. [method VantageCamera3D.create] makes one that ends with that node.
func create(type: String, settings := {}) -> VantageObject:
	return _bridge.ask("create", [type, settings])


## Finds or makes the target of this name.
func target(target_name: String) -> VantageObject:
	return _bridge.ask("target", [target_name])


## The object of this name, or null.
func find(object_name: String) -> VantageObject:
	return _bridge.ask("find", [object_name])


## Every object.
func objects() -> Array:
	return _bridge.ask("objects")


## Sets a value that personalities read from [code]vt.params[/code]. Null removes it.
func set_param(param_name: String, value: Variant) -> bool:
	return _bridge.tell("set_param", [param_name, value])


## Reads such a value.
func get_param(param_name: String) -> Variant:
	return _bridge.ask("param", [param_name])


## Calls each personality's [code]on_event[/code] in the next frame.
func emit_event(event_name: String, value: Variant = null) -> bool:
	return _bridge.tell("emit", [event_name, value])


## Turns the look left and up by these radians, as the player's own input. Device 0 is the keyboard; pad n is n + 1.
func push_look(yaw: float, pitch: float, device := 0) -> bool:
	return _bridge.tell("push_look", [yaw, pitch, device])


## Gives a gyro's turn in rad/s about its right, up and back axes, and the way down in them. It holds until the next.
func push_gyro(rate: Vector3, gravity := Vector3.ZERO, device := 0) -> bool:
	return _bridge.tell("push_gyro", [rate, gravity, device])


## Seconds on the "game" clock or the "real" one.
func time(clock := "game") -> float:
	return _bridge.ask("time", [clock])


## Sweeps a sphere as cameras do. It gives null, or [code]{distance, position, normal, collider}[/code].
func sweep(from: Vector3, to: Vector3, radius := 0.0, mask := 0xFFFFFFFF, ignore := []) -> Variant:
	return _bridge.ask("sweep", [from, to, radius, mask, ignore])


## Adds a wall that only cameras meet.
func add_box(box: AABB) -> VantageObject:
	return _bridge.ask("add_box", [box.position, box.end])


## Adds triangles that only cameras meet, such as those of [method Mesh.get_faces].
func add_mesh(faces: PackedVector3Array) -> VantageObject:
	return _bridge.ask("add_mesh", [faces.to_byte_array()])


## Call this when you move every node by [param delta], and the cameras move with no visible effect.
func shift_origin(delta: Vector3) -> bool:
	_targets.shift(delta)
	return _bridge.tell("shift_origin", [delta])


## The clocks, params, cameras and each personality's state, as a PackedByteArray.
func save() -> Variant:
	return _bridge.ask("save")


## Goes back to such a save.
func restore(saved: PackedByteArray) -> bool:
	return _bridge.tell("restore", [saved])


## Adds a class. [param role] is "camera", "modifier", "cursor", "control" or "behaviour". [param definition] has
## [code]update(object, shot)[/code], which returns a Transform3D, and may have [code]properties[/code], [code]look[/code], [code]doc[/code], and
## the handlers that a Lua class may have. A camera or modifier may also have [code]"extends"[/code] and [code]defaults[/code].
func define(type: String, role: String, definition: Dictionary) -> bool:
	return _hooks.define(type, role, definition)


## Lists the classes.
func classes() -> Array:
	return _bridge.ask("classes")


## Lists a class's properties.
func properties(type: String) -> Variant:
	return _bridge.ask("properties", [type])


## Adds a line to this frame's debug drawing.
func draw_line(from: Vector3, to: Vector3, colour := Color.WHITE) -> bool:
	return _bridge.tell("draw_line", [from, to, colour.to_rgba32() >> 8])


## Adds a sphere to it.
func draw_sphere(centre: Vector3, radius: float, colour := Color.WHITE) -> bool:
	return _bridge.tell("draw_sphere", [centre, radius, colour.to_rgba32() >> 8])


## Adds a label to it.
func draw_label(at: Vector3, text: String, colour := Color.WHITE) -> bool:
	return _bridge.tell("draw_label", [at, text, colour.to_rgba32() >> 8])


## Gives this frame's value of a line in a view's explanation.
func plot(line_name: String, number: float) -> bool:
	return _bridge.tell("plot", [line_name, number])
