extends Node
# Runs each test_ function of the files named after "--", in a scene of its own. An error that a test has not
# claimed fails it. ONLY in the environment picks tests by name.

const Kit := preload("kit.gd")


func _ready() -> void:
	var errors := Kit.Errors.new()
	OS.add_logger(errors)
	var passed := 0
	var failed := 0
	for file in OS.get_cmdline_user_args():
		var tests: GDScript = load("res://test_%s.gd" % file)
		for method in tests.get_script_method_list():
			if not method.name.begins_with("test_") or OS.get_environment("ONLY") and OS.get_environment("ONLY") not in method.name:
				continue
			await _run(tests, method.name, errors)
			if errors.seen:
				print("FAILED %s: %s" % [file, method.name])
			failed += 1 if errors.seen else 0
			passed += 0 if errors.seen else 1
			errors.seen.clear()
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(0 if passed and not failed else 1)


func _run(tests: GDScript, method: String, errors: Kit.Errors) -> void:
	await get_tree().process_frame
	var scene: Kit = tests.new()
	scene.errors = errors
	add_child(scene)
	await scene.call(method)
	scene.queue_free()
	get_tree().paused = false
	Engine.time_scale = 1
	for i in 3:
		await get_tree().process_frame
	if VantageWorld.of(self) or get_orphan_node_ids():
		push_error("A world or a node outlived its scene.")
