@tool
class_name VantageLuaLoader
extends ResourceFormatLoader
## Makes .lua files count as resources, so that the editor lists them and an export includes them.


func _get_recognized_extensions() -> PackedStringArray:
	return ["lua"]


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "lua" else ""


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _load(_path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	return Resource.new()
