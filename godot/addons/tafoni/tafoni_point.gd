@tool
class_name TafoniPoint
extends RefCounted
## A point of a generated world, in metres. Unlike a [Vector3], it keeps its precision far from the origin.

var x: float
var y: float
var z: float


func _init(east := 0.0, up := 0.0, south := 0.0) -> void:
	x = east
	y = up
	z = south


## From the three numbers at [param first] of any array.
static func of(array: Variant, first := 0) -> TafoniPoint:
	return TafoniPoint.new(array[first], array[first + 1], array[first + 2])


func plus(offset: Vector3) -> TafoniPoint:
	return TafoniPoint.new(x + offset.x, y + offset.y, z + offset.z)


func minus(other: TafoniPoint) -> Vector3:
	return Vector3(x - other.x, y - other.y, z - other.z)


func times(factor: float) -> TafoniPoint:
	return TafoniPoint.new(x * factor, y * factor, z * factor)


func length() -> float:
	return sqrt(x * x + y * y + z * z)


func numbers() -> PackedFloat64Array:
	return [x, y, z]


func _to_string() -> String:
	return "(%s, %s, %s)" % [x, y, z]
