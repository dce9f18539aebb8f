extends "kit.gd"


func test_a_personality_and_its_module_load_from_the_project() -> void:
	add_player()
	add_camera("res://caméra one/main.lua")
	await frames(3)
	close(camera.global_position, Vector3(0, 1.7, 7))
