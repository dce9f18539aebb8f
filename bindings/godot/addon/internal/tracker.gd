extends RefCounted
# One node that is published as a target. The extension follows its pose.

const Bridge := preload("bridge.gd")
# In the order of VantageTarget3D.Front.
const FRONT_TURNS: Array[float] = [0.0, PI, -PI / 2, PI / 2]

var node: Node
var node_name: StringName
var front := 0
var body: Node
# Whether it is a VantageTarget3D or 2D, which scripts and cameras find by themselves.
var is_named := true
# Counts the trackers as they enter the tree.
var serial := 0
# Its targets by name: its own, and any that it has taken over from a namesake.
var ids: Dictionary[String, Vector2i] = {}
var object: VantageObject
var has_jumped := false
var jumped_in_tick := -100
var is_smoothed := true
# The tracker of what it stands on.
var base: RefCounted

var _bridge: Bridge


func _init(followed: Node) -> void:
	node = followed


func is_live() -> bool:
	return not ids.is_empty()


func place() -> Vector3:
	return node.global_position if node is Node3D else Vector3(node.global_position.x, node.global_position.y, 0)


func bind(bridge: Bridge, target_name: String) -> void:
	_bridge = bridge
	var target: VantageObject = bridge.ask("target", [target_name])
	if not target:
		return
	object = object if ids else target
	ids[target_name] = target._id
	body = node
	while body and not (body is PhysicsBody3D or body is PhysicsBody2D):
		body = body.get_parent()
	body = body if body else _without_physics()
	bridge.raw("name_body", [target._id, body.get_instance_id()])
	var pose: Variant = send()
	if not target.placed:
		bridge.raw("place", [target._id, pose])
	jump(false)


# Gives its pose now.
func send() -> Variant:
	var turn := Quaternion(Vector3.UP, FRONT_TURNS[front])
	return _bridge.order("track", [get_instance_id(), node.get_instance_id(), turn, node is Node2D, ids.values()])


func unbind() -> Array:
	var names := ids.keys()
	for id: Vector2i in ids.values():
		_bridge.raw("name_body", [id, 0])
		_bridge.raw("set", [id, "base", null])
	if names:
		_bridge.order("untrack", [get_instance_id()])
	ids.clear()
	base = null
	return names


func jump(turns_followers: bool) -> void:
	if is_live():
		has_jumped = true
		jumped_in_tick = Engine.get_physics_frames()
		_bridge.order("jump", [get_instance_id(), turns_followers])


# A player that is an Area carries its meshes as a body would.
func _without_physics() -> Node:
	var above := node
	while above and not (above is Area3D or above is Area2D):
		above = above.get_parent()
	return above if above else node
