extends RefCounted
# The game's end of the editor's debugger. It explains the camera, shows a shot alone, and hands back tuned values.

const InputRelay := preload("input_relay.gd")
const CHANNEL := &"vantage"
# By a default camera's property, the camera node's own that holds it.
const NODE_LENS := {near_clip = "near", far_clip = "far", zoom = "zoom", fov = "fov"}

var _tree: SceneTree
var _is_open := false


func _init(tree: SceneTree) -> void:
	_tree = tree
	_is_open = EngineDebugger.is_active() and not Engine.is_editor_hint() and not EngineDebugger.has_capture(CHANNEL)
	if _is_open:
		EngineDebugger.register_message_capture(CHANNEL, _on_message)


func close() -> void:
	if _is_open and EngineDebugger.has_capture(CHANNEL):
		EngineDebugger.unregister_message_capture(CHANNEL)
	_is_open = false


func explanation() -> String:
	var lead := InputRelay.lead_of(_rigs())
	if not lead:
		return "No Vantage camera is current."
	var shot: Variant = lead.shots.shown.source if lead.shots.shown and lead.shots.shown.camera == lead.view.camera else null
	return ("Shot %s\n" % shot.name if is_instance_valid(shot) else "") + lead.view.explain().text


# Each is {scene, node, values} for a node of a scene, {file, text} for a Lua file, or {refused}.
func tuned() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for world: VantageWorld in VantageWorld._all_in(_tree):
		for shot: Node in world._shots:
			_add_node(found, shot, shot._recipe.tuned)
	for rig: RefCounted in _rigs():
		var values: Dictionary = rig.node._recipe.tuned.merged(rig.edited_lens)
		for camera: VantageObject in rig.tuned:
			if rig.default_take and camera == rig.default_take.camera:
				values.merge(_as_node_lens(rig.tuned[camera]), true)
			elif camera.exists():
				found.append(_rewritten(rig, camera))
		_add_node(found, rig.node, values)
	return found


# With empty paths, no shot is alone.
func solo(scene: String, path: NodePath) -> void:
	for world: VantageWorld in VantageWorld._all_in(_tree):
		var index := world._shots.find_custom(func(shot: Node) -> bool: return _address_of(shot) == {scene = scene, node = path})
		world._solo = world._shots[index] if index >= 0 else null
		world._mark_stale()


func _on_message(message: String, data: Array) -> bool:
	match message:
		"explain":
			EngineDebugger.send_message("vantage:explained", [explanation()])
		"keep":
			EngineDebugger.send_message("vantage:tuned", [tuned()])
		"solo":
			solo(data[0], data[1])
	return true


func _rigs() -> Array:
	var worlds := VantageWorld._all_in(_tree)
	return worlds[0]._all_rigs().filter(func(rig: RefCounted) -> bool: return rig.view and rig.is_in_tree()) if worlds else []


static func _address_of(node: Node) -> Dictionary:
	var root := node.owner if node.owner else node
	return {scene = root.scene_file_path, node = root.get_path_to(node)}


static func _add_node(found: Array[Dictionary], node: Node, values: Dictionary) -> void:
	var plain := {}
	for property: String in values:
		if typeof(values[property]) != TYPE_OBJECT:
			plain[property] = values[property]
	if plain and _address_of(node).scene:
		found.append(_address_of(node).merged({values = plain}))
	elif plain:
		found.append({refused = "%s was made by a script, so no scene can keep its values." % node.name})


static func _as_node_lens(values: Dictionary) -> Dictionary:
	var own := {}
	for property: String in values.keys().filter(func(each: String) -> bool: return each in NODE_LENS):
		var value: float = values[property]
		own[NODE_LENS[property]] = rad_to_deg(value) if property == "fov" else Vector2.ONE * value if property == "zoom" else (value as Variant)
	return own


static func _rewritten(rig: RefCounted, camera: VantageObject) -> Dictionary:
	var bridge: RefCounted = rig.world._bridge
	if not rig.personality:
		return {refused = "The tuned %s was made by GDScript, so copy its values by hand: %s" % [camera.get("class"), rig.tuned[camera]]}
	var result: Variant = bridge.ask_quietly("rewrite", [rig.personality._handle, camera, rig.tuned[camera]])
	return {text = result[0], file = result[1]} if result else {refused = bridge.last_error}
