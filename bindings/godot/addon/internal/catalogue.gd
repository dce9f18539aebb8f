@tool
extends RefCounted
# The library's tables of classes, kept as plain data so that the inspector needs no world.

const Bridge := preload("bridge.gd")
const Hooks := preload("hooks.gd")

# By class: {roles, properties}.
static var _classes: Dictionary[String, Dictionary] = {}
static var _built_in: Array[String] = []
static var _studied: Dictionary[String, int] = {}
static var _has_asked := false
# Goes up when a class is learnt.
static var version := 0


static func properties_of(type: String) -> Array:
	_know_built_in()
	return _classes[type].properties if _classes.has(type) else []


static func names_with_role(role: String) -> Array:
	_know_built_in()
	return _classes.keys().filter(func(type: String) -> bool: return role in _classes[type].roles)


static func is_stock(type: String) -> bool:
	_know_built_in()
	return type in _built_in


# Learns the classes of a world.
static func learn(bridge: Bridge) -> void:
	var listed: Variant = bridge.raw("classes", [])
	for type: Dictionary in listed if listed else []:
		if type.creatable and type.name not in _built_in:
			_classes[type.name] = {roles = type.roles, properties = bridge.raw("properties", [type.name])}
	version += 1


# Learns the classes that a Lua file defines, by running it in a world of its own.
static func study(file: String) -> void:
	var path := ResourceUID.ensure_path(file) if file else ""
	if path and FileAccess.file_exists(path) and _studied.get(path) != hash(FileAccess.get_file_as_bytes(path)):
		_studied[path] = hash(FileAccess.get_file_as_bytes(path))
		_know_built_in()
		_learn_alone(path)


static func _know_built_in() -> void:
	if not _has_asked:
		_has_asked = true
		_learn_alone("")
		_built_in.assign(_classes.keys())


static func _learn_alone(path: String) -> void:
	var bridge := Bridge.new()
	var hooks := Hooks.new(bridge, null)
	bridge.is_quiet = true
	bridge.open(hooks.run)
	if path:
		bridge.raw("load", [path])
	learn(bridge)
	bridge.close()
