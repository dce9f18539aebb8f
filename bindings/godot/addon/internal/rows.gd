extends RefCounted
# How a property of the library's is shown in Godot's inspector.

const TYPES := {
	boolean = TYPE_BOOL, integer = TYPE_INT, number = TYPE_FLOAT, choice = TYPE_STRING, string = TYPE_STRING,
	vector = TYPE_VECTOR3, point = TYPE_VECTOR3, rotation = TYPE_QUATERNION, points = TYPE_PACKED_VECTOR3_ARRAY,
	numbers = TYPE_PACKED_FLOAT64_ARRAY, data = TYPE_ARRAY,
}
const WIDEST_SLIDER := 100.0
const PATH_TYPES := "Path3D"
const PROVIDER_TYPES := "Node3D,Node2D"


# Property info with a `default`, or empty if it cannot be shown. A resource cannot hold a node, so it has paths.
static func of(property: Dictionary, holds_nodes: bool) -> Dictionary:
	if property.working_state or property.read_only:
		return {}
	if property.type == "provider" or property.type == "object" and property.roles == ["path"]:
		var types := PROVIDER_TYPES if property.type == "provider" else PATH_TYPES
		if holds_nodes:
			return {type = TYPE_OBJECT, hint = PROPERTY_HINT_NODE_TYPE, hint_string = types, default = null}
		return {type = TYPE_NODE_PATH, hint = PROPERTY_HINT_NODE_PATH_VALID_TYPES, hint_string = types, default = NodePath()}
	if not TYPES.has(property.type):
		return {}
	var type: Variant.Type = TYPE_DICTIONARY if property.name == "values" else TYPES[property.type]
	var initial: Variant = property.default
	if property.type == "numbers" and initial is Array and initial.size() == 2:
		type = TYPE_VECTOR2
		initial = Vector2(initial[0], initial[1])
	var row := {type = type, default = type_convert(initial, type) if initial != null or type != TYPE_STRING else ""}
	if type == TYPE_FLOAT:
		row.default = str(Vector2(row.default, 0).x).to_float() if absf(row.default) >= 1e6 else snappedf(row.default, 1e-6)
	return row.merged(_hint_of(property, type))


static func _hint_of(property: Dictionary, type: Variant.Type) -> Dictionary:
	if property.choices:
		return {hint = PROPERTY_HINT_ENUM, hint_string = ",".join(property.choices)}
	if type == TYPE_INT and (property.name.ends_with("mask") or property.name == "channel"):
		return {hint = PROPERTY_HINT_LAYERS_3D_PHYSICS}
	if type not in [TYPE_INT, TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3]:
		return {}
	var is_angle: bool = property.unit == "rad"
	var low: float = property.min if property.min != null else -INF
	var high: float = property.max if property.max != null else INF
	var widest := TAU if is_angle else 2.0 if property.unit == "s" else WIDEST_SLIDER
	var ends := [maxf(low, -widest), minf(high, widest)].map(func(end: float) -> String:
		return String.num(snappedf(rad_to_deg(end), 0.1) if is_angle else snappedf(end, 0.001), 3))
	var words := ends + ["1" if type == TYPE_INT else "0.1" if is_angle else "0.001"]
	words += (["or_less"] if low < -widest else []) + (["or_greater"] if high > widest else [])
	words += ["radians_as_degrees"] if is_angle else ["suffix:" + property.unit] if property.unit else []
	return {hint = PROPERTY_HINT_RANGE, hint_string = ",".join(words)}
