class_name VantageObject
extends RefCounted
## A camera, view, target, modifier, director or any other thing in a [VantageWorld].
##
## Its properties are those of its class in Vantage's class reference, read and written like any other:
## [code]follow.distance = 6[/code]. A mistake is reported, changes nothing, and gives false or null.
## An unnamed camera, provider or modifier is freed once nothing uses or holds it.

var _bridge: RefCounted
var _id: Vector2i


func _init(bridge: RefCounted = null, id := Vector2i.ZERO) -> void:
	_bridge = bridge
	_id = id


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _bridge:
		_bridge.forget(_id)


# To Godot a plain null means that there is no such property, so an empty one is given as a null Object.
func _get(property: StringName) -> Variant:
	if not _has(property):
		return null
	var value: Variant = _bridge.ask("get", [self, property])
	return instance_from_id(0) if value == null else value


func _set(property: StringName, value: Variant) -> bool:
	if property == &"script":
		return false
	_bridge.ask("set", [self, property, value])
	return true


func _get_property_list() -> Array[Dictionary]:
	var listed: Array[Dictionary] = []
	if exists():
		for property: Dictionary in _bridge.raw("properties", [_bridge.raw("class_of", [_id])]):
			var flags := PROPERTY_USAGE_NIL_IS_VARIANT | (0 if property.working_state else PROPERTY_USAGE_EDITOR)
			listed.append({name = property.name, type = TYPE_NIL, usage = flags})
	return listed


func _to_string() -> String:
	return "<Vantage %s>" % (_bridge.raw("class_of", [_id]) if exists() else "object, destroyed")


func _has(property: StringName) -> bool:
	return _bridge != null and _bridge.raw("has", [_id, property]) == true


func _ask(method: String, arguments: Array) -> Variant:
	return _bridge.ask("method", [self, method] + arguments.map(_bridge.sampled))


func _tell(method: String, arguments: Array) -> bool:
	var worked: bool = _bridge.tell("method", [self, method] + arguments.map(_bridge.sampled))
	if worked and method in ["activate", "clear_camera"] and arguments.back() != null:
		_bridge.blend_asked.emit(self)
	return worked


# The methods that follow have names or arguments of Godot's own. tools/wrappers.lua adds one for each of the rest.


## False once it has been destroyed.
func exists() -> bool:
	return _bridge != null and _bridge.raw("exists", [_id]) == true


## Writes all of these properties, or none.
func set_many(settings: Dictionary) -> bool:
	return _tell("set", [settings])


## Moves properties smoothly, half of the way in each [param half_life] seconds.
func ease_to(goals: Dictionary, half_life: float, clock := "game") -> bool:
	return _tell("ease", [goals, half_life, clock])


## A camera takes the pose of a view, another provider or a transform, and then settles to its own.
func match_to(source: Variant) -> bool:
	return _tell("match", [source])


## An OrbitCamera goes to frame a box.
func fit_box(box: AABB, padding := 0.0) -> bool:
	return _tell("fit_box", [box.position, box.end, padding])


## A target gets its state at a game time.
func sample(at_time: float, pose: Transform3D) -> bool:
	return _tell("sample", [at_time, pose.origin, pose.basis])


## A view's [code]{origin, direction}[/code] through a pixel.
func ray(pixel: Vector2) -> Variant:
	return _ask("ray", [pixel.x, pixel.y])


## What is under the middle of a view: [code]{position, distance, normal, collider}[/code]. With nothing in
## reach, the last two are null. A collider of Godot's is its instance id.
func aim_at_centre(within := 1000.0, layers := 0xFFFFFFFF) -> Variant:
	return _ask("aim", [{range = within, mask = layers}])


## A Sequence's seconds.
func get_duration() -> Variant:
	return _ask("duration", [])


## A Camera2D moves.
func move_by(step: Vector2) -> bool:
	return _tell("move_by", [step.x, step.y])


## A Camera2D's zoom is multiplied by e to this power. A Vector2 [param pixel] is held still.
func zoom_by(power: float, pixel: Variant = null) -> bool:
	return _tell("zoom_by", [power] if pixel == null else [power, pixel.x, pixel.y])


## A Camera2D coasts to a stop from this velocity.
func fling_at(start: Vector2) -> bool:
	return _tell("fling", [start.x, start.y])


## The place that a Camera2D shows at a pixel.
func to_world(pixel: Vector2) -> Variant:
	var pair: Variant = _ask("to_world", [pixel.x, pixel.y])
	return Vector2(pair[0], pair[1]) if pair else pair


## The pixel at which a Camera2D shows a place.
func to_screen(place: Vector2) -> Variant:
	var pair: Variant = _ask("to_screen", [place.x, place.y])
	return Vector2(pair[0], pair[1]) if pair else pair
