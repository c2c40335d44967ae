@tool
extends "anchored.gd"
## Draws the plants and stones of the streamer's frames, as a MultiMesh for each level of each model.

const Errands := preload("../core/errands.gd")
const Meshes := preload("../models/meshes.gd")

const INSTANCE_BYTES := 48
## A level of n triangles serves up to a radius on screen of this many pixels times the root of n.
const STONE_PIXELS := 1.3
const PLANT_PIXELS := 9.0
## An impostor serves up to this share of what the coarsest mesh does.
const IMPOSTOR_SHARE := 0.6
## Nothing smaller on screen is drawn. Herbs give way sooner to the ground's own texture.
const LEAST_PIXELS := 1.0
const LEAST_HERB_PIXELS := 4.0
## Culling is left to the streamer, which has fewer stones out of view.
const EVERYWHERE := AABB(-Vector3.ONE * 1e6, Vector3.ONE * 2e6)

var meshes := Meshes.new()

## By model and level: the node, and the radius on screen below which the next level takes over.
var _levels: Array[Array] = []
var _least_pixels: Array[PackedFloat64Array] = []


## Adds the errands that load the next model.
func add_model(model: Dictionary, errands: Errands) -> void:
	meshes.upload(model, errands)
	var levels: Array[MultiMeshInstance3D] = []
	for index: int in (model.nodes as Array).size():
		errands.add(func() -> void: levels.append(_new_level(model, index)))
	errands.add(func() -> void:
		_levels.append(levels)
		_least_pixels.append(_thresholds_of(model)))


func model_count() -> int:
	return _levels.size()


## For the native class: the radii from the eye to which each level serves. Models that are not loaded have none.
func reaches(all_models: int, focal_pixels: float) -> Array[PackedByteArray]:
	var all: Array[PackedByteArray] = []
	for thresholds in _least_pixels:
		var own := PackedFloat64Array()
		for pixels in thresholds:
			own.append(focal_pixels / pixels)
		all.append(own.to_byte_array())
	all.resize(all_models)
	return all


## Adds the errands that show them. A model's levels change together.
func show_batches(models: Array, eye: TafoniPoint, errands: Errands) -> void:
	for index in models.size():
		if models[index]:
			errands.add(_show_model.bind(index, models[index], eye))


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


func _new_level(model: Dictionary, index: int) -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.custom_aabb = EVERYWHERE
	node.multimesh.mesh = meshes.mesh_of(model, model.nodes[index])
	var is_last := index == (model.nodes as Array).size() - 1
	if _is_herb(model) or (index > 0 and is_last and not model.facts[0]["is-plant"]):
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.visible = false
	anchor(node, origin)
	return node


func _show_model(index: int, buffers: Array, eye: TafoniPoint) -> void:
	for level in buffers.size():
		var node: MultiMeshInstance3D = _levels[index][level]
		var bytes: PackedByteArray = buffers[level]
		node.visible = not bytes.is_empty()
		if node.visible:
			@warning_ignore("integer_division")
			RenderingServer.multimesh_allocate_data(
				node.multimesh.get_rid(), bytes.size() / INSTANCE_BYTES, RenderingServer.MULTIMESH_TRANSFORM_3D)
			RenderingServer.multimesh_set_custom_aabb(node.multimesh.get_rid(), EVERYWHERE)
			RenderingServer.multimesh_set_buffer(node.multimesh.get_rid(), bytes.to_float32_array())
			anchor(node, eye)
