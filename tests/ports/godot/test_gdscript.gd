extends "kit.gd"


func fixed(at: Vector3, settings := {}) -> VantageObject:
	return camera.create("FixedCamera", settings.merged({position = at}))


func test_a_blend_signals_its_start_and_its_end() -> void:
	add_camera()
	camera.activate(fixed(Vector3.ZERO))
	await frames(2)
	var heard := []
	for what: String in ["camera_changed", "blend_started", "blend_finished"]:
		camera.connect(what, func(shown: VantageObject) -> void: heard.append([what, shown]))
	var second := fixed(Vector3(10, 0, 0))
	camera.activate(second, {duration = 1, curve = func(share: float) -> float: return share * share})
	await seconds(0.5)
	close(camera.global_position.x, 2.5, 0.1)
	await seconds(0.6)
	equal(heard, [["camera_changed", second], ["blend_started", second], ["blend_finished", second]])


func test_a_mistake_is_reported_and_changes_nothing() -> void:
	var boom := add_boom()
	equal(boom.set_many({distance = 7, half_life = -1}), false)
	reported("half_life")
	boom.distanse = 3
	reported("distanse")
	equal(camera.create("Nonesuch"), null)
	reported("Nonesuch")
	boom.target = get_window()
	reported("not an object of this world")
	var circle := []
	circle.append(circle)
	camera.world.set_param("circle", circle)
	circle.clear()
	reported("holds itself")
	equal(boom.distance, 4.0)


func test_a_shake_moves_the_picture_and_dies_away() -> void:
	add_camera()
	camera.activate(fixed(Vector3.ZERO))
	await frames(2)
	camera.shake({strength = Vector3(0, 0.5, 0), shape = "kick"})
	var highest := 0.0
	for i in FPS:
		await frames()
		highest = maxf(highest, camera.global_position.y)
	close(highest, 0.5, 0.1)
	close(camera.global_position, Vector3.ZERO)


func test_a_path_node_is_a_path_and_may_move() -> void:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3.ZERO, Vector3.ZERO, Vector3(5, 0, 0))
	path.curve.add_point(Vector3(10, 0, 10), Vector3(0, 0, -5))
	add_child(path)
	add_camera()
	camera.activate(camera.create("PathCamera", {path = path, travel = 6}))
	await frames(2)
	close(camera.global_position, path.curve.sample_baked(6), 0.02)
	path.position.y = 3
	await frames(2)
	close(camera.global_position, path.curve.sample_baked(6) + Vector3(0, 3, 0), 0.02)


func test_an_area_is_a_region() -> void:
	var area := add_solid(AABB(Vector3(10, 0, -5), Vector3(10, 5, 10)), Area3D.new())
	add_player()
	var corner := add_camera().create("FixedCamera", {position = Vector3(15, 4, 4)})
	camera.add_region(area, corner, 0.2)
	var shown := []
	for x: int in [0, 15, 0]:
		player.position.x = x
		await seconds(0.4)
		shown.append(camera.active.get("class"))
	equal(shown, ["FollowCamera", "FlexiCam", "FollowCamera"])


func test_the_lens_reaches_godots_camera() -> void:
	add_camera()
	for lens: Dictionary in [{fov = 0.5}, {shift = Vector2(0.2, -0.1), dutch = 0.3}, {ortho_height = 8, shift = [0.1, 0.3]}]:
		camera.activate(fixed(Vector3(1, 2, 3), lens))
		await frames(2)
		var pixel: Vector3 = camera.view.project(Vector3(2, 1, -7))
		close(camera.unproject_position(Vector3(2, 1, -7)), Vector2(pixel.x, pixel.y), 0.05)


func test_focus_becomes_depth_of_field() -> void:
	add_camera()
	camera.activate(fixed(Vector3.ZERO, {fov = 2 * atan(12.0 / 50), focus_distance = 3, f_stop = 2}))
	await frames(2)
	# A 50 mm lens at f/2 has a hyperfocal distance of 41.7 m.
	close(camera.attributes.dof_blur_near_distance, 2.80, 0.01)
	close(camera.attributes.dof_blur_far_distance, 3.23, 0.01)
	camera.active.f_stop = 0
	await frames(2)
	equal(camera.attributes.dof_blur_far_enabled, false)


func test_a_camera_class_and_a_provider_in_gdscript() -> void:
	var update := func(own: VantageObject, shot: Dictionary) -> Transform3D:
		shot.fov = PI / 4
		return own.over.transform.translated(Vector3(0, own.height, 0))
	add_camera().world.define("Overhead", "camera", {properties = {height = 5.0, over = {type = "provider"}}, update = update})
	camera.activate(camera.create("Overhead", {height = 9, over = func() -> Vector3: return Vector3(1, 1, 1)}))
	await frames(2)
	close(camera.global_position, Vector3(1, 10, 1))
	close(camera.fov, 45)


func test_a_class_in_gdscript_extends_a_built_in_one() -> void:
	var update := func(_own: VantageObject, shot: Dictionary) -> Transform3D: return shot.transform.translated(Vector3.UP)
	add_camera().world.define("Raised", "camera", {"extends": "CursorCamera", "defaults": {distance = 6}, "update": update})
	camera.activate(camera.create("Raised", {target = Vector3.ZERO}))
	await frames(2)
	close(camera.global_position, Vector3(0, 2.7, 6))


func test_a_save_restores() -> void:
	var boom := add_boom({name = "boom"})
	await frames(2)
	var saved: PackedByteArray = camera.world.save()
	boom.distance = 9
	camera.world.restore(saved)
	equal(boom.distance, 4.0)


func test_the_inspector_lists_and_writes_the_active_cameras_properties() -> void:
	var boom := add_boom()
	var names := camera.get_property_list().map(func(property: Dictionary) -> String: return property.name)
	equal("active_camera/distance" in names, true)
	camera.set("active_camera/distance", 6.0)
	equal([boom.distance, camera.get("active_camera/pivot")], [6.0, Vector3(0, 1.7, 0)])


func test_warnings_name_what_is_missing() -> void:
	equal("nothing to follow" in add_camera()._get_configuration_warnings()[0], true)
	camera.target = add_player()
	equal(camera._get_configuration_warnings().size(), 0)
	camera.personality = "res://gone.lua"
	equal(camera._get_configuration_warnings()[0], "There is no file res://gone.lua.")
	camera.personality = ""


func test_debug_lines_come_and_go() -> void:
	add_boom()
	camera.debug_lines = true
	await frames(2)
	equal(camera._rig._debug_lines.line_count() > 0, true)
	camera.debug_lines = false
	await frames(2)
	equal(camera._rig._debug_lines.line_count(), 0)
