extends RefCounted
# Which zones one camera node's target is in, and the layers that they put on its view.

const Presence := preload("presence.gd")


class Visit:
	var presence: Presence
	var is_inside := false
	var layer: VantageObject
	var volume: VantageObject
	var edition := -1
	var pose: Variant

	func drop_layer() -> void:
		for object: VantageObject in [layer, volume]:
			if object and object.exists():
				object.destroy()
		layer = null
		volume = null


var _visits: Dictionary[Node, Visit] = {}


# True if the target has entered or left one.
func review(rig: RefCounted) -> bool:
	var has_changed := false
	for zone: Node in rig.world._zones:
		if (zone is Node2D) != (rig.node is Node2D):
			continue
		if not _visits.has(zone):
			_visits[zone] = Visit.new()
			_visits[zone].presence = Presence.new(zone)
		var visit := _visits[zone]
		var is_inside := visit.presence.holds(rig.following.tracker)
		var has_crossed := is_inside != visit.is_inside
		visit.is_inside = is_inside
		if has_crossed or visit.edition != zone._common.edition or visit.volume and visit.pose != zone.global_transform:
			_apply_layer(zone, visit, rig)
			has_changed = true
	return has_changed


func forget(zone: Node) -> void:
	if _visits.has(zone):
		_visits[zone].drop_layer()
		_visits.erase(zone)


func end() -> void:
	_visits.keys().map(forget)


# By the instance id of each shot that a zone names: whether it must wait, since the target is in no such zone.
func waiting_shots() -> Dictionary[int, bool]:
	var waiting: Dictionary[int, bool] = {}
	for zone in _visits:
		if is_instance_valid(zone.shot):
			var id: int = zone.shot.get_instance_id()
			waiting[id] = waiting.get(id, true) and not _visits[zone].is_inside
	return waiting


func _apply_layer(zone: Node, visit: Visit, rig: RefCounted) -> void:
	visit.edition = zone._common.edition
	visit.pose = zone.global_transform
	if not zone.layer or (zone.fade > 0) != (visit.volume != null):
		visit.drop_layer()
	if not zone.layer:
		return
	var settings: Dictionary = zone.layer._settings()
	if zone.fade <= 0:
		settings.active = settings.active and visit.is_inside
	elif visit.volume:
		visit.volume.set_many(volume_of(zone))
	else:
		visit.volume = rig.world.create("Volume", volume_of(zone))
	if visit.layer:
		visit.layer.set_many(settings)
	else:
		visit.layer = rig.create("Layer", settings.merged({view = rig.view, volume = visit.volume}))


# A fade is measured from a zone's one sphere or circle, or else from the box round its shapes.
static func volume_of(zone: Node) -> Dictionary:
	var pose: Transform3D = zone.global_transform if zone is Node3D else Transform3D.IDENTITY
	if zone is Node2D:
		pose = Transform3D(Basis(Vector3.BACK, zone.global_rotation), Vector3(zone.global_position.x, zone.global_position.y, 0))
		pose = pose.scaled_local(Vector3(zone.global_scale.x, zone.global_scale.y, 1))
	var box := Presence.box_of(zone)
	var shapes := Presence.shapes_of(zone)
	var size := box.size * pose.basis.get_scale().abs()
	var is_round: bool = shapes.size() == 1 and (shapes[0][0] is SphereShape3D or shapes[0][0] is CircleShape2D)
	return {
		position = pose * box.get_center(), rotation = pose.basis.get_rotation_quaternion(), size = size,
		radius = size.x / 2 if is_round else 0.0, fade = zone.fade,
	}
