@tool
extends EditorPlugin
## Selects the node "Land" of res://edited.tscn, changes it in the inspector, saves it, and takes pictures.


func _ready() -> void:
	if "edit" not in OS.get_cmdline_user_args():
		return
	await get_tree().create_timer(3).timeout
	EditorInterface.open_scene_from_path("res://edited.tscn")
	await get_tree().process_frame
	var land: TafoniTerrain = EditorInterface.get_edited_scene_root().get_node("Land")
	var found := {}
	# Software rendering is slow, so only the pictures are drawn.
	RenderingServer.render_loop_enabled = false
	EditorInterface.set_main_screen_editor("3D")
	EditorInterface.edit_node(land)
	land.go_to_window()
	land.origin[1] += 400
	land.origin = land.origin
	await _settle(land)
	found.properties = land.get_property_list().map(func(own: Dictionary) -> String: return own.name)
	var before := land.cast_ray(Vector3.UP * 5000, Vector3.DOWN)
	land.set(&"parameters/World/relief", 0.9)
	await _settle(land)
	found.has_moved = absf(land.cast_ray(Vector3.UP * 5000, Vector3.DOWN) - before) > 10
	land.set(&"parameters/World/snow_line", "high")
	found.warnings = land._get_configuration_warnings()
	for section in EditorInterface.get_inspector().find_children("*", "EditorInspectorSection", true, false):
		section.call(&"unfold")
	await get_tree().create_timer(1).timeout
	RenderingServer.force_draw()
	RenderingServer.force_draw()
	get_viewport().get_texture().get_image().save_png("res://editor.png")
	EditorInterface.save_scene_as("res://edited.tscn", false)
	print("FOUND ", JSON.stringify(found))
	get_tree().quit()


func _settle(land: TafoniLand) -> void:
	await get_tree().process_frame
	while not land.is_settled():
		await get_tree().process_frame
