extends "kit.gd"
# These need a renderer.


class Runner extends CharacterBody2D:
	func _physics_process(delta: float) -> void:
		position += velocity * delta


# How far the left edge of the red thing wanders along the middle of the picture, in pixels.
func wander() -> int:
	await seconds(0.1)
	var edges := []
	for i in 12:
		await RenderingServer.frame_post_draw
		var picture := get_viewport().get_texture().get_image()
		var is_red := func(x: int) -> bool: return picture.get_pixel(x, picture.get_height() >> 1).g < 0.1
		edges.append(range(picture.get_width()).find_custom(is_red))
	equal(edges.min() > 0, true)
	return edges.max() - edges.min()


func test_a_3d_body_stands_still_in_the_picture() -> void:
	add_boom({pivot = Vector3.ZERO})
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.material_override = StandardMaterial3D.new()
	box.material_override.albedo_color = Color.RED
	player.add_child(box)
	player.velocity = Vector3(20, 0, 0)
	close(await wander(), 0, 1)


func test_a_2d_body_stands_still_in_the_picture() -> void:
	var body := Runner.new()
	var square := ColorRect.new()
	square.color = Color.RED
	square.position = Vector2(-20, -20)
	square.size = Vector2(40, 40)
	body.velocity = Vector2(1000, 0)
	body.add_child(square)
	body.add_child(VantageTarget2D.new())
	add_child(body)
	add_child(VantageCamera2D.new())
	close(await wander(), 0, 1)
