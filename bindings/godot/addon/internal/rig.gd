extends RefCounted
# What the 2D and the 3D camera share: a view, a personality, a default camera, and what is made for them.

const DebugLines := preload("debug_lines.gd")
const Focus := preload("focus.gd")
const Following := preload("following.gd")
const Lens := preload("lens.gd")
const Listener := preload("listener.gd")
const News := preload("news.gd")
const Platforms := preload("platforms.gd")
const Regions := preload("regions.gd")
const Seat := preload("seat.gd")
const Shots := preload("shots.gd")
const Take := preload("take.gd")
const Targets := preload("targets.gd")
const RETURN_BLEND := 0.5 # seconds back to the default camera, when a personality is taken away

var node: Node
var world: VantageWorld
var view: VantageObject:
	get:
		return seat.view
var seat := Seat.new()
var personality: VantagePersonality
var following := Following.new()
var shots := Shots.new()
var default_take: Take
# The node's lens as the game set it, apart from what the view has since written there.
var own_lens := {}
var edited_lens := {}
var size := Vector2.ONE
# By object: what was written to cameras that no node describes, through the inspector.
var tuned: Dictionary[VantageObject, Dictionary] = {}

var _personality_asked := ""
var _has_shown := false
var _control: VantageObject
var _made: Array[Vector2i] = []
var _made_to_sweep_at := 16
var _regions := Regions.new()
var _news := News.new()
var _focus := Focus.new()
var _debug_lines: DebugLines
var _listener: Listener
var _lent_to := Vector2i.ZERO


func _init(camera: Node) -> void:
	node = camera


func enter_tree() -> void:
	if is_instance_valid(world) and not world._is_for(node):
		unbind()
	world = VantageWorld._join(node, world)
	if self not in world._rigs:
		world._rigs.append(self)
	touch()


func end() -> void:
	if is_instance_valid(world):
		if not world._is_stepping:
			unbind()
		touch()
		world._leave()


# Something that it depends on has changed.
func touch() -> void:
	if is_instance_valid(world):
		world._mark_stale()


func is_in_tree() -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func viewport() -> Viewport:
	var custom: Variant = node.custom_viewport if node is Camera2D else null
	return custom if is_instance_valid(custom) and custom is Viewport else node.get_viewport()


# This waits until it is needed, so that the game can set params and connect signals before `init` runs.
func bind() -> VantageObject:
	if view or not is_in_tree() or not is_instance_valid(world):
		return view
	for other: RefCounted in world._rigs:
		if other.view and (not other.is_in_tree() or Targets.is_leaving(other.node)):
			other.retire()
	own_lens = own_lens if own_lens else Lens.own_of(node)
	var may_be_default: bool = not node.view_name and Seat.claim_default(self)
	_use_personality()
	seat.take(world, node.view_name, may_be_default)
	if view:
		_drop_stock_camera()
		_fit_view()
		touch()
	return view


# A camera that is about to go makes way for the next level's, and stays usable until then.
func retire() -> void:
	if personality:
		world._drop_personality(personality)
	personality = null
	if seat.is_default:
		move_to(null)


# Takes its picture and all that it has made to the default view, or with null to a new one.
func move_to(default_view: VantageObject) -> void:
	var old := Seat.new()
	old.view = view
	old.is_default = seat.is_default
	old.is_made = seat.is_made
	seat.take(world, "", default_view != null)
	if not _is_shared(view):
		view.set_many({camera = old.view.camera, control = old.view.control})
		view.direction_cursor.set_many({yaw = old.view.direction_cursor.yaw, pitch = old.view.direction_cursor.pitch})
	for id in _made:
		if world._bridge.raw("get", [id, "view"]) == old.view._id:
			world._bridge.raw("set", [id, "view", view._id])
	old.leave(world, _is_shared(old.view))
	if is_in_tree():
		_fit_view()


func unbind() -> void:
	world._rigs.erase(self)
	touch()
	world._bridge.order("drop_picture", [get_instance_id()])
	shots.end()
	if default_take:
		default_take.end()
	for id in _made:
		world._bridge.raw("method", [id, "destroy"])
	if personality:
		world._drop_personality(personality)
	seat.leave(world, _is_shared(view))
	_made.clear()
	tuned.clear()
	personality = null
	_personality_asked = ""
	default_take = null
	_control = null
	_has_shown = false
	shots = Shots.new()
	_regions = Regions.new()
	following.ask(node.target if is_instance_valid(node) and is_instance_valid(node.target) else null)


func create(type: String, settings: Dictionary) -> VantageObject:
	if not bind():
		push_error("Vantage: %s is not in the tree." % node.name)
		return null
	var object := world.create(type, settings.merged({view = view}) if VantageWorld._directs(type) else settings)
	if _made.size() >= _made_to_sweep_at:
		_made.assign(_made.filter(func(id: Vector2i) -> bool: return world._bridge.raw("exists", [id])))
		_made_to_sweep_at = 2 * _made.size() + 16
	if object:
		_made.append(object._id)
	return object


func activate(camera: Variant, blend: Variant) -> bool:
	if not bind():
		return false
	if camera is VantageShot3D or camera is VantageShot2D:
		camera = shots.take_of(camera, self).camera
	elif camera is Camera3D or camera is Camera2D:
		take_current_from(camera)
	if blend != null and not read("camera") and not read("control") and node is Camera3D:
		var stand := Lens.settings_of(own_lens).merged({position = node.global_position, facing = node.global_basis.orthonormalized()})
		view.activate(world.create("FixedCamera", stand))
	return view.activate(camera, blend)


func shake(impulse: Variant, defaults := {}) -> VantageObject:
	var settings: Dictionary = impulse._settings() if impulse is VantageImpulse else impulse
	return create("Impulse", settings.merged({view = bind()}).merged(defaults))


func add_region(area: Node, camera: Variant, blend: Variant, priority: float) -> bool:
	ensure_default_camera()
	return view != null and _regions.add(self, area, camera, blend, priority)


# Godot makes the first camera of a viewport current, even if it is only there to be copied.
func take_current_from(other: Node) -> void:
	if other.is_inside_tree() and other.is_current() and other.get_viewport() == viewport() and not Engine.is_editor_hint():
		node.make_current()


func owe_finish() -> void:
	_news.is_finish_owed = true
	world._owes_news = true


# Whether a change of shot should cut: before the first picture, and after a teleport.
func has_jumped() -> bool:
	return not _has_shown or following.tracker != null and following.tracker.has_jumped


func ensure_default_camera() -> VantageObject:
	if bind() and is_in_tree():
		_follow()
	return view.camera if view else null


func review() -> void:
	if not bind():
		return
	if node.personality != _personality_asked:
		if not seat.is_default and not node.view_name and node.personality and Seat.claim_default(self):
			move_to(world._bridge.ask("view"))
		_use_personality()
	if not _listener and node.get_viewport().get_parent() is SubViewportContainer:
		_listener = Listener.new()
		node.add_child(_listener, false, Node.INTERNAL_MODE_FRONT)
	_fit_view()
	_follow()
	shots.zones.review(self)
	shots.review(self)
	_lend_clips()
	_has_shown = _has_shown or read("camera") != null
	world._owes_news = true


# What Godot gives no signal for.
func do_round() -> void:
	var tree := node.get_tree()
	var is_stale: bool = not world._zones.is_empty() and shots.zones.review(self) or following.sees_heir(tree)
	if shots.shown and is_instance_valid(shots.shown.source):
		is_stale = is_stale or shots.shown.source._following.sees_heir(tree)
		shots.shown.review_limits()
	if node is Camera2D:
		is_stale = is_stale or viewport().get_visible_rect().size.max(Vector2.ONE) != size
		if default_take:
			default_take.review_limits()
	if following.tracker and following.tracker.is_live():
		Platforms.review(following.tracker, world._targets)
	if is_stale:
		touch()


func tell_news() -> void:
	if not view or not view.exists() or not is_in_tree():
		return
	if node is Camera3D:
		var lens := read_many(["fov", "focus_distance", "f_stop"])
		_focus.apply(node, lens[0], lens[1], lens[2])
	if node.debug_lines and not is_instance_valid(_debug_lines):
		_debug_lines = DebugLines.new()
		node.add_child(_debug_lines, false, Node.INTERNAL_MODE_BACK)
	if is_instance_valid(_debug_lines):
		_debug_lines.show_drawing(self, world._bridge.raw("debug_draw", [view._id]) if node.debug_lines else [[], [], []])
	world._owes_news = world._owes_news or node.debug_lines
	_lend_clips()
	_news.tell(self)


# The game has written these settings of the node. They go to the default camera, and to the one that is on show.
func on_edited(settings: Array) -> void:
	for setting: String in settings:
		if own_lens.has(setting):
			own_lens[setting] = node.get(setting)
			edited_lens[setting] = own_lens[setting]
	if "current" in settings:
		touch()
	var rewritten := Lens.rewritten(own_lens, settings)
	for camera: VantageObject in [default_take.camera if default_take else null, view.camera] if rewritten else []:
		if camera and camera._has(rewritten.keys()[0]):
			camera.set_many(rewritten)


func read(property: String) -> Variant:
	return world._bridge.raw("get", [view._id, property]) if view else null


func read_many(properties: Array) -> Array:
	return world._bridge.raw("get_many", [view._id, properties])


# What it films, or else the eye.
func subject() -> Vector3:
	var point: Variant = world._bridge.raw("get", [_lent_to, "subject"])
	return point if point is Vector3 else node.global_position


func _is_shared(shown: VantageObject) -> bool:
	return world._rigs.any(func(other: RefCounted) -> bool: return other != self and other.view == shown)


func _use_personality() -> void:
	if node.personality == _personality_asked:
		return
	_personality_asked = node.personality
	var path := ResourceUID.ensure_path(node.personality)
	if personality:
		world._drop_personality(personality)
	personality = world._use_personality(path) if path else null
	if view and default_take and not read("camera"):
		view.activate(default_take.camera, RETURN_BLEND)


func _fit_view() -> void:
	var shown := viewport()
	if not shown.size_changed.is_connected(touch):
		shown.size_changed.connect(touch)
	var now := shown.get_visible_rect().size.max(Vector2.ONE)
	if view.exists() and (now != size or view.get_meta(&"fitted", 0) != get_instance_id()):
		view.set_meta(&"fitted", get_instance_id())
		view.set_many({x = 0, y = 0, width = now.x, height = now.y})
	size = now
	world._bridge.order("picture", [get_instance_id(), node.get_instance_id(), view._id, node is Camera2D, size.x, size.y])


# A view that still has the library's own first camera has been given none by the personality or the game.
func _drop_stock_camera() -> void:
	if view.camera == world._stock.camera:
		view.set_many({camera = null} if personality else {camera = null, control = null})


func _follow() -> void:
	following.review(world._targets, node.get_tree(), node)
	var target: VantageObject = following.tracker.object if following.tracker else null
	if default_take:
		default_take.review(target)
	if not target or not view.exists() or _is_shared(view) and not node.is_current():
		return
	var is_unclaimed: bool = view.control == world._stock.control and not view.control.placed
	if target != _control and (not personality or following.is_asked or is_unclaimed):
		view.control = target
	_control = target
	var is_blank := read("camera") == null
	if not default_take and (is_blank or shots.shown and not shots.outside or _regions.wants_outside()):
		node._start_as_placed(following.tracker)
		default_take = Take.new(world, node, target, Lens.settings_of(own_lens))
		_regions.offer_outside(default_take.camera)
		shots.outside = default_take.camera if shots.shown and not shots.outside else shots.outside
		if is_blank and default_take.camera:
			view.activate(default_take.camera, RETURN_BLEND if _has_shown else 0.0)


func _lend_clips() -> void:
	var shown: Variant = read("camera")
	if shown is Vector2i and shown != _lent_to:
		_lent_to = shown
		Lens.lend_clips(own_lens, view.camera)
