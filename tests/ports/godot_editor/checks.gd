@tool
extends EditorPlugin
# Runs each test_ function in the editor, with the demo's house open. It does nothing unless CHECKS is set.

const RAISED := """local vt = require "vantage"
vt.define_camera("Raised", { properties = { height = 5 }, update = function(self) return vt.transform { 0, self.height, 0 } end })
return {}"""

var tools: Node
var scene: Node
var failures := 0


func _ready() -> void:
	if not OS.get_environment("CHECKS"):
		return
	await until(func() -> bool: return EditorInterface.get_base_control().has_node("VantageEditorTools"))
	await until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	await frames(20)
	tools = EditorInterface.get_base_control().get_node("VantageEditorTools")
	EditorInterface.open_scene_from_path("res://house.tscn")
	await frames(5)
	scene = EditorInterface.get_edited_scene_root()
	var results := [0, 0]
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			failures = 0
			await call(method.name)
			print("FAILED " if failures else "ok ", method.name)
			results[1 if failures else 0] += 1
	print("%d passed, %d failed" % results)
	get_tree().quit()


func frames(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 30000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await frames(1)
	check(condition.call(), "it timed out")


func check(holds: bool, what: Variant) -> void:
	if not holds:
		failures += 1
		print("not so: ", what)


func select(path: String) -> Node:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(scene.get_node(path))
	await frames(20)
	return scene.get_node(path)


func undo(holder: Object = scene) -> void:
	get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(holder)).undo()


func row_of(node: Node, property: String) -> Dictionary:
	var rows := node.get_property_list().filter(func(row: Dictionary) -> bool: return row.name == property)
	return rows[0] if rows else {}


# Drags a handle along its own line, as seen by the 3D editor's camera.
func drag(node: Node3D, property: String, to: float) -> void:
	var gizmo: EditorNode3DGizmo = node.get_gizmos().filter(func(each: EditorNode3DGizmo) -> bool: return each.get_plugin() == tools.gizmos)[0]
	var handle: Dictionary = tools.gizmos.handles_of(node)[property]
	var id: int = tools.gizmos.HANDLES.find(property)
	var eye := EditorInterface.get_editor_viewport_3d().get_camera_3d()
	eye.look_at_from_position(handle.from + Vector3(5, 9, 7), handle.from)
	var before: Variant = tools.gizmos._get_handle_value(gizmo, id, false)
	tools.gizmos._set_handle(gizmo, id, false, eye, eye.unproject_position(handle.from + handle.way * to))
	tools.gizmos._commit_handle(gizmo, id, false, before, false)


func test_the_viewfinder_films_a_shot_and_draws_its_boom_and_route() -> void:
	var shot := await select("Shrine/Corner")
	var preview: Node = tools.viewfinder.preview
	check(preview.camera.global_position.distance_to(shot.global_position) < 0.01, preview.camera.global_position)
	await until(func() -> bool: return preview.route.size() > 2)
	var drawing: Dictionary = tools.gizmos.drawing_of(shot)
	check(drawing.boom[0].distance_to(Vector3(0, 1, 6)) < 0.01, drawing.boom)
	check(drawing.route[0].z > 9 and drawing.route[-1].distance_to(shot.global_position) < 0.1, drawing.route)


func test_the_default_camera_collides_in_the_editor_and_its_handle_is_undone() -> void:
	var camera := await select("Camera")
	drag(camera, "distance", 7)
	await frames(20)
	check(absf(camera.get("distance") - 7) < 0.05, camera.get("distance"))
	check(absf(tools.viewfinder.preview.camera.active.boom_length - 7) < 0.05, "the boom is 7 m")
	undo()
	check(camera.get("distance") == 4.5, camera.get("distance"))
	scene.get_node("Player").position = Vector3(2, 0, -2)
	await frames(20)
	await until(func() -> bool: return tools.viewfinder.preview.camera.global_position.z < -0.4) # the front wall
	scene.get_node("Player").position = Vector3(0, 0, 6)


func test_a_zones_fade_has_a_handle() -> void:
	var zone := await select("Gallery")
	drag(zone, "fade", 4)
	check(absf(zone.fade - 4) < 0.05, zone.fade)
	undo()
	check(zone.fade == 2.5, zone.fade)


func test_align_with_view_is_undone() -> void:
	var shot := await select("Shrine/Corner")
	var before: Vector3 = shot.global_position
	tools.viewfinder.align_with_view()
	check(shot.global_position.is_equal_approx(EditorInterface.get_editor_viewport_3d().get_camera_3d().global_position), "aligned")
	undo()
	check(shot.global_position.is_equal_approx(before), shot.global_position)


func test_the_inspector_has_degrees_and_the_classes_of_a_lua_file() -> void:
	var shot := VantageShot3D.new()
	check("radians_as_degrees" in row_of(shot, "fov").hint_string, row_of(shot, "fov"))
	FileAccess.open("res://raised.lua", FileAccess.WRITE).store_string(RAISED)
	shot.class_file = "res://raised.lua"
	check("Raised" in row_of(shot, "camera_class").hint_string, row_of(shot, "camera_class"))
	shot.camera_class = "Raised"
	check(row_of(shot, "height").get("type") == TYPE_FLOAT and shot.get("height") == 5, row_of(shot, "height"))
	shot.free()


func test_a_lua_file_is_kept_and_put_back_byte_for_byte() -> void:
	var before := "\ufeff-- é\r\nreturn {}\r\n".to_utf8_buffer()
	FileAccess.open("res://kept.lua", FileAccess.WRITE).store_buffer(before)
	tools.debugger.keep([{file = "res://kept.lua", text = "-- é\r\nreturn { 1 }\r\n"}])
	check(FileAccess.get_file_as_bytes("res://kept.lua") == "\ufeff-- é\r\nreturn { 1 }\r\n".to_utf8_buffer(), "kept")
	undo(tools.debugger)
	check(FileAccess.get_file_as_bytes("res://kept.lua") == before, "put back")


func test_the_running_game_explains_itself_and_its_tuned_values_are_kept() -> void:
	FileAccess.open("res://tuner.gd", FileAccess.WRITE).store_string("""extends SceneTree
func _initialize():
	var house = load("res://house.tscn").instantiate()
	root.add_child(house)
	for i in 9: await process_frame
	house.get_node("Opening").set("look_offset", Vector3(0, 2, 0))
	house.get_node("Camera").set("distance", 6.5)
""")
	var heard := []
	tools.debugger.explained.connect(heard.append)
	var port: int = EditorInterface.get_editor_settings().get_setting("network/debug/remote_port")
	var game := OS.create_process(OS.get_environment("GODOT"), ["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://"),
			"--remote-debug", "tcp://127.0.0.1:%d" % port, "-s", "tuner.gd"])
	await until(func() -> bool:
		tools.debugger.send("explain")
		return heard.size() > 20)
	check(not heard.is_empty() and "Shot Opening" in heard.back(), heard.back() if heard else "nothing")
	tools.debugger.send("keep")
	await until(func() -> bool: return scene.get_node("Camera").get("distance") == 6.5)
	check(scene.get_node("Opening").get("look_offset") == Vector3(0, 2, 0), "the shot's value is kept")
	check(scene.get_node("Opening").get("travel") == 0, "what an animation moves is not kept")
	OS.kill(game)
	undo()
	check(scene.get_node("Camera").get("distance") == 4.5, "undone")
