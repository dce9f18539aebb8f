@abstract
class_name VantageWorld
extends Node
## Holds the cameras and targets of one [World3D], and steps them after the game's own [method Node._process].
##
## The first Vantage node makes it, and it ends with the last. Get it from any of them as [code]world[/code].

## A personality called [code]vt.notify[/code].
signal notified(message: String, value: Variant)

const Bridge := preload("internal/bridge.gd")
const Hooks := preload("internal/hooks.gd")
const Adopted := preload("internal/adopted.gd")
const InputRelay := preload("internal/input_relay.gd")
const Lags := preload("internal/lags.gd")
const Remote := preload("internal/remote.gd")
const Seat := preload("internal/seat.gd")
const Walls := preload("internal/walls.gd")
const Physics := preload("internal/physics.gd")
const Targets := preload("internal/targets.gd")
const TREE_KEY := &"vantage_world"
const AFTER_THE_GAME := 1 << 20
const FRAMES_PER_ROUND := 4 # of looking for the changes that Godot does not signal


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
var _adopted := Adopted.new(_bridge, _targets)
var _walls := Walls.new(_bridge, _physics)
var _lags := Lags.new(_bridge)
var _input_relay: InputRelay
var _remote: Remote
var _rigs := []
var _solid_rigs := []
var _shots := []
var _zones := []
@warning_ignore("unused_private_class_variable") # the editor sets it, and each camera's shots read it
var _solo: Node
var _personalities: Dictionary[String, VantagePersonality] = {}
var _stock := {} # the default view's camera and control, as a new world has them
var _members := 0
var _tree: SceneTree
var _key: World3D
var _is_first := false # of its tree's worlds, and so the one that passes on input
var _engine_scale := 1.0
var _last_usec := Time.get_ticks_usec()
var _frame := 0
var _is_stale := false
var _owes_news := false
var _is_stepping := false


## The world that this node is in, or else the first of its tree. Null if the tree has no Vantage node.
static func of(node: Node) -> VantageWorld:
	var worlds := _all_in(node.get_tree())
	var index := worlds.find_custom(func(world: VantageWorld) -> bool: return world._is_for(node))
	return worlds[maxi(index, 0)] if worlds else null


static func _all_in(tree: SceneTree) -> Array:
	return tree.get_meta(TREE_KEY, []).filter(func(world: Variant) -> bool: return is_instance_valid(world))


# `old` is the world that the node was last in, if any.
static func _join(node: Node, old: Variant) -> VantageWorld:
	if is_instance_valid(old) and old._is_for(node):
		return old
	var world := of(node)
	if not world or not world._is_for(node):
		world = _Made.new()
		world._open(node)
	world._members += 1
	if is_instance_valid(old):
		old._leave()
	return world


static func _directs(type: String) -> bool:
	return type.ends_with("Director") or type == "Sequence"


func _is_for(node: Node) -> bool:
	return node.get_viewport().find_world_3d() == _key


func _open(node: Node) -> void:
	name = "VantageWorld"
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = AFTER_THE_GAME
	process_physics_priority = AFTER_THE_GAME
	_tree = node.get_tree()
	_key = node.get_viewport().find_world_3d()
	_bridge.adopt_node = _adopted.object_for
	_bridge.is_quiet = Engine.is_editor_hint()
	_bridge.blend_asked.connect(_on_blend_asked)
	_bridge.open(_hooks.run)
	_adopted.find_visitor = _find_visitor
	_targets.changed.connect(_mark_stale)
	RenderingServer.frame_pre_draw.connect(_lags.draw)
	var view: VantageObject = _bridge.ask("view")
	if view:
		_stock = {camera = view.camera, control = view.control}
		Seat.prepare(view)
	var others := _all_in(_tree)
	_is_first = others.is_empty()
	_input_relay = InputRelay.new() if _is_first else others[0]._input_relay
	_remote = Remote.new(_tree) if _is_first else others[0]._remote
	_tree.set_meta(TREE_KEY, others + [self])
	_enter_root.call_deferred()


# The first child is the last to be offered input.
func _enter_root() -> void:
	if not get_parent() and _members > 0:
		_tree.root.add_child(self, false, INTERNAL_MODE_FRONT)


func _leave() -> void:
	_members -= 1
	if _members > 0:
		return
	var others := _all_in(_tree).filter(func(world: VantageWorld) -> bool: return world != self)
	_is_first = false
	if others:
		_tree.set_meta(TREE_KEY, others)
		others[0]._is_first = true
		others[0]._mark_stale()
	else:
		_tree.remove_meta(TREE_KEY)
		_input_relay.capture(false)
		_remote.close()
	queue_free()


func _forget(member: Node) -> void:
	_shots.erase(member)
	_zones.erase(member)
	for rig: RefCounted in _rigs:
		rig.shots.zones.forget(member)
	_mark_stale()


func _mark_stale() -> void:
	_is_stale = true


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_bridge.close()
	elif what == NOTIFICATION_APPLICATION_FOCUS_OUT:
		_input_relay.let_go()
	elif what == NOTIFICATION_WM_MOUSE_EXIT:
		_bridge.raw("push_leave", [])


func _physics_process(_delta: float) -> void:
	if _bridge.core:
		_bridge.core.end_tick()


func _unhandled_input(event: InputEvent) -> void:
	if _is_first:
		_input_relay.forward(event, get_viewport())


# In most frames nothing has changed, and the extension does all the work.
func _process(delta: float) -> void:
	if _members == 0 or not _bridge.core:
		return
	_frame += 1
	if _frame % FRAMES_PER_ROUND == 0:
		_do_round()
	if _is_stale:
		_review()
	if _walls.arrivals:
		_walls.read_arrivals()
	if _adopted.copies:
		_adopted.refresh()
	if _input_relay.is_polling and _is_first:
		_input_relay.poll()

	_is_stepping = true
	var news: Variant = _bridge.core.run_frame(_real_seconds(delta), Engine.get_physics_interpolation_fraction())
	_is_stepping = false
	if news != null or _owes_news:
		_tell_news(news if news else [])


func _do_round() -> void:
	for personality: VantagePersonality in _personalities.values():
		personality._poll()
	for rig: RefCounted in _rigs:
		if rig.view and rig.is_in_tree():
			rig.do_round()
	_walls.do_round(_solid_rigs.filter(func(rig: RefCounted) -> bool: return rig.is_in_tree()) if _is_stale else _solid_rigs)
	if _frame % (8 * FRAMES_PER_ROUND) == 0 and _is_first:
		_input_relay.review_actions()


# A camera that has left the tree keeps its view until now, so that moving it to another parent changes nothing.
func _review() -> void:
	var awaited := _rigs.map(func(rig: RefCounted) -> String: return rig.following.awaited if rig.is_in_tree() else "")
	_targets.settle(awaited + _shots.map(func(shot: Node) -> String: return shot._following.awaited))
	for rig: RefCounted in _rigs.duplicate():
		if not rig.is_in_tree():
			rig.unbind()
	_solid_rigs = _rigs.filter(func(rig: RefCounted) -> bool: return rig.node is Camera3D)
	var mask: int = _solid_rigs.reduce(func(all: int, rig: RefCounted) -> int: return all | rig.node.collision_mask, 0)
	_walls.use(_solid_rigs, mask)
	for rig: RefCounted in _rigs.duplicate():
		rig.review()
	for tracker in _targets.trackers:
		tracker.has_jumped = false
	if not Engine.is_editor_hint():
		_input_relay.review(_all_rigs())
	_is_stale = false


func _all_rigs() -> Array:
	return _all_in(_tree).reduce(func(all: Array, world: VantageWorld) -> Array: return all + world._rigs, [])


func _find_visitor() -> RefCounted:
	var lead := InputRelay.lead_of(_rigs)
	return lead.following.tracker if lead else null


func _on_blend_asked(view: VantageObject) -> void:
	for rig: RefCounted in _rigs:
		if rig.view == view:
			rig.owe_finish()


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


func _tell_news(notifications: Array) -> void:
	_owes_news = false
	for rig: RefCounted in _rigs.duplicate():
		rig.tell_news()
	if not Engine.is_editor_hint():
		_input_relay.review_mouse()
	for pair: Array in notifications:
		var value: Variant = _bridge.outward(pair[1])
		notified.emit(pair[0], value)
		for rig: RefCounted in _rigs.duplicate():
			if rig.is_in_tree():
				rig.node.notified.emit(pair[0], value)


# Cameras that name one file share one run of it.
func _use_personality(path: String) -> VantagePersonality:
	if not _personalities.has(path):
		_personalities[path] = VantagePersonality.new(_bridge, path)
		_personalities[path].reloaded.connect(_mark_stale)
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
	var lead := InputRelay.lead_of(_rigs) if _directs(type) else null
	return _bridge.ask("create", [type, settings.merged({view = lead.view}) if lead and not lead.seat.is_default else settings])


## Call this after moving a node a long way. Cameras that follow it, or anything under it, jump with it and keep their lag.
## With [param turns_cameras] they also turn as it has, for a portal.
func teleported(node: Node, turns_cameras := false) -> void:
	_targets.jump(node, turns_cameras)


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
	_bridge.order("shift_trackers", [delta])
	_walls.has_all_moved = true
	_mark_stale()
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
