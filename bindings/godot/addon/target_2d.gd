@tool
@icon("icons/target_2d.svg")
class_name VantageTarget2D
extends Node2D
## Something for cameras to follow. Make it a child of your player.
##
## It publishes its place as the target of its node's name, so a node named "player" is
## [code]vt.target "player"[/code] in Lua.

const Tracker := preload("internal/tracker.gd")
const Inspection := preload("internal/inspection.gd")

## When Godot's physics interpolation is off, draws the body between its last two ticks, as the camera sees it.
## Turn this off if you smooth the body yourself.
@export var smooth_body := true:
	set(value):
		smooth_body = value
		_tracker.is_smoothed = value

## The world that this target is in.
var world: VantageWorld
## Its Target.
var object: VantageObject:
	get:
		return _tracker.object

var _tracker := Tracker.new(self)


## Call this after moving the body a long way. Cameras jump with it, and keep their lag.
## With [param turns_cameras] they also turn as it has, for a portal.
func teleported(turns_cameras := false) -> void:
	if is_instance_valid(world):
		world.teleported(self, turns_cameras)


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_PATH_RENAMED:
			update_configuration_warnings()
		return
	if what == NOTIFICATION_ENTER_TREE:
		world = VantageWorld._join(self, world)
	if not is_instance_valid(world):
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			world._targets.add(_tracker)
		NOTIFICATION_EXIT_TREE:
			world._targets.remove(_tracker)
		NOTIFICATION_PATH_RENAMED:
			world._targets.rename(_tracker)
		NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			teleported()
		NOTIFICATION_PREDELETE:
			world._targets.remove(_tracker)
			world._leave()


func _get_configuration_warnings() -> PackedStringArray:
	return Inspection.target_warnings(self, "VantageTarget2D")
