@tool
extends EditorDebuggerPlugin
# The editor's end of internal/remote.gd.

signal explained(text: String)
signal kept(report: String)


func is_running() -> bool:
	return get_sessions().any(func(session: EditorDebuggerSession) -> bool: return session.is_active())


func send(message: String, data := []) -> void:
	for session: EditorDebuggerSession in get_sessions():
		if session.is_active():
			session.send_message("vantage:" + message, data)
			return


# Each scene and each file is one step to undo.
func keep(changes: Array) -> void:
	var lines := PackedStringArray()
	var by_scene := {}
	for change: Dictionary in changes:
		if change.has("refused"):
			lines.append(change.refused)
		elif change.has("file"):
			_keep_file(change.file, change.text)
			lines.append("Kept the values in %s." % change.file)
		else:
			by_scene.get_or_add(change.scene, []).append(change)
	for scene: String in by_scene:
		lines.append_array(_keep_scene(scene, by_scene[scene]))
	kept.emit("\n".join(lines) if lines else "Nothing has been tuned. Select a shot or a camera under Remote, and change it.")


func _has_capture(capture: String) -> bool:
	return capture == "vantage"


func _capture(message: String, data: Array, _session_id: int) -> bool:
	if message == "vantage:explained":
		explained.emit(data[0])
	elif message == "vantage:tuned":
		keep(data[0])
	return true


func _keep_scene(scene: String, changes: Array) -> PackedStringArray:
	EditorInterface.open_scene_from_path(scene)
	var root := EditorInterface.get_edited_scene_root()
	if not root or root.scene_file_path != scene:
		return ["%s cannot be opened." % scene]
	var lines := PackedStringArray()
	var edits: Array[Array] = []
	var animated := _animated_in(root)
	for change: Dictionary in changes:
		var node := root.get_node_or_null(change.node)
		var names: Array = change.values.keys().filter(func(property: String) -> bool:
			return node != null and [node, property] not in animated and not is_same(node.get(property), change.values[property]))
		for property: String in names:
			edits.append([node, property, change.values[property]])
		if names or not node:
			lines.append("Kept %s of %s." % [", ".join(names), node.name] if node else "%s has no %s any more." % [scene, change.node])
	if edits:
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Keep tuned camera values", UndoRedo.MERGE_DISABLE, root)
		for edit in edits:
			history.add_do_property(edit[0], edit[1], edit[2])
			history.add_undo_property(edit[0], edit[1], edit[0].get(edit[1]))
		history.commit_action()
	return lines


# Pairs of a node and a property. The game cannot tell an animation's writes from the inspector's.
static func _animated_in(root: Node) -> Array[Array]:
	var animated: Array[Array] = []
	for mixer: AnimationMixer in root.find_children("*", "AnimationMixer"):
		var base := mixer.get_node_or_null(mixer.root_node)
		for animation_name in mixer.get_animation_list() if base else PackedStringArray():
			var animation := mixer.get_animation(animation_name)
			for track in animation.get_track_count():
				var path := animation.track_get_path(track)
				if path.get_subname_count():
					animated.append([base.get_node_or_null(NodePath(path.get_concatenated_names())), String(path.get_subname(0))])
	return animated


func _keep_file(path: String, text: String) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	var before := FileAccess.get_file_as_bytes(path)
	# Godot's strings drop a byte order mark.
	var mark := before.slice(0, 3) if before.slice(0, 3) == PackedByteArray([0xEF, 0xBB, 0xBF]) else PackedByteArray()
	history.create_action("Keep tuned camera values in " + path.get_file())
	history.add_do_method(self, &"_write", path, mark + text.trim_prefix("\ufeff").to_utf8_buffer())
	history.add_undo_method(self, &"_write", path, before)
	history.commit_action()


func _write(path: String, bytes: PackedByteArray) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_buffer(bytes):
		push_error("Vantage could not write %s: %s" % [path, error_string(FileAccess.get_open_error())])
