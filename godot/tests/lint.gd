extends SceneTree
## Compiles every script of the project, so that Godot reports whatever it warns of.


func _initialize() -> void:
	print("FOUND ", _compile("res://"))
	quit()


func _compile(folder: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			count += int(load(folder.path_join(file)) != null)
	for inner in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	return count
