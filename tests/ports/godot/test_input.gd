extends "kit.gd"


class Greedy extends Node:
	func _unhandled_input(_event: InputEvent) -> void:
		get_viewport().set_input_as_handled()


func test_the_mouse_turns_the_camera_unless_the_game_takes_it() -> void:
	add_boom()
	await frames(2)
	await send(InputEventMouseMotion.new(), {relative = Vector2(100, 0), screen_relative = Vector2(100, 0)})
	close(camera.global_rotation.y, -0.25)
	add_child(Greedy.new())
	await send(InputEventMouseMotion.new(), {relative = Vector2(100, 0), screen_relative = Vector2(100, 0)})
	close(camera.global_rotation.y, -0.25)


func test_the_wheel_zooms() -> void:
	var boom := add_boom()
	await frames(2)
	await send(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_WHEEL_UP, pressed = true})
	await send(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_WHEEL_UP, pressed = false})
	close(boom.distance, 4 / 1.15)


func test_keys_have_vantages_names() -> void:
	add_player()
	add_camera(write("user://keys.lua", """local vt = require "vantage"
		return { on_key = function(event) if event.down then vt.notify(event.key) end end }"""))
	var names := []
	camera.notified.connect(func(key: String, _value: Variant) -> void: names.append(key))
	await frames(2)
	var want := {
		KEY_A: "a", KEY_7: "7", KEY_F10: "f10", KEY_PAGEUP: "page_up", KEY_SHIFT: "left_shift", KEY_META: "left_super",
		KEY_CAPSLOCK: "caps_lock", KEY_NUMLOCK: "num_lock", KEY_SCROLLLOCK: "scroll_lock", KEY_PRINT: "print_screen",
		KEY_MINUS: "minus", KEY_EQUAL: "equals", KEY_BRACKETLEFT: "left_bracket", KEY_SEMICOLON: "semicolon",
		KEY_APOSTROPHE: "apostrophe", KEY_QUOTELEFT: "grave", KEY_COMMA: "comma", KEY_SLASH: "slash", KEY_KP_4: "keypad_4",
		KEY_KP_ADD: "keypad_plus", KEY_BACKSPACE: "backspace", KEY_SPACE: "space", KEY_MENU: "menu", KEY_LEFT: "left",
	}
	for key: Key in want:
		await send(InputEventKey.new(), {physical_keycode = key, pressed = true})
		await send(InputEventKey.new(), {physical_keycode = key, pressed = false})
	equal(names, want.values())


func test_a_key_whose_release_the_game_takes_does_not_stick() -> void:
	add_boom()
	camera.view.direction_cursor.left_key = "left"
	await frames(2)
	await send(InputEventKey.new(), {physical_keycode = KEY_LEFT, pressed = true})
	add_child(Greedy.new())
	await send(InputEventKey.new(), {physical_keycode = KEY_LEFT, pressed = false})
	var yaw := camera.global_rotation.y
	await seconds(0.2)
	equal(yaw > 0, true)
	close(camera.global_rotation.y, yaw)


func test_look_actions_turn_it_at_the_sticks_speed() -> void:
	InputMap.add_action("look_left")
	add_boom()
	await frames(2)
	Input.action_press("look_left")
	await seconds(0.5)
	Input.action_release("look_left")
	await frames(2)
	InputMap.erase_action("look_left")
	close(camera.global_rotation.y, 1.5, 0.03)


func test_a_finger_drags_a_2d_camera() -> void:
	var flat := VantageCamera2D.new()
	add_child(flat)
	flat.activate(flat.create("Camera2D", {zoom = 2, controls = [flat.create("DragControls", {fling = false})]}))
	await frames(2)
	await send(InputEventScreenTouch.new(), {position = Vector2(20, 20), pressed = true})
	await send(InputEventScreenDrag.new(), {position = Vector2(60, 30), relative = Vector2(40, 10)})
	await send(InputEventScreenTouch.new(), {position = Vector2(60, 30), pressed = false})
	close(flat.global_position, Vector2(-20, -5))


func test_split_screen_gives_each_viewport_its_target_and_its_pad() -> void:
	var cameras: Array[VantageCamera3D] = []
	for side in 2:
		var viewport := SubViewport.new()
		viewport.size = Vector2i(400, 600)
		add_child(viewport)
		add_camera("", viewport).target = add_player("player", Vector3(20 * side, 0, 0))
		camera.devices = [side + 1]
		cameras.append(camera)
	await frames(2)
	await send(InputEventJoypadMotion.new(), {device = 1, axis = JOY_AXIS_RIGHT_X, axis_value = -1.0})
	await seconds(0.25)
	await send(InputEventJoypadMotion.new(), {device = 1, axis = JOY_AXIS_RIGHT_X, axis_value = 0.0})
	close(cameras[0].global_position.x, 0)
	close(cameras[0].global_rotation.y, 0)
	close(cameras[1].global_rotation.y, 0.79, 0.05)
	equal(cameras[1].active.target.name, "player2")
	equal([cameras[1].view.width, cameras[1].view.height], [400.0, 600.0])


func test_the_mouse_reaches_a_camera_in_a_container_at_its_own_pixel() -> void:
	var container := SubViewportContainer.new()
	container.position = Vector2(20, 10)
	container.add_child(SubViewport.new())
	add_child(container)
	add_player()
	add_camera("", container.get_child(0))
	await frames(2)
	await send(InputEventMouseMotion.new(), {position = Vector2(50, 40), relative = Vector2(100, 0)})
	await send(InputEventMouseButton.new(), {position = Vector2(50, 40), button_index = MOUSE_BUTTON_WHEEL_UP, pressed = true})
	await send(InputEventMouseButton.new(), {position = Vector2(50, 40), button_index = MOUSE_BUTTON_WHEEL_UP, pressed = false})
	close(camera.global_rotation.y, -0.25)
	close(camera.active.distance, 4.5 / 1.15)
	close(Vector2(camera.view.mouse_cursor.x, camera.view.mouse_cursor.y), Vector2(30, 30))
