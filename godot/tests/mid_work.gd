extends "trial.gd"
## Frees, moves and changes nodes at every stage of their work, and quits while more is under way.


func _run() -> void:
	root.add_child(Camera3D.new())
	var before := root.get_tree().get_node_count()
	for seconds: float in [0.0, 0.05, 0.5, 3.0]:
		var nodes := _add_each()
		await create_timer(seconds).timeout
		root.remove_child(nodes[0])
		root.add_child(nodes[0])
		for node in nodes:
			node.set_parameter("seed", 2)
		await frames(2)
		for node in nodes:
			node.free()
	await frames(2)
	found.leaked_nodes = root.get_tree().get_node_count() - before
	found.orphans = Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)
	var rock := _add_each()[2] as TafoniRock
	await rock.built
	rock.break_at(Vector3.ZERO, 200)
	await frames(2)


func _add_each() -> Array[TafoniNode]:
	var nodes: Array[TafoniNode] = [TafoniTerrain.new(), TafoniPlanet.new(), TafoniRock.new(), TafoniPile.new()]
	(nodes[0] as TafoniTerrain).scatter = "gravel"
	for node in nodes:
		root.add_child(node)
	return nodes
