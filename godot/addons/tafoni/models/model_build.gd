@tool
extends "../core/build.gd"
## Makes one rock, plant or pile, as a mesh for each level of detail and a static body.

const Meshes := preload("meshes.gd")

## The layer to show, and the square root of the triangles that a pixel of its radius on screen calls for.
var layer := "mesh"
var pixels_per_root := 1.3
## The pixels that a metre spans at a metre, in the picture that levels are chosen for.
var focal_pixels := 700.0
## The library's node for the finest level.
var finest := {}
var facts := {}
var meshes: Array[ArrayMesh] = []
var shapes: Array[Shape3D] = []
var body := StaticBody3D.new()

var _converter := Meshes.new()


func _init() -> void:
	body.collision_mask = 0
	add_child(body)


func begin() -> void:
	new_worker().post(_make.bind(native, layer, _converter), _on_made)


static func _make(made: TafoniNative, of: String, converter: Meshes) -> Dictionary:
	var reply := made.make()
	if reply.has("error"):
		return reply
	var parts: Array = made.parts(of).get("parts", [])
	reply.levels = (parts if parts else [""]).map(func(part: String) -> Dictionary: return converter.prepare(made.layer(of, part)))
	reply.facts = made.facts().get("facts", [{}])[0]
	# Herbs have none.
	reply.colliders = made.layer("collider", "").get("nodes", [])
	for level: Dictionary in reply.levels:
		if level.has("error"):
			return level
	return reply


func _on_made(reply: Dictionary) -> void:
	if not is_good(reply):
		return
	remarks = reply.remarks
	facts = reply.facts
	finest = reply.levels[0].nodes[0]
	for level: Dictionary in reply.levels:
		_converter.upload(level, errands)
		errands.add(_add_level.bind(level))
	for collider: Dictionary in reply.colliders:
		if collider.surfaces:
			errands.add(_add_shape.bind(collider))
	errands.add(_on_finished)


static func _triangles_of(mesh: Mesh) -> float:
	var indices := 0
	for surface in mesh.get_surface_count():
		indices += (mesh as ArrayMesh).surface_get_array_index_len(surface)
	return indices / 3.0


func _add_level(level: Dictionary) -> void:
	var radius := meshes[0].get_aabb().size.length() / 2 if meshes else 0.0
	var joined := Node3D.new()
	var begin_at := 0.0
	for node: Dictionary in level.nodes:
		var instance := MeshInstance3D.new()
		instance.mesh = _converter.mesh_of(level, node)
		instance.position = TafoniPoint.of(node.translation).minus(TafoniPoint.new())
		if joined.get_child_count() == 0 and meshes:
			# An impostor has few triangles, since its maps hold the detail.
			var triangles := maxf(_triangles_of(instance.mesh), _triangles_of(meshes[-1]) / 8)
			begin_at = focal_pixels * radius / (pixels_per_root * sqrt(triangles))
		if joined.get_child_count() == 0:
			meshes.append(instance.mesh)
		instance.visibility_range_begin = begin_at
		joined.add_child(instance)
	if meshes.size() > 1:
		for finer: MeshInstance3D in get_child(-1).get_children():
			finer.visibility_range_end = begin_at
	add_child(joined)


func _add_shape(collider: Dictionary) -> void:
	var hull := ConvexPolygonShape3D.new()
	var offset := Transform3D(Basis(), TafoniPoint.of(collider.translation).minus(TafoniPoint.new()))
	hull.points = offset * (collider.positions as PackedByteArray).to_vector3_array()
	shapes.append(hull)
	var node := CollisionShape3D.new()
	node.shape = hull
	body.add_child(node)


func _on_finished() -> void:
	presentable.emit()
	finished.emit()
