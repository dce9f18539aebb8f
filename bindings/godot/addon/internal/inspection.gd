extends RefCounted
# What the editor shows of a camera node: its warnings, and the active camera's properties while the game runs.

const PREFIX := "active_camera/"
const TYPES := {
	boolean = TYPE_BOOL, integer = TYPE_INT, number = TYPE_FLOAT, choice = TYPE_STRING, string = TYPE_STRING,
	vector = TYPE_VECTOR3, point = TYPE_VECTOR3, rotation = TYPE_QUATERNION,
}


static func properties_of(rig: RefCounted) -> Array[Dictionary]:
	var camera := _active_camera(rig)
	if not camera:
		return []
	var listed: Array[Dictionary] = [{name = "Running", type = TYPE_NIL, usage = PROPERTY_USAGE_CATEGORY}]
	for property: Dictionary in rig.world.properties(camera.get("class")):
		if property.working_state or not TYPES.has(property.type):
			continue
		var usage := PROPERTY_USAGE_EDITOR | (PROPERTY_USAGE_READ_ONLY if property.read_only else 0)
		var entry := {name = PREFIX + property.name, type = TYPES[property.type], usage = usage}
		if property.choices:
			entry.merge({hint = PROPERTY_HINT_ENUM, hint_string = ",".join(property.choices)})
		listed.append(entry)
	return listed


static func read(rig: RefCounted, property: String) -> Variant:
	var camera := _active_camera(rig) if property.begins_with(PREFIX) else null
	return camera.get(property.trim_prefix(PREFIX)) if camera else null


static func write(rig: RefCounted, property: String, value: Variant) -> bool:
	var camera := _active_camera(rig) if property.begins_with(PREFIX) else null
	if not camera:
		return false
	var own := property.trim_prefix(PREFIX)
	for take: RefCounted in [rig.default_take, rig.shots.shown]:
		if take and take.camera == camera and take.source._recipe.rows().has(own):
			return take.source._recipe.write(own, value)
	if camera.set_many({own: value}):
		rig.tuned.get_or_add(camera, {})[own] = value
	return true


static func _active_camera(rig: RefCounted) -> VantageObject:
	return rig.view.camera if rig.view and rig.view.exists() else null


static func camera_warnings(node: Node, target_class: String) -> PackedStringArray:
	var warnings := PackedStringArray()
	var path := ResourceUID.ensure_path(node.personality)
	if not GDExtensionManager.is_extension_loaded("res://addons/vantage/vantage.gdextension"):
		warnings.append("Vantage's library is not loaded. Check addons/vantage/bin, and reload the project.")
	if path and not FileAccess.file_exists(path):
		warnings.append("There is no file %s." % path)
	var scene := _scene_of(node)
	var shots := scene.find_children("*", target_class.replace("Target", "Shot"))
	if not path and not node.target and not shots and scene.find_children("*", target_class).is_empty():
		warnings.append("There is nothing to follow. Choose a target or a personality, or add a shot.")
	if node is Camera3D and node.get_parent() is SpringArm3D:
		warnings.append("This camera keeps out of walls by itself. Take it out of the SpringArm3D.")
	if node is Camera3D and ProjectSettings.get_setting("physics/3d/run_on_separate_thread"):
		warnings.append("Vantage cannot ask physics that runs on a separate thread. Turn that off in the project settings.")
	if node is Camera2D and (node.position_smoothing_enabled or node.drag_horizontal_enabled or node.drag_vertical_enabled):
		warnings.append("Turn off Camera2D's own smoothing and drag. They would add to Vantage's.")
	return warnings


static func target_warnings(node: Node, target_class: String) -> PackedStringArray:
	if node.name == target_class:
		return ["Scripts find a target by its node's name. Rename this one: Vantage's examples follow \"player\"."]
	return []


static func _scene_of(node: Node) -> Node:
	return node.owner if node.owner else node
