@tool
extends RefCounted
## The material and the mesh that all tiles share. shaders/ground.gdshader says what each holds.

const SHADER := preload("../shaders/ground.gdshader")

const PIECE_CELLS := 32
const MATERIAL_COUNT := 9
## As in the shader.
const PERIOD := 2048.0

var piece := _piece_mesh()

## They are filled in place, so that no tile's material need be touched.
var _colors := Texture2DArray.new()
var _details := Texture2DArray.new()
var _table := ImageTexture.create_from_image(Image.create_empty(MATERIAL_COUNT, 2, false, Image.FORMAT_RGBAF))


func _init() -> void:
	for array: Texture2DArray in [_colors, _details]:
		array.create_from_images([Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)])


## For a worker: turns the library's textures into what [method set_textures] takes.
static func prepare_textures(reply: Dictionary) -> Dictionary:
	if reply.has("error") or reply.grids == []:
		return reply
	var images: Array[Array] = [[], []]
	var table := Image.create_empty(MATERIAL_COUNT, 2, false, Image.FORMAT_RGBAF)
	for index: int in 2 * MATERIAL_COUNT:
		var grid: Dictionary = reply.grids[index]
		var image := Image.create_from_data(grid.width, grid.height, false, Image.FORMAT_RGBA8, grid.bytes)
		image.generate_mipmaps()
		images[index % 2].append(image)
	for index: int in MATERIAL_COUNT:
		var facts: Dictionary = reply.facts[index + 1]
		table.set_pixel(index, 0, Color(facts.mean[0], facts.mean[1], facts.mean[2], facts.size))
		table.set_pixel(index, 1, Color(facts.broad, facts.cavity, 0))
	return {"colors": images[0], "details": images[1], "table": table}


func set_textures(prepared: Dictionary) -> void:
	if prepared.has("table"):
		_colors.create_from_images(Array(prepared.colors, TYPE_OBJECT, &"Image", null))
		_details.create_from_images(Array(prepared.details, TYPE_OBJECT, &"Image", null))
		_table.update(prepared.table)


func new_material(origin: TafoniPoint, up: Vector3) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"material_colors", _colors)
	material.set_shader_parameter(&"material_details", _details)
	material.set_shader_parameter(&"material_table", _table)
	material.set_shader_parameter(&"up", up)
	material.set_shader_parameter(
		&"texture_origin", Vector3(fposmod(origin.x, PERIOD), fposmod(origin.y, PERIOD), fposmod(origin.z, PERIOD)))
	return material


## A vertex holds its column and row, from -1 for the skirt.
static func _piece_mesh() -> ArrayMesh:
	const SIDE := PIECE_CELLS + 3
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for row in SIDE:
		for column in SIDE:
			var own := vertices.size()
			vertices.append(Vector3(column - 1, 0, row - 1))
			if row > 0 and column > 0:
				indices.append_array([own - SIDE - 1, own - SIDE, own - 1, own - SIDE, own, own - 1])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
