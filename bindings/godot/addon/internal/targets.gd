extends RefCounted
# The target nodes that are in the tree, and the names that they publish under.

const Bridge := preload("bridge.gd")
const Tracker := preload("tracker.gd")

var _bridge: Bridge
var _trackers: Array[Tracker] = []


func _init(bridge: Bridge) -> void:
	_bridge = bridge


func add(tracker: Tracker) -> void:
	_trackers.append(tracker)
	tracker.node_name = tracker.node.name
	tracker.bind(_bridge, _free_name(tracker.node.name))


# The target outlives its node, since a script may hold it. The next node of that name takes it over.
func remove(tracker: Tracker) -> void:
	_trackers.erase(tracker)
	for target_name: String in tracker.unbind():
		var namesakes := _trackers.filter(func(other: Tracker) -> bool: return other.node.name == target_name)
		if namesakes:
			namesakes[0].bind(_bridge, target_name)
		else:
			_bridge.raw("emit", ["target_left", target_name])


func rename(tracker: Tracker) -> void:
	if tracker in _trackers and tracker.node.name != tracker.node_name:
		remove(tracker)
		add(tracker)


func first(is_2d: bool) -> Node:
	for tracker in _trackers:
		if (tracker.node is Node2D) == is_2d:
			return tracker.node
	return null


func end_tick() -> void:
	for tracker in _trackers:
		tracker.end_tick()


func publish() -> void:
	for tracker in _trackers:
		tracker.publish()


func shift(delta: Vector3) -> void:
	for tracker in _trackers:
		tracker.shift(delta)


# Instances of one scene have one name: "enemy", then "enemy2". So do nodes that Godot has named for itself.
func _free_name(node_name: String) -> String:
	var stem := "target" if node_name.begins_with("@") else node_name
	var taken := {}
	for tracker in _trackers:
		taken.merge(tracker.ids)
	var candidate := stem
	var number := 1
	while taken.has(candidate):
		number += 1
		candidate = stem + str(number)
	return candidate
