@tool
extends Node3D
## A parent of nodes that stand at points of the world, which it keeps in place as the origin moves.

## The point of the world that lies at this node.
var origin := TafoniPoint.new():
	set(point):
		origin = point
		for child: Node3D in get_children():
			child.position = (child.get_meta(&"anchor") as TafoniPoint).minus(origin)


## Adds the node, unless it is a child already.
func anchor(node: Node3D, point: TafoniPoint) -> void:
	node.set_meta(&"anchor", point)
	node.position = point.minus(origin)
	if not node.get_parent():
		add_child(node)


## From the native class's bytes of its lowest and highest corner.
static func box_of(bounds: PackedByteArray) -> AABB:
	var corners := PackedFloat32Array(Array(bounds.to_float64_array())).to_byte_array().to_vector3_array()
	return AABB(corners[0], corners[1] - corners[0])
