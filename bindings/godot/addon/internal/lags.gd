extends RefCounted
# Without Godot's interpolation a body is drawn where the tick left it, and would shake before a smooth camera.
# So it is drawn at the camera's idea of its place. No node moves.

const Bridge := preload("bridge.gd")
const Tracker := preload("tracker.gd")

var _bridge: Bridge
var _moved: Dictionary[int, Transform3D] = {} # by the instance id of a body


func _init(bridge: Bridge) -> void:
	_bridge = bridge


# For RenderingServer.frame_pre_draw, which comes after the nodes have sent their own transforms.
func draw() -> void:
	var before := _moved.keys()
	var lags: Variant = _bridge.order("lags", [])
	_moved.clear()
	for handle: int in lags if lags else {}:
		var tracker := instance_from_id(handle) as Tracker
		if tracker and tracker.is_smoothed and is_instance_valid(tracker.body):
			_moved[tracker.body.get_instance_id()] = lags[handle]
	for id: int in before.filter(func(each: int) -> bool: return not _moved.has(each)) + _moved.keys():
		var body := instance_from_id(id) as Node
		if body and body.is_inside_tree():
			_draw_body(body, _moved.get(id, Transform3D.IDENTITY))


func _draw_body(body: Node, lag: Transform3D) -> void:
	if body is Node3D:
		_draw_branch(body, lag)
		return
	var parent: Transform2D = body.global_transform * body.transform.affine_inverse()
	var above := body.get_parent()
	while above and not _moved.has(above.get_instance_id()):
		above = above.get_parent()
	if above:
		parent = _flat(_moved[above.get_instance_id()]) * parent
	RenderingServer.canvas_item_set_transform(body.get_canvas_item(), parent.affine_inverse() * _flat(lag) * body.global_transform)


func _draw_branch(node: Node, lag: Transform3D) -> void:
	if node is VisualInstance3D:
		RenderingServer.instance_set_transform(node.get_instance(), lag * node.global_transform)
	for child in node.get_children():
		if child is Node3D and not child.top_level and not _moved.has(child.get_instance_id()):
			_draw_branch(child, lag)


static func _flat(lag: Transform3D) -> Transform2D:
	return Transform2D(lag.basis.get_euler().z, Vector2(lag.origin.x, lag.origin.y))
