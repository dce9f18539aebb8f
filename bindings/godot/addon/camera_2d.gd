@tool
@icon("icons/camera_2d.svg")
class_name VantageCamera2D
extends Camera2D
## A camera that Vantage moves.
##
## With no [member personality] it follows a [VantageTarget2D].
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

## A Lua file that decides what this camera does. Save it while the game runs, to see the change.
@export_file("*.lua") var personality := "":
	set(path):
		personality = path
		update_configuration_warnings()
## What to follow when there is no personality. If this is empty, the first target in the tree.
@export var target: VantageTarget2D:
	set(node):
		target = node
		update_configuration_warnings()
## Draws what the camera is doing over the running game.
@export var debug_lines := false

@export_group("Input")
## Takes the mouse, keys, pads and touches that the game leaves unhandled.
@export var use_input := true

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


## Makes an object of a class in Vantage's class reference. It ends with this node. Settings may hold
## target nodes and Callables.
func create(type: String, settings := {}) -> VantageObject:
	return _rig.create(type, settings)


## Shows a camera. [param blend] is null to cut, seconds to blend, or a Dictionary as in [method VantageObject.activate].
func activate(camera: Variant, blend: Variant = null) -> bool:
	return view != null and view.activate(camera, blend)


## Shakes the picture. The settings are an Impulse's, such as [code]{strength = Vector3(0, 8, 0)}[/code].
func shake(settings := {}) -> VantageObject:
	return create("Impulse", settings.merged({view = view, strength = Vector3(0, 8, 0)}))


# With interpolation on, Camera2D moves itself to the physics tick as it enters the tree, unless this comes first.
func _init() -> void:
	if not Engine.is_editor_hint():
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_EDITOR_PRE_SAVE:
			update_configuration_warnings()
	elif what == NOTIFICATION_ENTER_TREE:
		# It moves in every frame, so neither its parent nor the physics tick may move it too.
		var pose := global_transform
		top_level = true
		global_transform = pose
		ignore_rotation = false
		_rig.enter_tree()
	elif what == NOTIFICATION_PREDELETE:
		_rig.end()


func _get_configuration_warnings() -> PackedStringArray:
	return Inspection.camera_warnings(self, "VantageTarget2D")


func _get_property_list() -> Array[Dictionary]:
	return Inspection.properties_of(_rig)


func _get(property: StringName) -> Variant:
	return Inspection.read(_rig, property)


func _set(property: StringName, value: Variant) -> bool:
	return Inspection.write(_rig, property, value)


func _as_vantage_object() -> VantageObject:
	return view


func _make_default_camera(followed: Node) -> VantageObject:
	return create("Camera2D", {zoom = zoom.y, controls = [create("FollowControls", {target = followed})]})


func _retarget(camera: VantageObject, followed: Node) -> void:
	for control: VantageObject in camera.controls:
		if control.get("class") == "FollowControls":
			control.target = followed


func _show(rig: Rig) -> void:
	var pose: Transform3D = rig.read("transform")
	var height: float = rig.read("ortho_height")
	if height > 0:
		zoom = Vector2.ONE * get_viewport_rect().size.y / height
	global_position = Vector2(pose.origin.x, pose.origin.y)
	global_rotation = atan2(pose.basis.x.y, pose.basis.x.x)
	force_update_scroll()
