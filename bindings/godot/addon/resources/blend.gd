@tool
class_name VantageBlend
extends Resource
## How the picture goes from one camera to the next. It goes round walls by itself.

## At 0 it cuts.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var duration := 1.0
## How its weight grows with time.
@export_enum("smooth", "linear", "ease_in", "ease_out", "smoother") var curve := "smooth"
## Replaces [member curve]. It must go from 0 to 1.
@export var custom_curve: Curve
## [code]orbit[/code] goes round the subject.
@export_enum("line", "orbit") var path := "line"
## [code]subject[/code] keeps the subject's place and size in the picture.
@export_enum("rotation", "subject") var aim := "rotation"
## [code]look[/code] turns the new camera to face as the old one does, and [code]aim[/code] to keep its mark.
@export_enum("nothing", "look", "aim") var inherit := "nothing"
## Starts from the picture as it is, and not from the moving camera.
@export var freeze := false
## Lengthens it to keep the eye under this speed; 0 for no limit.
@export_range(0, 100, 0.1, "or_greater", "suffix:m/s") var max_speed := 0.0
## Lengthens it to keep its turn in a second under this; 0 for no limit.
@export_range(0, 720, 1, "or_greater", "radians_as_degrees") var max_turn_speed := 0.0
## On the real clock it goes on while the game is paused.
@export_enum("game", "real") var clock := "game"


func _settings() -> Dictionary:
	var settings := {
		duration = duration, curve = curve, path = path, aim = aim, inherit = inherit, freeze = freeze,
		max_speed = max_speed, max_turn_speed = max_turn_speed, clock = clock,
	}
	return settings.merged({curve = custom_curve}, true) if custom_curve else settings
