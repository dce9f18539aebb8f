extends RefCounted
# The camera that one view has made from a node's settings: a shot's, or those of the camera node's default camera.

const Catalogue := preload("catalogue.gd")
const Limits := preload("limits.gd")
const Recipe := preload("recipe.gd")

# Null if the settings were refused.
var camera: VantageObject
var source: Node
var error := ""
# Whether `camera` stands for a camera of Godot's, whose settings are its own.
var is_copy := false

var _world: VantageWorld
var _recipe: Recipe
var _target: VantageObject
var _control: VantageObject
var _rail: VantageObject
var _limits := {}
var _resources := []
var _parts: Dictionary[Resource, VantageObject] = {}
var _links: Array[Array] = []


# `given` are the settings that come from the node itself, such as its place.
func _init(world: VantageWorld, node: Node, target: VantageObject, given: Dictionary, copy: VantageObject = null) -> void:
	_world = world
	source = node
	_recipe = node._recipe
	_target = target
	_recipe.changed.connect(_write)
	is_copy = copy != null
	camera = copy
	if is_copy:
		review(target)
		return
	if not Catalogue.is_stock(_recipe.type):
		Catalogue.learn(world._bridge)
	var settings := _resolved(_recipe.settings()).merged(given).merged(_aim())
	if _recipe.type == "Camera2D":
		_control = world.create("FollowControls", _resolved(_recipe.settings(Recipe.FOLLOW)))
		settings.merge({controls = [_control] if _control else []})
	camera = world.create(_recipe.type, settings)
	error = world.last_error
	_recipe.tuned.clear()
	review(target)


# The camera is only let go of, since a blend may still be leaving it.
func end() -> void:
	_recipe.changed.disconnect(_write)
	_drop_parts()


func review(target: VantageObject) -> void:
	if not camera or not camera.exists():
		return
	_target = target if target else _target
	var wanted := {} if is_copy else _aim()
	var settings := {} if is_copy else _recipe.settings()
	for property: String in settings:
		if typeof(settings[property]) == TYPE_OBJECT:
			wanted[property] = _resolve(settings[property])
	_write_changes(camera, wanted)
	if _resources != source.modifiers + source.layers:
		_make_parts()
	for resource in _parts:
		if resource is VantageModifier and resource._recipe.has("target") and not resource._recipe.values.has("target"):
			_write_changes(_parts[resource], {target = _living_target()})
	if _control:
		_aim_control()
		review_limits()


func review_limits() -> void:
	var limits := Limits.settings_of(source) if _control and camera else _limits
	if limits != _limits:
		_limits = limits
		camera.set_many(limits)


func _living_target() -> VantageObject:
	return _target if _target and _target.exists() else null


func _aim() -> Dictionary:
	var property := _recipe.aim()
	var is_wanted: bool = property != "look_at" or source._following.is_asked
	return {property: _living_target() if is_wanted else null} if property else {}


func _aim_control() -> void:
	var followed := _living_target() if source is Camera2D or source._following.is_asked else null
	var path: Variant = _resolve(source.get("rail"))
	if path:
		_rail = _rail if _rail else _world.create("PathCamera", {path = path, always_live = true})
		_write_changes(_rail, {path = path, follow = _living_target()})
		followed = _rail
	_write_changes(_control, {target = followed})


func _write(property: String) -> void:
	var object := _control if property.begins_with(Recipe.FOLLOW) else camera
	if not is_copy and object and object.exists() and _recipe.rows().has(property):
		object.set(property.trim_prefix(Recipe.FOLLOW), _resolve(_recipe.read(property)))


func _make_parts() -> void:
	_drop_parts()
	_resources = source.modifiers + source.layers
	var modifiers := []
	for resource: Resource in _resources:
		var part: VantageObject
		if resource is VantageModifier:
			part = _world.create(resource._recipe.type, _resolved(resource._recipe.settings()))
			modifiers += [part] if part else []
			_link(resource._recipe.changed, func(property: String) -> void:
				if part and resource._recipe.rows().has(property):
					part.set(property, _resolve(resource._recipe.read(property))))
			_link(resource.changed, func() -> void: _resources = []; _world._mark_stale())
		elif resource:
			part = _world.create("Layer", resource._settings().merged({camera = camera}))
			_link(resource.changed, func() -> void: if part: part.set_many(resource._settings()))
		if part:
			_parts[resource] = part
	camera.modifiers = modifiers


func _link(event: Signal, handler: Callable) -> void:
	event.connect(handler)
	_links.append([event, handler])


func _drop_parts() -> void:
	for link in _links:
		link[0].disconnect(link[1])
	_links.clear()
	for resource in _parts:
		if resource is VantageLayer and _parts[resource].exists():
			_parts[resource].destroy()
	_parts.clear()


# Writing a target again would restart what follows it.
static func _write_changes(object: VantageObject, settings: Dictionary) -> void:
	for property: String in settings:
		if object and not is_same(object.get(property) if object.get(property) else null, settings[property] if settings[property] else null):
			object.set(property, settings[property])


func _resolved(settings: Dictionary) -> Dictionary:
	var resolved := {}
	for property: String in settings:
		resolved[property] = _resolve(settings[property])
	return resolved


# An empty list, and a node that is not in the tree, are nothing.
func _resolve(value: Variant) -> Variant:
	if value is NodePath:
		return _resolve(source.get_node_or_null(value))
	if typeof(value) == TYPE_OBJECT and (not is_instance_valid(value) or value is Node):
		return _world._adopted.object_for(value) if is_instance_valid(value) else null
	return null if typeof(value) >= TYPE_DICTIONARY and value.is_empty() else value
