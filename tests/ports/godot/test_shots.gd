extends "kit.gd"
# Cameras that are placed and tuned as nodes.

const RAISED := """local vt = require "vantage"
vt.define_camera("Raised", {
  properties = { target = { type = "provider" }, height = 5 },
  update = function(self) return vt.transform(self.target.position + vt.vec3(0, self.height, 0)) end,
})
return {}"""


func quick() -> VantageBlend:
	return made(VantageBlend.new(), {duration = 0.2, curve = "linear"})


func add_shot(values: Dictionary) -> VantageShot3D:
	return add(VantageShot3D.new(), values.merged({blend = quick()}))


func add_zone(values: Dictionary) -> VantageZone3D:
	var zone: VantageZone3D = add(VantageZone3D.new(), values.merged({collision_mask = 0}))
	zone.add_child(box_shape(AABB(Vector3(10, 0, -5), Vector3(10, 5, 10))))
	return zone


func test_the_highest_visible_shot_shows_and_then_the_default_camera() -> void:
	add_player()
	add_camera()
	var low := add_shot({position = Vector3(10, 3, 0), rotation = Vector3(0, 1, 0)})
	var high := add_shot({position = Vector3(20, 3, 0), priority = 1})
	await frames(2)
	close(camera.global_position, high.position)
	high.hide()
	await seconds(0.1)
	close(camera.global_position.x, 15, 1)
	await seconds(0.2)
	close(camera.global_rotation.y, 1)
	low.position.x = 11
	await frames(2)
	close(camera.global_position, low.position)
	low.free()
	await seconds(0.1)
	close(camera.global_position.x, 5.5, 1.5)
	await seconds(0.2)
	equal(camera.active.get("class"), "FollowCamera")


func test_only_changed_settings_are_saved_and_nodes_come_back() -> void:
	var scene := Node3D.new()
	var hero: Node3D = add(Node3D.new(), {name = "Hero", position = Vector3(30, 0, 0)}, scene)
	var shot: Node = add(VantageShot3D.new(), {camera_class = "CursorCamera", distance = 7.0, shoulder = 0.0, target = hero, focus = hero,
			modifiers = [made(VantageNoise.new(), {amount = 2.0})] as Array[VantageModifier]}, scene)
	hero.owner = scene
	shot.owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "user://shot.tscn")
	scene.free()
	var text := FileAccess.get_file_as_string("user://shot.tscn")
	equal(["distance = 7" in text, "amount = 2" in text, "shoulder" in text, "pivot" in text], [true, true, false, false])
	add_camera()
	add(load("user://shot.tscn").instantiate())
	await frames(3)
	close(camera.global_position, Vector3(30, 1.7, 7))
	close(camera.view.focus_distance, 7)
	equal(camera.active.modifiers[0].amount, 2.0)


func test_every_class_can_be_a_shot_and_take_each_of_its_defaults() -> void:
	add_player()
	add_camera()
	for type: Dictionary in camera.world.classes().filter(func(each: Dictionary) -> bool: return each.creatable and "camera" in each.roles):
		var shot := add_shot({camera_class = type.name})
		await frames(2)
		equal(camera.active, camera._rig.shots.shown.camera)
		for property: String in shot._recipe.rows():
			shot.set(property, shot.property_get_revert(property))
		equal(shot._recipe.values, {})
		shot.free()


func test_an_animation_moves_a_shots_property_and_the_default_cameras() -> void:
	add_player()
	add_camera().set("distance", 6.0)
	equal(camera.active.distance, 6.0)
	var shot := add_shot({name = "Shot", camera_class = "CursorCamera"})
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Shot:distance")
	animation.track_insert_key(0, 0, 2.0)
	animation.track_insert_key(0, 1, 10.0)
	var animator: AnimationPlayer = add(AnimationPlayer.new())
	animator.add_animation_library("", AnimationLibrary.new())
	animator.get_animation_library("").add_animation("out", animation)
	animator.play("out")
	await seconds(0.5)
	close(camera.global_position.z, 6, 0.15)
	close(shot.get("distance"), camera.global_position.z)


func test_a_class_from_lua_is_a_shot() -> void:
	add_player()
	add_camera()
	add_shot({class_file = write("user://raised.lua", RAISED), camera_class = "Raised", height = 9.0})
	await frames(3)
	close(camera.global_position, Vector3(0, 9, 0))


func test_a_moving_camera_of_godots_is_a_shot_with_its_lens_and_no_cuts() -> void:
	var plain: Camera3D = add(Camera3D.new(), {position = Vector3(9, 5, 0), fov = 30, physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF})
	add_player()
	add_camera()
	await frames(3)
	var cuts := []
	camera.cut.connect(cuts.append.bind(1))
	add_shot({copies = plain})
	for i in 60:
		plain.position.x += 0.05
		plain.fov += 0.1
		await frames()
	close(camera.global_position, plain.position)
	close(camera.fov, 36)
	equal([camera.is_current(), cuts], [true, []])


func test_a_zone_shows_its_shot_and_a_teleport_cuts() -> void:
	add_player()
	add_camera()
	add_zone({shot = add_shot({position = Vector3(15, 30, 0)})})
	await frames(9)
	close(camera.global_position.y, 2.8, 0.1)
	player.position.x = 10.2
	await seconds(0.3)
	close(camera.global_position.y, 30)
	player.position.x = -50
	target.teleported()
	await frames(2)
	close(camera.global_position.x, -50, 0.1)


func test_a_zones_layer_fades_by_distance_or_by_time() -> void:
	var boom := add_boom()
	var zone := add_zone({layer = made(VantageLayer.new(), {blend_in = 0.1, blend_out = 0.1}), fade = 4.0})
	zone.layer.adds = {distance = 2.0}
	var seen := []
	for fade: float in [4, 0]:
		zone.fade = fade
		for x: float in [0, 8, 15]:
			player.position.x = x
			await seconds(0.25)
			seen.append(snappedf(boom.effective("distance"), 0.01))
	equal(seen, [4.0, 5.0, 6.0, 4.0, 4.0, 6.0])


func test_a_shot_may_be_for_one_camera_and_waits_for_a_cutscene() -> void:
	add_player()
	var other := add_camera("", add(SubViewport.new()))
	var fixed := add_camera().create("FixedCamera", {position = Vector3(0, 5, 0)})
	var scene := camera.create("Sequence", {shots = [{camera = fixed, duration = 0.2}]})
	scene.play()
	await frames(2)
	add_shot({position = Vector3(0, 30, 0), camera = camera})
	await seconds(0.1)
	close(camera.global_position.y, 5)
	await seconds(0.3)
	close(Vector2(camera.global_position.y, other.global_position.y), Vector2(30, 2.8), 0.1)


func test_resources_change_a_running_shot() -> void:
	add_player()
	add_camera()
	var compose: VantageModifier = made(VantageModifier.new(), {screen = Vector2(0.25, 0.5)})
	var layer: VantageLayer = made(VantageLayer.new(), {when_param = "wide", blend_in = 0})
	layer.sets = {fov = 1.5}
	add_shot({position = Vector3(0, 0, 9), modifiers = [compose] as Array[VantageModifier], layers = [layer] as Array[VantageLayer]})
	await frames(3)
	close(camera.unproject_position(Vector3.ZERO).x / camera.view.width, 0.25)
	compose.set("screen", Vector2(0.75, 0.5))
	camera.world.set_param("wide", true)
	await frames(3)
	close(camera.unproject_position(Vector3.ZERO).x / camera.view.width, 0.75)
	close(camera.fov, rad_to_deg(1.5))
	made(VantageImpulse.new(), {strength = Vector3(0, 1, 0), shape = "kick"}).play_at(player)
	await frames(9)
	equal(camera.global_position.y > 0.2, true)


func test_2d_shots_take_zones_rails_and_limits() -> void:
	var hero: Node2D = add(Node2D.new())
	var flat: VantageCamera2D = add(VantageCamera2D.new(), {target = hero}, add(SubViewport.new(), {size = Vector2i(200, 100)}))
	var tiles: TileMapLayer = add(TileMapLayer.new(), {tile_set = TileSet.new()})
	tiles.set_cell(Vector2i(-2, -20), 0, Vector2i.ZERO)
	tiles.set_cell(Vector2i(90, 20), 0, Vector2i.ZERO)
	flat.limits = tiles
	var rail: Path2D = add(Path2D.new(), {curve = Curve2D.new()})
	rail.curve.add_point(Vector2(0, 70))
	rail.curve.add_point(Vector2(900, 70))
	var shot: Node = add(VantageShot2D.new(), {rail = rail, zoom = 2.0, blend = quick()})
	var zone: Node = add(VantageZone2D.new(), {shot = shot})
	add(CollisionPolygon2D.new(), {polygon = PackedVector2Array([Vector2(400, -50), Vector2(600, -50), Vector2(500, 90)])}, zone)
	await frames(9)
	close(flat.global_position, Vector2(-32 + 100, 0))
	hero.position.x = 500
	await seconds(0.4)
	close(flat.global_position, Vector2(500, 70), 0.1)
	close(flat.zoom, Vector2(2, 2))


func test_what_is_tuned_is_offered_to_the_editor() -> void:
	scene_file_path = "res://level.tscn"
	add_player()
	add_camera().owner = self
	var shot := add_shot({name = "Shot", camera_class = "CursorCamera", shoulder = 1.0, visible = false})
	shot.owner = self
	await frames(2)
	camera.set("active_camera/distance", 6.0)
	camera.world._remote.solo("res://level.tscn", "Shot")
	await frames(2)
	camera.set("active_camera/distance", 2.0)
	equal(camera.world._remote.tuned().map(func(change: Dictionary) -> Dictionary: return change.values), [{distance = 2.0}, {distance = 6.0}])
	equal("Shot Shot" in camera.world._remote.explanation(), true)


func test_a_replay_poses_its_ghosts_while_the_tree_is_paused_and_gives_the_view_back() -> void:
	var boom := add_boom()
	var ghost: Node3D = add(Node3D.new(), {visible = false})
	var replay: VantageReplay3D = add(VantageReplay3D.new(), {subject = player})
	replay.ghosts[player] = ghost
	player.velocity.x = 3
	await seconds(3)
	get_tree().paused = true
	equal(replay.play(2), true)
	await seconds(1)
	equal([ghost.visible, player.visible, camera.active.get("class")], [true, false, "ReplayCamera"])
	close(ghost.position.x, player.position.x - 3, 0.15)
	equal(camera.is_position_in_frustum(ghost.position + Vector3.UP), true)
	await replay.finished
	get_tree().paused = false
	equal([ghost.visible, player.visible, camera.active], [false, true, boom])
