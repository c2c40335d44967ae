@tool
extends RefCounted
## Divides the ground into the square cells that get colliders, and makes their contents. Any thread may use it.
##
## A cell is a Vector4i: a face, two indices and a kind. The plane is one face. A planet is seen along each axis
## from both ends, so it has six, which overlap.

enum Kind { GROUND, STONES }

const Ground := preload("ground.gd")

## Along a side of a cell of ground. On the plane its triangles are those that are drawn.
const QUADS := 16
## The side of a cell of stones, in cells of ground.
const STONE_CELLS := 4
## In metres. Smaller stones are walked through.
const LEAST_STONE := 0.6
const PLANE_FACE := 1

var ground: Ground
## Of a cell of ground, in metres.
var side: float


func _init(of: Ground) -> void:
	ground = of
	side = 2 * ground.detail * QUADS


func cell_at(point: TafoniPoint, kind: Kind) -> Vector4i:
	var face := PLANE_FACE
	if ground.radius > 0:
		var up := ground.up_at(point)
		var axis := up.abs().max_axis_index()
		face = axis if up[axis] > 0 else axis + 3
	var numbers := ground.at_height(point, 0).numbers()
	var size := _side_of(kind)
	return Vector4i(face, floori(numbers[(face + 2) % 3] / size), floori(numbers[(face + 1) % 3] / size), kind)


## Those within [param reach] metres of a point, or a little more.
func cells_near(point: TafoniPoint, reach: float, kind: Kind) -> Array[Vector4i]:
	var cells: Array[Vector4i] = []
	var middle := cell_at(point, kind)
	var count := ceili(reach / _side_of(kind))
	for row in range(-count, count + 1):
		for column in range(-count, count + 1):
			cells.append(middle + Vector4i(0, column, row, 0))
	return cells


## Has the cell's "anchor", and its "faces" or its "stones". Empty if it cannot be made.
func contents_of(cell: Vector4i) -> Dictionary:
	return _ground_of(cell) if cell.w == Kind.GROUND else _stones_of(cell)


func _side_of(kind: int) -> float:
	return side * (STONE_CELLS if kind == Kind.STONES else 1)


## At height 0. [param across] and [param down] run from 0 to 1.
func _point_in(cell: Vector4i, across: float, down: float) -> TafoniPoint:
	var u := (cell.y + across) * _side_of(cell.w)
	var v := (cell.z + down) * _side_of(cell.w)
	var numbers := PackedFloat64Array([0, 0, 0])
	numbers[(cell.x + 2) % 3] = u
	numbers[(cell.x + 1) % 3] = v
	numbers[cell.x % 3] = sqrt(maxf(ground.radius ** 2 - u * u - v * v, 0)) * (1 if cell.x < 3 else -1)
	return TafoniPoint.of(numbers)


func _ground_of(cell: Vector4i) -> Dictionary:
	var points := PackedFloat64Array()
	for row in QUADS + 1:
		for column in QUADS + 1:
			points.append_array(_point_in(cell, float(column) / QUADS, float(row) / QUADS).numbers())
	var heights := ground.heights_under(points, ground.detail)
	if heights.is_empty():
		return {}
	var anchor := ground.at_height(TafoniPoint.of(points), heights[0])
	var vertices := PackedVector3Array()
	for index in heights.size():
		vertices.append(ground.at_height(TafoniPoint.of(points, 3 * index), heights[index]).minus(anchor))
	var faces := PackedVector3Array()
	for row in QUADS:
		for column in QUADS:
			var own := row * (QUADS + 1) + column
			for corner: int in [own, own + 1, own + QUADS + 1, own + 1, own + QUADS + 2, own + QUADS + 1]:
				faces.append(vertices[corner])
	# Seen from the other end of its axis, the grid is mirrored.
	if cell.x >= 3:
		faces.reverse()
	return {"anchor": anchor, "faces": faces}


func _stones_of(cell: Vector4i) -> Dictionary:
	var middle := _point_in(cell, 0.5, 0.5)
	# A cell is stretched towards the edge of its face.
	var reach := _side_of(cell.w) * (1.3 if ground.radius > 0 else 0.71)
	var is_inside := func(stone: Dictionary) -> bool: return cell_at(stone.point, Kind.STONES) == cell
	return {"anchor": ground.at_height(middle, ground.height_under(middle, side)),
		"stones": ground.stones_near(middle, reach, LEAST_STONE).filter(is_inside)}
