@tool
@abstract
class_name TafoniLand
extends TafoniNode
## What [TafoniTerrain] and [TafoniPlanet] share. It streams around the camera, and has colliders near moving bodies.
##
## Godot's own coordinates lose their precision a few kilometres out. So make the camera, and all that lives in the
## world, children of this node: it then moves [member origin] to follow the camera, and moves them back.
## [br]Its queries wait until the recipe has been made, and give NAN or nothing if it cannot be.

## The node's children have been moved by [param offset], in its own space.
signal origin_shifted(offset: Vector3)

const Ground := preload("land/ground.gd")
const LandBuild := preload("land/land_build.gd")

## In metres from the node: where the camera sets off a move of the origin, and the steps in which that moves.
const SHIFT_DISTANCE := 1024.0
const SHIFT_STEP := 64.0

## X, Y and Z of the point of the world that lies at this node. Setting it moves the world, and no child.
@export var origin := PackedFloat64Array([0, 0, 0]):
	set(numbers):
		origin = numbers.duplicate()
		origin.resize(3)
		for build: LandBuild in _builds:
			build.set_origin(TafoniPoint.of(origin))
@export_tool_button("Go to the recipe's window", "Marker3D") var window_button := go_to_window
## The plants and stones, as names of presets such as "vegetation, boulders". Setting it replaces every layer.
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR) var scatter: String:
	get = _get_scatter, set = _set_scatter

@export_group("Streaming")
## By default, the viewport's.
@export var camera: Camera3D
## The pixels by which the ground's shape may be off. More is faster, and also coarsens plants and stones.
@export_range(0.5, 32, 0.1, "suffix:px") var pixel_error := 3.0
## How far flat terrain is drawn, even beyond the camera's far plane.
@export_range(500, 200_000, 100, "exp", "suffix:m") var view_distance := 40_000.0:
	set(metres):
		view_distance = metres
		_is_stale = true
## For what grows as the camera moves: tiles, their copies on the graphics card, and the generator's caches.
@export_range(512, 8192, 64, "suffix:MB") var memory_budget := 1536:
	set(megabytes):
		memory_budget = megabytes
		_is_stale = true

@export_group("Collision")
@export var has_collision := true
@export_flags_3d_physics var collision_layer := 1
## How far round each body's origin there are colliders. Raise it for large vehicles.
@export_range(1, 32, 0.5, "suffix:m") var collision_reach := 4.0
## The ids of the plants and stones that have been removed. Keep it in a saved game.
@export var removed_stones := PackedInt64Array():
	get:
		return PackedInt64Array(_removed.keys())
	set(ids):
		_removed.clear()
		for id in ids:
			remove_stone(id)

## The microseconds that the last physics tick took of the main thread.
var tick_usec := 0

var _removed: Dictionary[int, bool] = {}
var _bodies: Array[PhysicsBody3D] = []


## The id of the plant or stone that a collider belongs to, or -1.
static func stone_of(collider: Object) -> int:
	return collider.get_meta(&"tafoni_stone", -1) if collider else -1


## The point of the world at a global position.
func to_world(global: Vector3) -> TafoniPoint:
	return TafoniPoint.of(origin).plus(to_local(global))


## The global position of a point of the world.
func from_world(point: TafoniPoint) -> Vector3:
	return to_global(point.minus(TafoniPoint.of(origin)))


## Moves [member origin] to a point, and the node's children so that they stay where they are in the world.
func shift_origin(to: TafoniPoint) -> void:
	var offset := TafoniPoint.of(origin).minus(to)
	origin = to.numbers()
	for child in get_children():
		if child is Node3D:
			(child as Node3D).position += offset
	reset_physics_interpolation()
	origin_shifted.emit(offset)


## Brings the ground in the middle of the recipe's window to this node. A planet is turned so that it is level there.
func go_to_window() -> void:
	var ground := _ground()
	if ground:
		origin = ground.at_height(ground.place, ground.height_under(ground.place, ground.detail)).numbers()
		if ground.radius > 0:
			basis = Basis(Quaternion(ground.up_at(ground.place), Vector3.UP))


## The point at height 0 of a place: X and Z on terrain, or latitude and longitude on a planet.
@abstract func point_at(a: float, b: float) -> TafoniPoint


## The height of the ground at a place, or of the bed under water, with the detail of samples [param spacing] metres
## apart. By default that is the colliders' detail.
func height_at(a: float, b: float, spacing := 0.0) -> float:
	return _sample(point_at(a, b), spacing).get("height", NAN)


## In the node's own space.
func normal_at(a: float, b: float, spacing := 0.0) -> Vector3:
	return _sample(point_at(a, b), spacing).get("normal", Vector3.ZERO)


func biome_at(a: float, b: float, spacing := 0.0) -> String:
	return survey(point_at(a, b), spacing).get("biome", "")


## The height of the water, or NAN on dry land.
func water_at(a: float, b: float, spacing := 0.0) -> float:
	return survey(point_at(a, b), spacing).get("water", NAN)


## What is above or below a point: the "point" on the ground, its "height" and "normal", the "water" level or NAN,
## the "biome" by name, the "canopy" from 0 to 1, the "temperature" in degrees Celsius and the "moisture".
func survey(point: TafoniPoint, spacing := 0.0) -> Dictionary:
	var found := _sample(point, spacing)
	if found.is_empty():
		return found
	var reply := _ground().native.survey(point.numbers().to_byte_array(), found.spacing)
	var read := func(column: String) -> float: return (reply.columns[column] as PackedByteArray).decode_double(0)
	for column: String in ["canopy", "temperature", "moisture"]:
		found[column] = read.call(column)
	found.water = read.call("height") + read.call("depth") if read.call("depth") > 0 else NAN
	found.biome = (reply.facts[0] as Dictionary).keys()[(reply.columns.biome as PackedByteArray).decode_s64(0)]
	return found


## The plants and stones that have not been removed, largest first. Each has an "id", a "name", a "point", a "basis"
## and a "radius". Trees count as less than their size where they stand densely.
func stones_near(point: TafoniPoint, reach: float, least_size := 0.5) -> Array[Dictionary]:
	var stones: Array[Dictionary] = []
	if _ground():
		stones = _ground().stones_near(point, reach, least_size)
	return stones.filter(func(stone: Dictionary) -> bool: return not _removed.has(stone.id))


## Takes a plant or a stone away for good, with its collider.
func remove_stone(id: int) -> void:
	_removed[id] = true
	for build: LandBuild in _builds:
		build.collision.remove_stone(id)
		build.refresh_stones()


## The metres along a global ray to the ground or water as it is drawn now, or INF. It needs no colliders.
func cast_ray(from: Vector3, direction: Vector3) -> float:
	if _builds.is_empty():
		return INF
	var way := (global_basis.inverse() * direction).normalized()
	var ray := to_world(from).numbers() + PackedFloat64Array([way.x, way.y, way.z])
	return _builds[-1].native.cast_ray(ray.to_byte_array()).get("distance", INF)


## Whether all that the camera needs is drawn, as a loading screen would ask.
func is_settled() -> bool:
	return is_built and (_builds[-1] as LandBuild).is_settled()


## How many times too coarse the worst ground in view is. It is at most 1 while streaming keeps up.
func coarseness() -> float:
	return (_builds[-1] as LandBuild).progress.coarseness if _builds else INF


## The memory that the streamer's tiles take.
func tile_bytes() -> int:
	return (_builds[-1] as LandBuild).progress.bytes if _builds else 0


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY:
			set_physics_process(true)
			# The ground must be there before any body moves.
			process_physics_priority = -100
		NOTIFICATION_ENTER_TREE:
			get_tree().node_added.connect(_on_node_added)
			_bodies.clear()
			for node in get_tree().root.find_children("*", "PhysicsBody3D", true, false):
				_on_node_added(node)
		NOTIFICATION_EXIT_TREE:
			get_tree().node_added.disconnect(_on_node_added)
		NOTIFICATION_PHYSICS_PROCESS:
			var start := Time.get_ticks_usec()
			_follow_camera()
			_follow_bodies()
			tick_usec = Time.get_ticks_usec() - start


func _first_settings() -> PackedStringArray:
	return ["scatter", "vegetation", "scatter", "boulders"]


func _draft_settings() -> PackedStringArray:
	return ["scatter", "none", "texture-pixels", "0"]


func _new_build() -> Build:
	var build := LandBuild.new()
	# The generator caches up to a third of what it is given.
	build.memory = "%dMB" % (0.6 * memory_budget)
	build.stream_settings = ["memory", "%dMB" % (0.26 * memory_budget), "horizon", str(view_distance),
		"workers", str(clampi(OS.get_processor_count() - 2, 1, 8))]
	build.collision.removed = _removed
	build.set_origin(TafoniPoint.of(origin))
	return build


func _advance(deadline: int) -> void:
	var build := _newest_build() as LandBuild
	if build:
		build.camera = _camera()
		build.pixel_error = pixel_error
	super(deadline)


func _get_scatter() -> String:
	var names := PackedStringArray()
	for index: int in get_parameter("scatter") if get_parameter("scatter") else 0:
		names.append(get_parameter("scatter.%d.name" % index))
	return ", ".join(names)


func _set_scatter(names: String) -> void:
	var settings := PackedStringArray()
	for own in names.split(",", false):
		settings.append_array(["scatter", own.strip_edges()])
	_change("scatter", settings if settings else PackedStringArray(["scatter", "none"]))


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		var viewport: Viewport = Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d")
		return viewport.get_camera_3d()
	return camera if camera else get_viewport().get_camera_3d()


func _ground() -> Ground:
	var build := _newest_build() as LandBuild
	return build.wait_for_ground() if build else null


## The "point", "height", "normal" and "spacing" of [method survey], which are quick to find.
func _sample(point: TafoniPoint, spacing: float) -> Dictionary:
	var ground := _ground()
	if not ground:
		return {}
	spacing = spacing if spacing != 0 else ground.detail
	var reply := ground.native.sample(point.numbers().to_byte_array(), spacing)
	if reply.has("error"):
		push_warning("%s: %s" % [name, reply.error])
		return {}
	var height := (reply.heights as PackedByteArray).decode_float(0)
	var normal := (reply.normals as PackedByteArray).to_vector3_array()[0]
	return {"point": ground.at_height(point, height), "height": height, "normal": normal, "spacing": spacing}


func _on_node_added(node: Node) -> void:
	if (node is CharacterBody3D or node is RigidBody3D) and node not in _bodies:
		_bodies.append(node)


func _follow_camera() -> void:
	var eye := _camera()
	if eye and is_ancestor_of(eye) and to_local(eye.global_position).length() > SHIFT_DISTANCE:
		shift_origin(TafoniPoint.of(origin).plus(to_local(eye.global_position).snappedf(SHIFT_STEP)))


func _follow_bodies() -> void:
	for index in range(_bodies.size() - 1, -1, -1):
		if not is_instance_valid(_bodies[index]) or not _bodies[index].is_inside_tree():
			_bodies.remove_at(index)
	if not has_collision or _bodies.is_empty():
		return
	# Rather than let bodies fall, it waits for the land to be made.
	var build := _newest_build() as LandBuild
	if build and build.wait_for_ground():
		build.collision.reach = collision_reach
		build.collision.layer = collision_layer
		build.collision.follow(_bodies, get_physics_process_delta_time())
