@tool
class_name VantageImpulse
extends Resource
## A kick for [method VantageCamera3D.shake]. Its properties are those of an Impulse in the class reference.

const Recipe := preload("../internal/recipe.gd")

var _recipe := Recipe.new(self, "Impulse", ["position"])


## Shakes every camera within [code]radius[/code] of a 2D or 3D node, as an explosion does.
func play_at(node: Node) -> VantageObject:
	var world := VantageWorld.of(node)
	var place: Vector3 = node.global_position if node is Node3D else Vector3(node.global_position.x, node.global_position.y, 0)
	return world.create("Impulse", _settings().merged({position = place})) if world else null


func _settings() -> Dictionary:
	return _recipe.settings()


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
