extends Node3D
# What the tests share. Frames are 1/144 s, and physics ticks 1/60 s.

const FPS := 144


class Errors extends Logger:
	var seen: Array[String] = []

	func _log_error(_function: String, file: String, line: int, code: String, rationale: String, _notify: bool, _type: int,
			_traces: Array[ScriptBacktrace]) -> void:
		seen.append("%s:%d: %s %s" % [file, line, code, rationale])


class Walker extends CharacterBody3D:
	func _physics_process(delta: float) -> void:
		position += velocity * delta


var errors: Errors
var player: Walker
var target: VantageTarget3D
var camera: VantageCamera3D


func add_player(target_name := "player", at := Vector3.ZERO) -> VantageTarget3D:
	player = Walker.new()
	player.position = at
	player.add_child(box_shape(AABB(Vector3(-0.6, 0, -0.6), Vector3(1.2, 2.4, 1.2))))
	target = VantageTarget3D.new()
	target.name = target_name
	player.add_child(target)
	add_child(player)
	return target


func add_camera(personality := "", parent: Node = self) -> VantageCamera3D:
	camera = VantageCamera3D.new()
	camera.personality = personality
	parent.add_child(camera)
	return camera


# A player, and a level boom of 4 m behind a head at 1.7 m.
func add_boom(settings := {}) -> VantageObject:
	add_player()
	var boom := add_camera().create("CursorCamera", settings.merged({target = target}))
	camera.activate(boom)
	return boom


func add_solid(box: AABB, body: CollisionObject3D = StaticBody3D.new()) -> CollisionObject3D:
	body.add_child(box_shape(box))
	add_child(body)
	return body


func box_shape(box: AABB) -> CollisionShape3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = box.size
	shape.position = box.get_center()
	return shape


func wall_at(z: float) -> AABB:
	return AABB(Vector3(-20, -5, z), Vector3(40, 20, 0.3))


func write(path: String, lua: String) -> String:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(lua)
	return path


func frames(count := 1) -> void:
	for i in count:
		await get_tree().process_frame


func seconds(duration: float) -> void:
	await frames(roundi(duration * FPS))


# Files are polled on the wall's clock.
func until(condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 10000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await frames()
	equal(bool(condition.call()), true)


func send(event: InputEvent, values: Dictionary) -> void:
	for property: String in values:
		event.set(property, values[property])
	Input.parse_input_event(event)
	await frames(2)


func equal(got: Variant, want: Variant) -> void:
	if got != want:
		push_error("expected %s, got %s" % [want, got])


func close(got: Variant, want: Variant, tolerance := 0.001) -> void:
	var miss: float = absf(got - want) if got is float or got is int else got.distance_to(want)
	if not miss <= tolerance:
		push_error("expected %s within %s, got %s" % [want, tolerance, got])


# Claims the one error that has been reported.
func reported(text: String) -> void:
	var seen := errors.seen.duplicate()
	errors.seen.clear()
	if seen.size() != 1 or text not in seen[0]:
		push_error("expected the error '%s', got %s" % [text, seen])


func add(node: Node, values := {}, parent: Node = self) -> Variant:
	for property: String in values:
		node.set(property, values[property])
	parent.add_child(node)
	return node


func made(resource: Resource, values: Dictionary) -> Variant:
	for property: String in values:
		resource.set(property, values[property])
	return resource
