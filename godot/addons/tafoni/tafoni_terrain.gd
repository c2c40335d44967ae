@tool
class_name TafoniTerrain
extends TafoniLand
## An endless landscape, which is generated as the camera moves.
##
## A place is the world's X and Z, as in a recipe. Until [member TafoniLand.origin] moves, those are the node's own.


func point_at(x: float, z: float) -> TafoniPoint:
	return TafoniPoint.new(x, 0, z)


func _generator() -> String:
	return "terrain"
