@tool
extends RefCounted
# The settings that a node or a resource holds for an object of some class. They are its own properties, under the
# class's names. Only those that were changed are saved.

signal changed(property: String)

const Catalogue := preload("catalogue.gd")
const Rows := preload("rows.gd")
const FOLLOW := "follow/"
# The first of these that a class has is given the node's `target`.
const AIMS: Array[String] = ["look_at", "target", "subject", "a"]

static var _own_names: Dictionary[Script, Dictionary] = {}

var type: String:
	set(value):
		type = value
		_version = -1
var values := {}
# What has been written since the game began to use it.
var tuned := {}

var _holder_id: int
var _hidden: Array
var _rows := {}
var _version := -1


# `hidden` are the properties that the holder gives by other means.
func _init(holder: Object, initial_type: String, hidden := []) -> void:
	_holder_id = holder.get_instance_id()
	type = initial_type
	_hidden = hidden


func has(property: String) -> bool:
	return Catalogue.properties_of(type).any(func(each: Dictionary) -> bool: return each.name == property and not each.read_only)


# The property that is given the target, or "".
func aim() -> String:
	var index := AIMS.find_custom(has)
	return AIMS[index] if index >= 0 else ""


func rows() -> Dictionary:
	if _version != Catalogue.version:
		_rows = {}
		var holder := instance_from_id(_holder_id)
		var hidden := _hidden + ([aim(), "target"] if holder is Node else [])
		hidden += {FixedCamera = ["offset"], FreeCamera = ["yaw", "pitch"]}.get(type, [])
		_add_rows(type, "", hidden, holder)
		if type == "Camera2D":
			_add_rows("FollowControls", FOLLOW, ["target", "active", "priority"], holder)
		_version = Catalogue.version
	return _rows


func list() -> Array[Dictionary]:
	var listed: Array[Dictionary] = [{name = type, type = TYPE_NIL, usage = PROPERTY_USAGE_CATEGORY}]
	var group := ""
	var shown := rows().values()
	shown.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.rank < b.rank)
	for row: Dictionary in shown:
		if row.group != group:
			group = row.group
			listed.append({name = group, type = TYPE_NIL, usage = PROPERTY_USAGE_GROUP})
		listed.append(row.merged({usage = PROPERTY_USAGE_DEFAULT if values.has(row.name) else PROPERTY_USAGE_EDITOR}))
	# A class that is not known now may be later, so its settings are kept.
	for property: String in values if shown.is_empty() else {}:
		var row := {name = property, type = typeof(values[property]), usage = PROPERTY_USAGE_DEFAULT}
		listed.append(row.merged({hint = PROPERTY_HINT_NODE_TYPE} if values[property] is Node else {}))
	return listed


func read(property: StringName) -> Variant:
	if values.has(property):
		return values[property]
	if _is_own(property) or not rows().has(property):
		return null
	var initial: Variant = rows()[property].default
	# To Godot a plain null means that there is no such property.
	return instance_from_id(0) if initial == null else initial.duplicate() if typeof(initial) >= TYPE_DICTIONARY else initial


func write(property: String, value: Variant) -> bool:
	if _is_own(property) or property.begins_with("metadata/") or Catalogue.is_stock(type) and not rows().has(property):
		return false
	values[property] = value
	if rows().has(property) and _is_default(rows()[property].default, value):
		values.erase(property)
	tuned[property] = value
	changed.emit(property)
	return true


func default_of(property: StringName) -> Variant:
	return rows()[property].default if rows().has(property) else null


# Those of its values that the class has, by their names without the prefix.
func settings(prefix := "") -> Dictionary:
	var found := {}
	for property: String in values:
		if (rows().has(property) or rows().is_empty()) and property.begins_with(FOLLOW) == (prefix == FOLLOW):
			found[property.trim_prefix(prefix)] = values[property]
	return found


static func _is_default(initial: Variant, value: Variant) -> bool:
	if initial is float and (value is float or value is int):
		return is_equal_approx(initial, value)
	return not is_instance_valid(value) if initial == null else typeof(initial) == typeof(value) and initial == value


func _add_rows(of_type: String, prefix: String, hidden: Array, holder: Object) -> void:
	var shared := Catalogue.properties_of("FreeCamera").map(func(property: Dictionary) -> String: return property.name)
	var is_camera := of_type in Catalogue.names_with_role("camera")
	var lens := shared.slice(shared.find("fov"), shared.find("collide"))
	var boom := shared.slice(shared.find("collide"), shared.find("settle_half_life"))
	for property: Dictionary in Catalogue.properties_of(of_type):
		var row := Rows.of(property, holder is Node)
		var group := "" if not is_camera else "Lens" if property.name in lens else "Collision" if property.name in boom else ""
		if property.name.ends_with("_key") or property.name.ends_with("_axis") or property.name.ends_with("_button"):
			group = "Input"
		elif is_camera and property.name in ["settle_half_life", "always_live", "clock"]:
			group = "Time"
		var is_idle := of_type == "Camera2D" and group in ["Lens", "Collision"]
		if row and not is_idle and property.name not in hidden and not _is_own(prefix + property.name):
			var rank := 1000 * ["", "Lens", "Collision", "Input", "Time"].find(group) + _rows.size()
			_rows[prefix + property.name] = row.merged({name = prefix + property.name, group = group, rank = rank})


# Whether the holder has such a property itself.
func _is_own(property: StringName) -> bool:
	var holder := instance_from_id(_holder_id)
	var script: Script = holder.get_script()
	if not _own_names.has(script):
		var names := {&"script": true}
		for each: Dictionary in ClassDB.class_get_property_list(holder.get_class()) + script.get_script_property_list():
			names[StringName(each.name)] = true
		_own_names[script] = names
	return _own_names[script].has(property)
