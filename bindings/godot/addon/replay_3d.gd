@icon("icons/replay_3d.svg")
class_name VantageReplay3D
extends Node3D
## Remembers where some nodes have been, and films that again: a kill-cam or a lap's replay.
##
## It chooses its own places, lenses and cuts. It runs on real time, so you may pause the tree while it plays.

## The clip has ended, or was skipped.
signal finished

const AFTER_THE_WORLD := VantageWorld.AFTER_THE_GAME + 1

## Whom it films. Its origin is its feet.
@export var subject: Node3D
## Who shares the picture where that can be, and at the end above all. It may change before each [method play], to any key of [member ghosts].
@export var other: Node3D
## For each node to remember, the node that stands in for it. While a clip plays, the one is hidden and the other is shown and posed.
@export var ghosts: Dictionary[Node3D, Node3D] = {}
## How far back it remembers.
@export_range(1, 60, 0.1, "or_greater", "suffix:s") var seconds := 10.0
## How tall the subject is. For a car, give about half its length.
@export_range(0.1, 10, 0.01, "or_greater", "suffix:m") var height := 1.8
## If there are any, it films only from these, as television does.
@export var spots: Array[Node3D] = []
## Another seed gives another edit.
@export var edit_seed := 0
## The camera to film with. By default, the current one.
@export var camera: VantageCamera3D

## Its History and its ReplayDirector, for their other properties. They are null until it is in the tree.
var history: VantageObject
var director: VantageObject

var _world: VantageWorld
var _kept := []
var _was_visible: Dictionary[Node3D, bool] = {}
var _is_showing := false


## Plays the last [param length] seconds, or as many as it has. False, with an error, if it has none.
func play(length := 5.0, speed := 1.0) -> bool:
	_review()
	var shown := camera if camera else get_viewport().get_camera_3d() as VantageCamera3D
	var places := spots.filter(is_instance_valid).map(func(spot: Node3D) -> Vector3: return spot.global_position)
	var settings := {subject = _target_of(subject), other = _target_of(other), height = height, seed = edit_seed, spots = places}
	if not director.set_many(settings.merged({view = shown.view if shown else null})):
		return false
	if not director.play(maxf(history.newest - length, history.oldest), history.newest, speed):
		return false
	_show_ghosts(true)
	_pose_ghosts()
	return true


func skip() -> void:
	director.skip()
	_show_ghosts(false)


func is_playing() -> bool:
	return _is_showing


## Where a node was at the moment on show, or null.
func ghost_transform(node: Node3D) -> Variant:
	var target := _target_of(node)
	var ghost: VantageObject = history.ghost(target) if target in _kept else null
	if not ghost or not ghost.placed:
		return null
	var front: int = node.front if node is VantageTarget3D else 0
	return ghost.transform.rotated_local(Vector3.UP, -VantageTarget3D.Tracker.FRONT_TURNS[front])


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		process_mode = PROCESS_MODE_ALWAYS
		process_priority = AFTER_THE_WORLD
		_world = VantageWorld._join(self, _world)
		history = _world.create("History", {seconds = seconds})
		director = _world.create("ReplayDirector", {history = history})
		_kept = []
	elif what == NOTIFICATION_EXIT_TREE and is_instance_valid(_world):
		skip()
		director.destroy()
		history.destroy()
	elif what == NOTIFICATION_PREDELETE and is_instance_valid(_world):
		_world._leave()


func _process(_delta: float) -> void:
	if not _is_showing:
		_review()
	elif director.playing:
		_pose_ghosts()
	else:
		_show_ghosts(false)


func _target_of(node: Variant) -> VantageObject:
	return _world._targets.tracker_for(node).object if is_instance_valid(node) else null


func _review() -> void:
	var targets := []
	for node: Variant in [subject, other] + ghosts.keys():
		var target := _target_of(node)
		if target and target not in targets:
			targets.append(target)
	if targets != _kept or history.seconds != seconds:
		_kept = targets
		history.set_many({targets = targets, seconds = seconds})


func _pose_ghosts() -> void:
	for node: Variant in ghosts.keys().filter(func(each: Variant) -> bool: return is_instance_valid(each) and is_instance_valid(ghosts[each])):
		var pose: Variant = ghost_transform(node)
		ghosts[node].visible = pose != null
		if pose != null:
			ghosts[node].global_transform = pose.scaled_local(ghosts[node].global_basis.get_scale())


func _show_ghosts(is_on: bool) -> void:
	if is_on == _is_showing:
		return
	_is_showing = is_on
	for node: Variant in ghosts.keys().filter(is_instance_valid):
		if is_on:
			_was_visible[node] = node.visible
		node.visible = not is_on and _was_visible.get(node, true)
		if is_instance_valid(ghosts[node]):
			ghosts[node].visible = is_on
			ghosts[node].physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	if not is_on:
		_was_visible.clear()
		finished.emit()
