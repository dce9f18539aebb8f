extends RefCounted
# Turns a view's focus into a Camera3D's depth of field.

const SENSOR_HEIGHT := 0.024 # metres, as in vt.fov_of
const SHARP_CIRCLE := 0.00003 # the widest blur on that sensor that still looks sharp

var _attributes: CameraAttributesPractical


# A thin lens is sharp between two distances, which follow from its hyperfocal distance.
func apply(camera: Camera3D, fov: float, distance: float, f_stop: float) -> void:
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
