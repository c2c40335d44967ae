@tool
class_name TafoniPile
extends TafoniModel
## A heap, a wall or an arch of rocks in contact, as one mesh. With the parameter "shell", that is its light outside.


func _generator() -> String:
	return "pile"


func _first_settings() -> PackedStringArray:
	return ["triangles", "200,60,20"]


func _new_build() -> Build:
	var build := super() as ModelBuild
	build.layer = "merged" if get_parameter("shell") == "0" else "shell"
	return build
