extends "trial.gd"
## Plays the demo, and leaves pictures of it in the folder "pictures".


func _run() -> void:
	await _visit_valley()
	await _visit_mine()


func _shoot(name: String) -> void:
	await screenshot(option("pictures", "user://").path_join("godot-%s.png" % name))


func _visit_valley() -> void:
	change_scene_to_file("res://valley.tscn")
	await scene_changed
	var land: TafoniTerrain = current_scene.get_node("Land")
	var player: Player = land.get_node("Player")
	if land.error:
		return
	await create_timer(1).timeout
	found.stands = player.is_on_floor()
	player.set_physics_process(false)
	await until(land.is_settled)
	await _shoot("valley")
	var feet := land.to_world(player.global_position)
	found.view = [feet.x, feet.z, -rad_to_deg(player.rotation.y)]

	player.position.y += 250
	player.camera.rotation.x = -0.25
	await frames(10)
	await until(land.is_settled)
	await _shoot("flight")


func _visit_mine() -> void:
	change_scene_to_file("res://mine.tscn")
	await scene_changed
	var asteroid: TafoniRock = current_scene.get_node("Asteroid")
	await asteroid.built
	await create_timer(0.1).timeout
	var count := func() -> int: return current_scene.find_children("*", "RigidBody3D", false, false).size()
	found.fragments = []
	for _blow in 2:
		var before: int = count.call()
		(current_scene.get_node("Player") as Player).strike()
		await until(func() -> bool: return count.call() != before)
		found.fragments.append(count.call())
		await create_timer(0.2).timeout
	await create_timer(2.5).timeout
	await _shoot("mine")
