extends Node
# A SubViewportContainer that stops the mouse gives it only to the nodes inside. This passes it on from there.


func _unhandled_input(event: InputEvent) -> void:
	var container := get_viewport().get_parent() as SubViewportContainer
	var world: Variant = get_parent().world
	var is_pointer := event is InputEventMouse or event is InputEventScreenTouch or event is InputEventScreenDrag
	if not is_pointer or not container or container.mouse_filter != Control.MOUSE_FILTER_STOP or not is_instance_valid(world):
		return
	world._input_relay.forward(event, get_viewport())
	get_viewport().set_input_as_handled()
