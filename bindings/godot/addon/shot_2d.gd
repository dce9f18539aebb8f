@tool
@icon("icons/shot_2d.svg")
class_name VantageShot2D
extends Node2D
## A camera that is placed and tuned in the editor. The visible shot of the highest priority shows.
##
## The properties of its [member camera_class] are this node's, under their own names. Angles are in radians in scripts.
## A shot that a [VantageZone2D] names shows only while the target is in that zone.

const Following := preload("internal/following.gd")
const Member := preload("internal/member.gd")
const Recipe := preload("internal/recipe.gd")

## The name of a camera class: one from the class reference, or your own.
@export var camera_class := "Camera2D":
	set(value):
		camera_class = value
		_recipe.type = value
		_common.renew()
		notify_property_list_changed()
## Among equals, the one that became ready last shows. Any shot outranks the default camera.
@export var priority := 0:
	set(value):
		priority = value
		_common.touch()
## Whom it follows. If this is empty, it stays where it is placed.
@export var target: Node2D:
	set(value):
		target = value
		_following.ask(value)
		_common.touch()
## It stays on this path, at the point nearest to its target or else the camera node's.
@export var rail: Path2D:
	set(value):
		rail = value
		_common.touch()
## A TileMapLayer, CollisionShape2D or polygon that the picture stays within.
@export var limits: Node2D:
	set(value):
		limits = value
		_common.touch()
## The blend into it, and back to the default camera. If this is empty, one second.
@export var blend: VantageBlend:
	set(value):
		blend = value
		_common.touch()
## Applied in order.
@export var modifiers: Array[VantageModifier] = []:
	set(value):
		modifiers = value
		_common.touch()
## Changes to it that fade in and out.
@export var layers: Array[VantageLayer] = []:
	set(value):
		layers = value
		_common.touch()

@export_group("More")
## A camera of Godot's whose place and lens it shows in place of a class, such as one that an AnimationPlayer moves.
@export var copies: Camera2D:
	set(value):
		copies = value
		_common.renew()
## The only camera node that may show it. If this is empty, all may.
@export var camera: VantageCamera2D:
	set(value):
		camera = value
		_common.touch()
## A Lua file that defines [member camera_class], if no camera's personality does.
@export_file("*.lua") var class_file := "":
	set(value):
		class_file = value
		_common.renew()
		notify_property_list_changed()

var _common := Member.new(self, &"_shots")
var _recipe := Recipe.new(self, camera_class, ["x", "y", "angle", "bounds", "bounds_polygon"])
var _following := Following.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		_common.place()
	elif what == NOTIFICATION_VISIBILITY_CHANGED:
		_common.touch()
	else:
		if what == NOTIFICATION_ENTER_TREE:
			set_notify_transform(true)
		_common.notice(what)


func _init() -> void:
	_recipe.changed.connect(queue_redraw.unbind(1))


func _validate_property(property: Dictionary) -> void:
	_common.offer_classes(property)


func _get_configuration_warnings() -> PackedStringArray:
	return _common.shot_warnings()


func _get_property_list() -> Array[Dictionary]:
	return _recipe.list()


func _get(property: StringName) -> Variant:
	return _recipe.read(property)


func _set(property: StringName, value: Variant) -> bool:
	return _recipe.write(property, value)


func _property_can_revert(property: StringName) -> bool:
	return _recipe.rows().has(property)


func _property_get_revert(property: StringName) -> Variant:
	return _recipe.default_of(property)


# In the editor, the edge of its picture.
func _draw() -> void:
	if Engine.is_editor_hint() and _recipe.rows().has("zoom"):
		var window := Vector2(ProjectSettings.get_setting("display/window/size/viewport_width"),
				ProjectSettings.get_setting("display/window/size/viewport_height"))
		var size: Vector2 = window / get("zoom") / global_scale
		draw_rect(Rect2(-size / 2, size), Color(0.55, 0.65, 0.95), false)


# Those of its class's properties that say where it stands.
func _placed_settings() -> Dictionary:
	if not _recipe.has("angle"):
		return {}
	var is_moved := _following.is_asked or rail != null
	return {angle = global_rotation} if is_moved else {x = global_position.x, y = global_position.y, angle = global_rotation}
