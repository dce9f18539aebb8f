@tool
@icon("icons/zone_2d.svg")
class_name VantageZone2D
extends Area2D
## Shows its [member shot], or applies its [member layer], while the camera's target is inside.
##
## Give it a collision shape. It needs no mask: the target's own place counts, and so does its body if the mask has it.

const Member := preload("internal/member.gd")

## Where zones overlap, the shot of the highest priority shows.
@export var shot: VantageShot2D:
	set(value):
		shot = value
		_common.touch()
## A change to whatever camera is on show.
@export var layer: VantageLayer:
	set(value):
		_common.watch(layer, value)
		layer = value
## How far outside the zone the layer starts to fade in. At 0 it fades by time. This is measured from the box round
## the zone's shapes, or from its one circle.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var fade := 0.0:
	set(value):
		fade = value
		_common.renew()

var _common := Member.new(self, &"_zones")


func _notification(what: int) -> void:
	_common.notice(what)


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([] if shot or layer else ["It does nothing until it has a shot or a layer."])
