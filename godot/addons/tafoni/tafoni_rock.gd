@tool
class_name TafoniRock
extends TafoniModel
## One rock or asteroid, which can be broken.


## Breaks it round a global point, into rigid bodies that take its place beside it in the tree, and frees it.
## [codeblock]
## for fragment in await rock.break_at(hit.position):
## 	fragment.apply_central_impulse(direction * 50)
## [/codeblock]
func break_at(point: Vector3, count := 8) -> Array[TafoniFragment]:
	if error:
		return []
	if not is_built:
		await built
	return await _begin_breaking(to_local(point), count).done


func _begin_breaking(impact: Vector3, count: int) -> Node:
	var build := _builds[-1] as ModelBuild
	var stone := TafoniFragment.Stone.new()
	stone.material = build.meshes[0].surface_get_material(0)
	stone.fresh_uvs = build.facts.get("fresh-uvs", [0, 0, 1, 1])
	stone.density = get_parameter("density")
	return TafoniFragment.Breaking.begin(self, build.finest, stone, impact, count)


func _generator() -> String:
	return "rock"


func _first_settings() -> PackedStringArray:
	return ["triangles", "8000,2000,400"]


func _forced_settings() -> PackedStringArray:
	return ["count", "1", "fragments", "1"]
