extends Node
## Breaks its parent on another thread, and puts the fragments in its place. As a node, it ends with that parent.

signal done(fragments: Array[TafoniFragment])

var _thread := Thread.new()
var _native := TafoniNative.new()
var _stone: TafoniFragment.Stone


## [param shape] is the library's node for what [param whole] shows, and [param impact] a point in its coordinates.
static func begin(whole: Node3D, shape: Dictionary, stone: TafoniFragment.Stone, impact: Vector3, count: int) -> Node:
	var breaking := new()
	var is_second_blow := whole.has_node(^"Breaking")
	breaking.name = "Breaking"
	breaking._stone = stone
	whole.add_child(breaking, false, Node.INTERNAL_MODE_BACK)
	if is_second_blow:
		breaking._end.call_deferred([] as Array[TafoniFragment])
		return breaking
	var settings := PackedStringArray(["fragments", str(count), "seed", str(hash(impact)),
		"impact", "%f,%f,%f" % [impact.x, impact.y, impact.z], "fresh-uvs", "%f,%f,%f,%f" % stone.fresh_uvs])
	breaking._thread.start(Callable(breaking._native, &"break_mesh").bind(
		shape.positions, shape.normals, shape.uvs, shape.tangents, shape.surfaces[0].triangles, settings))
	return breaking


func _process(_seconds: float) -> void:
	if _thread.is_started() and not _thread.is_alive():
		_end(_fragments_of(_thread.wait_to_finish()))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _thread.is_started():
		_native.cancel()
		_thread.wait_to_finish()


func _fragments_of(pieces: Dictionary) -> Array[TafoniFragment]:
	var fragments: Array[TafoniFragment] = []
	var whole := get_parent() as Node3D
	if pieces.has("error"):
		push_warning("%s: %s" % [whole.name, pieces.error])
		return fragments
	for index: int in (pieces.nodes as Array).size():
		fragments.append(TafoniFragment.new())
		fragments[-1].become(pieces.nodes[index], pieces.facts[index + 1], _stone, whole)
		whole.add_sibling(fragments[-1], true)
	whole.queue_free()
	return fragments


func _end(fragments: Array[TafoniFragment]) -> void:
	queue_free()
	done.emit(fragments)
