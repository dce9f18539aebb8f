@tool
@icon("icons/camera_3d.svg")
class_name VantageCamera3D
extends Camera3D
## A camera that Vantage moves.
##
## With no [member personality] it follows a [VantageTarget3D], sees walls coming, and takes the mouse and the right stick.
## [method create] and [method activate] make and show other cameras.

@warning_ignore_start("unused_signal") # the rig emits them
## A blend to this camera has begun.
signal blend_started(camera: VantageObject)
## The last blend has ended, on this camera.
signal blend_finished(camera: VantageObject)
## The active camera has changed, by a cut or a blend.
signal camera_changed(camera: VantageObject)
## The picture jumped in this frame. Drop any motion blur or history of your own.
signal cut
## A personality called [code]vt.notify[/code].
signal notified(message: String, value: Variant)
@warning_ignore_restore("unused_signal")

const Rig := preload("internal/rig.gd")
const Inspection := preload("internal/inspection.gd")
const Lens := preload("internal/lens.gd")

## A Lua file that decides what this camera does. Save it while the game runs, to see the change.
@export_file("*.lua") var personality := "":
	set(path):
		personality = path
		update_configuration_warnings()
## What to follow when there is no personality. If this is empty, the first target in the tree.
@export var target: VantageTarget3D:
	set(node):
		target = node
		update_configuration_warnings()
## The physics layers that keep cameras out. Areas never do, nor does the followed target's own body.
@export_flags_3d_physics var collision_mask := 1
## Draws what the camera is doing over the running game.
@export var debug_lines := false

@export_group("Input")
## Takes the mouse, keys, pads and touches that the game leaves unhandled.
@export var use_input := true
## Captures the mouse while the camera looks by it. Escape lets go, and a click takes it again.
@export var capture_mouse := true
## The InputMap action that looks left. If any of these four exists, they replace the right stick.
@export var look_left := &"look_left"
## The InputMap action that looks right.
@export var look_right := &"look_right"
## The InputMap action that looks up.
@export var look_up := &"look_up"
## The InputMap action that looks down.
@export var look_down := &"look_down"

@export_group("Split Screen")
## The devices that this camera takes: 0 is the keyboard and mouse, 1 the first pad, and so on.
## The first camera takes those that no other lists.
@export var devices: PackedInt32Array = []:
	set(list):
		devices = list
		_rig.use_devices()
## Shows the View of this name, such as one that a personality makes. If this is empty, each viewport gets a view.
@export var view_name := ""

## The world that this camera is in.
var world: VantageWorld:
	get:
		return _rig.world
## Its View, which has properties such as [code]shake_scale[/code] and [code]control_opacity[/code].
var view: VantageObject:
	get:
		return _rig.bind()
## The camera that it shows.
var active: VantageObject:
	get:
		return _rig.ensure_default_camera()
## The running [member personality], or null.
var running: VantagePersonality:
	get:
		return _rig.personality if _rig.bind() else null

var _rig := Rig.new(self)
var _lens := Lens.new()


## Makes an object of a class in Vantage's class reference. It ends with this node. Settings may hold
## target nodes, a [Path3D] as a path, an [Area3D] as a [code]when[/code], and Callables.
func create(type: String, settings := {}) -> VantageObject:
	return _rig.create(type, settings)


## Shows a camera. [param blend] is null to cut, seconds to blend, or a Dictionary as in [method VantageObject.activate].
func activate(camera: Variant, blend: Variant = null) -> bool:
	return view != null and view.activate(camera, blend)


## Shakes the picture. The settings are an Impulse's, such as [code]{strength = Vector3(0, -0.2, 0)}[/code].
func shake(settings := {}) -> VantageObject:
	return create("Impulse", settings.merged({view = view}))


## Shows [param camera] while the target is in [param area], and then goes back to the camera that is active now.
## Where regions overlap, the highest [param priority] wins.
func add_region(area: Area3D, camera: VantageObject, blend: Variant = 1.0, priority := 0.0) -> bool:
	return _rig.add_region(area, camera, blend, priority)


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_EDITOR_PRE_SAVE:
			update_configuration_warnings()
	elif what == NOTIFICATION_ENTER_TREE:
		# It moves in every frame, so neither its parent nor the physics tick may move it too.
		var pose := global_transform
		top_level = true
		global_transform = pose
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
		_rig.enter_tree()
	elif what == NOTIFICATION_PREDELETE:
		_rig.end()


func _get_configuration_warnings() -> PackedStringArray:
	return Inspection.camera_warnings(self, "VantageTarget3D")


func _get_property_list() -> Array[Dictionary]:
	return Inspection.properties_of(_rig)


func _get(property: StringName) -> Variant:
	return Inspection.read(_rig, property)


func _set(property: StringName, value: Variant) -> bool:
	return Inspection.write(_rig, property, value)


func _as_vantage_object() -> VantageObject:
	return view


func _make_default_camera(followed: Node) -> VantageObject:
	return create("FollowCamera", {target = followed, fov = deg_to_rad(fov), near_clip = near, far_clip = far})


func _retarget(camera: VantageObject, followed: Node) -> void:
	camera.target = followed


func _show(rig: Rig) -> void:
	_lens.apply(self, rig)
