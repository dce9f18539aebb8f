extends Node2D
# The game only says what happened. flat.lua decides what the camera does about it.

@onready var _camera: VantageCamera2D = $Camera


func _ready() -> void:
	$Hero.landed.connect(func(speed: float) -> void: _camera.world.emit_event("land", speed))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("debug_lines"):
		_camera.debug_lines = not _camera.debug_lines
	elif event.is_action_pressed("other_scene"):
		get_tree().change_scene_to_file("res://house.tscn")
