extends "kit.gd"


func start_blend() -> void:
	add_boom()
	await frames(2)
	camera.activate(camera.create("FollowCamera", {target = target}), 5.0)
	await frames(5)


func test_a_freed_target_leaves_the_picture_still_and_the_next_is_followed() -> void:
	add_player("player", Vector3(3, 0, 0))
	add_camera()
	await seconds(0.2)
	player.free()
	await seconds(0.2)
	close(camera.global_position.x, 3)
	add_player("hero", Vector3(50, 0, 0))
	await seconds(3)
	close(camera.global_position.x, 50, 1)


func test_everything_may_be_freed_in_a_blend() -> void:
	await start_blend()
	var kept := camera.active
	player.free()
	await frames(2)
	camera.free()
	await frames(2)
	equal(kept.exists(), false)
	equal(kept.snap(), false)
	reported("the world has ended")


func test_a_camera_may_be_freed_from_its_own_signal_or_callback() -> void:
	await start_blend()
	var first := camera
	first.camera_changed.connect(func(_shown: VantageObject) -> void: first.queue_free())
	first.activate(first.create("FreeCamera"))
	await frames(3)
	var second := add_camera()
	second.activate(second.create("TrackingCamera", {target = func() -> Vector3:
		if is_instance_valid(second):
			second.free()
		return Vector3.ONE}))
	await frames(3)
	equal([is_instance_valid(first), is_instance_valid(second)], [false, false])


func test_a_camera_keeps_its_blend_when_it_changes_parent() -> void:
	await start_blend()
	camera.reparent(player)
	await frames(2)
	equal(camera.view.blending, true)


func test_scenes_that_come_and_go_leave_nothing_behind() -> void:
	var keeper := add_player("keeper")
	var counts := []
	for visit in 12:
		await start_blend()
		camera.shake()
		camera.free()
		player.free()
		await frames(2)
		counts.append([keeper.world.objects().size(), Performance.get_monitor(Performance.OBJECT_COUNT)])
	equal(counts[11], counts[2])
