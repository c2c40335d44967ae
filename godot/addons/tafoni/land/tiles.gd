@tool
extends "anchored.gd"
## Draws the streamer's frames. Each tile is a MultiMesh of those of its pieces that show.

const Errands := preload("../core/errands.gd")
const Ground := preload("ground.gd")
const GroundLook := preload("ground_look.gd")

const TILE_PIECES := 16
## The width, height and format of each of a tile's textures.
const TEXTURES: Dictionary[StringName, Vector3i] = {
	&"shape": Vector3i(129, 2 * 129, Image.FORMAT_RGBAF),
	&"look": Vector3i(257, 2 * 257, Image.FORMAT_RGBA8),
	&"cover": Vector3i(129, 3 * 129, Image.FORMAT_RGBA8),
}

var look := GroundLook.new()
## Tiles that reach farther from the camera than this are not culled, since the shader draws them nearer.
var far := INF

var _tiles: Dictionary[String, MultiMeshInstance3D] = {}


## Adds the errands that show a frame. Its pieces change together, once all its tiles have been uploaded.
func show_frame(frame: Dictionary, ground: Ground, eye: TafoniPoint, errands: Errands) -> void:
	for tile: Dictionary in frame.added:
		errands.add(_add.bind(tile, ground))
		for texture in TEXTURES:
			errands.add(_upload.bind(tile.key, texture, tile[texture]))
	errands.add(_change.bind(frame.changed, eye))
	for key: String in frame.dropped:
		errands.add(_drop.bind(key))


func _add(tile: Dictionary, ground: Ground) -> void:
	var point := TafoniPoint.of(tile.origin)
	var node := MultiMeshInstance3D.new()
	node.visible = false
	node.material_override = look.new_material(point, ground.up_at(point))
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.use_colors = true
	node.multimesh.use_custom_data = true
	node.multimesh.instance_count = TILE_PIECES
	node.multimesh.mesh = look.piece
	_tiles[tile.key] = node
	anchor(node, point)


func _material_of(key: String) -> ShaderMaterial:
	return _tiles[key].material_override


func _upload(key: String, texture: StringName, bytes: PackedByteArray) -> void:
	var form := TEXTURES[texture]
	var image := Image.create_from_data(form.x, form.y, false, form.z, bytes)
	_material_of(key).set_shader_parameter(texture, ImageTexture.create_from_image(image))


func _change(tiles: Array, eye: TafoniPoint) -> void:
	var local_eye := eye.minus(origin)
	for tile: Dictionary in tiles:
		var node := _tiles[tile.key]
		node.visible = tile.count > 0
		if not node.visible:
			continue
		var bounds := box_of(tile.bounds)
		if bounds != node.multimesh.custom_aabb:
			node.multimesh.custom_aabb = bounds
			var reach := local_eye.distance_to(node.position + bounds.get_center()) + bounds.size.length()
			RenderingServer.instance_set_ignore_culling(node.get_instance(), reach > far)
		RenderingServer.multimesh_set_buffer(node.multimesh.get_rid(), (tile.buffer as PackedByteArray).to_float32_array())
		node.multimesh.visible_instance_count = tile.count
		if tile.parent and not node.has_meta(&"has_parent"):
			_adopt_parent(tile.key, tile.parent)


func _adopt_parent(key: String, parent: String) -> void:
	_tiles[key].set_meta(&"has_parent", true)
	for texture: String in ["look", "cover"]:
		_material_of(key).set_shader_parameter("parent_" + texture, _material_of(parent).get_shader_parameter(texture))


func _drop(key: String) -> void:
	_tiles[key].free()
	_tiles.erase(key)
