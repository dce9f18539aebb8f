extends RefCounted
# Puts a view's pose and lens on a Camera3D.

const PROPERTIES := [
	"transform", "fov", "near_clip", "far_clip", "ortho_height", "shift_x", "shift_y", "focus_distance", "f_stop",
]
const SENSOR_HEIGHT := 0.024 # metres, as in vt.fov_of
const SHARP_CIRCLE := 0.00003 # the widest blur on that sensor that still looks sharp

var _attributes: CameraAttributesPractical


func apply(camera: Camera3D, rig: RefCounted) -> void:
	var shot: Array = rig.read_many(PROPERTIES)
	var pose: Transform3D = shot[0]
	var fov: float = shot[1]
	var near: float = shot[2]
	var far: float = shot[3]
	var height: float = shot[4]
	var shift := Vector2(shot[5], shot[6])
	var aspect := camera.get_viewport().get_visible_rect().size.aspect()

	camera.keep_aspect = Camera3D.KEEP_HEIGHT
	if height > 0:
		pose = pose.translated_local(Vector3(shift.x * aspect, shift.y, 0) * height)
		camera.set_orthogonal(height, maxf(near, 0.001), far)
	elif shift != Vector2.ZERO:
		var size := 2 * near * tan(fov / 2)
		camera.set_frustum(size, shift * Vector2(aspect, 1) * size, near, far)
	else:
		camera.set_perspective(clampf(rad_to_deg(fov), 1, 179), near, far)
	camera.global_transform = pose
	_focus(camera, fov, shot[7], shot[8])


# A thin lens is sharp between two distances, which follow from its hyperfocal distance.
func _focus(camera: Camera3D, fov: float, distance: float, f_stop: float) -> void:
	var has_blur := f_stop > 0 and distance > 0
	if has_blur and not camera.attributes:
		var inherited := camera.get_world_3d().camera_attributes as CameraAttributesPractical
		camera.attributes = inherited.duplicate() if inherited else CameraAttributesPractical.new()
	if has_blur:
		_attributes = camera.attributes as CameraAttributesPractical
	if not _attributes:
		return
	var focal_length := SENSOR_HEIGHT / 2 / tan(fov / 2)
	var hyperfocal := focal_length * focal_length / (maxf(f_stop, 0.01) * SHARP_CIRCLE)
	_attributes.dof_blur_near_enabled = has_blur
	_attributes.dof_blur_far_enabled = has_blur and distance < hyperfocal
	if not has_blur:
		_attributes = null
		return
	_attributes.dof_blur_near_distance = hyperfocal * distance / (hyperfocal + distance)
	_attributes.dof_blur_far_distance = hyperfocal * distance / maxf(hyperfocal - distance, 0.001)
	_attributes.dof_blur_near_transition = _attributes.dof_blur_near_distance / 2
	_attributes.dof_blur_far_transition = _attributes.dof_blur_far_distance
	_attributes.dof_blur_amount = clampf(0.2 / f_stop, 0, 0.2)
