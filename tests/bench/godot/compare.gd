extends SceneTree
# Plays the same routes through Vantage's default camera and through SpringArm3D, and prints what a player would see.
# After "--" come the seconds to play and the levels: .glb files, or scenes whose node "Level" is CSG.
# Run it with --fixed-fps 60.

const Route := preload("route.gd")
const HEAD := Vector3(0, 1.7, 0)
const DISTANCE := 4.5
const RADIUS := 0.2
const POP := 0.2 # metres that the head moves in one frame, in the camera's own frame
const LUNGE := 0.08 # metres by which that step changes from one frame to the next
const SENSITIVITY := 0.0025
const RIGS: Array[String] = ["none", "arm_ray", "arm_sphere", "steered", "hands_off"]


# Times all that the scene does in a frame, and takes the picture after it.
class Clock extends Node:
	signal ticked
	var usec := 0
	var _began := 0

	func _init() -> void:
		process_priority = 1 << 30
		process_physics_priority = 1 << 30

	func _ready() -> void:
		get_tree().physics_frame.connect(_begin)
		get_tree().process_frame.connect(_begin)

	func _begin() -> void:
		_began = Time.get_ticks_usec()

	func _physics_process(_delta: float) -> void:
		usec = Time.get_ticks_usec() - _began

	func _process(_delta: float) -> void:
		usec += Time.get_ticks_usec() - _began
		ticked.emit()


var _clock := Clock.new()


func _initialize() -> void:
	root.add_child(_clock)
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	print("%-12s %-11s %9s %8s %9s %8s %8s %10s" % ["level", "camera", "pops/min", "in wall", "distance", "mean ms", "99% ms",
			"lunges/min"])
	for path in arguments.slice(1):
		await _compare(path, arguments[0].to_int())
	quit()


func _faces_of(path: String) -> PackedVector3Array:
	var faces := PackedVector3Array()
	var scene: Node
	if path.get_extension() == "tscn":
		var whole: Node = load(path).instantiate()
		scene = whole.get_node("Level").duplicate()
		whole.free()
	else:
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		document.append_from_file(path, state)
		scene = document.generate_scene(state)
	root.add_child(scene)
	await process_frame
	await process_frame
	if scene is CSGShape3D:
		faces = scene.bake_static_mesh().get_faces()
	for part: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		faces.append_array(part.global_transform * part.mesh.get_faces())
	scene.free()
	return faces


func _routes_on(faces: PackedVector3Array, seconds: int) -> Array[Dictionary]:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = Route.bake(faces)
	var map := root.world_3d.navigation_map
	NavigationServer3D.map_set_cell_height(map, Route.CELL_HEIGHT)
	root.add_child(region)
	while not NavigationServer3D.map_get_iteration_id(map) \
			or NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) != region.get_rid():
		await process_frame
	var frames := Route.new(map, region.navigation_mesh, 1).play(seconds)
	region.free()
	return frames


func _compare(path: String, seconds: int) -> void:
	var faces := await _faces_of(path)
	var level := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = ConcavePolygonShape3D.new()
	shape.shape.set_faces(faces)
	shape.shape.backface_collision = true
	level.add_child(shape)
	root.add_child(level)
	var frames := await _routes_on(faces, seconds)

	var idle_ms := 0.0
	for rig in RIGS:
		var film := await _film(rig, frames)
		var times: Array = film.times
		var mean_ms: float = times.reduce(func(sum: float, usec: int) -> float: return sum + usec, 0.0) / times.size() / 1000
		times.sort()
		if rig == "none":
			idle_ms = mean_ms
			continue
		var seen := _judge(frames, film.poses)
		print("%-12s %-11s %9.2f %8d %9.2f %8.3f %8.3f %10.2f" % [path.get_file().get_basename(), rig, seen.pops, seen.in_wall,
				seen.distance, mean_ms - idle_ms, times[int(times.size() * 0.99)] / 1000.0 - idle_ms, seen.lunges])
	level.free()


func _build(rig: String, player: Node3D) -> Camera3D:
	if rig == "steered" or rig == "hands_off":
		var ours := VantageCamera3D.new()
		ours.use_input = rig == "steered"
		player.add_child(VantageTarget3D.new())
		player.add_child(ours)
		return ours
	var camera := Camera3D.new()
	var arm: Node3D = Node3D.new() if rig == "none" else SpringArm3D.new()
	arm.set("spring_length", DISTANCE)
	if rig == "arm_sphere":
		arm.shape = SphereShape3D.new()
		arm.shape.radius = RADIUS
	arm.position = HEAD
	arm.add_child(camera)
	player.add_child(arm)
	return camera


func _film(rig: String, frames: Array[Dictionary]) -> Dictionary:
	var player := Node3D.new()
	player.position = frames[0].position
	var camera := _build(rig, player)
	root.add_child(player)
	var poses: Array[Transform3D] = []
	var times: Array[int] = []
	for frame in frames:
		var motion := InputEventMouseMotion.new()
		if rig == "steered":
			var look: VantageObject = camera.view.direction_cursor
			motion.relative = Vector2(angle_difference(frame.yaw, look.yaw), look.pitch - frame.pitch + 1e-6) / SENSITIVITY
		await physics_frame
		player.position = frame.position
		player.rotation.y = frame.heading
		root.push_input(motion, true) # for every rig, so that Godot's own work on it is in the idle time
		if rig != "steered" and rig != "hands_off":
			camera.get_parent().global_rotation = Vector3(frame.pitch, frame.yaw, 0)
		await _clock.ticked
		poses.append(camera.global_transform)
		times.append(_clock.usec)
	player.queue_free()
	await process_frame
	return {poses = poses, times = times}


func _judge(frames: Array[Dictionary], poses: Array[Transform3D]) -> Dictionary:
	var ball := PhysicsShapeQueryParameters3D.new()
	ball.shape = SphereShape3D.new()
	ball.shape.radius = RADIUS / 2 # the near plane of a camera this close shows what is behind the wall
	var score := {pops = 0.0, lunges = 0.0, in_wall = 0, distance = 0.0}
	var count := frames.size() - Route.FPS
	var last_pop := 0
	var last_lunge := 0
	var last_step := Vector3.ZERO
	for n in range(Route.FPS, frames.size()):
		var seen: Vector3 = poses[n].inverse() * (frames[n].position + HEAD)
		var step: Vector3 = seen - poses[n - 1].inverse() * (frames[n - 1].position + HEAD)
		if n > Route.FPS and step.distance_to(last_step) > LUNGE:
			score.lunges += 60.0 * Route.FPS / count if n > last_lunge + 6 else 0.0
			last_lunge = n
		last_step = step
		if step.length() > POP:
			score.pops += 60.0 * Route.FPS / count if n > last_pop + 1 else 0.0
			last_pop = n
		ball.transform = poses[n]
		score.in_wall += 1 if root.world_3d.direct_space_state.intersect_shape(ball, 1) else 0
		score.distance += seen.length() / count
	return score
