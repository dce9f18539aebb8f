@tool
class_name VantageLayer
extends Resource
## A change to a camera's numbers that fades in and out, and leaves the tuned values alone.
##
## Its keys are properties from the class reference, such as [code]distance[/code] or [code]fov[/code]. Angles are in radians.

## Values that it fades to.
@export var sets: Dictionary[String, Variant] = {}:
	set(value):
		sets = value
		emit_changed()
## Factors, which apply after [member sets].
@export var scales: Dictionary[String, float] = {}:
	set(value):
		scales = value
		emit_changed()
## Amounts, which it adds last.
@export var adds: Dictionary[String, Variant] = {}:
	set(value):
		adds = value
		emit_changed()
## False fades it out.
@export var active := true:
	set(value):
		active = value
		emit_changed()
## The name of a param. While that is false, it fades out. See [method VantageWorld.set_param].
@export var when_param := "":
	set(value):
		when_param = value
		emit_changed()
## A factor of its strength.
@export_range(0, 1) var weight := 1.0:
	set(value):
		weight = value
		emit_changed()
## How long it takes to fade in.
@export_range(0, 5, 0.01, "or_greater", "suffix:s") var blend_in := 0.5:
	set(value):
		blend_in = value
		emit_changed()
## How long it takes to fade out.
@export_range(0, 5, 0.01, "or_greater", "suffix:s") var blend_out := 0.5:
	set(value):
		blend_out = value
		emit_changed()
## Lower orders apply first.
@export var order := 0.0:
	set(value):
		order = value
		emit_changed()


func _settings() -> Dictionary:
	var settings := {"set": sets, "scale": scales, "add": adds, "when": when_param}
	for key: String in settings:
		settings[key] = settings[key] if settings[key] else null
	return settings.merged({active = active, weight = weight, blend_in = blend_in, blend_out = blend_out, order = order})
