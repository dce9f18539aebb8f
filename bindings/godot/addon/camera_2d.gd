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
const Recipe := preload("internal/recipe.gd")
const Inspection := preload("internal/inspection.gd")

## A Lua file that decides what this camera does. Save it while the game runs, to see the change.
@export_file("*.lua") var personality := "":
	set(path):
		personality = path
		_rig.touch()
		update_configuration_warnings()
## What to follow. If this is empty, the nearest [VantageTarget2D] in the tree.
@export var target: Node2D:
	set(node):
		target = node
		_rig.following.ask(node)
		_rig.touch()
		update_configuration_warnings()
## A TileMapLayer, CollisionShape2D or polygon that the default camera stays within, in place of the node's own limits.
@export var limits: Node2D:
	set(value):
		limits = value
		_rig.touch()
## Applied in order to the default camera.
@export var modifiers: Array[VantageModifier] = []:
	set(value):
		modifiers = value
		_rig.touch()
## Changes to the default camera that fade in and out.
@export var layers: Array[VantageLayer] = []:
	set(value):
		layers = value
		_rig.touch()
## Draws what the camera is doing over the running game.
@export var debug_lines := false:
	set(value):
		debug_lines = value
		_rig.touch()

@export_group("Input")
## Takes the mouse, keys, pads and touches that the game leaves unhandled.
@export var use_input := true:
	set(value):
		use_input = value
		_rig.touch()

@export_group("Split Screen")
## The devices that this camera takes: 0 is the keyboard and mouse, 1 the first pad, and so on.
## The current camera takes those that no other lists.
@export var devices: PackedInt32Array = []:
	set(list):
		devices = list
		_rig.touch()
## Shows the View of this name, such as one that a personality makes. If this is empty, the camera has a view of its own.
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
var _recipe := Recipe.new(self, "Camera2D", ["x", "y", "angle", "min_zoom", "max_zoom", "bounds", "bounds_polygon"])
var _placed_at := Vector2.ZERO


## Makes an object of a class in Vantage's class reference. It ends with this node. Settings may hold
## any Node2D as a target, a [Path2D] as a path, an [Area2D] as a [code]when[/code], and Callables.
func create(type: String, settings := {}) -> VantageObject:
	return _rig.create(type, settings)


## Shows a camera, a [VantageShot2D] or any [Camera2D]. [param blend] is null to cut, seconds to blend, a [VantageBlend],
## or a Dictionary as in [method VantageObject.activate].
func activate(camera: Variant, blend: Variant = null) -> bool:
	return _rig.activate(camera, blend)


## Shakes the picture. It takes a [VantageImpulse], or an Impulse's settings such as [code]{strength = Vector3(0, 8, 0)}[/code].
func shake(settings: Variant = {}) -> VantageObject:
	return _rig.shake(settings, {strength = Vector3(0, 8, 0)})


## Shows [param camera] while the target is in [param area], and then goes back to the camera that is active now.
## Where regions overlap, the highest [param priority] wins.
func add_region(area: Area2D, camera: Variant, blend: Variant = 1.0, priority := 0.0) -> bool:
	return _rig.add_region(area, camera, blend, priority)


# With interpolation on, Camera2D moves itself to the physics tick as it enters the tree, unless this comes first.
func _init() -> void:
	if not Engine.is_editor_hint():
		physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _notification(what: int) -> void:
	if Engine.is_editor_hint() and not has_meta(&"_is_viewfinder"):
		if what == NOTIFICATION_EDITOR_PRE_SAVE:
			update_configuration_warnings()
	elif what == NOTIFICATION_ENTER_TREE:
		# It moves in every frame, so neither its parent nor the physics tick may move it too.
		var pose := global_transform
		_placed_at = _placed_at if top_level else position
		top_level = true
		global_transform = pose
		ignore_rotation = false
		_rig.enter_tree()
	elif what in [NOTIFICATION_EXIT_TREE, NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED]:
		_rig.touch()
	elif what == NOTIFICATION_PREDELETE:
		_rig.end()


func _get_configuration_warnings() -> PackedStringArray:
	return Inspection.camera_warnings(self, "VantageTarget2D")


func _get_property_list() -> Array[Dictionary]:
	var listed := _recipe.list()
	listed.append_array(Inspection.properties_of(_rig))
	return listed


func _get(property: StringName) -> Variant:
	return Inspection.read(_rig, property) if property.begins_with(Inspection.PREFIX) else _recipe.read(property)


func _set(property: StringName, value: Variant) -> bool:
	return Inspection.write(_rig, property, value) or _recipe.write(property, value)


func _property_can_revert(property: StringName) -> bool:
	return _recipe.rows().has(property)


func _property_get_revert(property: StringName) -> Variant:
	return _recipe.default_of(property)


# A camera that was placed on the player keeps that place beside them.
func _start_as_placed(followed: RefCounted) -> void:
	if _placed_at and get_parent() is Node2D and followed.body.is_ancestor_of(self) and not _recipe.values.has("follow/offset"):
		_recipe.values["follow/offset"] = get_parent().global_transform * _placed_at - followed.node.global_position
