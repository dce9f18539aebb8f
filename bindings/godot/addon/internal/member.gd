extends RefCounted
# What the 2D and 3D shots and zones share: they are listed in the world of the tree that they are in.

const Catalogue := preload("catalogue.gd")

var world: VantageWorld
# Goes up when what was made from the node must be made again.
var edition := 0

var _node: Node
var _list: StringName
var _classes: VantagePersonality


# `list` is the world's array that holds such nodes.
func _init(node: Node, list: StringName) -> void:
	_node = node
	_list = list


func notice(what: int) -> void:
	if Engine.is_editor_hint():
		return
	if what == Node.NOTIFICATION_ENTER_TREE:
		world = VantageWorld._join(_node, world)
		world.get(_list).append(_node)
		touch()
	elif what == Node.NOTIFICATION_EXIT_TREE and is_instance_valid(world):
		world._forget(_node)
	elif what == NOTIFICATION_PREDELETE and is_instance_valid(world):
		world._forget(_node)
		if _classes:
			world._drop_personality.call_deferred(_classes)
		world._leave()


# Something about the node has changed.
func touch() -> void:
	var used := _world_in_use()
	if used:
		used._mark_stale()
	if Engine.is_editor_hint() and _node.is_inside_tree():
		_node.update_configuration_warnings()
		if _node is Node3D:
			_node.update_gizmos()
		else:
			_node.queue_redraw()


func renew() -> void:
	edition += 1
	touch()


# The node has swapped one resource for another.
func watch(old: Resource, resource: Resource) -> void:
	if old:
		old.changed.disconnect(renew)
	if resource:
		resource.changed.connect(renew)
	renew()


# A shot has moved.
func place() -> void:
	var used := _world_in_use()
	for rig: RefCounted in used._rigs if used else []:
		var take: RefCounted = rig.shots.takes.get(_node.get_instance_id())
		if take and take.camera and not take.is_copy:
			take.camera.set_many(_node._placed_settings())


func load_class(into: VantageWorld) -> void:
	var path := ResourceUID.ensure_path(_node.class_file) if _node.class_file else ""
	if path and not (_classes and _classes.path == path and _classes._bridge == into._bridge):
		_classes = into._use_personality(path)


# Offers the classes that a shot can be.
func offer_classes(property: Dictionary) -> void:
	if property.name != "camera_class":
		return
	if Engine.is_editor_hint():
		Catalogue.study(_node.class_file)
		for camera: Node in _node.owner.find_children("*", "VantageCamera3D") if _node.owner else []:
			Catalogue.study(camera.personality)
	var names := Catalogue.names_with_role("camera").filter(func(type: String) -> bool:
		return not Catalogue.is_stock(type) or (type == "Camera2D") == (_node is Node2D) and type not in ["Mix", "RemoteCamera"])
	property.hint = PROPERTY_HINT_ENUM
	property.hint_string = ",".join(names + ([] if _node.camera_class in names else [_node.camera_class]))


func shot_warnings() -> PackedStringArray:
	Catalogue.study(_node.class_file)
	if not _node.copies and Catalogue.properties_of(_node.camera_class).is_empty():
		return ["There is no class %s. If a Lua file defines it, choose that as Class File." % _node.camera_class]
	return []


# In the editor, that is the viewfinder's.
func _world_in_use() -> VantageWorld:
	if is_instance_valid(world):
		return world
	return VantageWorld.of(_node) if Engine.is_editor_hint() and _node.is_inside_tree() else null
