extends RefCounted
# Makes a play through a level: where the player is, faces and looks, in each frame. It depends on no camera.

const FPS := 60
const SPEED := 5.0
const CELL_HEIGHT := 0.03125 # the baked floor lies two of these above the real one

var _random := RandomNumberGenerator.new()
var _map: RID
var _floor: PackedVector3Array


func _init(map: RID, mesh: NavigationMesh, seed_value: int) -> void:
	_map = map
	_random.seed = seed_value
	var vertices := mesh.get_vertices()
	for index in mesh.get_polygon_count():
		var corners := mesh.get_polygon(index)
		_floor.append((vertices[corners[0]] + vertices[corners[1]] + vertices[corners[2]]) / 3)


static func bake(faces: PackedVector3Array) -> NavigationMesh:
	var mesh := NavigationMesh.new()
	mesh.cell_height = CELL_HEIGHT
	mesh.agent_height = 2.0
	mesh.agent_max_climb = 0.5
	var source := NavigationMeshSourceGeometryData3D.new()
	source.add_faces(faces, Transform3D.IDENTITY)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	return mesh


# Each frame is {position, heading, yaw, pitch}.
func play(seconds: int) -> Array[Dictionary]:
	var places: Array[Vector3] = [_best_start()]
	while places.size() <= seconds * FPS:
		for i in _random.randi_range(15, FPS):
			places.append(places.back())
		_run_along(_leg(places.back()), places)
	return _add_turns(places, seconds * FPS)


func _somewhere() -> Vector3:
	return _floor[_random.randi() % _floor.size()]


func _leg(from: Vector3) -> PackedVector3Array:
	var goal := _somewhere()
	var path := NavigationServer3D.map_get_path(_map, from, goal, true)
	return path if path and path[-1].distance_to(goal) < 0.5 else PackedVector3Array()


# The place that is joined to most of the floor.
func _best_start() -> Vector3:
	var best := Vector3.ZERO
	var most := -1
	for candidate in 12:
		var start := _somewhere()
		var reached := range(25).filter(func(_i: int) -> bool: return not _leg(start).is_empty()).size()
		if reached > most:
			best = start
			most = reached
	return best


static func _run_along(path: PackedVector3Array, places: Array[Vector3]) -> void:
	var curve := Curve3D.new()
	for point in path:
		if curve.point_count == 0 or point.distance_to(curve.get_point_position(curve.point_count - 1)) > 0.01:
			curve.add_point(point)
	var length := curve.get_baked_length() if curve.point_count > 1 else 0.0
	var done := 0.0
	var speed := 0.0
	while length - done > 0.01:
		speed = minf(minf(speed + 20.0 / FPS, SPEED), sqrt(40 * (length - done)))
		done += speed / FPS
		places.append(curve.sample_baked(done))


# The look trails the heading as a hand on a mouse does, with glances aside.
func _add_turns(places: Array[Vector3], count: int) -> Array[Dictionary]:
	var frames: Array[Dictionary] = []
	var heading := 0.0
	var look := Vector2(0, -0.2)
	var glance := look
	var yaw_rate := 0.0
	var next_glance := FPS
	for n in count:
		var motion := places[n + 1] - places[n]
		if Vector2(motion.x, motion.z).length() > 0.003:
			heading = lerp_angle(heading, atan2(-motion.x, -motion.z), 0.2)
		if n == next_glance:
			glance = Vector2(0.0 if glance.x else _random.randf_range(-1.6, 1.6), _random.randf_range(-0.5, 0.15))
			next_glance += _random.randi_range(FPS, 3 * FPS)
		yaw_rate = clampf(yaw_rate + (16 * angle_difference(look.x, heading + glance.x) - 8 * yaw_rate) / FPS, -3.5, 3.5)
		look = Vector2(look.x + yaw_rate / FPS, lerpf(look.y, glance.y, 0.04))
		frames.append({position = places[n], heading = heading, yaw = look.x, pitch = look.y})
	return frames
