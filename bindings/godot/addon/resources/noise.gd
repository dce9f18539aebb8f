@tool
class_name VantageNoise
extends VantageModifier
## Handheld motion. Choose a [code]preset[/code], or give your own [code]position[/code] and [code]rotation[/code].


func _init() -> void:
	modifier_class = "Noise"


func _validate_property(property: Dictionary) -> void:
	if property.name == "modifier_class":
		property.usage = PROPERTY_USAGE_NONE
