@tool
@abstract
class_name TafoniModel
extends TafoniNode
## What [TafoniRock], [TafoniPlant] and [TafoniPile] share: levels of detail, and a static collider.

const ModelBuild := preload("models/model_build.gd")

## With none, it stops nothing. Then [method get_shapes] can give a body of your own its colliders.
@export_flags_3d_physics var collision_layer := 1:
	set(layers):
		collision_layer = layers
		for build: ModelBuild in _builds:
			build.body.collision_layer = layers


## Its levels of detail, finest first, as for a [MultiMesh]. None until it is built.
func get_meshes() -> Array[ArrayMesh]:
	return (_builds[-1] as ModelBuild).meshes.duplicate() if is_built else [] as Array[ArrayMesh]


## Its convex colliders. None until it is built.
func get_shapes() -> Array[Shape3D]:
	return (_builds[-1] as ModelBuild).shapes.duplicate() if is_built else [] as Array[Shape3D]


func _draft_settings() -> PackedStringArray:
	return ["pixels", "128"]


func _new_build() -> Build:
	var build := ModelBuild.new()
	build.body.collision_layer = collision_layer
	return build
