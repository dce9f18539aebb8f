extends "kit.gd"
# What ordinary games do with their scenes.

const BOOM := """local vt = require "vantage"
local boom = vt.CursorCamera { target = vt.target "player", distance = 3 }
return { init = function() vt.camera(boom) end }"""


func add_level(x: float, personality: String) -> Node:
	var level: Node = add(Node3D.new())
	add_player("player", Vector3(x, 0, 0))
	player.reparent(level)
	add_camera(personality, level)
	return level


func move_mouse() -> void:
	await send(InputEventMouseMotion.new(), {position = Vector2(30, 30), relative = Vector2(100, 0), screen_relative = Vector2(100, 0)})


func test_a_level_is_swapped_for_another_at_once_or_with_an_overlap() -> void:
	for personality: String in ["", write("user://swap.lua", BOOM)]:
		for overlap: int in [0, 9]:
			var old := add_level(0, personality)
			await frames(5)
			if not overlap:
				old.queue_free()
			var level := add_level(50, personality)
			await frames(overlap)
			if overlap:
				old.queue_free()
			await seconds(0.3)
			close(camera.global_position.x, 50, 0.01)
			await move_mouse()
			close(camera.global_rotation.y, -0.25, 0.01)
			level.queue_free()
			await frames(3)


func test_each_players_camera_films_its_own_and_only_the_current_one_turns() -> void:
	add_player("player", Vector3.ZERO)
	var theirs := add_camera("", player)
	add_player("player", Vector3(40, 0, 0))
	add_camera("", player).make_current()
	await frames(3)
	close(Vector2(theirs.global_position.x, camera.global_position.x), Vector2(0, 40))
	await move_mouse()
	close(Vector2(theirs.global_rotation.y, camera.global_rotation.y), Vector2(0, -0.25))
	theirs.make_current()
	await frames(3)
	await move_mouse()
	close(Vector2(theirs.global_rotation.y, camera.global_rotation.y), Vector2(-0.25, -0.25))


func test_a_dead_players_camera_waits_for_them_among_bystanders_and_namesakes() -> void:
	add_player("player", Vector3(3, 0, 0))
	add_camera().target = target
	var mine := player
	add_player("player", Vector3(100, 0, 0))
	await frames(5)
	mine.queue_free()
	await frames(5)
	add_player("enemy", Vector3(200, 0, 0))
	await seconds(0.5)
	close(camera.global_position.x, 3)
	add_player("player", Vector3(-30, 0, 0))
	await seconds(0.2)
	close(camera.global_position.x, -30)


func test_any_node_is_a_target_with_a_front_and_may_respawn() -> void:
	var hero: Node3D = add(Node3D.new(), {name = "Hero", position = Vector3(7, 0, 0)})
	add_camera().target_front = VantageTarget3D.Front.PLUS_X
	camera.target = hero
	await frames(3)
	close(camera.active.target.direction, Vector3.RIGHT)
	hero.free()
	await frames(5)
	add(Node3D.new(), {name = "Hero", position = Vector3(0, 0, 60)})
	await seconds(2)
	close(camera.active.subject, Vector3(0, 1.7, 60), 0.01)


func test_a_region_outlives_a_death_and_keeps_a_disabled_player() -> void:
	var room := add_camera().create("FixedCamera", {position = Vector3(15, 4, 4)})
	camera.add_region(add_solid(AABB(Vector3(10, 0, -5), Vector3(10, 5, 10)), Area3D.new()), room, 0.1)
	await frames(3)
	var seen := []
	for step: Callable in [
		add_player.bind("player", Vector3(9.7, 0, 0)),
		func() -> void: player.process_mode = PROCESS_MODE_DISABLED,
		func() -> void: player.free(),
		add_player,
		func() -> void: player.position.x = 15,
	]:
		step.call()
		await seconds(0.2)
		seen.append(camera.active == room)
	equal(seen, [true, true, true, false, true])


func test_the_arrow_keys_are_left_for_walking() -> void:
	add_boom()
	await frames(2)
	await send(InputEventKey.new(), {physical_keycode = KEY_LEFT, pressed = true})
	await send(InputEventKey.new(), {physical_keycode = KEY_LEFT, pressed = false})
	equal(camera.global_rotation.y, 0.0)


func test_the_nodes_own_lens_and_turn_are_kept() -> void:
	add_player()
	camera = add(VantageCamera3D.new(), {keep_aspect = Camera3D.KEEP_WIDTH, fov = 90, rotation = Vector3(-0.2, 1, 0)})
	await frames(3)
	equal(camera.keep_aspect, Camera3D.KEEP_WIDTH)
	close(camera.fov, 90)
	close(camera.global_rotation.y, 1, 0.01)
	var pixel: Vector3 = camera.view.project(Vector3(0, 1, -1))
	close(camera.unproject_position(Vector3(0, 1, -1)), Vector2(pixel.x, pixel.y), 0.05)
	camera.fov = 50
	camera.far = 77
	await frames(3)
	close(Vector2(camera.fov, camera.far), Vector2(50, 77))
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 12
	await frames(3)
	equal(camera.projection, Camera3D.PROJECTION_ORTHOGONAL)
	close(camera.size, 12)
	camera.activate(camera.create("FixedCamera"))
	await frames(3)
	close(camera.far, 77)


func test_h_offset_moves_the_eye_as_far_as_a_wall() -> void:
	add_boom()
	camera.h_offset = 2
	await frames(3)
	close(camera.get_camera_transform().origin.x, 2)
	add_solid(AABB(Vector3(1, -5, -9), Vector3(0.3, 20, 20)))
	await frames(3)
	close(camera.get_camera_transform().origin.x, 0.8, 0.01)


func test_a_ray_goes_through_its_pixel_under_lens_shift() -> void:
	add_camera()
	camera.activate(camera.create("FixedCamera", {shift = Vector2(0.3, -0.2)}))
	await frames(2)
	var point := Vector3(2, 1, -7)
	var untyped: Variant = camera
	close(camera.ray_normal(camera.unproject_position(point)), point.normalized())
	close(untyped.project_ray_normal(camera.unproject_position(point)), point.normalized())


func test_a_blend_from_nothing_starts_where_the_node_was_placed() -> void:
	camera = add(VantageCamera3D.new(), {position = Vector3(10, 0, 0)})
	await frames(2)
	camera.activate(camera.create("FixedCamera", {position = Vector3(20, 0, 0)}), 1.0)
	await seconds(0.5)
	close(camera.global_position.x, 15, 0.3)


func test_2d_cameras_keep_their_viewports_zooms_and_limits() -> void:
	var cameras := []
	for side in 2:
		var hero: Node2D = add(CharacterBody2D.new(), {position = Vector2(1000 * side, 0)})
		add(VantageTarget2D.new(), {}, hero)
		var viewport: SubViewport = add(SubViewport.new(), {size = Vector2i(400, 200), world_2d = get_viewport().world_2d})
		var settings := {position = Vector2(0, -30), zoom = Vector2(2, 2), limit_left = -40, custom_viewport = viewport}
		cameras.append(add(VantageCamera2D.new(), settings, hero))
	await frames(9)
	close(cameras[0].global_position, Vector2(60, -30))
	close(cameras[1].custom_viewport.canvas_transform * Vector2(1000, -30), Vector2(200, 100))
	cameras[1].zoom = Vector2(20, 20)
	await frames(3)
	close(cameras[1].zoom, Vector2(20, 20))


func test_a_moving_platform_becomes_the_base() -> void:
	var deck := add_solid(AABB(Vector3(-5, -1, -5), Vector3(10, 1, 10)), AnimatableBody3D.new())
	var rider: CharacterBody3D = add(CharacterBody3D.new())
	rider.add_child(box_shape(AABB(Vector3(-0.3, 0, -0.3), Vector3(0.6, 1.8, 0.6))))
	target = add(VantageTarget3D.new(), {}, rider)
	add_camera()
	for tick in 40:
		await get_tree().physics_frame
		deck.position.x += 0.1
		rider.velocity.y -= 0.2
		rider.move_and_slide()
	close(target.object.base.position.x, deck.position.x, 0.25)


func test_a_preview_has_its_own_walls_and_leaves_the_mouse() -> void:
	var preview := add_camera("", add(SubViewport.new(), {own_world_3d = true}))
	add(VantageTarget3D.new(), {name = "player"}, preview.get_parent())
	add_solid(wall_at(2))
	add_boom()
	await seconds(0.2)
	close(camera.global_position.z, 1.79, 0.011)
	close(preview.global_position.z, 4.5 * cos(0.25), 0.01)
	await move_mouse()
	close(Vector2(preview.global_rotation.y, camera.global_rotation.y), Vector2(0, -0.25))


func test_a_blend_that_takes_no_time_still_finishes() -> void:
	var boom := add_boom()
	await frames(2)
	var heard := []
	camera.blend_finished.connect(heard.append)
	var other := camera.create("FixedCamera")
	for asked: Array in [[boom, 1.0], [other, 0.0]]:
		camera.activate(asked[0], asked[1])
		await frames(2)
	equal(heard, [boom, other])


func test_a_personality_may_come_and_go() -> void:
	add_player()
	var first := add_camera()
	add_camera().make_current()
	await frames(2)
	camera.personality = write("user://passing.lua", BOOM)
	await frames(2)
	close(camera.global_position.distance_to(Vector3(0, 1.7, 0)), 3)
	camera.personality = ""
	player.position.x = 2
	await seconds(2)
	equal([camera.active.get("class"), first.active.get("class")], ["FollowCamera", "FollowCamera"])
	close(camera.active.subject.x, 2, 0.01)


func test_a_container_that_stops_the_mouse_still_gives_it_to_its_camera() -> void:
	var container: Control = add(SubViewportContainer.new(), {mouse_filter = Control.MOUSE_FILTER_STOP, size = Vector2(60, 60)})
	add_player()
	add_camera("", add(SubViewport.new(), {}, container))
	await frames(2)
	await move_mouse()
	close(camera.global_rotation.y, -0.25)
