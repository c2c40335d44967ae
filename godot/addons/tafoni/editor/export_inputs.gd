@tool
extends EditorExportPlugin
## Adds the files that recipes read to an exported game, as they are. Godot would keep only what it imported of them.

const Recipe := preload("../core/recipe.gd")

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Tafoni"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if path.get_extension() == "toml":
		_add_inputs(Recipe.new("", path, [], true))
	elif type == "PackedScene":
		var state := (load(path) as PackedScene).get_state()
		for node in state.get_node_count():
			for index in state.get_node_property_count(node):
				if state.get_node_property_name(node, index) == &"recipe_text":
					_add_inputs(Recipe.new("", str(state.get_node_property_value(node, index))))


func _add_inputs(recipe: Recipe) -> void:
	for path in recipe.input_files():
		if not _added.has(path):
			_added[path] = true
			add_file(path, FileAccess.get_file_as_bytes(path), false)
