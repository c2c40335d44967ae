@tool
extends RefCounted
## A made terrain or planet, and the shape of what its heights are measured from. Any thread may use it.

## In metres: the drawn ground is refined until its samples are about this far apart.
const WANTED_DETAIL := 0.125

var native: TafoniNative
## A planet's, or 0.
var radius: float
## The middle of the recipe's window, or its landing site.
var place: TafoniPoint
var model_count: int
## The metres between the samples of the finest level that is drawn. Its mesh has every other one.
var detail: float


func _init(made: TafoniNative, info: Dictionary) -> void:
	native = made
	radius = info.radius
	place = TafoniPoint.of(info.place)
	model_count = info.model_count
	detail = info.spacing
	for _level: int in info.finest_level:
		if detail > WANTED_DETAIL * sqrt(2.0):
			detail /= 2


func up_at(point: TafoniPoint) -> Vector3:
	return point.minus(TafoniPoint.new()).normalized() if radius > 0 else Vector3.UP


func height_of(point: TafoniPoint) -> float:
	return point.length() - radius if radius > 0 else point.y


## The point at that height, straight above or below another.
func at_height(point: TafoniPoint, height: float) -> TafoniPoint:
	if radius > 0:
		return point.times((radius + height) / point.length())
	return TafoniPoint.new(point.x, height, point.z)


## The ground's, under the points of three numbers each. None if they cannot be had.
func heights_under(points: PackedFloat64Array, spacing: float) -> PackedFloat32Array:
	var bytes: PackedByteArray = native.sample(points.to_byte_array(), spacing).get("heights", PackedByteArray())
	return bytes.to_float32_array()


func height_under(point: TafoniPoint, spacing: float) -> float:
	var heights := heights_under(point.numbers(), spacing)
	return heights[0] if heights else NAN


## Dictionaries with the "id", "model", "name", "point", "basis" and "radius" of each plant or stone.
func stones_near(point: TafoniPoint, reach: float, least_size: float) -> Array[Dictionary]:
	var stones: Array[Dictionary] = []
	if model_count == 0:
		return stones
	var found: Dictionary = native.stones(point.numbers().to_byte_array(), reach, least_size, detail).get("placements", {})
	if found.is_empty():
		return stones
	var ids := _bytes(found.ids).to_int64_array()
	var models := _bytes(found.prototypes).to_int32_array()
	var points := _bytes(found.positions).to_float64_array()
	var turns := _bytes(found.rotations).to_float64_array()
	var radii := _bytes(found.scales).to_float64_array()
	for i in ids.size():
		var turn := Quaternion(turns[4 * i], turns[4 * i + 1], turns[4 * i + 2], turns[4 * i + 3])
		stones.append({"id": ids[i], "model": models[i], "name": found.names[models[i]],
			"point": TafoniPoint.of(points, 3 * i), "basis": Basis(turn.normalized()), "radius": radii[i]})
	return stones


static func _bytes(value: Variant) -> PackedByteArray:
	return value
