class_name TafoniFragment
extends RigidBody3D
## A piece of a broken [TafoniRock], which can be broken again. Its origin is its centre of mass.

const Breaking := preload("models/breaking.gd")
const Meshes := preload("models/meshes.gd")


## What all the pieces of one rock share.
class Stone:
	var material: Material
	## Where its maps show broken stone.
	var fresh_uvs: Array
	var density: float


## The library's node, and where this body's origin lies in it.
var _shape: Dictionary
var _centre: Vector3
var _stone: Stone


## As [method TafoniRock.break_at].
func break_at(point: Vector3, count := 4) -> Array[TafoniFragment]:
	return await Breaking.begin(self, _shape, _stone, (get_child(0) as Node3D).to_local(point), count).done


static func _centre_of(whole: Node3D) -> Vector3:
	return (whole as TafoniFragment)._centre if whole is TafoniFragment else Vector3.ZERO


## Takes the place of a part of [param whole]. [param facts] are the library's for [param shape].
func become(shape: Dictionary, facts: Dictionary, stone: Stone, whole: Node3D) -> void:
	_shape = shape
	_stone = stone
	_centre = TafoniPoint.of(facts["centre-of-mass"]).minus(TafoniPoint.new())
	name = "Fragment"
	# A rigid body cannot be scaled, so its children are.
	var size: Vector3 = (whole.get_child(0) as Node3D).scale if whole is TafoniFragment else whole.scale
	var offset := (_centre - _centre_of(whole)) * size
	transform = whole.transform.orthonormalized().translated_local(offset)
	mass = maxf(facts.volume * size.x * size.y * size.z * stone.density, 0.01)
	center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	collision_layer = whole.get(&"collision_layer")
	if whole is TafoniFragment:
		var moving := whole as TafoniFragment
		linear_velocity = moving.linear_velocity + moving.angular_velocity.cross(moving.global_basis * offset)
		angular_velocity = moving.angular_velocity
		gravity_scale = moving.gravity_scale
		collision_mask = moving.collision_mask

	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, Meshes.arrays_of(shape, shape.surfaces[0].triangles))
	mesh.surface_set_material(0, stone.material)
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	var collider := CollisionShape3D.new()
	collider.shape = Meshes.hull_of(facts.collider)
	for child: Node3D in [instance, collider]:
		child.transform = Transform3D(Basis.from_scale(size), -_centre * size)
		add_child(child)
