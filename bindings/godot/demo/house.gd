extends Node3D
# There is no camera code. Select the shots and zones in the editor: Opening, Shrine, Gallery and the keeper's Earshot.


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("debug_lines"):
		$Camera.debug_lines = not $Camera.debug_lines
	elif event.is_action_pressed("other_scene"):
		get_tree().change_scene_to_file("res://flat.tscn")


func _on_earshot_entered(_body: Node3D) -> void:
	$Hud/Speech.text = "Try the room at the far right. It has a camera of its own."


func _on_earshot_exited(_body: Node3D) -> void:
	$Hud/Speech.text = ""
