extends "kit.gd"
# Godot's collision is read into the library, and kept true.


func reach(x := 0.0) -> float:
	var hit: Variant = camera.world.sweep(Vector3(x, 1.7, 1), Vector3(x, 1.7, 9))
	return hit.position.z if hit else 0.0


func is_read(node: Node) -> bool:
	return camera.world._walls._solids[node.get_instance_id()].is_read


func test_each_kind_of_shape_agrees_with_godots_rays_when_turned_and_scaled() -> void:
	add_camera()
	camera.activate(camera.create("FixedCamera"))
	var hill: Shape3D = made(HeightMapShape3D.new(), {map_width = 3, map_depth = 3})
	hill.map_data = [0, 0.2, 0, 0.1, 0.5, 0, 0, 0.3, 0]
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for shape: Shape3D in [BoxShape3D.new(), SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new(), hill,
			PrismMesh.new().create_convex_shape(), TorusMesh.new().create_trimesh_shape()]:
		var body: Node3D = add(StaticBody3D.new(), {position = Vector3(3, 0, 0), rotation = Vector3(0.2, 1, 0.1), scale = Vector3.ONE * 2})
		add(CollisionShape3D.new(), {shape = shape, position = Vector3(0, 0.1, 0)}, body)
		await frames(6)
		equal(is_read(body), true)
		var agreed := 0
		for i in 100:
			var from := Vector3(3 + random.randf_range(-1, 1), 9, random.randf_range(-1, 1))
			var theirs := get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, from * Vector3(1, -1, 1)))
			var ours: Variant = camera.world.sweep(from, from * Vector3(1, -1, 1))
			# A sphere may sag by 1 cm each way, and this one is doubled.
			agreed += int(absf((ours.position - theirs.position).dot(theirs.normal)) < 0.045 if ours and theirs else not ours and not theirs)
		close(agreed, 100, 5)
		body.free()


func test_a_wall_may_move_change_and_go() -> void:
	add_boom()
	var wall := add_solid(wall_at(2))
	var shape: CollisionShape3D = wall.get_child(0)
	var seen := []
	for change: Callable in [
		func() -> void: wall.position.z = 1,
		func() -> void: shape.disabled = true,
		func() -> void: shape.disabled = false,
		func() -> void: shape.shape.size.z = 1.3,
		func() -> void: wall.collision_layer = 2,
		func() -> void: wall.collision_layer = 1,
		func() -> void: wall.process_mode = PROCESS_MODE_DISABLED,
		func() -> void: wall.process_mode = PROCESS_MODE_INHERIT,
		func() -> void: wall.free(),
	]:
		await frames(2)
		change.call()
		await frames(10)
		seen.append(snappedf(reach(), 0.25))
	equal(seen, [3.0, 0.0, 3.0, 2.5, 0.0, 2.5, 0.0, 2.5, 0.0])


func test_one_wall_among_many_is_noticed_when_it_moves_into_the_boom() -> void:
	var wall := add_solid(wall_at(50))
	for i in 2000:
		add_solid(AABB(Vector3(100 + i, 0, 0), Vector3.ONE))
	add_boom()
	await frames(9)
	wall.position.z = -48
	await frames(12)
	close(camera.global_position.z, 1.79, 0.011)


func test_csg_and_a_grid_map_are_read_and_followed() -> void:
	add_boom()
	var csg: CSGBox3D = add(CSGBox3D.new(), {use_collision = true, size = Vector3(4, 9, 1), position = Vector3(0, 0, 3)})
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [made(BoxShape3D.new(), {size = Vector3.ONE * 2}), Transform3D.IDENTITY])
	var grid: GridMap = add(GridMap.new(), {mesh_library = library})
	grid.set_cell_item(Vector3i(5, 0, 3), 0)
	await frames(4)
	equal([is_read(csg), is_read(grid)], [true, true])
	close(Vector2(reach(), reach(11)), Vector2(2.5, 6))
	csg.size.z = 2
	grid.set_cell_item(Vector3i(5, 0, 2), 0)
	await frames(14)
	close(Vector2(reach(), reach(11)), Vector2(2, 4))


func test_what_cannot_be_read_is_left_to_godot() -> void:
	add(CollisionShape3D.new(), {shape = made(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.FORWARD)})}, add(StaticBody3D.new(), {position = Vector3(0, 0, 3)}))
	add_boom()
	await seconds(0.1)
	close(camera.global_position.z, 2.79, 0.02)
	var box := BoxShape3D.new()
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, box.get_rid(), Transform3D(Basis.IDENTITY, Vector3(0, 1.7, 2)))
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	await seconds(0.1)
	close(camera.global_position.z, 1.29, 0.02)
	PhysicsServer3D.free_rid(body)


func test_a_body_under_the_player_does_not_block() -> void:
	add_boom()
	add_solid(wall_at(2), AnimatableBody3D.new()).reparent(player)
	await seconds(0.1)
	close(camera.global_position.z, 4)
	close(reach(), 2)


func test_the_back_of_a_trimesh_blocks() -> void:
	var shape: Shape3D = made(QuadMesh.new(), {size = Vector2(40, 40)}).create_trimesh_shape()
	add(CollisionShape3D.new(), {shape = shape}, add(StaticBody3D.new(), {position = Vector3(0, 0, 2)}))
	add_boom()
	await seconds(0.1)
	close(camera.global_position.z, 1.79, 0.011)


func test_walls_go_with_a_shift_of_the_origin() -> void:
	for i in 50:
		add_solid(wall_at(2 + i))
	add_boom()
	await seconds(0.1)
	position.z = -500
	camera.global_position.z += 500
	camera.world.shift_origin(Vector3(0, 0, -500))
	await frames(2)
	close(camera.global_position.z, 1.79 - 500, 0.011)
