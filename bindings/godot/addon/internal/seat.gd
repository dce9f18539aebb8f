extends RefCounted
# Which view a camera node has. Each has its own. The first gets the world's default view, which is what scripts mean by
# vt.view(), but gives it up to a camera that has a personality.

const ROUTE_BUDGET := 100 # sweeps in a frame
const NO_KEYS := {left_key = "none", right_key = "none", up_key = "none", down_key = "none"}

var view: VantageObject
var is_default := false
var is_made := false


# Many games walk with the arrow keys.
static func prepare(new_view: VantageObject) -> void:
	new_view.route_budget = ROUTE_BUDGET
	new_view.direction_cursor.set_many(NO_KEYS)


# Clears the default view for a rig, if it has the better claim, and says whether the rig may show it. Scripts that run
# for one viewport all direct that view, so their cameras share it.
static func claim_default(rig: RefCounted) -> bool:
	for other: RefCounted in rig.world._rigs:
		if other == rig or not other.seat.is_default:
			continue
		if rig.node.personality and other.personality:
			return other.viewport() == rig.viewport()
		if not rig.node.personality:
			return false
		other.move_to(null)
	return true


func take(world: VantageWorld, view_name: String, may_be_default: bool) -> void:
	var default_view: VantageObject = world._bridge.ask("view")
	view = world.find(view_name) if view_name else default_view if may_be_default else null
	is_made = default_view != null and not view
	if is_made:
		view = world.create("View", {name = view_name} if view_name else {})
		if view:
			prepare(view)
	is_default = view != null and view == default_view


func leave(world: VantageWorld, is_shared: bool) -> void:
	if view and view.exists() and not is_shared:
		if is_made:
			view.destroy()
		elif is_default:
			view.set_many(world._stock)
	view = null
	is_default = false
	is_made = false
