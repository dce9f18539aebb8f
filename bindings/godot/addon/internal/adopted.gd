extends RefCounted
# What a node means when it is given to the library.

const Bridge := preload("bridge.gd")
const Lens := preload("lens.gd")
const Presence := preload("presence.gd")
const Targets := preload("targets.gd")
const PATH_TOLERANCE_DEGREES := 1.0

# By instance id: the Path or camera that stands for a node, and what that was last given.
var copies: Dictionary[int, Dictionary] = {}
# Gives the tracker of the target that counts for an area.
var find_visitor: Callable

var _bridge: Bridge
var _targets: Targets


func _init(bridge: Bridge, targets: Targets) -> void:
	_bridge = bridge
	_targets = targets


func object_for(node: Node) -> Variant:
	if not node.is_inside_tree():
		return null
	if node is VantageCamera3D or node is VantageCamera2D:
		return node.view
	if node is Area3D or node is Area2D:
		var presence := Presence.new(node)
		return func() -> bool: return presence.holds(find_visitor.call())
	if node is Path3D or node is Path2D:
		return _copy_of(node, "Path") if node.curve else null
	if node is Camera3D or node is Camera2D:
		return _copy_of(node, "FixedCamera" if node is Camera3D else "Camera2D")
	return _targets.tracker_for(node).object if node is Node3D or node is Node2D else null


func refresh() -> void:
	for id: int in copies.keys():
		var node := instance_from_id(id) as Node
		var copy := copies[id]
		if not node or not copy.object.exists():
			copies.erase(id)
		elif node.is_inside_tree() and (node is Camera3D or node is Camera2D or node.curve and copy.pose != node.global_transform):
			_update(node, copy)


func _copy_of(node: Node, type: String) -> VantageObject:
	var id := node.get_instance_id()
	if not copies.has(id):
		var settings := _settings_of(node)
		var object: VantageObject = _bridge.ask("create", [type, settings])
		if not object:
			return null
		copies[id] = {object = object, pose = node.global_transform, settings = settings}
		if type == "Path":
			node.curve.changed.connect(func() -> void: copies.get(id, {}).pose = null)
	return copies[id].object


func _update(node: Node, copy: Dictionary) -> void:
	var settings := _settings_of(node)
	copy.pose = node.global_transform
	if settings != copy.settings:
		copy.settings = settings
		copy.object.set_many(settings)


static func _settings_of(node: Node) -> Dictionary:
	if node is Camera3D:
		var pose: Transform3D = node.get_camera_transform()
		return Lens.settings_of(Lens.own_of(node)).merged({position = pose.origin, facing = pose.basis})
	if node is Camera2D:
		var at: Vector2 = node.global_position + node.offset
		var angle: float = 0.0 if node.ignore_rotation else node.global_rotation
		return Lens.settings_of(Lens.own_of(node)).merged({x = at.x, y = at.y, angle = angle})
	var points := Array(node.global_transform * node.curve.tessellate(6, PATH_TOLERANCE_DEGREES))
	if node is Path2D:
		return {points = points.map(func(point: Vector2) -> Vector3: return Vector3(point.x, point.y, 0)), kind = "linear"}
	if node.curve.closed and points.size() > 2:
		points.pop_back()
	return {points = points, kind = "linear", closed = node.curve.closed}
