extends RefCounted
# Follows one target node. What moves on the physics tick is shown between its last two ticks.

const Bridge := preload("bridge.gd")

var node: Node
var node_name: StringName
var body: Node
# Its targets by name: its own, and any that it has taken over from a namesake.
var ids: Dictionary[String, Vector2i] = {}
var object: VantageObject

var _bridge: Bridge
var _before: Transform3D
var _after: Transform3D
var _has_jumped := false
var _turns_followers := false
var _has_moved_visuals := false


func _init(followed: Node) -> void:
	node = followed


func bind(bridge: Bridge, target_name: String) -> void:
	_bridge = bridge
	var target: VantageObject = bridge.ask("target", [target_name])
	if not target:
		return
	object = object if ids else target
	ids[target_name] = target._id
	body = node.get_parent()
	while body and not (body is CollisionObject3D or body is CollisionObject2D):
		body = body.get_parent()
	bridge.raw("name_body", [target._id, body.get_instance_id() if body else 0])
	if not target.placed:
		bridge.raw("place", [target._id, _node_pose()])
	jump(false)


func unbind() -> Array:
	var names := ids.keys()
	for id: Vector2i in ids.values():
		_bridge.raw("name_body", [id, 0])
	ids.clear()
	return names


func jump(turns_followers: bool) -> void:
	_has_jumped = true
	_turns_followers = _turns_followers or turns_followers


func shift(delta: Vector3) -> void:
	_before.origin += delta
	_after.origin += delta


func end_tick() -> void:
	_before = _after
	_after = _node_pose()


func publish() -> void:
	var now := _node_pose()
	# What has changed since the tick was moved by the frame, and needs no smoothing.
	if _has_jumped or not now.origin.is_equal_approx(_after.origin):
		_before.origin = now.origin
	if _has_jumped or not now.basis.is_equal_approx(_after.basis):
		_before.basis = now.basis
	_after = now

	var pose := _before.interpolate_with(now, Engine.get_physics_interpolation_fraction())
	if not node.is_physics_interpolated_and_enabled():
		_move_visuals(pose, now)
	elif node is Node3D and not _has_jumped:
		pose = node.get_global_transform_interpolated()

	for id: Vector2i in ids.values():
		if _turns_followers:
			_bridge.raw("method", [id, "teleport", pose.origin, pose.basis.get_rotation_quaternion()])
		elif _has_jumped:
			_bridge.raw("method", [id, "teleport", pose.origin])
		_bridge.raw("place", [id, pose])
	_has_jumped = false
	_turns_followers = false


func _node_pose() -> Transform3D:
	if node is Node3D:
		return node.global_transform.orthonormalized()
	return Transform3D(Basis(Vector3.BACK, node.global_rotation), Vector3(node.global_position.x, node.global_position.y, 0))


# Without Godot's interpolation the body is drawn where the tick left it, and would shake before a smooth camera.
# So it is drawn at the camera's idea of its place. No node moves.
func _move_visuals(pose: Transform3D, now: Transform3D) -> void:
	var is_behind: bool = node.smooth_body and not pose.is_equal_approx(now)
	if not is_instance_valid(body) or not (is_behind or _has_moved_visuals):
		return
	_has_moved_visuals = is_behind
	var correction := pose * now.inverse() if is_behind else Transform3D.IDENTITY
	if body is Node2D:
		var flat := Transform2D(correction.basis.get_euler().z, Vector2(correction.origin.x, correction.origin.y))
		var parent: Transform2D = body.global_transform * body.transform.affine_inverse()
		RenderingServer.canvas_item_set_transform(body.get_canvas_item(), parent.affine_inverse() * flat * body.global_transform)
	elif not RenderingServer.frame_pre_draw.is_connected(_draw_moved):
		RenderingServer.frame_pre_draw.connect(_draw_moved.bind(correction), CONNECT_ONE_SHOT)


# This comes after the nodes have sent their own transforms.
func _draw_moved(correction: Transform3D) -> void:
	if not is_instance_valid(body) or not body.is_inside_tree():
		return
	for visual: VisualInstance3D in body.find_children("*", "VisualInstance3D", true, false):
		if not _is_top_level(visual):
			RenderingServer.instance_set_transform(visual.get_instance(), correction * visual.global_transform)


func _is_top_level(visual: Node) -> bool:
	return visual != body and (visual is Node3D and visual.top_level or _is_top_level(visual.get_parent()))
