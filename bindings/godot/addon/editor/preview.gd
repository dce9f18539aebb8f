@tool
extends SubViewport
# Runs one shot or camera node of the edited scene, in that scene's world, through a camera node of its own.

const Zones := preload("../internal/zones.gd")
const ROUTE_STEPS := 40
const ZONE_COLOUR := Color(0.4, 0.9, 0.6)

# What it shows, or null.
var source: Node
var camera: Node
var shows_zones := true
# The way that a blend takes from the scene's default camera to the shot.
var route := PackedVector3Array()

var _likeness := 0
var _drawn := []
var _frames_to_route := 0


static func can_show(node: Variant) -> bool:
	return is_instance_valid(node) and (is_shot(node) or node is VantageCamera3D or node is VantageCamera2D)


static func is_shot(node: Node) -> bool:
	return node is VantageShot3D or node is VantageShot2D


func show_node(node: Node) -> void:
	var old := camera
	source = node
	camera = null
	route.clear()
	if node:
		_build()
	if old:
		old.free() # after the new one is made, so that the world need not read its walls again


# Why there is no picture, or "".
func trouble() -> String:
	if not camera or not camera.view:
		return ""
	var take: RefCounted = camera._rig.shots.takes.get(source.get_instance_id()) if is_shot(source) else camera._rig.default_take
	if take and not take.camera:
		return take.error
	if camera.running and camera.running.error:
		return camera.running.error
	return "" if camera.view.camera and camera.view.camera.placed else "It has nothing to film. Choose a target."


# The point that its boom goes from, or that it looks at. Null if there is none.
func subject() -> Variant:
	var shown: VantageObject = camera.view.camera if camera and camera.view else null
	var point: Variant = camera.world._bridge.raw("get", [shown._id, "subject"]) if shown else null
	var aim: Variant = shown.get("look_at") if point == null and shown and shown._has("look_at") else null
	return aim.transform * shown.get("look_offset") if aim is VantageObject and shown._has("look_offset") else point


func _process(_delta: float) -> void:
	if not camera:
		return
	if not is_instance_valid(source) or not source.is_inside_tree():
		show_node(null)
	elif _likeness != _likeness_now():
		show_node(source)
	else:
		_draw_extras()


func _draw_extras() -> void:
	_frames_to_route -= 1
	if _frames_to_route == 0 and source is VantageShot3D:
		_find_route()
	var drawn := [camera.global_transform, subject(), route.size()]
	if source is Node3D and drawn != _drawn:
		_frames_to_route = 10 if drawn.slice(0, 2) != _drawn.slice(0, 2) else _frames_to_route
		_drawn = drawn
		source.update_gizmos()
	for zone: Node in _find("VantageZone") if shows_zones and camera.world else []:
		var volume := Zones.volume_of(zone)
		var box := AABB(-volume.size / 2, volume.size)
		var pose := Transform3D(Basis(volume.rotation), volume.position)
		for corner in 8:
			for axis: int in [1, 2, 4]:
				if not corner & axis:
					camera.world.draw_line(pose * box.get_endpoint(corner), pose * box.get_endpoint(corner | axis), ZONE_COLOUR)


# The camera node that would show the source.
func _model() -> Node:
	if not is_shot(source):
		return source
	var cameras := _find("VantageCamera")
	return source.camera if source.camera else cameras[0] if cameras else null


func _find(kind: String) -> Array[Node]:
	var scene := EditorInterface.get_edited_scene_root()
	return scene.find_children("*", kind + ("3D" if source is Node3D else "2D"), true, false) if scene else ([] as Array[Node])


# What its camera node was copied from. A shot's own values need no copying.
func _settings() -> Dictionary:
	var model := _model()
	var settings := {}
	for property: String in ["personality", "target", "target_front", "collision_mask", "limits", "modifiers", "layers", "projection",
			"keep_aspect", "fov", "size", "near", "far", "zoom", "environment", "attributes", "cull_mask"]:
		if model and property in model:
			settings[property] = model.get(property)
	return settings.merged(model._recipe.values) if model else settings


func _likeness_now() -> int:
	var blend: Variant = source.blend._settings() if is_shot(source) and source.blend else null
	return hash([_settings(), _find("VantageTarget"), blend, source.transform if not is_shot(source) else (null as Variant)])


func _build() -> void:
	_likeness = _likeness_now()
	_drawn = []
	disable_3d = source is Node2D
	world_3d = source.get_viewport().find_world_3d()
	world_2d = source.get_viewport().find_world_2d() if source is Node2D else World2D.new()
	camera = VantageCamera3D.new() if source is Node3D else (VantageCamera2D.new() as Node)
	camera.set_meta(&"_is_viewfinder", true)
	var settings := _settings()
	for property: String in settings:
		camera.set(property, settings[property])
	camera.use_input = false
	camera.global_transform = source.global_transform
	add_child(camera)
	if camera is Camera3D:
		camera.make_current()
	for target in _find("VantageTarget"):
		camera.world._targets.tracker_for(target)
	camera.world._solo = source if is_shot(source) else null
	camera.debug_lines = shows_zones


# It plays the whole blend between two frames, and ends on the shot again.
func _find_route() -> void:
	var rig: RefCounted = camera._rig
	route.clear()
	if not rig.shots.shown or not rig.shots.outside:
		return
	var blend: Dictionary = source.blend._settings() if source.blend else {duration = 1.0}
	var trial: VantageObject = camera.view
	trial.activate(rig.shots.outside)
	camera.world._bridge.raw("step", [0.1])
	trial.activate(rig.shots.shown.camera, blend)
	while blend.duration > 0 and route.size() < 4 * ROUTE_STEPS and (route.size() < 2 or trial.blending or trial.routing):
		route.append(trial.position)
		camera.world._bridge.raw("step", [blend.duration / ROUTE_STEPS])
	if route:
		route.append(trial.position)
	trial.activate(rig.shots.shown.camera)
