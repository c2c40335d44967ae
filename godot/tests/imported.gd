extends "trial.gd"
## Describes what Godot's importer made of each of the files in a "folder".


func _run() -> void:
	for name in DirAccess.get_files_at(option("folder")):
		var path := option("folder").path_join(name)
		match name.get_extension():
			"glb":
				found[name] = _scene_facts(load(path))
			"exr":
				var image := Image.new()
				image.load_exr_from_buffer(FileAccess.get_file_as_bytes(path))
				image.convert(Image.FORMAT_RF)
				found[name] = image.get_data().hex_encode()
			"png":
				found[name] = (load(path) as Texture2D).get_width()


func _scene_facts(scene: PackedScene) -> Dictionary:
	if not scene:
		return {}
	var top := scene.instantiate()
	var facts := {"meshes": 0, "triangles": 0, "textured": 0, "cut_out": 0, "hulls": 0}
	for instance: MeshInstance3D in top.find_children("*", "MeshInstance3D", true, false):
		facts.meshes += 1
		for surface in instance.mesh.get_surface_count():
			facts.triangles += (instance.mesh as ArrayMesh).surface_get_array_index_len(surface) / 3.0
			var material := instance.mesh.surface_get_material(surface) as BaseMaterial3D
			facts.textured += int(material != null and material.albedo_texture != null)
			facts.cut_out += int(material != null and material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR)
	for collider: CollisionShape3D in top.find_children("*", "CollisionShape3D", true, false):
		facts.hulls += int(collider.shape is ConvexPolygonShape3D)
	top.free()
	return facts
