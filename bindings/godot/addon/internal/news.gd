extends RefCounted
# Turns the changes of a view into a camera node's signals.

# A blend was asked for, so `blend_finished` is due even if it takes no time.
var is_finish_owed := false

var _shown: Variant
var _is_blending := false


func tell(rig: RefCounted) -> void:
	var node: Node = rig.node
	var state: Array = rig.read_many(["camera", "blending", "cut"])
	var has_changed: bool = state[0] != _shown
	var has_finished: bool = not state[1] and (_is_blending or is_finish_owed)
	_shown = state[0]
	_is_blending = state[1]
	is_finish_owed = false
	var camera: VantageObject = rig.view.camera
	if has_changed:
		node.notify_property_list_changed()
		node.camera_changed.emit(camera)
	# A listener may free the node.
	if has_changed and state[1] and rig.is_in_tree():
		node.blend_started.emit(camera)
	if state[2] and rig.is_in_tree():
		node.reset_physics_interpolation()
		node.cut.emit()
	if has_finished and rig.is_in_tree():
		node.blend_finished.emit(camera)
