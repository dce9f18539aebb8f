@tool
extends EditorNode3DGizmoPlugin
# Draws a shot's frustum, pivot, boom and route, and a zone's fade. Each handle slides one number along one line.

const Preview := preload("preview.gd")
const Zones := preload("../internal/zones.gd")
const DEPTH := 1.0 # metres from the eye at which a frustum is drawn
const HANDLES: Array[String] = ["fov", "distance", "ideal_distance", "pivot", "fade"]
const FAR := 4096.0

var preview: Preview

# The line of the handle that is being dragged, which must not move with it.
var _dragged := {}


func _init() -> void:
	create_material("frustum", Color(0.99, 0.5, 0.5))
	create_material("boom", Color(1, 0.85, 0.3), false, true)
	create_material("route", Color(0.4, 0.8, 1), false, true)
	create_material("fade", Color(0.4, 0.9, 0.6))
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Vantage"


func _has_gizmo(node: Node3D) -> bool:
	return node is VantageShot3D or node is VantageZone3D or node is VantageCamera3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	var to_local := node.global_transform.affine_inverse()
	var drawing := drawing_of(node)
	for material: String in drawing:
		if drawing[material]:
			gizmo.add_lines(to_local * drawing[material], get_material(material, gizmo))
	if drawing.get("frustum"):
		gizmo.add_collision_segments(to_local * drawing.frustum)
	var handles := handles_of(node)
	if handles:
		var places := handles.values().map(func(handle: Dictionary) -> Vector3: return to_local * (handle.from + handle.way * handle.at))
		gizmo.add_handles(places, get_material("handles", gizmo), handles.keys().map(HANDLES.find))


# Lines in the world, by material.
func drawing_of(node: Node3D) -> Dictionary[String, PackedVector3Array]:
	if node is VantageZone3D:
		return {fade = _fade_lines(Zones.volume_of(node)) if node.fade > 0 else PackedVector3Array()}
	var eye := _eye_of(node)
	var drawing: Dictionary[String, PackedVector3Array] = {frustum = eye * _frustum_lines(_fov_of(node))}
	var subject: Variant = preview.subject() if preview.source == node else null
	if subject is Vector3:
		drawing.boom = PackedVector3Array([subject, eye.origin])
		for axis: Vector3 in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
			drawing.boom += PackedVector3Array([subject - axis * 0.15, subject + axis * 0.15])
	if preview.source == node:
		drawing.route = _joined(preview.route)
	return drawing


# By property: the handle is `at` metres from `from`, along `way`.
func handles_of(node: Node3D) -> Dictionary[String, Dictionary]:
	var handles: Dictionary[String, Dictionary] = {}
	if node is VantageZone3D:
		var volume := Zones.volume_of(node)
		var way: Vector3 = volume.rotation * Vector3.RIGHT
		return {fade = {from = volume.position + way * volume.size.x / 2, way = way, at = node.fade}}
	var rows: Dictionary = node._recipe.rows()
	var eye := _eye_of(node)
	if rows.has("fov"):
		handles.fov = {from = eye * Vector3(0, 0, -DEPTH), way = eye.basis.y, at = DEPTH * tan(_fov_of(node) / 2)}
	var subject: Variant = preview.subject() if preview.source == node else null
	for property: String in ["distance", "ideal_distance"].filter(func(each: String) -> bool: return each in rows) if subject is Vector3 else []:
		handles[property] = {from = subject, way = eye.basis.z, at = node.get(property)}
	if subject is Vector3 and rows.has("pivot"):
		handles.pivot = {from = subject + Vector3.DOWN * node.get("pivot").y, way = Vector3.UP, at = node.get("pivot").y}
	return handles


func _get_handle_name(_gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return HANDLES[id].capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(HANDLES[id])


func _set_handle(gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, pixel: Vector2) -> void:
	var node := gizmo.get_node_3d()
	var property := HANDLES[id]
	_dragged = _dragged if _dragged else handles_of(node).get(property, {})
	if not _dragged:
		return
	var start := camera.project_ray_origin(pixel)
	var nearest := Geometry3D.get_closest_points_between_segments(_dragged.from, _dragged.from + _dragged.way * FAR,
			start, start + camera.project_ray_normal(pixel) * FAR)[0]
	var at := snappedf(nearest.distance_to(_dragged.from), 0.01)
	match property:
		"fov":
			node.set(property, clampf(2 * atan(at / DEPTH), 0.02, 3.0))
		"pivot":
			node.set(property, node.get(property) * Vector3(1, 0, 1) + Vector3(0, at, 0))
		_:
			node.set(property, at if property == "fade" else maxf(at, 0.01))
	node.update_gizmos()


func _commit_handle(gizmo: EditorNode3DGizmo, id: int, _secondary: bool, restore: Variant, cancel: bool) -> void:
	var node := gizmo.get_node_3d()
	var property := HANDLES[id]
	_dragged = {}
	if cancel:
		node.set(property, restore)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Change " + property, UndoRedo.MERGE_DISABLE, node)
	history.add_do_property(node, property, node.get(property))
	history.add_undo_property(node, property, restore)
	history.commit_action()


# Only the shot in the viewfinder is running, so the rest are drawn where they are placed.
func _eye_of(node: Node3D) -> Transform3D:
	return (preview.camera if preview.source == node else node).global_transform.orthonormalized()


static func _fov_of(node: Node3D) -> float:
	if node is Camera3D:
		return deg_to_rad(node.fov)
	return node.get("fov") if node._recipe.rows().has("fov") else 1.0


static func _frustum_lines(fov: float) -> PackedVector3Array:
	var aspect: float = ProjectSettings.get_setting("display/window/size/viewport_width")
	aspect /= ProjectSettings.get_setting("display/window/size/viewport_height")
	var corners := [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1), Vector2(-1, -1)].map(func(at: Vector2) -> Vector3:
		return Vector3(at.x * aspect * tan(fov / 2), at.y * tan(fov / 2), -1) * DEPTH)
	var lines := _joined(corners)
	for i in 4:
		lines.append_array([Vector3.ZERO, corners[i]])
	return lines


# The outline of where the fade ends, in each of the three planes.
static func _fade_lines(volume: Dictionary) -> PackedVector3Array:
	var lines := PackedVector3Array()
	var half: Vector3 = Vector3.ZERO if volume.radius > 0 else volume.size / 2
	for axis in 3:
		var loop := PackedVector3Array()
		for step in 37:
			var quarter := floori(step % 36 / 9.0)
			var angle := (quarter + step % 9 / 8.0) * PI / 2
			var point := Vector3.ZERO
			point[axis] = half[axis] * (1 if quarter in [0, 3] else -1) + cos(angle) * (volume.radius + volume.fade)
			point[(axis + 1) % 3] = half[(axis + 1) % 3] * (1 if quarter < 2 else -1) + sin(angle) * (volume.radius + volume.fade)
			loop.append(volume.position + volume.rotation * point)
		lines += _joined(loop)
	return lines


static func _joined(points: PackedVector3Array) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for i in points.size() - 1:
		lines.append_array([points[i], points[i + 1]])
	return lines
