extends RefCounted
# Asks Godot's physics about the bodies that the library has not read.
#
# In Godot Physics, a cast_motion that hits costs as much as thirty rays. So a ray finds the wall first, and the cast
# goes only as far as that, where it seldom hits. Sweeps that only look ahead use overlap tests instead.

enum Purpose { EXACT, FORESIGHT, WHISKER, PLAN }

const ERROR := 0.003 # metres by which a contact may be found late
const CONTACT_SLACK := 0.02 # metres that a sphere grows by, to find what it has stopped against
const MOST_FOUND := 256

var world_3d: World3D
var mask := 0
# Gives the bodies that the library has read.
var list_read_bodies: Callable

var _space: PhysicsDirectSpaceState3D
var _read: Variant
var _ignored: Variant
var _check := PhysicsRayQueryParameters3D.new()
var _region := PhysicsShapeQueryParameters3D.new()
var _cube := BoxShape3D.new()
var _ray := PhysicsRayQueryParameters3D.new()
var _ball := PhysicsShapeQueryParameters3D.new()
var _tube := PhysicsShapeQueryParameters3D.new()
var _sphere := SphereShape3D.new()
var _capsule := CapsuleShape3D.new()


func _init() -> void:
	_ball.shape = _sphere
	_tube.shape = _capsule
	_region.shape = _cube


func forget_read_bodies() -> void:
	_read = null


# Among all bodies, read or not.
func ray(from: Vector3, to: Vector3) -> Dictionary:
	_check.from = from
	_check.to = to
	_check.collision_mask = mask
	return world_3d.direct_space_state.intersect_ray(_check) if from != to else {}


func unread_near(centre: Vector3, reach: float) -> Array[Dictionary]:
	_list_read()
	if _cube.size.x != 2 * reach:
		_cube.size = Vector3.ONE * 2 * reach
	_region.transform.origin = centre
	_region.collision_mask = mask
	return world_3d.direct_space_state.intersect_shape(_region, MOST_FOUND)


# Null, or [distance, normal, instance id].
func sweep(from: Vector3, to: Vector3, radius: float, layers: int, bodies: Array, purpose: int) -> Variant:
	_space = world_3d.direct_space_state
	_filter(layers & mask, bodies)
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


func _list_read() -> void:
	if _read == null:
		_read = list_read_bodies.call()
		_region.exclude = _read
		_ignored = null


func _filter(layers: int, bodies: Array) -> void:
	if layers != _ray.collision_mask:
		_ray.collision_mask = layers
		_ball.collision_mask = layers
		_tube.collision_mask = layers
	_list_read()
	if _ignored == null or bodies != _ignored:
		_ignored = bodies
		var excluded: Array[RID] = _read.duplicate()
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
