extends RefCounted
# What the 2D and the 3D camera share: a view, a personality, a default camera, and signals.

const DebugLines := preload("debug_lines.gd")
const ROUTE_BUDGET := 24 # sweeps in a frame, since Godot's are slow

var node: Node
var world: VantageWorld
var view: VantageObject
var personality: VantagePersonality
var has_default_view := false
var default_camera: VantageObject

var _has_made_view := false
var _personality_asked := ""
var _wants_default_camera := false
var _made: Array[Vector2i] = []
var _made_to_sweep_at := 16
var _regions: VantageObject
var _followed_id := 0
var _size := Vector2.ZERO
var _shown: Variant
var _is_blending := false
var _debug_lines: DebugLines


func _init(camera: Node) -> void:
	node = camera


func enter_tree() -> void:
	if not is_instance_valid(world):
		world = VantageWorld._join(node)
	if self not in world._rigs:
		world._rigs.append(self)


func end() -> void:
	if is_instance_valid(world):
		if not world._is_stepping:
			unbind()
		world._leave()


func is_in_tree() -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


# This waits until it is needed, so that the game can set params and connect signals before `init` runs.
func bind() -> VantageObject:
	if view or not is_in_tree() or not is_instance_valid(world):
		return view
	use_personality()
	_choose_view()
	if view:
		view.route_budget = ROUTE_BUDGET
		_drop_stock_camera()
		use_devices()
		_fit_view()
	return view


func unbind() -> void:
	world._rigs.erase(self)
	var is_shared := world._rigs.any(func(other: RefCounted) -> bool: return other.view == view)
	if _has_made_view and not is_shared:
		_made.append(view._id)
	for id in _made:
		world._bridge.raw("method", [id, "destroy"])
	if personality:
		world._drop_personality(personality)
	if view and has_default_view and not is_shared:
		view.set_many(world._stock)
	_made.clear()
	_followed_id = 0
	view = null
	personality = null
	_personality_asked = ""
	default_camera = null
	_regions = null
	_has_made_view = false
	_size = Vector2.ZERO


func use_personality() -> void:
	var old := personality
	if node.personality == _personality_asked:
		return
	_personality_asked = node.personality
	var path := ResourceUID.ensure_path(node.personality)
	if old:
		world._drop_personality(old)
	personality = world._use_personality(path) if path else null


func use_devices() -> void:
	if view and (node.devices or not has_default_view and _has_made_view):
		view.devices = node.devices


# Cameras of one viewport share a view. The first viewport has the default one, which scripts call vt.view().
func _choose_view() -> void:
	var default_view: VantageObject = world._bridge.ask("view")
	var is_default_taken := false
	for other: RefCounted in world._rigs:
		if other.view and other.is_in_tree():
			is_default_taken = is_default_taken or other.has_default_view
			if other.node.get_viewport() == node.get_viewport() and other.node.view_name == node.view_name:
				view = other.view
	if not view and node.view_name:
		view = world.find(node.view_name)
	if not view and (node.view_name or is_default_taken):
		view = world.create("View", {name = node.view_name} if node.view_name else {})
		_has_made_view = view != null
	view = view if view else default_view
	has_default_view = view == default_view


func create(type: String, settings: Dictionary) -> VantageObject:
	if not bind():
		push_error("Vantage: %s is not in the tree." % node.name)
		return null
	var whole := settings
	if not has_default_view and (type.ends_with("Director") or type == "Sequence"):
		whole = settings.merged({view = view})
	var object := world.create(type, whole)
	if _made.size() >= _made_to_sweep_at:
		_made.assign(_made.filter(func(id: Vector2i) -> bool: return world._bridge.raw("exists", [id])))
		_made_to_sweep_at = 2 * _made.size() + 16
	if object:
		_made.append(object._id)
	return object


func add_region(area: Area3D, camera: VantageObject, blend: Variant, priority: float) -> bool:
	if not bind():
		return false
	_keep_default_camera()
	var target_id: int = node.target.get_instance_id() if is_instance_valid(node.target) else 0
	var region := {camera = camera, when = world._adopted.holds.bind(area.get_instance_id(), target_id), priority = priority}
	if _regions and _regions.exists():
		return _regions.set_many({cameras = _regions.cameras + [region.merged({blend = blend})]})
	var outside := [{camera = view.camera, priority = -1e9}] if view.camera else []
	_regions = create("PriorityDirector", {cameras = outside + [region], blend = blend})
	return _regions != null


func before_step() -> void:
	if bind():
		use_personality()
		_keep_default_camera()
		_fit_view()
		_is_blending = _is_blending and read("camera") == _shown or _note_blend()


func show_step() -> void:
	if not view or not is_in_tree():
		return
	if read("camera") or view.exists() and view.control and view.control.placed:
		node._show(self)
	if node.debug_lines and not is_instance_valid(_debug_lines):
		_debug_lines = DebugLines.new()
		node.add_child(_debug_lines, false, Node.INTERNAL_MODE_BACK)
	if is_instance_valid(_debug_lines):
		_debug_lines.show_drawing(self, world._bridge.raw("debug_draw", [view._id]) if node.debug_lines else [[], [], []])

	var has_cut: bool = read("cut") == true
	var was_blending := _is_blending
	_is_blending = _note_blend()
	if has_cut and is_in_tree():
		node.reset_physics_interpolation()
		node.cut.emit()
	if was_blending and not _is_blending and is_in_tree():
		node.blend_finished.emit(view.camera)


func read(property: String) -> Variant:
	return world._bridge.raw("get", [view._id, property]) if view else null


func read_many(properties: Array) -> Array:
	return world._bridge.raw("get_many", [view._id, properties])


func _note_blend() -> bool:
	var is_blending: bool = read("blending") == true
	var shown: Variant = read("camera")
	if shown != _shown:
		_shown = shown
		node.notify_property_list_changed()
		node.camera_changed.emit(view.camera)
		if is_blending and is_in_tree():
			node.blend_started.emit(view.camera)
	return is_blending


func _fit_view() -> void:
	var size := node.get_viewport().get_visible_rect().size.max(Vector2.ONE)
	if size != _size and view.exists():
		_size = size
		view.set_many({x = 0, y = 0, width = size.x, height = size.y})


# A view that still has the library's own first camera has been given none by the personality or the game.
func _drop_stock_camera() -> void:
	_wants_default_camera = view.camera == world._stock.camera or not has_default_view and not view.camera
	if _wants_default_camera:
		view.set_many({camera = null} if personality else {camera = null, control = null})


func _keep_default_camera() -> void:
	_wants_default_camera = _wants_default_camera and read("camera") == null
	var target: Node = node.target if is_instance_valid(node.target) else world._targets.first(node is Camera2D)
	if not target or not target.is_inside_tree() or target.get_instance_id() == _followed_id:
		return
	_followed_id = target.get_instance_id()
	if not personality or target == node.target or view.control == world._stock.control and not view.control.placed:
		view.control = target
	if _wants_default_camera:
		default_camera = node._make_default_camera(target)
		view.activate(default_camera)
	elif default_camera and default_camera.exists():
		node._retarget(default_camera, target)


func ensure_default_camera() -> VantageObject:
	if bind():
		_keep_default_camera()
	return view.camera if view else null


func is_listening() -> bool:
	return view != null and is_in_tree() and node.use_input and node.can_process()


func wants_mouse() -> bool:
	return node is Camera3D and node.capture_mouse and read("captures_mouse") == true


func has_look_actions() -> bool:
	return node is Camera3D and (InputMap.has_action(node.look_left) or InputMap.has_action(node.look_right)
			or InputMap.has_action(node.look_up) or InputMap.has_action(node.look_down))


func look() -> Vector2:
	return Vector2(_strength_of(node.look_right) - _strength_of(node.look_left),
			_strength_of(node.look_down) - _strength_of(node.look_up))


static func _strength_of(action: StringName) -> float:
	return Input.get_action_raw_strength(action) if InputMap.has_action(action) else 0.0


# From the window's coordinates to those of the camera's own viewport.
func to_viewport(point: Vector2) -> Vector2:
	var container := node.get_viewport().get_parent() as SubViewportContainer
	if not container:
		return point
	return (container.get_global_transform_with_canvas().affine_inverse() * point) * _size / container.size
