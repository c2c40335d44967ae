@tool
extends "anchored.gd"
## Draws the plants and stones of the streamer's frames, in batches of one level of one model.

const Errands := preload("../core/errands.gd")
const Meshes := preload("../models/meshes.gd")

const INSTANCE_FLOATS := 12
## A level of n triangles serves up to a radius on screen of this many pixels times the root of n.
const STONE_PIXELS := 1.3
const PLANT_PIXELS := 9.0
## An impostor serves up to this share of what the coarsest mesh does.
const IMPOSTOR_SHARE := 0.6
## Nothing smaller on screen is drawn. Herbs give way sooner to the ground's own texture.
const LEAST_PIXELS := 1.0
const LEAST_HERB_PIXELS := 4.0


class Model:
	var levels: Array[Mesh] = []
	## For each, the radius on screen below which the next takes over.
	var least_pixels: PackedFloat64Array
	## So many of them cast shadows.
	var shadow_levels: int
	var nodes: Array[MultiMeshInstance3D] = []
	## Those that have been uploaded, and do not show yet.
	var next: Array[MultiMesh] = []


var meshes := Meshes.new()

var _models: Array[Model] = []


## Adds the errands that load the next model.
func add_model(reply: Dictionary, errands: Errands) -> void:
	meshes.upload(reply, errands)
	var model := Model.new()
	model.least_pixels = _thresholds_of(reply)
	# A stone's coarsest level is too small on screen to cast any.
	model.shadow_levels = 0 if _is_herb(reply) else maxi(model.least_pixels.size() - int(not reply.facts[0]["is-plant"]), 1)
	for node: Dictionary in reply.nodes:
		errands.add(func() -> void: model.levels.append(meshes.mesh_of(reply, node)))
	errands.add(func() -> void: _models.append(model))


func model_count() -> int:
	return _models.size()


## For the native class: the radii from the eye to which each level serves. Models that are not loaded have none.
func reaches(all_models: int, focal_pixels: float) -> Array[PackedByteArray]:
	var all: Array[PackedByteArray] = []
	for model in _models:
		var own := PackedFloat64Array()
		for pixels in model.least_pixels:
			own.append(focal_pixels / pixels)
		all.append(own.to_byte_array())
	all.resize(all_models)
	return all


## Adds the errands that show them. A model's batches change together.
func show_batches(models: Array, eye: TafoniPoint, errands: Errands) -> void:
	for index in _models.size():
		for batch: Dictionary in models[index]:
			errands.add(_upload.bind(_models[index], batch))
		if models[index] or _models[index].nodes:
			errands.add(_swap.bind(_models[index], eye))


static func _is_herb(model: Dictionary) -> bool:
	return model.facts[0]["is-plant"] and not model.facts[0].collider


static func _thresholds_of(model: Dictionary) -> PackedFloat64Array:
	var roots := PackedFloat64Array()
	for node: Dictionary in model.nodes:
		var bytes := 0
		for surface: Dictionary in node.surfaces:
			bytes += (surface.triangles as PackedByteArray).size()
		roots.append(sqrt(bytes / 12.0))
	if model.facts[0]["has-impostor"]:
		roots[-1] = IMPOSTOR_SHARE * roots[-2]
	var thresholds := PackedFloat64Array()
	for root in roots.slice(1):
		thresholds.append(root * (PLANT_PIXELS if model.facts[0]["is-plant"] else STONE_PIXELS))
	thresholds.append(LEAST_HERB_PIXELS if _is_herb(model) else LEAST_PIXELS)
	return thresholds


func _upload(model: Model, batch: Dictionary) -> void:
	var buffer := (batch.buffer as PackedByteArray).to_float32_array()
	var instances := MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.custom_aabb = box_of(batch.bounds)
	@warning_ignore("integer_division")
	instances.instance_count = buffer.size() / INSTANCE_FLOATS
	instances.mesh = model.levels[batch.level]
	RenderingServer.multimesh_set_buffer(instances.get_rid(), buffer)
	model.next.append(instances)


func _swap(model: Model, eye: TafoniPoint) -> void:
	while model.nodes.size() > model.next.size():
		(model.nodes.pop_back() as Node).free()
	while model.nodes.size() < model.next.size():
		model.nodes.append(MultiMeshInstance3D.new())
	for index in model.next.size():
		var node := model.nodes[index]
		node.multimesh = model.next[index]
		var casts := model.levels.find(node.multimesh.mesh) < model.shadow_levels
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON if casts else GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		anchor(node, eye)
	model.next.clear()
