extends RefCounted
# One node that has collision: a body, the root of a CSG tree, or a GridMap.

const SCALE_STEP := Vector3.ONE * 0.001

var node: Node3D
# Its bodies in the physics server. Those of CSG and of a GridMap are learnt as Godot's queries meet them.
var rids: Array[RID] = []
var is_read := false
var is_large := false
var has_waited := false
# What it was like when it was last looked at. Null asks for it to be read.
var likeness: Variant
var next_look := 0
var changed_at := -1


func _init(solid_node: Node3D) -> void:
	node = solid_node


static func is_one(candidate: Object) -> bool:
	return candidate is PhysicsBody3D or candidate is GridMap or candidate is CSGShape3D and candidate.is_root_shape()


func is_apt_to_move() -> bool:
	return node is AnimatableBody3D or node is PhysicsBody3D and node is not StaticBody3D


func layer() -> int:
	if node is CSGShape3D and not node.use_collision:
		return 0
	if node is PhysicsBody3D and not PhysicsServer3D.body_get_space(node.get_rid()).is_valid():
		return 0
	return node.collision_layer


# A value that changes when anything but its pose does. Godot signals few of those changes.
func describe() -> Array:
	var parts := [layer(), node.global_basis.get_scale().snapped(SCALE_STEP)]
	if node is GridMap:
		var cells: PackedInt32Array = node.get("data").get("cells", PackedInt32Array())
		parts.resize(cells.size() >> 8 | 2) # its length is the cost of looking
		return parts + [hash(cells), node.mesh_library, node.cell_size, node.cell_scale]
	if node is CSGShape3D:
		return parts + node.get_meshes()
	for shape_owner: int in node.get_shape_owners():
		if not node.is_shape_owner_disabled(shape_owner) and node.shape_owner_get_shape_count(shape_owner):
			parts.append(node.shape_owner_get_transform(shape_owner))
			parts.append(node.shape_owner_get_shape(shape_owner, 0))
	return parts


# Pairs of a shape and its transform in the node.
func shapes() -> Array[Array]:
	var found: Array[Array] = []
	if node is CSGShape3D:
		var baked: Shape3D = node.bake_collision_shape() if node.get_meshes() else null
		if baked:
			found.append([baked, Transform3D.IDENTITY])
	elif node is GridMap:
		for cell: Vector3i in node.get_used_cells() if node.mesh_library else []:
			found.append_array(_shapes_in(cell))
	else:
		for shape_owner: int in node.get_shape_owners():
			for i: int in 0 if node.is_shape_owner_disabled(shape_owner) else node.shape_owner_get_shape_count(shape_owner):
				found.append([node.shape_owner_get_shape(shape_owner, i), node.shape_owner_get_transform(shape_owner)])
	return found


func on_shape_changed() -> void:
	likeness = null
	next_look = 0


func _shapes_in(cell: Vector3i) -> Array[Array]:
	var found: Array[Array] = []
	var map := node as GridMap
	var item := map.get_cell_item(cell)
	var listed := map.mesh_library.get_item_shapes(item) if item in map.mesh_library.get_item_list() else []
	var place := Transform3D(map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale), map.map_to_local(cell))
	for i in range(0, listed.size(), 2):
		if listed[i]:
			found.append([listed[i], place * listed[i + 1]])
	return found
