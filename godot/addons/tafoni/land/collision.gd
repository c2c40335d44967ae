@tool
extends "anchored.gd"
## Keeps colliders for the ground, trunks and boulders near every moving body in the scene.
##
## A worker makes them ahead of each body. If one gets ahead of that, as when it is put somewhere new, the main
## thread makes the ground under it at once.

const Cells := preload("cells.gd")
const Errands := preload("../core/errands.gd")
const Escapes := preload("escapes.gd")
const Worker := preload("../core/worker.gd")

## Cells are made for where a body will be in so many seconds, at points so many cells apart.
const LOOK_AHEAD := 1.5
const MOST_STEPS := 16
const CELLS_PER_ROUND := 6
const ROUND_MSEC := 100
## In metres: the spacing at which a body's height is judged, and by how much that can be wrong.
const COARSE_SPACING := 16.0
const COARSE_ERROR := 30.0
## Ground may slope by up to 1 over this.
const SAFE_SHARE := 0.3

var cells: Cells
var worker: Worker
var errands: Errands
## In metres, round each body's origin.
var reach := 4.0
var layer := 1
## Each model's, at a radius of 1. Null if it stops nobody.
var hulls: Array[Shape3D] = []
var removed: Dictionary[int, bool] = {}

var _made: Dictionary[Vector4i, Node3D] = {}
## For each body that is high up, by its id: a point, and how far from that it is sure to meet no ground.
var _clearings: Dictionary[int, Array] = {}
var _escapes := Escapes.new()
var _next_round := 0


## Call it before the bodies move in each physics tick.
func follow(bodies: Array[PhysicsBody3D], seconds: float) -> void:
	_escapes.update()
	var is_round := Time.get_ticks_msec() >= _next_round
	var to_local_space := global_transform.affine_inverse()
	var motions: Array[Dictionary] = []
	for body in bodies:
		var is_asleep := body is RigidBody3D and (body as RigidBody3D).sleeping and _clearings.has(body.get_instance_id())
		if is_asleep and not is_round:
			continue
		var point := origin.plus(to_local_space * body.global_position)
		var velocity: Vector3 = to_local_space.basis * body.get(&"linear_velocity" if body is RigidBody3D else &"velocity")
		_guard(body.get_instance_id(), point.plus(velocity * seconds))
		motions.append({"id": body.get_instance_id(), "point": point, "velocity": velocity})
	if is_round:
		_next_round = 1 << 62
		worker.post(_plan.bind(cells, motions, _made.keys(), reach, hulls.size() == cells.ground.model_count), _apply)


func remove_stone(id: int) -> void:
	for cell: Node3D in _made.values():
		for body in cell.get_children():
			if body.get_meta(&"tafoni_stone", -1) == id:
				body.queue_free()


static func _clearing_of(with: Cells, point: TafoniPoint) -> Array:
	var clearance := with.ground.height_of(point) - with.ground.height_under(point, COARSE_SPACING)
	return [point, SAFE_SHARE * (clearance - COARSE_ERROR)]


## Those along a body's way at which it may come within [param around] metres of the ground.
static func _points_near_ground(with: Cells, start: TafoniPoint, way: Vector3, around: float) -> Array[TafoniPoint]:
	var points: Array[TafoniPoint] = []
	var up := with.ground.up_at(start)
	var level := way.slide(up)
	var lowest := with.ground.height_of(start) + minf(way.dot(up), 0) - around - COARSE_ERROR
	for step in mini(ceili(level.length() / with.side), MOST_STEPS) + 1:
		var point := start.plus(level.limit_length(step * with.side))
		if lowest < with.ground.height_under(point, COARSE_SPACING):
			points.append(point)
	return points


## For the worker.
static func _plan(with: Cells, motions: Array[Dictionary], made: Array, around: float, has_hulls: bool) -> Dictionary:
	var wanted: Dictionary[Vector4i, bool] = {}
	var clearings: Dictionary[int, Array] = {}
	for motion in motions:
		var start: TafoniPoint = motion.point
		var way: Vector3 = motion.velocity * LOOK_AHEAD
		clearings[motion.id] = _clearing_of(with, start)
		for point in _points_near_ground(with, start, way, around):
			for cell in with.cells_near(point, around, Cells.Kind.GROUND):
				wanted[cell] = true
			if has_hulls and with.ground.model_count > 0:
				for cell in with.cells_near(point, around, Cells.Kind.STONES):
					wanted[cell] = true
	var missing := wanted.keys().filter(func(cell: Vector4i) -> bool: return cell not in made)
	var contents := {}
	for cell: Vector4i in missing.slice(0, CELLS_PER_ROUND):
		contents[cell] = with.contents_of(cell)
	var unwanted := made.filter(func(cell: Vector4i) -> bool: return not wanted.has(cell))
	return {"contents": contents, "unwanted": unwanted, "clearings": clearings, "is_behind": missing.size() > contents.size()}


func _apply(plan: Dictionary) -> void:
	_clearings.assign(plan.clearings)
	for cell: Vector4i in plan.contents:
		errands.add(_add.bind(cell, plan.contents[cell]))
	for cell: Vector4i in plan.unwanted:
		errands.add(_drop.bind(cell))
	errands.add(func() -> void: _next_round = Time.get_ticks_msec() + (0 if plan.is_behind else ROUND_MSEC))


func _guard(id: int, point: TafoniPoint) -> void:
	if _made.has(cells.cell_at(point, Cells.Kind.GROUND)) or _is_clear(id, point):
		return
	_clearings[id] = _clearing_of(cells, point)
	if not _clearings[id][1] <= 0:
		return
	for cell in cells.cells_near(point, 1, Cells.Kind.GROUND):
		if not _made.has(cell):
			_add(cell, cells.contents_of(cell))


func _is_clear(id: int, point: TafoniPoint) -> bool:
	return _clearings.has(id) and point.minus(_clearings[id][0]).length() < _clearings[id][1]


func _add(cell: Vector4i, contents: Dictionary) -> void:
	if _made.has(cell) or contents.is_empty():
		return
	var node := Node3D.new()
	if contents.has("faces"):
		var triangles := ConcavePolygonShape3D.new()
		triangles.set_faces(contents.faces)
		node.add_child(_new_body(triangles, Transform3D(), 1))
	for stone: Dictionary in contents.get("stones", []):
		if hulls[stone.model] and not removed.has(stone.id):
			var pose := Transform3D(stone.basis, (stone.point as TafoniPoint).minus(contents.anchor))
			var body := _new_body(hulls[stone.model], pose, stone.radius)
			body.set_meta(&"tafoni_stone", stone.id)
			node.add_child(body)
			_escapes.watch(body)
	_made[cell] = node
	anchor(node, contents.anchor)


func _new_body(shape: Shape3D, pose: Transform3D, size: float) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.transform = pose
	body.collision_layer = layer
	body.collision_mask = 0
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.scale = Vector3.ONE * size
	body.add_child(collider)
	return body


func _drop(cell: Vector4i) -> void:
	if _made.has(cell):
		_made[cell].free()
		_made.erase(cell)
