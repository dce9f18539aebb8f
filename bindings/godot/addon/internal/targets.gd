extends RefCounted
# The nodes that are published as targets, and the names that they go by.

signal changed

const Bridge := preload("bridge.gd")
const Tracker := preload("tracker.gd")

var trackers: Array[Tracker] = []
var last_serial := 0

var _bridge: Bridge
var _by_name: Dictionary[String, Tracker] = {}
# Trackers of nodes that have none of their own in this world, by instance id and front.
var _guests: Dictionary[Array, Tracker] = {}
var _vacant: Array[String] = []
var _settled_serial := 0


func _init(bridge: Bridge) -> void:
	_bridge = bridge


func add(tracker: Tracker) -> void:
	if tracker.is_live():
		return
	trackers.append(tracker)
	last_serial += 1
	tracker.serial = last_serial
	tracker.node_name = tracker.node.name
	# The same path gives the same name in every run, which a save needs.
	var stem := tracker.node_name if tracker.is_named else StringName("node_%x_" % hash(str(tracker.node.get_path())))
	_name(tracker, _free_name(stem))


# A named target outlives its node, since a script may hold it.
func remove(tracker: Tracker) -> void:
	trackers.erase(tracker)
	for target_name: String in tracker.unbind():
		_by_name.erase(target_name)
		if tracker.is_named:
			_vacant.append(target_name)
	changed.emit()


func rename(tracker: Tracker) -> void:
	if tracker.is_live() and tracker.node.name != tracker.node_name:
		remove(tracker)
		add(tracker)


func named(target_name: String) -> Tracker:
	return _by_name.get(target_name)


func tracker_for(node: Node, front := 0) -> Tracker:
	var is_target := node is VantageTarget3D or node is VantageTarget2D
	if is_target and is_instance_valid(node.world) and node.world._targets == self:
		return node._tracker
	var key := [node.get_instance_id(), node.front if node is VantageTarget3D else front]
	if not _guests.has(key):
		var guest := Tracker.new(node)
		guest.front = key[1]
		guest.is_named = is_target and Engine.is_editor_hint()
		_guests[key] = guest
		node.tree_entered.connect(func() -> void: add(guest))
		node.tree_exiting.connect(func() -> void: remove(guest))
		add(guest)
	return _guests[key]


func jump(node: Node, turns_followers: bool) -> void:
	for tracker in trackers:
		if tracker.node == node or node.is_ancestor_of(tracker.node):
			tracker.jump(turns_followers)
	changed.emit()


# A name whose node has left goes to a namesake. One that a camera waits for goes only to a newcomer, never to a bystander.
func settle(awaited: Array) -> void:
	for target_name in _vacant:
		var heirs := trackers.filter(func(other: Tracker) -> bool:
			return other.is_named and other.node_name == target_name and (other.serial > _settled_serial or target_name not in awaited))
		if heirs and not _by_name.has(target_name):
			_name(heirs.back() if heirs.back().serial > _settled_serial else heirs[0], target_name)
		elif not _by_name.has(target_name):
			_bridge.raw("emit", ["target_left", target_name])
	_vacant.clear()
	_settled_serial = last_serial
	for key: Array in _guests.keys().filter(func(each: Array) -> bool: return not is_instance_id_valid(each[0])):
		var guest := _guests[key]
		_guests.erase(key)
		if not guest.is_named and guest.object and guest.object.exists() and not _by_name.has(guest.object.name):
			guest.object.destroy()


# The target that is the nearest relation of a camera node. Among equals it is "player", or else the first.
func nearest_to(seeker: Node, is_flat: bool) -> Tracker:
	var candidates := trackers.filter(func(tracker: Tracker) -> bool:
		return tracker.is_named and (tracker.node is Node2D) == is_flat and not is_leaving(tracker.node))
	var branch := seeker.get_parent()
	while branch and candidates:
		var related := candidates.filter(func(tracker: Tracker) -> bool: return branch == tracker.node or branch.is_ancestor_of(tracker.node))
		var players := related.filter(func(tracker: Tracker) -> bool: return tracker.node_name == &"player")
		if related:
			return players[0] if players else related[0]
		branch = branch.get_parent()
	return null


static func is_leaving(node: Node) -> bool:
	return node != null and (node.is_queued_for_deletion() or is_leaving(node.get_parent()))


func _name(tracker: Tracker, target_name: String) -> void:
	tracker.bind(_bridge, target_name)
	_by_name[target_name] = tracker
	changed.emit()


# Instances of one scene have one name: "enemy", then "enemy2". So do nodes that Godot has named for itself.
func _free_name(node_name: String) -> String:
	var stem := "target" if node_name.begins_with("@") else node_name
	var candidate := stem
	var number := 1
	while _by_name.has(candidate):
		number += 1
		candidate = stem + str(number)
	return candidate
