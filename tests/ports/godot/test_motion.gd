extends "kit.gd"


class Runner extends CharacterBody2D:
	func _physics_process(delta: float) -> void:
		position += velocity * delta


func test_with_no_personality_it_follows_the_first_target() -> void:
	add_player("first", Vector3(10, 0, 0))
	add_player("second", Vector3(-10, 0, 0))
	add_camera()
	await seconds(0.5)
	equal(camera.active.get("class"), "FollowCamera")
	close(camera.global_position, Vector3(10, 1.7 + 4.5 * sin(0.25), 4.5 * cos(0.25)), 0.01)
	close(camera.fov, 75)


func test_a_body_on_the_physics_tick_is_followed_evenly() -> void:
	add_boom()
	player.velocity = Vector3(6, 0, 0)
	await seconds(0.2)
	for i in 100:
		var before := camera.global_position.x
		await frames()
		close(camera.global_position.x - before, 6.0 / FPS, 0.001)
		if get_tree().physics_interpolation:
			close(camera.get_camera_transform().origin, camera.global_position)


func test_a_body_that_moves_in_each_frame_is_followed_with_no_lag() -> void:
	add_boom()
	player.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	await seconds(0.1)
	for i in 50:
		player.position.x += 0.1
		await frames()
		close(camera.global_position.x, player.position.x)


func test_a_2d_body_is_followed_evenly() -> void:
	var body := Runner.new()
	body.position = Vector2(100, 700)
	body.velocity = Vector2(288, 0)
	body.add_child(VantageTarget2D.new())
	var flat := VantageCamera2D.new()
	flat.zoom = Vector2(2, 2)
	add_child(body)
	add_child(flat)
	await seconds(0.3)
	close(flat.zoom, Vector2(2, 2))
	for i in 50:
		var before := get_viewport().canvas_transform.origin
		await frames()
		close(get_viewport().canvas_transform.origin - before, Vector2(-4, 0), 0.05)
	close(flat.get_screen_center_position(), body.position, 288.0 / 60 + 2.1)


func test_a_turned_2d_camera_agrees_with_godot() -> void:
	var flat := VantageCamera2D.new()
	add_child(flat)
	flat.activate(flat.create("Camera2D", {x = 50, y = -20, zoom = 3, angle = 0.4}))
	await frames(3)
	close(get_viewport().canvas_transform * Vector2(80, 10), flat.active.to_screen(Vector2(80, 10)), 0.01)


func test_pause_and_time_scale_set_the_games_clock() -> void:
	add_boom()
	await frames(2)
	var rates := []
	for state: Array in [[false, 0.5], [true, 1.0], [false, 0.0], [false, 1.0]]:
		get_tree().paused = state[0]
		Engine.time_scale = state[1]
		await frames(2)
		var before := camera.world.time()
		await seconds(0.5)
		rates.append(snappedf((camera.world.time() - before) / 0.5, 0.01))
	equal(rates, [0.5, 0.0, 0.0, 1.0])


func test_a_paused_picture_stands_still() -> void:
	add_boom()
	player.velocity = Vector3(6, 0, 0)
	await seconds(0.2)
	get_tree().paused = true
	await frames(6)
	var held := camera.global_position
	for i in 20:
		await frames()
		close(camera.global_position, held, 0.0001)


func test_a_teleport_is_a_cut_that_keeps_the_lag() -> void:
	add_boom({half_life = 0.5})
	await seconds(0.2)
	var cuts := []
	camera.cut.connect(func() -> void: cuts.append(camera.get_camera_transform().origin))
	player.position = Vector3(100, 0, 0)
	target.teleported()
	await seconds(0.1)
	equal(cuts.size(), 1)
	close(cuts[0], Vector3(100, 1.7, 4))
	close(camera.global_position, Vector3(100, 1.7, 4))
