@tool
extends RefCounted
## Turns the library's scenes into Godot's meshes, whose equal maps share a texture.
##
## A worker calls [method prepare], and then the main thread calls [method upload] and [method mesh_of].

const Errands := preload("../core/errands.gd")

const SOLID := preload("../shaders/solid.gdshader")
const CUT_OUT := preload("../shaders/cut_out.gdshader")

## The worker's: the maps that it has handed over.
var _known: Dictionary[Vector2i, bool] = {}
var _textures: Dictionary[Vector2i, Texture2D] = {}


## Gives each of the scene's maps a "key" and, if it is new, an "image".
func prepare(scene: Dictionary) -> Dictionary:
	for map: Dictionary in scene.get("maps", []):
		map.key = Vector2i(hash(map.bytes), map.width)
		if not _known.has(map.key):
			_known[map.key] = true
			map.image = Image.create_from_data(map.width, map.height, false, Image.FORMAT_RGBA8, map.bytes)
			(map.image as Image).generate_mipmaps()
		map.erase("bytes")
	return scene


func upload(scene: Dictionary, errands: Errands) -> void:
	for map: Dictionary in scene.maps:
		if map.has("image"):
			errands.add(func() -> void: _textures[map.key] = ImageTexture.create_from_image(map.image))


static func arrays_of(node: Dictionary, triangles: PackedByteArray) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_INDEX] = triangles.to_int32_array()
	arrays[Mesh.ARRAY_VERTEX] = (node.positions as PackedByteArray).to_vector3_array()
	if node.normals:
		arrays[Mesh.ARRAY_NORMAL] = (node.normals as PackedByteArray).to_vector3_array()
	if node.tangents:
		arrays[Mesh.ARRAY_TANGENT] = (node.tangents as PackedByteArray).to_float32_array()
	if node.uvs:
		arrays[Mesh.ARRAY_TEX_UV] = (node.uvs as PackedByteArray).to_vector2_array()
	if node.wind:
		arrays[Mesh.ARRAY_TEX_UV2] = (node.wind as PackedByteArray).to_vector2_array()
	if node.colors:
		var colors := Array((node.colors as PackedByteArray).to_vector3_array())
		arrays[Mesh.ARRAY_COLOR] = PackedColorArray(colors.map(func(own: Vector3) -> Color: return Color(own.x, own.y, own.z)))
	return arrays


## Null if there are no numbers, three to a corner.
static func hull_of(numbers: Array) -> ConvexPolygonShape3D:
	if numbers.is_empty():
		return null
	var hull := ConvexPolygonShape3D.new()
	hull.points = PackedFloat32Array(numbers).to_byte_array().to_vector3_array()
	return hull


func mesh_of(scene: Dictionary, node: Dictionary) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface: Dictionary in node.surfaces:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays_of(node, surface.triangles))
	for index in mesh.get_surface_count():
		var material := _material_of(scene, node.surfaces[index].material)
		material.set_shader_parameter(&"sways", not (node.wind as PackedByteArray).is_empty())
		material.set_shader_parameter(&"mesh_height", maxf(mesh.get_aabb().end.y, 0.01))
		mesh.surface_set_material(index, material)
	return mesh


func _material_of(scene: Dictionary, own: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = CUT_OUT if own.get("alpha_cutoff", 0.0) > 0 or own.get("is_two_sided", false) else SOLID
	if own.is_empty():
		return material
	material.set_shader_parameter(&"tint", Vector3(own.color[0], own.color[1], own.color[2]))
	for value: String in ["roughness", "metalness", "alpha_cutoff", "translucency", "is_two_sided"]:
		material.set_shader_parameter(value, own[value])
	for map: String in ["albedo", "normal", "orm"]:
		if own[map] >= 0:
			material.set_shader_parameter(map + "_map", _textures[scene.maps[own[map]].key])
	return material
