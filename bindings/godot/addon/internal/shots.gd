extends RefCounted
# Shows the best of the shots in the tree on one camera node's view.

const Take := preload("take.gd")
const Zones := preload("zones.gd")
const DEFAULT_BLEND := 1.0

# By the instance id of a shot.
var takes: Dictionary[int, Take] = {}
var zones := Zones.new()
# The camera to go back to when no shot is left.
var outside: VantageObject
var shown: Take

var _director: VantageObject
var _ready_since: Dictionary[int, int] = {}
var _serial := 0
var _blend_out: Variant


func review(rig: RefCounted) -> void:
	var world: VantageWorld = rig.world
	for id: int in takes.keys():
		var shot := instance_from_id(id) as Node
		if not shot or shot not in world._shots and shot != world._solo or takes[id].get_meta(&"edition") != shot._common.edition:
			takes[id].end()
			takes.erase(id)
		else:
			takes[id].review(_target_of(shot, rig))
	var best := _choose(rig)
	var take := take_of(best, rig) if best else null
	if take == shown:
		return
	outside = outside if shown else rig.view.camera
	var blend: Variant = _blend_of(best) if best else _blend_out
	var camera := take.camera if take else outside if outside and outside.exists() else null
	shown = take
	_blend_out = _blend_of(best) if best else null
	if camera:
		_director = _director if _director and _director.exists() else rig.create("PriorityDirector", {})
		rig.view.direct(_director, camera, 0.0 if rig.has_jumped() else blend)
		rig.owe_finish()
	outside = outside if shown else null


func end() -> void:
	for take: Take in takes.values():
		take.end()
	takes.clear()
	zones.end()


func take_of(shot: Node, rig: RefCounted) -> Take:
	var id := shot.get_instance_id()
	if not takes.has(id):
		shot._common.load_class(rig.world)
		var copied: Variant = shot.copies
		if is_instance_valid(copied) and copied.is_inside_tree():
			takes[id] = Take.new(rig.world, shot, null, {}, rig.world._adopted.object_for(copied))
			rig.take_current_from(copied)
		else:
			takes[id] = Take.new(rig.world, shot, _target_of(shot, rig), shot._placed_settings())
		takes[id].set_meta(&"edition", shot._common.edition)
	return takes[id]


# Among equals, the one that was ready last.
func _choose(rig: RefCounted) -> Node:
	var world: VantageWorld = rig.world
	var best: Node = null
	var since: Dictionary[int, int] = {}
	var waiting := zones.waiting_shots()
	for shot: Node in world._shots:
		var id := shot.get_instance_id()
		if not _is_for(shot, rig) or not shot.is_visible_in_tree() or waiting.get(id, false):
			continue
		_serial += 1
		since[id] = _ready_since.get(id, _serial + (1 << 40 if waiting.has(id) else 0))
		var is_better: bool = not best or shot.priority > best.priority \
				or shot.priority == best.priority and since[id] > since[best.get_instance_id()]
		best = shot if is_better and take_of(shot, rig).camera else best
	_ready_since = since
	var solo: Variant = world._solo
	return solo if is_instance_valid(solo) and solo.is_inside_tree() and _is_for(solo, rig) and take_of(solo, rig).camera else best


static func _is_for(shot: Node, rig: RefCounted) -> bool:
	var is_open: bool = not is_instance_valid(shot.camera) or shot.camera == rig.node or Engine.is_editor_hint()
	return is_open and (shot is Node2D) == (rig.node is Node2D)


static func _target_of(shot: Node, rig: RefCounted) -> VantageObject:
	shot._following.review(rig.world._targets, rig.node.get_tree())
	var following: RefCounted = shot._following if shot._following.is_asked else rig.following
	return following.tracker.object if following.tracker else null


static func _blend_of(shot: Node) -> Variant:
	return shot.blend if shot.blend else DEFAULT_BLEND
