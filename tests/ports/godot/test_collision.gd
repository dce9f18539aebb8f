extends "kit.gd"


func test_a_wall_stops_the_boom_at_its_radius() -> void:
	add_solid(wall_at(2))
	add_boom()
	await seconds(0.2)
	close(camera.global_position, Vector3(0, 1.7, 1.79), 0.011)


func test_the_players_body_and_areas_do_not_block() -> void:
	add_solid(wall_at(2), Area3D.new())
	add_boom()
	await seconds(0.2)
	close(camera.global_position.z, 4)


func test_another_targets_body_blocks() -> void:
	add_player("other", Vector3(0, 0, 3))
	add_boom()
	await seconds(0.2)
	close(camera.global_position.z, 2.19, 0.011)


func test_the_mask_chooses_what_blocks() -> void:
	add_solid(wall_at(2)).collision_layer = 4
	add_boom()
	await seconds(0.2)
	close(camera.global_position.z, 4)
	camera.collision_mask = 5
	await frames(2)
	close(camera.global_position.z, 1.79, 0.011)


func test_a_pivot_beside_a_wall_never_puts_the_eye_through_it() -> void:
	add_solid(wall_at(0.1))
	add_boom()
	await frames(3)
	for i in 200:
		camera.view.direction_cursor.yaw = i * TAU / 200
		await frames()
		equal(camera.global_position.z < 0.05, true)


func test_the_sweep_passes_the_cores_check() -> void:
	var box := AABB(Vector3(10, 0, 10), Vector3(2, 3, 4))
	add_solid(box)
	add_boom()
	await seconds(0.1)
	close(camera.world._bridge.ask("check_sweep", [box.position, box.end]), 0, 0.003)


func test_a_sweep_names_the_body() -> void:
	var wall := add_solid(wall_at(2))
	add_boom()
	await seconds(0.1)
	var hit: Dictionary = camera.world.sweep(Vector3(5, 1, 0), Vector3(5, 1, 9), 0.5)
	close(hit.distance, 1.5, 0.005)
	close(hit.normal, Vector3.FORWARD)
	equal(instance_from_id(hit.collider), wall)
