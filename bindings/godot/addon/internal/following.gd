extends RefCounted
# Whom a camera or a shot films. When that node goes, it waits for the one that takes its place.

const Targets := preload("targets.gd")
const Tracker := preload("tracker.gd")

# Null while there is nobody.
var tracker: Tracker
var is_asked := false
var front := 0
# The name that it waits for, if the node that it was asked to film leaves.
var awaited := ""

var _asked_id := 0
var _name := ""
var _path: NodePath
var _last_serial := 0


func ask(node: Node) -> void:
	is_asked = node != null
	_asked_id = node.get_instance_id() if node else 0
	tracker = null
	awaited = ""
	_name = ""
	_path = NodePath()


# True if a node has come to the path of the one that was lost.
func sees_heir(tree: SceneTree) -> bool:
	return not tracker and not _path.is_empty() and tree.root.has_node(_path)


# With a `seeker`, it finds a target by itself when it was asked for none.
func review(targets: Targets, tree: SceneTree, seeker: Node = null) -> void:
	var asked := instance_from_id(_asked_id) as Node
	if not (asked and asked.is_inside_tree()) and not _path.is_empty():
		asked = tree.root.get_node_or_null(_path)
	if (asked is Node3D or asked is Node2D) and asked.is_inside_tree():
		tracker = targets.tracker_for(asked, front)
	elif not (tracker and tracker.is_live()):
		tracker = targets.named(_name)
	if seeker and not is_asked:
		_seek(targets, seeker)
	if tracker and tracker.is_live():
		_name = tracker.object.name
		_path = NodePath() if tracker.is_named else tracker.node.get_path()
		awaited = _name if is_asked else ""
		_last_serial = targets.last_serial
	else:
		tracker = null


func _seek(targets: Targets, seeker: Node) -> void:
	var is_flat := seeker is Node2D
	var nearest := targets.nearest_to(seeker, is_flat)
	var is_alone := func() -> bool:
		return not targets.trackers.any(func(other: Tracker) -> bool: return other != nearest and other.is_named)
	if not nearest:
		return
	var is_new_player := nearest.node_name == &"player" and nearest.serial > _last_serial
	if tracker:
		tracker = nearest if is_new_player and tracker.node_name != &"player" else tracker
	elif not _name or is_new_player or nearest.serial > _last_serial and is_alone.call():
		tracker = nearest
