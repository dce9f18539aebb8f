extends RefCounted
# Between a camera node's own lens and Vantage's properties.

const SOLID_NAMES: Array[String] = ["projection", "keep_aspect", "fov", "size", "frustum_offset", "near", "far"]
# What the game's change of each setting rewrites.
const REWRITES := {
	projection = ["ortho_height", "shift"], keep_aspect = ["fit", "aspect"], fov = ["fov"], size = ["ortho_height"],
	near = ["near_clip"], far = ["far_clip"], zoom = ["zoom", "min_zoom", "max_zoom"],
}
const UNSET_CLIPS := {near_clip = 0.1, far_clip = 1000.0}


static func own_of(node: Node) -> Dictionary:
	var own := {}
	for setting: String in SOLID_NAMES if node is Camera3D else (["zoom"] as Array[String]):
		own[setting] = node.get(setting)
	return own


static func settings_of(own: Dictionary) -> Dictionary:
	if own.has("zoom"):
		var zoom := absf(own.zoom.y)
		return {zoom = zoom, min_zoom = minf(zoom, 0.1), max_zoom = maxf(zoom, 10)}
	var settings := {
		fov = deg_to_rad(minf(own.fov, 177)), near_clip = own.near, far_clip = own.far, shift = Vector2.ZERO,
		ortho_height = own.size if own.projection == Camera3D.PROJECTION_ORTHOGONAL else 0.0,
	}
	# A square's field of view is the same both ways, so Godot's is given as that of a square.
	var keeps_width: bool = own.keep_aspect == Camera3D.KEEP_WIDTH
	settings.merge({fit = "horizontal" if keeps_width else "vertical", aspect = 1.0 if keeps_width else 16.0 / 9})
	if own.projection == Camera3D.PROJECTION_FRUSTUM:
		settings.fov = minf(2 * atan(own.size / 2 / own.near), 3.1)
		settings.shift = own.frustum_offset / own.size / Vector2(settings.aspect, 1)
	return settings


static func rewritten(own: Dictionary, edited: Array) -> Dictionary:
	var all := settings_of(own)
	var settings := {}
	for setting: String in edited:
		for property: String in REWRITES.get(setting, []):
			settings[property] = all[property]
	return settings


# A camera that has no far plane of its own takes the node's. So it does with a near plane, if the node's was set.
static func lend_clips(own: Dictionary, camera: VantageObject) -> void:
	if not camera or not own.has("far") or not camera._has(&"far_clip"):
		return
	if is_equal_approx(camera.far_clip, UNSET_CLIPS.far_clip) and own.far > camera.near_clip:
		camera.far_clip = own.far
	if is_equal_approx(camera.near_clip, UNSET_CLIPS.near_clip) and not is_equal_approx(own.near, 0.05) and own.near < camera.far_clip:
		camera.near_clip = own.near
