extends CharacterBody2D

signal landed(speed: float)

const SPEED := 420.0
const JUMP_SPEED := 820.0
const GRAVITY := 2000.0


func _physics_process(delta: float) -> void:
	velocity = Vector2(Input.get_axis("move_left", "move_right") * SPEED, velocity.y + GRAVITY * delta)
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = -JUMP_SPEED
	var falling := 0.0 if is_on_floor() else velocity.y
	move_and_slide()
	if is_on_floor() and falling > 0:
		landed.emit(falling)
