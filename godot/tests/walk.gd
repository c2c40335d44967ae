extends "trial.gd"
## Walks a character so many "metres" from the place "a", "b", round what is in its way, and watches its feet.
## With --fixed-fps it runs far faster than real time, and slows to real time while the ground is not sharp.

const SPEED := 5.0
const TICK := 1.0 / 60
const SHARP := 0.9
const MOST_TICKS := 70_000

var _land: TafoniLand
var _body := CharacterBody3D.new()


func _run() -> void:
	_land = new_land()
	_land.recipe = option("recipe")
	root.add_child(_land)
	var start: TafoniPoint = _land.survey(_land.point_at(option("a").to_float(), option("b").to_float())).point
	_land.origin = start.numbers()
	_add_body()
	await until(_land.is_settled)
	found = {"worst_gap": 0.0, "deepest": 0.0, "checks": 0, "shifts": 0, "stones_met": 0}
	_land.origin_shifted.connect(func(_offset: Vector3) -> void: found.shifts += 1)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var swerve := 0.0
	var ticks_astray := 0
	for _tick in MOST_TICKS:
		await physics_frame
		if _land.coarseness() > SHARP:
			OS.delay_usec(roundi(1e6 * TICK))
		ticks_astray -= 1
		if _step(swerve if ticks_astray > 0 else 0.0) < 0.5:
			swerve = random.randf_range(-2.2, 2.2)
			ticks_astray = random.randi_range(10, 120)
		_watch()
		found.metres = _land.to_world(_body.global_position).minus(start).length()
		if found.metres > option("metres").to_float():
			break
	found.farthest_local = _body.position.length()


func _up() -> Vector3:
	return _land.to_world(_body.global_position).minus(TafoniPoint.new()).normalized() if option("planet") else Vector3.UP


func _add_body() -> void:
	# A narrow foot touches a slope where the body's origin is.
	var shape := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.02
	capsule.height = 1.8
	shape.shape = capsule
	shape.position.y = 0.9
	_body.add_child(shape)
	var camera := Camera3D.new()
	camera.position.y = 1.7
	_body.add_child(camera)
	_body.floor_max_angle = deg_to_rad(60)
	_body.floor_snap_length = 0.6
	_land.add_child(_body)
	_body.position = 0.5 * _up()


## Returns the share of its speed that it kept.
func _step(swerve: float) -> float:
	var up := _up()
	var way := Vector3.RIGHT.slide(up).normalized().rotated(up, swerve)
	_body.up_direction = up
	_body.basis = Basis.looking_at(way, up)
	var falling := 0.0 if _body.is_on_floor() else minf(_body.velocity.dot(up), 0) - 9.8 * TICK
	_body.velocity = way * SPEED + up * falling
	_body.move_and_slide()
	return _body.get_real_velocity().dot(way) / SPEED


func _watch() -> void:
	var feet := _land.to_world(_body.global_position)
	var ground := _land.survey(feet)
	found.deepest = maxf(found.deepest, (ground.point as TafoniPoint).minus(feet).dot(_up()))
	var under := KinematicCollision3D.new()
	if not _body.is_on_floor() or not _body.test_move(_body.global_transform, -0.5 * _up(), under):
		return
	if TafoniLand.stone_of(under.get_collider()) >= 0 or _body.is_on_wall():
		found.stones_met += 1
	elif is_nan(ground.water):
		found.checks += 1
		found.worst_gap = maxf(found.worst_gap, absf(_land.cast_ray(_body.global_position + _up(), -_up()) - 1))
