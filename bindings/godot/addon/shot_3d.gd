@tool
@icon("icons/shot_3d.svg")
class_name VantageShot3D
extends Node3D
## A camera that is placed and tuned in the editor. The visible shot of the highest priority shows.
##
## The properties of its [member camera_class] are this node's, under their own names. Angles are in radians in scripts.
## A shot that a [VantageZone3D] names shows only while the target is in that zone.

const Following := preload("internal/following.gd")
const Member := preload("internal/member.gd")
const Recipe := preload("internal/recipe.gd")

## The name of a camera class: one from the class reference, or your own.
@export var camera_class := "FixedCamera":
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
## Whom it films. If this is empty, a fixed camera faces as this node does, and the rest film the camera node's target.
@export var target: Node3D:
	set(value):
		target = value
		_following.ask(value)
		_common.touch()
## The way that [member target] faces, unless it is a [VantageTarget3D], which says so itself.
@export var target_front := VantageTarget3D.Front.MINUS_Z:
	set(value):
		target_front = value
		_following.front = value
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
@export var copies: Camera3D:
	set(value):
		copies = value
		_common.renew()
## The only camera node that may show it. If this is empty, all may.
@export var camera: VantageCamera3D:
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
var _recipe := Recipe.new(self, camera_class, ["facing"])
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


# Those of its class's properties that say where it stands.
func _placed_settings() -> Dictionary:
	var settings := {position = global_position, facing = global_basis.orthonormalized()}
	if camera_class == "FreeCamera":
		settings.merge({yaw = global_rotation.y, pitch = global_rotation.x})
	for property: String in settings.keys():
		if not _recipe.has(property):
			settings.erase(property)
	return settings
