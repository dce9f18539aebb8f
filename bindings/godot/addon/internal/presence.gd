extends RefCounted
# Whether a target is in an Area3D or an Area2D. Its body counts where physics sees it, and its own place always does.

const Tracker := preload("tracker.gd")
const SLACK := 0.05 # so that feet on the floor of a zone are in it
const TICKS_TO_HEAR := 2 # by which physics is late to hear of a teleport

var _area_id: int
var _is_inside := false
var _seen_at := Vector3.INF


func _init(area: Node) -> void:
	_area_id = area.get_instance_id()


# While there is no target, as after a death, the answer stands.
func holds(tracker: Tracker) -> bool:
	var area := instance_from_id(_area_id) as Node
	if not area or not area.is_inside_tree():
		return false
	if not tracker or not tracker.is_live() or (tracker.node is Node2D) != (area is Area2D):
		return _is_inside
	var place := tracker.place()
	var body := tracker.body
	var is_solid := body is PhysicsBody3D or body is PhysicsBody2D
	if is_solid and place == _seen_at and _is_inside and _is_disabled(body):
		return true
	_seen_at = place
	var is_heard := not tracker.has_jumped and Engine.get_physics_frames() > tracker.jumped_in_tick + TICKS_TO_HEAR
	var touches: bool = is_solid and area.monitoring and is_heard and area.overlaps_body(body)
	_is_inside = touches or _contains(area, place if area is Area3D else (Vector2(place.x, place.y) as Variant))
	return _is_inside


# The box round an area's shapes, in its own frame.
static func box_of(area: Node) -> AABB:
	var boxes: Array[AABB] = []
	for pair in shapes_of(area):
		if area is Area3D:
			boxes.append(pair[1] * pair[0].get_debug_mesh().get_aabb())
		else:
			var rect: Rect2 = pair[1] * pair[0].get_rect()
			boxes.append(AABB(Vector3(rect.position.x, rect.position.y, -1), Vector3(rect.size.x, rect.size.y, 2)))
	return boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box)) if boxes else AABB()


static func shapes_of(area: Node) -> Array[Array]:
	var found: Array[Array] = []
	for shape_owner: int in area.get_shape_owners():
		for i: int in 0 if area.is_shape_owner_disabled(shape_owner) else area.shape_owner_get_shape_count(shape_owner):
			found.append([area.shape_owner_get_shape(shape_owner, i), area.shape_owner_get_transform(shape_owner)])
	return found


static func _is_disabled(body: Node) -> bool:
	return not body.can_process() or not body.collision_layer or shapes_of(body).is_empty()


static func _contains(area: Node, place: Variant) -> bool:
	for pair in shapes_of(area):
		var local: Variant = (area.global_transform * pair[1]).affine_inverse() * place
		if _is_in_solid(pair[0], local) if area is Area3D else _is_in_flat(pair[0], local):
			return true
	return false


static func _is_in_solid(shape: Shape3D, point: Vector3) -> bool:
	var across := Vector2(point.x, point.z).length()
	if shape is BoxShape3D:
		return AABB(-shape.size / 2, shape.size).grow(SLACK).has_point(point)
	if shape is SphereShape3D:
		return point.length() <= shape.radius + SLACK
	if shape is CylinderShape3D:
		return across <= shape.radius + SLACK and absf(point.y) <= shape.height / 2 + SLACK
	if shape is CapsuleShape3D:
		return Vector2(across, maxf(absf(point.y) - shape.height / 2 + shape.radius, 0)).length() <= shape.radius + SLACK
	if shape is not ConvexPolygonShape3D or not shape.get_debug_mesh().get_aabb().grow(SLACK).has_point(point):
		return false
	var faces := shape.get_debug_mesh().get_faces()
	var middle: Vector3 = Array(shape.points).reduce(func(sum: Vector3, each: Vector3) -> Vector3: return sum + each) / shape.points.size()
	for i in range(0, faces.size(), 3):
		var plane := Plane(faces[i], faces[i + 1], faces[i + 2])
		if plane.distance_to(point) * -signf(plane.distance_to(middle)) > SLACK:
			return false
	return not faces.is_empty()


static func _is_in_flat(shape: Shape2D, point: Vector2) -> bool:
	if not shape.get_rect().grow(1).has_point(point):
		return false
	var dot := CircleShape2D.new()
	dot.radius = 0.5
	return shape.collide(Transform2D.IDENTITY, dot, Transform2D(0, point))
