extends RefCounted
# The regions that a camera node was given by `add_region`.

const Presence := preload("presence.gd")
const LOWEST := -1e9

var _director: VantageObject
var _has_outside := false


func add(rig: RefCounted, area: Node, camera: Variant, blend: Variant, priority: float) -> bool:
	var presence := Presence.new(area)
	var following: RefCounted = rig.following
	var region := {camera = camera, when = func() -> bool: return presence.holds(following.tracker), priority = priority}
	if _director and _director.exists():
		return _director.set_many({cameras = _director.cameras + [region.merged({blend = blend})]})
	_director = rig.create("PriorityDirector", {cameras = [region], blend = blend})
	_has_outside = false
	offer_outside(rig.view.camera)
	return _director != null


# A region may be older than the camera that it should go back to.
func offer_outside(camera: VantageObject) -> void:
	if camera and wants_outside():
		_has_outside = _director.set_many({cameras = [{camera = camera, priority = LOWEST}] + _director.cameras})


func wants_outside() -> bool:
	return not _has_outside and _director != null and _director.exists()
