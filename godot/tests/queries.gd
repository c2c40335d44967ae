extends "trial.gd"
## Asks the land of a "recipe" about the "places" in a JSON file, at a "spacing".


func _run() -> void:
	var land: TafoniLand = new_land()
	land.recipe = option("recipe")
	root.add_child(land)
	var spacing := option("spacing").to_float()
	var places: Array = JSON.parse_string(FileAccess.get_file_as_string(option("places")))
	var heights := PackedFloat32Array()
	var waters := PackedFloat32Array()
	found = {"biomes": [], "normals": []}
	for place: Array in places:
		heights.append(land.height_at(place[0], place[1], spacing))
		waters.append(land.water_at(place[0], place[1], spacing))
		found.biomes.append(land.biome_at(place[0], place[1], spacing))
		var normal := land.normal_at(place[0], place[1], spacing)
		found.normals.append([normal.x, normal.y, normal.z])
	found.heights = heights.to_byte_array().hex_encode()
	found.waters = waters.to_byte_array().hex_encode()
