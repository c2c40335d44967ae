@tool
class_name TafoniRecipeLoader
extends ResourceFormatLoader
## Makes TOML files known to Godot, which otherwise hides them and leaves them out of exported games.


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension() == "toml" else ""


func _load(_path: String, _original: String, _threaded: bool, _cache_mode: int) -> Variant:
	return Resource.new()
