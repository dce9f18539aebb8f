extends RefCounted
# Reads a World3D's collision into the library, and keeps it true. The extension follows the bodies' poses.
#
# Godot signals only that nodes come and go. A wall that has gone matters once a sweep meets it, so those are looked at
# often. One that has appeared matters once it is in the way, so a ray of Godot's checks each boom. The rest take turns.

const Bridge := preload("bridge.gd")
const Physics := preload("physics.gd")
const Shapes := preload("shapes.gd")
const Solid := preload("solid.gd")
const SURVEY_REACH := 32.0 # metres round the cameras, in which bodies that were not read are looked for
const ROUNDS_PER_SURVEY := 8
const ROUNDS_TO_SETTLE := 60
const LARGE := 6000 # corners of triangles, above which reading a thing again and again would stall the game

# The instance ids of the nodes that `read_arrivals` will look at.
var arrivals: Array[int] = []
var has_all_moved := false

var _bridge: Bridge
var _physics: Physics
var _world_3d: World3D
var _mask := 0
var _solids: Dictionary[int, Solid] = {}
var _turns: Array[int] = []
var _parts: Dictionary[Array, Vector2i] = {} # the last that was made of each mesh
var _round := 0
var _next_survey := 0
var _strangers_until := -1


func _init(bridge: Bridge, physics: Physics) -> void:
	_bridge = bridge
	_physics = physics
	_physics.list_read_bodies = _read_bodies


# `rigs` are those of the 3D cameras.
func use(rigs: Array, mask: int) -> void:
	if has_all_moved:
		_bridge.order("replace_wall", [0])
		_next_survey = 0
	has_all_moved = false
	if mask == _mask:
		return
	_mask = mask
	_bridge.order("mask_walls", [mask])
	_physics.mask = mask
	for id in _solids:
		arrivals.append(id)
		_solids[id].likeness = _solids[id].likeness if _solids[id].is_read else null
	if not _world_3d:
		_listen(rigs[0].node)
	read_arrivals()
	survey(rigs)


func read_arrivals() -> void:
	var late: Array[int] = [] # CSG is built at the end of the frame in which it is added
	for id in arrivals:
		var node := instance_from_id(id) as Node3D
		if node and node.is_inside_tree() and Solid.is_one(node) and node.get_world_3d() == _world_3d:
			if not _solids.has(id):
				_solids[id] = Solid.new(node)
			_look_at(_solids[id])
			if node is CSGShape3D and not _solids[id].has_waited:
				_solids[id].has_waited = true
				late.append(id)
	arrivals = late


func do_round(rigs: Array) -> void:
	if not _mask or not rigs:
		return
	_round += 1
	var suspects: Array = _bridge.order("take_struck", [])
	if not _turns:
		_turns = _solids.keys()
	if _turns:
		suspects.append(_turns.pop_back())
	for rig: RefCounted in rigs:
		_check_boom(rig, suspects)
	for id: int in suspects:
		var solid: Solid = _solids.get(id)
		if solid and _round >= solid.next_look:
			_look_at(solid)
	if _round >= _next_survey:
		survey(rigs)


func survey(rigs: Array) -> void:
	if not _mask or not rigs:
		return
	var box := AABB(rigs[0].node.global_position, Vector3.ZERO)
	for rig: RefCounted in rigs:
		box = box.expand(rig.node.global_position)
	var reach := box.get_longest_axis_size() / 2 + SURVEY_REACH
	var strangers := _physics.unread_near(box.get_center(), reach)
	while strangers and strangers.filter(_recognise).size() == strangers.size():
		strangers = _physics.unread_near(box.get_center(), reach)
	_bridge.order("surveyed", [box.get_center(), reach, not strangers.is_empty() or _round < _strangers_until])
	_next_survey = _round + ROUNDS_PER_SURVEY


func _listen(camera: Camera3D) -> void:
	_world_3d = camera.get_world_3d()
	_physics.world_3d = _world_3d
	var tree := camera.get_tree()
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(_on_removed)
	for type: String in ["PhysicsBody3D", "GridMap", "CSGShape3D"]:
		tree.root.find_children("*", type, true, false).map(_on_added)


func _check_boom(rig: RefCounted, suspects: Array) -> void:
	var hit := _physics.ray(rig.node.global_position, rig.subject())
	if not hit:
		return
	if _solids.has(hit.collider_id):
		_bridge.order("replace_wall", [hit.collider_id])
		suspects.append(hit.collider_id)
	else:
		_next_survey = _next_survey if _round < _strangers_until else 0
		_strangers_until = _round + ROUNDS_TO_SETTLE


# Whether a body that a query has met is one that is read, or can be now.
func _recognise(hit: Dictionary) -> bool:
	var solid: Solid = _solids.get(hit.collider_id)
	if solid and not solid.is_read:
		_look_at(solid)
	if not solid or not solid.is_read or solid.node is PhysicsBody3D and hit.rid != solid.node.get_rid():
		return false
	if hit.rid not in solid.rids:
		solid.rids.append(hit.rid)
		_physics.forget_read_bodies()
	return true


# Something large that changes is left to Godot until it has been still for a while.
func _look_at(solid: Solid) -> void:
	var likeness := solid.describe()
	solid.next_look = _round + (likeness.size() >> 3)
	if solid.likeness == null or likeness != solid.likeness:
		solid.likeness = likeness
		solid.changed_at = _round
		_unread(solid)
	if solid.changed_at >= 0 and (not solid.is_large or _round >= solid.changed_at + ROUNDS_TO_SETTLE):
		solid.changed_at = -1
		if solid.layer() & _mask:
			_read(solid)


func _unread(solid: Solid) -> void:
	if solid.is_read:
		_bridge.order("remove_wall", [solid.node.get_instance_id()])
		_physics.forget_read_bodies()
		_next_survey = 0 if solid.is_large else _next_survey
	solid.is_read = false
	solid.rids.clear()


func _read(solid: Solid) -> void:
	var id := solid.node.get_instance_id()
	var pose: Transform3D = _bridge.order("add_wall", [id, solid.layer(), solid.is_apt_to_move()])
	var in_wall := pose.inverse() * solid.node.global_transform
	var keys := {}
	var corners := 0
	solid.is_read = true
	for pair in solid.shapes():
		if not keys.has(pair[0]):
			keys[pair[0]] = Shapes.key_of(pair[0])
			if not pair[0].changed.is_connected(solid.on_shape_changed):
				pair[0].changed.connect(solid.on_shape_changed)
		var added := _add_part(id, pair[0], keys[pair[0]], in_wall * pair[1])
		if added < 0:
			_unread(solid)
			_next_survey = 0
			_strangers_until = _round + ROUNDS_TO_SETTLE # Jolt's queries do not find a body until its next step
			return
		corners += added
	solid.is_large = corners > LARGE
	if solid.node is PhysicsBody3D:
		solid.rids.append(solid.node.get_rid())
		_physics.forget_read_bodies()


# Gives the work done, in corners, or -1 if the shape cannot be read. Parts are rigid, so any scale goes into the mesh.
func _add_part(wall: int, shape: Shape3D, shape_key: Array, place: Transform3D) -> int:
	if is_zero_approx(place.basis.determinant() * 1e6):
		return 0
	var rigid := Transform3D(Basis(place.basis.get_rotation_quaternion()), place.origin)
	var stretch := rigid.basis.transposed() * place.basis
	var key := [shape_key, Vector3i((stretch.x * 1e4).round()), Vector3i((stretch.y * 1e4).round()), Vector3i((stretch.z * 1e4).round())]
	var part: Variant = _bridge.order("add_part", [wall, _parts[key], rigid]) if _parts.has(key) else null
	var work := 24
	if part == null:
		var faces: Variant = Shapes.faces_of(shape)
		if faces == null or faces.is_empty():
			return -1 if faces == null else 0
		work += faces.size()
		part = _bridge.order("add_part", [wall, (Transform3D(stretch) * faces).to_byte_array(), rigid])
	if part == null:
		return -1
	if _parts.size() > 4 * _solids.size() + 4096:
		_parts.clear()
	_parts[key] = part
	return work


func _read_bodies() -> Array[RID]:
	var rids: Array[RID] = []
	for solid: Solid in _solids.values():
		rids.append_array(solid.rids)
	return rids


func _on_added(node: Node) -> void:
	if node is CollisionShape3D or node is CollisionPolygon3D:
		node = node.get_parent()
	if node is PhysicsBody3D or node is GridMap or node is CSGShape3D:
		arrivals.append(node.get_instance_id())


func _on_removed(node: Node) -> void:
	var solid: Solid = _solids.get(node.get_instance_id())
	if solid:
		_unread(solid)
		_solids.erase(node.get_instance_id())
	elif node is CollisionShape3D or node is CollisionPolygon3D:
		_on_added(node)
