@tool
extends EditorExportPlugin
# Godot packs no text file unless it is asked to, and its narrower exports cannot see that the add-on's files need each
# other. So this adds those, and each .lua file that the preset does not exclude.

const HOME := "res://addons/vantage/"
const EXTENSION := HOME + "vantage.gdextension"
const NARROW := [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]


func _get_name() -> String:
	return "Vantage"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_add_folder(EditorInterface.get_resource_filesystem().get_filesystem())
	if get_export_preset().get_export_filter() in NARROW and not get_export_preset().has_export_file(EXTENSION):
		_add_extension(features)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(HOME + "editor/") or _is_needed(path):
		skip()


func _add_extension(features: PackedStringArray) -> void:
	add_file(EXTENSION, FileAccess.get_file_as_bytes(EXTENSION), false)
	var listing := ConfigFile.new()
	listing.load(EXTENSION)
	for key in listing.get_section_keys("libraries"):
		var tags := key.trim_suffix(".single").split(".")
		if Array(tags).all(func(tag: String) -> bool: return tag in features):
			add_shared_object(HOME + listing.get_value("libraries", key), tags, "")


func _add_folder(folder: EditorFileSystemDirectory) -> void:
	for i in folder.get_file_count():
		var path := folder.get_file_path(i)
		if _is_needed(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for i in folder.get_subdir_count():
		_add_folder(folder.get_subdir(i))


func _is_needed(path: String) -> bool:
	var preset := get_export_preset()
	if path.begins_with(HOME) and path.get_extension() == "gd":
		return preset.get_export_filter() in NARROW and not path.begins_with(HOME + "editor/")
	var is_filtered := func(glob: String) -> bool:
		return path.matchn(glob.strip_edges()) or path.trim_prefix("res://").matchn(glob.strip_edges())
	var is_unticked := preset.get_export_filter() == EditorExportPreset.EXCLUDE_SELECTED_RESOURCES and preset.has_export_file(path)
	return path.get_extension().to_lower() == "lua" and not is_unticked and not Array(preset.get_exclude_filter().split(",", false)).any(is_filtered)
