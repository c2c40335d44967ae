@tool
extends EditorExportPlugin
## Adds recipes and the files that they read to an exported game, as they are. Godot would keep only what it imported.

const Recipe := preload("../core/recipe.gd")

var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "Tafoni"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_add_recipes_in("res://")


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if _added.has(path) and path.get_extension() == "toml":
		skip()
	elif type == "PackedScene":
		var state := (load(path) as PackedScene).get_state()
		for node in state.get_node_count():
			for index in state.get_node_property_count(node):
				if state.get_node_property_name(node, index) == &"recipe_text":
					_add_inputs(Recipe.new("", str(state.get_node_property_value(node, index))))


## Godot takes those that it saw before the add-on for plain text, which it does not export.
func _add_recipes_in(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		var recipe := Recipe.new("", path, [], true) if path.get_extension() == "toml" else null
		if recipe and not recipe.error:
			_add(path)
			_add_inputs(recipe)
	for inner in DirAccess.get_directories_at(folder):
		_add_recipes_in(folder.path_join(inner))


func _add_inputs(recipe: Recipe) -> void:
	for path in recipe.input_files():
		_add(path)


func _add(path: String) -> void:
	if not _added.has(path):
		_added[path] = true
		add_file(path, FileAccess.get_file_as_bytes(path), false)
