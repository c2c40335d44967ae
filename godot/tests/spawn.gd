extends "walk.gd"
## Puts a character within boulders that have no collider yet. It walks out of each, and then back at it.

const BOULDERS := 20


func _run() -> void:
	_land = new_land()
	_land.recipe = option("recipe")
	root.add_child(_land)
	var start: TafoniPoint = _land.survey(_land.point_at(0, 0)).point
	_land.origin = start.numbers()
	_add_body()
	await until(_land.is_settled)
	found = {"out": [], "back": []}
	for index in BOULDERS:
		var around: TafoniPoint = _land.survey(_land.point_at(48 * index + 48, 0)).point
		var boulder: Dictionary = _land.stones_near(around, 40, 2).filter(_is_boulder).front()
		await _walk_out_and_back(boulder, (_land.survey(boulder.point).point as TafoniPoint).minus(start))


static func _is_boulder(stone: Dictionary) -> bool:
	return stone.radius > 1 and stone.radius < 3


## Notes how far it is from the boulder's [param middle] after each, in the boulder's radii.
func _walk_out_and_back(boulder: Dictionary, middle: Vector3) -> void:
	var within: TafoniPoint = (boulder.point as TafoniPoint).plus(Vector3(0.25, 0, -0.15) * boulder.radius)
	_body.global_position = _land.from_world(_land.survey(within).point) + 0.003 * Vector3.UP
	var is_solid := func(node: Node) -> bool: return TafoniLand.stone_of(node) == boulder.id
	await until(func() -> bool: return _land.find_children("*", "StaticBody3D", true, false).any(is_solid))
	for _tick in roundi(1.5 * boulder.radius / SPEED / TICK):
		await physics_frame
		_step(0)
	found.out.append(_body.global_position.distance_to(middle) / boulder.radius)
	var nearest := INF
	for _tick in 60:
		await physics_frame
		_step(PI)
		nearest = minf(nearest, _body.global_position.distance_to(middle) / boulder.radius)
	found.back.append(nearest)
