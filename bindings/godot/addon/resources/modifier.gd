@tool
class_name VantageModifier
extends Resource
## A modifier for a shot or the default camera, such as a Compose or a Confine.
##
## The properties of its class are this resource's. A path is from the node that uses it, and an empty
## [code]target[/code] is that node's target.

const Catalogue := preload("../internal/catalogue.gd")
const Recipe := preload("../internal/recipe.gd")

## The name of a modifier class: one from the class reference, or your own.
@export var modifier_class := "Compose":
	set(value):
		modifier_class = value
		_recipe.type = value
		notify_property_list_changed()
		emit_changed()

var _recipe := Recipe.new(self, modifier_class)


func _validate_property(property: Dictionary) -> void:
	if property.name == "modifier_class":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(Catalogue.names_with_role("modifier"))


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
