extends RefCounted
# Answers the library's sweeps from Godot's physics.
#
# In Godot Physics, a cast_motion that hits costs as much as thirty rays. So a ray finds the wall first, and the cast
# goes only as far as that, where it seldom hits. Sweeps that only look ahead use overlap tests instead.

enum Purpose { EXACT, FORESIGHT, WHISKER, PLAN }

const ERROR := 0.003 # metres by which a contact may be found late
const CONTACT_SLACK := 0.02 # metres that a sphere grows by, to find what it has stopped against

var _space: PhysicsDirectSpaceState3D
var _mask := 0
var _bodies := []
var _ray := PhysicsRayQueryParameters3D.new()
var _ball := PhysicsShapeQueryParameters3D.new()
var _tube := PhysicsShapeQueryParameters3D.new()
var _sphere := SphereShape3D.new()
var _capsule := CapsuleShape3D.new()


func _init() -> void:
	_ball.shape = _sphere
	_tube.shape = _capsule


func prepare(rigs: Array, bridge: RefCounted) -> void:
	var was_on := _mask != 0
	_mask = 0
	for rig: RefCounted in rigs:
		if rig.is_in_tree() and rig.node is Camera3D:
			_mask |= rig.node.collision_mask
			_space = rig.node.get_world_3d().direct_space_state
	if was_on != (_mask != 0):
		bridge.raw("set_sweep", [_mask != 0, ERROR, false])


# Null, or [distance, normal, instance id].
func sweep(from: Vector3, to: Vector3, radius: float, mask: int, bodies: Array, purpose: int) -> Variant:
	if not is_instance_valid(_space):
		return null
	_filter(mask & _mask, bodies)
	var length := from.distance_to(to)
	var way := (to - from) / length
	_ray.from = from
	_ray.to = to + way * radius
	var wall := _space.intersect_ray(_ray)
	var hit: Variant = null
	if wall:
		var normal: Vector3 = wall.normal
		var reached := from.distance_to(wall.position)
		var touched := maxf(reached - radius / maxf(absf(way.dot(normal)), 1e-3), 0)
		if radius > 0 and purpose != Purpose.WHISKER and not _touches(from + way * touched, radius):
			touched = reached # the face ends before the sphere would meet it
		if touched <= length:
			hit = [touched, normal, wall.collider_id]
			length = touched
	if radius == 0 or purpose == Purpose.WHISKER or length < ERROR:
		return hit
	if purpose == Purpose.EXACT:
		return _cast(from, way, length, radius, hit)
	return _shorten(from, way, length, radius, hit)


func _filter(mask: int, bodies: Array) -> void:
	if mask != _ray.collision_mask:
		_ray.collision_mask = mask
		_ball.collision_mask = mask
		_tube.collision_mask = mask
	if bodies != _bodies:
		_bodies = bodies
		var excluded: Array[RID] = []
		for id: int in bodies:
			var body := instance_from_id(id) as CollisionObject3D
			if body:
				excluded.append(body.get_rid())
		_ray.exclude = excluded
		_ball.exclude = excluded
		_tube.exclude = excluded


func _touches(centre: Vector3, radius: float) -> Dictionary:
	_place_ball(centre, radius + CONTACT_SLACK, Vector3.ZERO)
	return _space.get_rest_info(_ball)


func _place_ball(centre: Vector3, radius: float, motion: Vector3) -> void:
	if _sphere.radius != radius:
		_sphere.radius = radius
	_ball.transform = Transform3D(Basis.IDENTITY, centre)
	_ball.motion = motion


func _cast(from: Vector3, way: Vector3, length: float, radius: float, otherwise: Variant) -> Variant:
	_place_ball(from, radius - ERROR / 2, way * length)
	var shares := _space.cast_motion(_ball)
	if shares[0] >= 1:
		return otherwise
	var safe := shares[0] * length
	var contact := _touches(from + way * shares[1] * length, radius)
	if not contact:
		return [safe, -way, null]
	# The cast halves its way to the contact only eight times. The plane of the contact gives the rest.
	var normal: Vector3 = contact.normal
	var closing := -way.dot(normal)
	if closing > 0.05:
		var exact: float = ((from - contact.point).dot(normal) - radius) / closing
		safe = clampf(exact, maxf(safe - CONTACT_SLACK, 0), shares[1] * length)
	return [safe, normal, contact.collider_id]


# Cuts the sweep back to where the sphere meets the deepest thing in its path, and looks again.
func _shorten(from: Vector3, way: Vector3, length: float, radius: float, hit: Variant) -> Variant:
	var along := Basis(Quaternion(Vector3.UP, way))
	var thin := maxf(radius - ERROR, radius / 2)
	for attempt in 4:
		_capsule.height = length + 2 * thin
		if _capsule.radius != thin:
			_capsule.radius = thin
		_tube.transform = Transform3D(along, from + way * length / 2)
		var contact := _space.get_rest_info(_tube)
		if not contact:
			break
		var offset: Vector3 = contact.point - from
		var level := offset.dot(way)
		var met := level - sqrt(maxf(radius * radius - offset.length_squared() + level * level, 0))
		if level <= 0 or met >= length:
			break
		length = maxf(met, 0)
		hit = [length, contact.normal, contact.collider_id]
		if length == 0:
			break
	return hit
