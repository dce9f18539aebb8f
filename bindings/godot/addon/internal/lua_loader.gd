@tool
class_name VantageLuaLoader
extends ResourceFormatLoader
## Makes .lua files count as resources, so that the editor lists them and gives them ids. Godot makes one of these by
## itself, so it also starts the add-on's editor tools, and there is no plugin to enable.


func _init() -> void:
	if Engine.is_editor_hint():
		Callable(get_script(), &"_start_editor_tools").call_deferred()


static func _start_editor_tools() -> void:
	load("res://addons/vantage/editor/plugin.gd").start()


# The editor opens as text a file that it is told is no resource.
func _exists(path: String) -> bool:
	return not Engine.is_editor_hint() and FileAccess.file_exists(path)


func _get_recognized_extensions() -> PackedStringArray:
	return ["lua"]


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "lua" else ""


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _load(_path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	return Resource.new()
