@tool
extends RefCounted
## Lets a character walk out of a stone whose collider appeared round it, as after it was put somewhere new.
## Otherwise the stone would press it into the ground, and hold it there.

## For each stone that is new or has someone in it, by its instance id: the characters that it lets through.
var _let_through: Dictionary[int, Array] = {}


func watch(stone: StaticBody3D) -> void:
	_let_through[stone.get_instance_id()] = []


## Call it before the bodies move in each physics tick.
func update() -> void:
	for id: int in _let_through.keys():
		var stone := instance_from_id(id) as StaticBody3D
		var inside := []
		if stone and stone.is_inside_tree():
			inside = _characters_in(stone)
			for character: RID in _let_through[id]:
				PhysicsServer3D.body_remove_collision_exception(stone.get_rid(), character)
			for character: RID in inside:
				PhysicsServer3D.body_add_collision_exception(stone.get_rid(), character)
		_let_through[id] = inside
		if inside.is_empty():
			_let_through.erase(id)


static func _characters_in(stone: StaticBody3D) -> Array:
	var collider: CollisionShape3D = stone.get_child(0)
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = collider.shape
	query.transform = collider.global_transform
	var characters := []
	for hit in stone.get_world_3d().direct_space_state.intersect_shape(query):
		if hit.collider is CharacterBody3D:
			characters.append(hit.rid)
	return characters
