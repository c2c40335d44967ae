extends "trial.gd"
## Uses each kind of node as a script would.


func _run() -> void:
	await _check_models()
	await _check_wrong_values()
	await _check_stones()
	_check_saving()


func _hit(from: Vector3, to: Vector3) -> Dictionary:
	await physics_frame
	await physics_frame
	return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func _check_models() -> void:
	for model: TafoniModel in [TafoniRock.new(), TafoniPlant.new(), TafoniPile.new()]:
		model.set_parameter("pixels", 128)
		model.position.x = 50
		root.add_child(model)
		await model.built
		var hit := await _hit(Vector3(50, 0.2, 30), Vector3(50, 0.2, -30))
		var own := {"is_hit": TafoniNode.of(hit.get("collider")) == model, "ranges": [],
			"triangles": model.get_meshes().map(func(mesh: Mesh) -> int: return mesh.get_faces().size())}
		for instance: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
			own.ranges.append([instance.visibility_range_begin, instance.visibility_range_end])
		found[(model.get_script() as Script).get_global_name()] = own
		if model is TafoniRock:
			await _check_breaking(model as TafoniRock, hit.position)
		else:
			model.free()


func _check_breaking(rock: TafoniRock, point: Vector3) -> void:
	var text := rock.recipe_text
	var fragments := await rock.break_at(point, 7)
	var moment := Vector3.ZERO
	found.broken = {"recipe": text, "count": fragments.size(), "mass": 0.0}
	for fragment in fragments:
		found.broken.mass += fragment.mass
		moment += fragment.mass * fragment.global_position
		fragment.freeze = true
	moment /= found.broken.mass
	found.broken.centre = [moment.x - 50, moment.y, moment.z]
	var largest := fragments[0].mass
	var again := await fragments[0].break_at(point, 3)
	found.broken.share_again = again.reduce(func(sum: float, own: RigidBody3D) -> float: return sum + own.mass, 0.0) / largest
	for body in root.find_children("*", "RigidBody3D", false, false):
		body.queue_free()


func _check_wrong_values() -> void:
	var land := TafoniTerrain.new()
	land.scatter = ""
	root.add_child(land)
	var height := land.height_at(10, 20, 4)
	found.accepted = [land.set_parameter("relief", 99), land.set_parameter("releif", 1), land.use_preset("nope")]
	found.warnings = land._get_configuration_warnings()
	found.keeps_last = land.height_at(10, 20, 4) == height
	found.follows_change = land.set_parameter("relief", 2) and land.height_at(10, 20, 4) != height
	land.free()
	found.errors = []
	for file: String in ["res://missing.toml", "res://asteroid.toml", "res://project.godot"]:
		land = TafoniTerrain.new()
		land.recipe = file
		root.add_child(land)
		await frames(2)
		found.errors.append([land.error, is_nan(land.height_at(0, 0))])
		land.free()


func _check_stones() -> void:
	var land := TafoniTerrain.new()
	land.scatter = "boulders"
	land.set_parameter("texture-pixels", 0)
	root.add_child(land)
	land.go_to_window()
	var stone: Dictionary = land.stones_near(TafoniPoint.of(land.origin), 300, 2)[0]
	land.origin = (stone.point as TafoniPoint).numbers()
	var body := CharacterBody3D.new()
	body.position.y = 12
	body.add_child(Camera3D.new())
	land.add_child(body)
	await until(land.is_settled)
	await create_timer(1).timeout
	var drawn := _instances(land)
	found.is_stone_hit = TafoniLand.stone_of((await _hit(Vector3.UP * 20, Vector3.DOWN * 20)).collider) == stone.id
	land.remove_stone(stone.id)
	await until(land.is_settled)
	found.stones_gone = drawn - _instances(land)
	found.is_ground_hit = TafoniLand.stone_of((await _hit(Vector3.UP * 20, Vector3.DOWN * 20)).collider) != stone.id

	var scene := PackedScene.new()
	scene.pack(land)
	ResourceSaver.save(scene, "user://stones.tscn")
	land.free()
	land = (load("user://stones.tscn") as PackedScene).instantiate()
	root.add_child(land)
	found.stays_removed = land.stones_near(stone.point, 1, 2).is_empty() and land.removed_stones.has(stone.id)
	land.free()


static func _instances(land: Node) -> int:
	var count := 0
	for node: MultiMeshInstance3D in land.find_children("*", "MultiMeshInstance3D", true, false):
		if node.visible and not node.material_override:
			count += node.multimesh.instance_count
	return count


func _check_saving() -> void:
	var land := TafoniTerrain.new()
	land.recipe = "res://valley.toml"
	land.scatter = ""
	land.set_parameter("landmarks", 1)
	land.set_parameter("landmarks.0.kind", "pad")
	land.set_parameter("landmarks.0.at", Vector2(300, 400))
	land.set_parameter("landmarks.0.height", 1234.5)
	land.set_parameter("landmarks", 0)
	land.set_parameter("landmarks", 2)
	land.set_parameter("landmarks.1.at", Vector2(900, 400))
	root.add_child(land)
	found.pad_height = land.height_at(300, 400, 1)
	var scene := PackedScene.new()
	scene.pack(land)
	ResourceSaver.save(scene, "res://saved.tscn")
	found.saved_recipe = land.recipe_text
	land.free()
