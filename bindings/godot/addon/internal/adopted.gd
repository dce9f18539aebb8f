extends RefCounted
# What a node means when it is given to the library.

const Bridge := preload("bridge.gd")
const PATH_TOLERANCE_DEGREES := 1.0

var _bridge: Bridge
# By instance id: the Path, and the transform and curve that it was made from.
var _paths: Dictionary[int, Dictionary] = {}


func _init(bridge: Bridge) -> void:
	_bridge = bridge


func object_for(node: Node) -> Variant:
	if not node.is_inside_tree():
		return null
	if node.has_method(&"_as_vantage_object"):
		return node._as_vantage_object()
	if node is Area3D:
		return holds.bind(node.get_instance_id(), 0)
	return _path_for(node) if node is Path3D and node.curve else null


func refresh() -> void:
	for id: int in _paths.keys():
		var node := instance_from_id(id) as Path3D
		if not node:
			_paths.erase(id)
		elif node.is_inside_tree() and node.curve and not node.global_transform.is_equal_approx(_paths[id].made_at):
			_copy_points(id)


# Whether a target node, or else the first of them, is in an area.
func holds(area_id: int, target_id: int) -> bool:
	var area := instance_from_id(area_id) as Area3D
	if not area or not area.is_inside_tree():
		return false
	var target: Node = instance_from_id(target_id) if target_id else VantageWorld.of(area)._targets.first(false)
	if not target or not target.is_inside_tree():
		return false
	var body: Node = target._tracker.body
	if body is PhysicsBody3D and area.monitoring:
		return area.overlaps_body(body)
	var query := PhysicsPointQueryParameters3D.new()
	query.position = target.global_position
	query.collide_with_areas = true
	query.collide_with_bodies = false
	var found := area.get_world_3d().direct_space_state.intersect_point(query)
	return found.any(func(hit: Dictionary) -> bool: return hit.collider == area)


func _path_for(node: Path3D) -> VantageObject:
	var id := node.get_instance_id()
	if not _paths.has(id):
		var path: VantageObject = _bridge.ask("create", ["Path", _settings_of(node)])
		if not path:
			return null
		_paths[id] = {path = path, made_at = node.global_transform}
		node.curve_changed.connect(_copy_points.bind(id))
	return _paths[id].path


func _copy_points(id: int) -> void:
	var node := instance_from_id(id) as Path3D
	if node.is_inside_tree() and node.curve:
		_paths[id].made_at = node.global_transform
		_paths[id].path.set_many(_settings_of(node))


static func _settings_of(node: Path3D) -> Dictionary:
	var points := node.global_transform * node.curve.tessellate(6, PATH_TOLERANCE_DEGREES)
	if node.curve.closed and points.size() > 2:
		points.remove_at(points.size() - 1)
	return {points = points, kind = "linear", closed = node.curve.closed}
