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


## False once it has been destroyed.
func exists() -> bool:
	return _bridge != null and _bridge.raw("exists", [_id]) == true


## Ends it. A view that shows it holds its pose.
func destroy() -> bool:
	return _bridge.tell("destroy", [self])


## Writes all of these properties, or none.
func set_many(settings: Dictionary) -> bool:
	return _bridge.tell("set_many", [self, settings])


## Moves properties smoothly, half of the way in each [param half_life] seconds.
func ease_to(goals: Dictionary, half_life: float, clock := "game") -> bool:
	return _bridge.tell("ease", [self, goals, half_life, clock])


## A camera takes the pose of a view, another provider or a transform, and then settles to its own.
func match_to(source: Variant) -> bool:
	return _bridge.tell("match", [self, source])


## A camera drops all its lag.
func snap() -> bool:
	return _bridge.tell("snap", [self])


## An OrbitCamera goes to frame a box.
func fit_box(box: AABB, padding := 0.0) -> bool:
	return _bridge.tell("fit_box", [self, box.position, box.end, padding])


## A DirectionCursor turns.
func look_along(direction: Vector3) -> bool:
	return _bridge.tell("look_along", [self, direction])


## Whether an InputCursor holds a key.
func is_down(key: String) -> bool:
	return _bridge.ask("cursor_is_down", [self, key]) == true


## An axis that an InputCursor holds.
func axis(axis_name: String) -> Variant:
	return _bridge.ask("cursor_axis", [self, axis_name])


## A target moves, and carries its followers along. A rotation turns them too.
func teleport(to: Vector3, turned_to: Variant = null) -> bool:
	return _bridge.tell("teleport", [self, to, turned_to])


## A target gets its state at a game time.
func sample(at_time: float, pose: Transform3D) -> bool:
	return _bridge.tell("sample", [self, at_time, pose.origin, pose.basis])


## A Path's transform at this distance along it.
func at(distance_along: float) -> Variant:
	return _bridge.ask("path_at", [self, distance_along])


## A view shows a camera. [param how] is null to cut, seconds to blend, or a Dictionary such as
## [code]{duration = 1, curve = "ease_out"}[/code]. The curve may also be a [Curve] or a Callable.
func activate(shown: Variant, how: Variant = null) -> bool:
	return _bridge.tell("activate", [self, shown, _bridge.sampled(how)])


## A view's blend ends now.
func finish_blend() -> bool:
	return _bridge.tell("finish_blend", [self])


## A view shows the choice of a director of your own: now, or when the last cutscene ends.
func direct(director: VantageObject, shown: Variant, how: Variant = null) -> bool:
	return _bridge.tell("direct", [self, director, shown, _bridge.sampled(how)])


## A view is lent to a behaviour of your own, and directors wait.
func borrow(behaviour: VantageObject) -> bool:
	return _bridge.tell("borrow", [self, behaviour])


## Ends that loan.
func give_back(behaviour: VantageObject, how: Variant = null) -> bool:
	return _bridge.tell("give_back", [self, behaviour, _bridge.sampled(how)])


## A view's pixel for a point, with the depth in z.
func project(place: Vector3) -> Variant:
	return _bridge.ask("project", [self, place])


## A view's [code]{origin, direction}[/code] through a pixel.
func ray(pixel: Vector2) -> Variant:
	return _bridge.ask("ray", [self, pixel.x, pixel.y])


## A view's [code]{view, projection}[/code], each as 16 numbers by columns.
func matrices() -> Variant:
	return _bridge.ask("matrices", [self])


## What is under the middle of a view: [code]{position, distance, normal, collider}[/code]. With nothing in
## reach, the last two are null. A collider of Godot's is its instance id.
func aim_at_centre(within := 1000.0, layers := 0xFFFFFFFF) -> Variant:
	return _bridge.ask("aim", [self, within, layers])


## The targets that a server must replicate for a view.
func interests() -> Variant:
	return _bridge.ask("interests", [self])


## A view's pose in 24 bytes, for a RemoteCamera.
func pack() -> Variant:
	return _bridge.ask("pack", [self])


## A RemoteCamera takes such a packet.
func receive(packet: PackedByteArray) -> bool:
	return _bridge.tell("receive", [self, packet])


## A view's active camera itself, as bytes.
func pack_state() -> Variant:
	return _bridge.ask("pack_state", [self])


## A view takes the camera in such bytes.
func unpack_state(packet: PackedByteArray) -> bool:
	return _bridge.tell("unpack_state", [self, packet])


## A Sequence starts.
func play(from_time := 0.0) -> bool:
	return _bridge.tell("play", [self, from_time])


## A Sequence cuts to its end.
func skip() -> bool:
	return _bridge.tell("skip", [self])


## A Sequence's seconds.
func get_duration() -> Variant:
	return _bridge.ask("duration", [self])


## A Camera2D moves.
func move_by(step: Vector2) -> bool:
	return _bridge.tell("move_by", [self, step.x, step.y])


## A Camera2D's zoom is multiplied by e to this power. A Vector2 [param pixel] is held still.
func zoom_by(power: float, pixel: Variant = null) -> bool:
	return _bridge.tell("zoom_by", [self, power] if pixel == null else [self, power, pixel.x, pixel.y])


## A Camera2D coasts to a stop from this velocity.
func fling_at(start: Vector2) -> bool:
	return _bridge.tell("fling", [self, start.x, start.y])


## A Camera2D's zoom coasts likewise.
func fling_zoom(rate: float) -> bool:
	return _bridge.tell("fling_zoom", [self, rate])


## The place that a Camera2D shows at a pixel.
func to_world(pixel: Vector2) -> Variant:
	var pair: Variant = _bridge.ask("to_world", [self, pixel.x, pixel.y])
	return Vector2(pair[0], pair[1]) if pair else pair


## The pixel at which a Camera2D shows a place.
func to_screen(place: Vector2) -> Variant:
	var pair: Variant = _bridge.ask("to_screen", [self, place.x, place.y])
	return Vector2(pair[0], pair[1]) if pair else pair


## Another collider that shares this one's mesh.
func instance() -> VantageObject:
	return _bridge.ask("instance", [self])
