extends "../tests/trial.gd"
## Flies a body 20 km over the demo's land, and measures the add-on's memory and its time on the main thread.
## Tiles and instances are uploaded, but nothing is drawn, since software rendering would take every core.

const DISTANCE := 20_000.0
const SPEED := 200.0
const CLEARANCE := 120.0


func _run() -> void:
	Engine.max_fps = 60
	var before := _resident_bytes()
	var land := TafoniTerrain.new()
	land.recipe = "res://valley.toml"
	land.memory_budget = option("budget", str(land.memory_budget)).to_int()
	root.add_child(land)
	land.go_to_window()
	await land.built
	var loaded := _resident_bytes()
	var start := TafoniPoint.of(land.origin)
	var path := _heights_along(land, start)
	var body := CharacterBody3D.new()
	body.add_child(Camera3D.new())
	body.velocity = Vector3.FORWARD * SPEED
	body.position.y = CLEARANCE
	land.add_child(body)
	await until(land.is_settled)

	var times := PackedInt32Array()
	found = {"loaded_bytes": loaded - before, "growth": 0, "tile_bytes": 0, "farthest_local": 0.0}
	var coarseness := PackedFloat64Array()
	var flown := 0.0
	while flown < DISTANCE:
		var tick := Engine.get_physics_frames()
		await process_frame
		flown += SPEED * land.get_process_delta_time()
		var index := minf(flown, DISTANCE) / SPEED
		var height := lerpf(path[floori(index)], path[ceili(index)], fmod(index, 1))
		body.position = land.from_world(TafoniPoint.new(start.x, height + CLEARANCE, start.z - flown))
		times.append(land.frame_usec + land.tick_usec * (Engine.get_physics_frames() - tick))
		coarseness.append(land.coarseness())
		found.tile_bytes = maxi(found.tile_bytes, land.tile_bytes())
		found.farthest_local = maxf(found.farthest_local, body.position.length())
		if times.size() % 30 == 0:
			found.growth = maxi(found.growth, _resident_bytes() - loaded)
	times.sort()
	coarseness.sort()
	found.median_coarseness = coarseness[coarseness.size() >> 1]
	found.frames = times.size()
	for percent: int in [50, 90, 99, 100]:
		found["ms_at_%d_percent" % percent] = times[ceili((times.size() - 1) * percent / 100.0)] / 1000.0


## One for each second of the flight.
func _heights_along(land: TafoniTerrain, start: TafoniPoint) -> PackedFloat64Array:
	var heights := PackedFloat64Array()
	for second in int(DISTANCE / SPEED) + 1:
		heights.append(land.height_at(start.x, start.z - second * SPEED, 64))
	return heights


static func _resident_bytes() -> int:
	return FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1].to_int() * 4096
