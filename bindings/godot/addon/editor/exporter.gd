@tool
extends EditorExportPlugin
# Godot's narrower exports pack only what a scene depends on. It cannot see that a scene needs a .lua file, that one .lua
# file needs another, or that the add-on's scripts need each other. So this adds what it has left out.

const HOME := "res://addons/vantage/"
const NARROW := [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]


func _get_name() -> String:
	return "Vantage"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	if get_export_preset().get_export_filter() in NARROW:
		_add_folder(EditorInterface.get_resource_filesystem().get_filesystem())


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(HOME + "editor/") or get_export_preset().get_export_filter() in NARROW and _is_needed(path):
		skip()


func _add_folder(folder: EditorFileSystemDirectory) -> void:
	for i in folder.get_file_count():
		var path := folder.get_file_path(i)
		if _is_needed(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for i in folder.get_subdir_count():
		_add_folder(folder.get_subdir(i))


static func _is_needed(path: String) -> bool:
	return path.get_extension().to_lower() == "lua"
