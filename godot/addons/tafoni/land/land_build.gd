@tool
extends "../core/build.gd"
## Makes a terrain or a planet, and streams it. The ground comes first, and then its textures and its models.

const Cells := preload("cells.gd")
const Collision := preload("collision.gd")
const Ground := preload("ground.gd")
const GroundLook := preload("ground_look.gd")
const Meshes := preload("../models/meshes.gd")
const Stones := preload("stones.gd")
const Tiles := preload("tiles.gd")

## Ground that is so many times too coarse is replaced at once, and is not fit to be shown in place of other.
const SNAP_COARSENESS := 6.0
## Ground that rushes past hides its own morphing, by so many pixels for each metre between two updates.
const JUMP_PER_METRE := 2.0
const TEXEL_PER_ERROR := 2.5
## At a greater error, plants and stones count as smaller on screen than they are.
const FULL_DETAIL_ERROR := 3.5
const STONES_MSEC := 250

## Settings for the streamer, and the pixels by which the ground may be off.
var stream_settings := PackedStringArray()
var pixel_error := 2.0
var camera: Camera3D
## Null until it has been made.
var ground: Ground
var tiles := Tiles.new()
var stones := Stones.new()
var collision := Collision.new()
## Of the last frame: "coarseness", "is_settled" and "bytes".
var progress := {"coarseness": INF, "is_settled": false, "bytes": 0}

var _maker: Worker
var _streamer: Worker
var _is_streaming := false
var _is_updating := false
var _is_presentable := false
var _last_view := PackedFloat64Array()
var _is_batching := false
var _are_stones_stale := true
var _next_batch := 0


func _init() -> void:
	for part: Node3D in [tiles, stones, collision]:
		add_child(part)


func begin() -> void:
	_maker = new_worker()
	_streamer = new_worker()
	collision.worker = new_worker()
	collision.errands = errands
	_maker.post(Callable(native, &"ground_info"), _on_made)


func set_origin(point: TafoniPoint) -> void:
	tiles.origin = point
	stones.origin = point
	collision.origin = point


## Null if it cannot be made.
func wait_for_ground() -> Ground:
	if not ground:
		var info := native.ground_info()
		if is_good(info):
			ground = Ground.new(native, info)
			collision.cells = Cells.new(ground)
			remarks = native.make().remarks
	return ground


func refresh_stones() -> void:
	_are_stones_stale = true
	_next_batch = 0


## Whether all that the camera needs is drawn.
func is_settled() -> bool:
	var is_busy := _is_updating or _is_batching or (_are_stones_stale and stones.model_count() > 0)
	return progress.is_settled and not is_busy and _view().slice(0, -1) == _last_view.slice(0, -1)


func advance(deadline: int) -> void:
	if _is_streaming and is_instance_valid(camera) and camera.is_inside_tree():
		_ask_for_frame()
		_ask_for_stones()
	super(deadline)


func _on_made(_info: Dictionary) -> void:
	if not wait_for_ground():
		return
	var settings := stream_settings + PackedStringArray(["materials", "true", "finest-spacing", str(ground.detail * 0.99)])
	_streamer.post(Callable(native, &"start_stream").bind(settings), func(reply: Dictionary) -> void: _is_streaming = is_good(reply))
	_maker.post(_paint.bind(native), _on_painted)
	for index in ground.model_count:
		_maker.post(_grow.bind(native, stones.meshes, index), _on_grown)
	# Behind the errands that the last of those adds.
	_maker.post(func() -> bool: return true, func(_done: bool) -> void: errands.add(_on_loaded))


static func _paint(made: TafoniNative) -> Dictionary:
	return GroundLook.prepare_textures(made.textures())


static func _grow(made: TafoniNative, meshes: Meshes, index: int) -> Dictionary:
	return meshes.prepare(made.model(index))


func _on_painted(textures: Dictionary) -> void:
	if is_good(textures):
		tiles.look.set_textures(textures)


func _on_grown(model: Dictionary) -> void:
	if is_good(model):
		collision.hulls.append(Meshes.hull_of(model.facts[0].collider))
		stones.add_model(model, errands)
		errands.add(refresh_stones)


func _on_loaded() -> void:
	if _is_presentable:
		finished.emit()
		return
	presentable.connect(finished.emit, CONNECT_ONE_SHOT)
	if not camera:
		_become_presentable()


func _become_presentable() -> void:
	_is_presentable = true
	presentable.emit()


## As the native class takes it.
func _view() -> PackedFloat64Array:
	if not is_instance_valid(camera) or not camera.is_inside_tree():
		return PackedFloat64Array()
	var pose := global_transform.affine_inverse() * camera.global_transform
	var eye := tiles.origin.plus(pose.origin)
	var size := camera.get_viewport().get_visible_rect().size.max(Vector2.ONE * 16)
	var travel := eye.minus(TafoniPoint.of(_last_view)).length() if _last_view else 0.0
	var coarseness: float = progress.coarseness
	var jump := INF if coarseness > SNAP_COARSENESS else maxf(maxf(coarseness, 1), JUMP_PER_METRE * travel)
	var forward := -pose.basis.z
	var up := pose.basis.y
	return [eye.x, eye.y, eye.z, forward.x, forward.y, forward.z, up.x, up.y, up.z, camera.fov, size.x, size.y,
		pixel_error, TEXEL_PER_ERROR * pixel_error, jump]


func _ask_for_frame() -> void:
	if _is_updating:
		return
	var view := _view()
	if progress.is_settled and view.slice(0, -1) == _last_view.slice(0, -1):
		return
	_is_updating = true
	_last_view = view
	tiles.far = camera.far
	_streamer.post(Callable(native, &"update").bind(view.to_byte_array()), _on_frame)


func _on_frame(frame: Dictionary) -> void:
	if not is_good(frame):
		return
	tiles.show_frame(frame, ground, TafoniPoint.of(_last_view), errands)
	errands.add(_on_frame_shown.bind(frame.coarseness, frame.is_settled, frame.bytes))


func _on_frame_shown(coarseness: float, is_still: bool, bytes: int) -> void:
	progress = {"coarseness": coarseness, "is_settled": is_still, "bytes": bytes}
	_is_updating = false
	_are_stones_stale = true
	if not _is_presentable and (coarseness < SNAP_COARSENESS or is_still):
		_become_presentable()


func _ask_for_stones() -> void:
	var is_due := _are_stones_stale and not _is_batching and Time.get_ticks_msec() >= _next_batch
	if not is_due or stones.model_count() == 0 or is_inf(progress.coarseness):
		return
	_is_batching = true
	_are_stones_stale = false
	_next_batch = Time.get_ticks_msec() + STONES_MSEC
	var eye := TafoniPoint.of(_last_view)
	var focal_pixels := _last_view[11] / (2 * tan(deg_to_rad(_last_view[9]) / 2)) * FULL_DETAIL_ERROR / pixel_error
	var batch := Callable(native, &"batch_stones").bind(eye.numbers().to_byte_array(),
		stones.reaches(ground.model_count, focal_pixels), PackedInt64Array(collision.removed.keys()).to_byte_array())
	_streamer.post(batch, _on_batches.bind(eye))


func _on_batches(reply: Dictionary, eye: TafoniPoint) -> void:
	if is_good(reply):
		stones.show_batches(reply.models, eye, errands)
		errands.add(func() -> void: _is_batching = false)
