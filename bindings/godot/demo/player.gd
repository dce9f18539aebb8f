extends CharacterBody3D
# An ordinary character. It knows nothing of Vantage.

const SPEED := 5.0
const JUMP_SPEED := 5.0
const TURN_RATE := 12.0


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var way := Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, get_viewport().get_camera_3d().global_rotation.y)
	velocity = Vector3(way.x * SPEED, velocity.y, way.z * SPEED) + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = JUMP_SPEED
	if way:
		rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.z), TURN_RATE * delta)
	move_and_slide()
