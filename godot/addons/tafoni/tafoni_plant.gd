@tool
class_name TafoniPlant
extends TafoniModel
## One tree, shrub, cactus or tuft, which sways in the wind. Only its trunk stops a body.


func _generator() -> String:
	return "plant"


func _first_settings() -> PackedStringArray:
	return []


func _forced_settings() -> PackedStringArray:
	return ["count", "1"]


func _new_build() -> Build:
	var build := super() as ModelBuild
	build.pixels_per_root = 4.5
	return build
