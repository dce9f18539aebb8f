extends AnimatableBody3D
# Slides into the wall while the player is near.

const TRAVEL := 1.55
const SPEED := 5.0

@onready var _mat: Area3D = $"../Doormat"


func _physics_process(delta: float) -> void:
	position.x = move_toward(position.x, TRAVEL if _mat.has_overlapping_bodies() else 0.0, SPEED * delta)
