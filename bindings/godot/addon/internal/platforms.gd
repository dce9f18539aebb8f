extends RefCounted
# Finds the moving body that a character stands on. It becomes the target's `base`, and is smoothed as the target is.

const Targets := preload("targets.gd")
const Tracker := preload("tracker.gd")
const REACH := 0.15 # metres
const FLAT_REACH := 4.0 # pixels


static func review(tracker: Tracker, targets: Targets) -> void:
	var body := tracker.body
	if not (body is CharacterBody3D or body is CharacterBody2D) or not body.is_on_floor() or not body.can_process():
		return # in a jump, it keeps what it left
	var is_carried: bool = not body.get_platform_velocity().is_zero_approx()
	is_carried = is_carried or body is CharacterBody3D and not body.get_platform_angular_velocity().is_zero_approx()
	if not is_carried and not tracker.base:
		return
	var contact: RefCounted = body.move_and_collide(-body.up_direction * (REACH if body is Node3D else FLAT_REACH), true)
	var ground: Object = contact.get_collider() if contact else null
	if tracker.base and ground == tracker.base.node or is_carried and not ground:
		return
	tracker.base = targets.tracker_for(ground) if is_carried and (ground is Node3D or ground is Node2D) else null
	for id: Vector2i in tracker.ids.values():
		tracker.object._bridge.raw("set", [id, "base", tracker.base.object._id if tracker.base else (null as Variant)])
	if tracker.base:
		tracker.base.is_smoothed = tracker.is_smoothed
