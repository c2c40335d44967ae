@tool
class_name TafoniPlanet
extends TafoniLand
## A whole planet, from orbit to the ground.
##
## A place is a latitude and a longitude in degrees. Its centre is the world's origin, and its north pole lies along Y.


func point_at(latitude: float, longitude: float) -> TafoniPoint:
	var north := deg_to_rad(latitude)
	var east := deg_to_rad(longitude)
	var radius := _ground().radius if _ground() else 1.0
	return TafoniPoint.new(cos(north) * sin(east), sin(north), cos(north) * cos(east)).times(radius)


func _generator() -> String:
	return "planet"
