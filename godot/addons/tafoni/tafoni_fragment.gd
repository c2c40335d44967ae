class_name TafoniFragment
extends RigidBody3D
## A piece of a broken [TafoniRock], which can be broken again. Its origin is its centre of mass.

const Meshes := preload("models/meshes.gd")

## A rock that is being broken has this, so that a second blow does not break it twice.
const BREAKING := &"tafoni_breaking"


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
	return await replace(self, _shape, _stone, point, count)


## Breaks [param shape], which [param whole] shows, on another thread.
static func replace(whole: Node3D, shape: Dictionary, stone: Stone, point: Vector3, count: int) -> Array[TafoniFragment]:
	var fragments: Array[TafoniFragment] = []
	if whole.has_meta(BREAKING):
		return fragments
	whole.set_meta(BREAKING, true)
	var impact := (whole.get_child(0) as Node3D if whole is TafoniFragment else whole).to_local(point)
	var breaking := Breaking.new(shape, ["fragments", str(count), "seed", str(hash(impact)),
		"impact", "%f,%f,%f" % [impact.x, impact.y, impact.z], "fresh-uvs", "%f,%f,%f,%f" % stone.fresh_uvs])
	var tree := whole.get_tree()
	while breaking.thread.is_alive():
		await tree.process_frame
	var pieces: Dictionary = breaking.thread.wait_to_finish()
	if not is_instance_valid(whole) or not whole.is_inside_tree():
		return fragments
	if pieces.has("error"):
		push_warning("%s: %s" % [whole.name, pieces.error])
		whole.remove_meta(BREAKING)
		return fragments
	for index: int in (pieces.nodes as Array).size():
		fragments.append(TafoniFragment.new())
		fragments[-1]._become(pieces.nodes[index], pieces.facts[index + 1], stone, whole)
	var parent := whole.get_parent()
	parent.remove_child(whole)
	whole.queue_free()
	for fragment in fragments:
		parent.add_child(fragment, true)
	return fragments


static func _centre_of(whole: Node3D) -> Vector3:
	return (whole as TafoniFragment)._centre if whole is TafoniFragment else Vector3.ZERO


func _become(shape: Dictionary, facts: Dictionary, stone: Stone, whole: Node3D) -> void:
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


## A thread that is waited for even if the game quits meanwhile.
class Breaking:
	var thread := Thread.new()

	func _init(shape: Dictionary, settings: PackedStringArray) -> void:
		thread.start(Breaking._work.bind(shape, settings))

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE and thread.is_started():
			thread.wait_to_finish()

	static func _work(shape: Dictionary, settings: PackedStringArray) -> Dictionary:
		return TafoniNative.new().break_mesh(
			shape.positions, shape.normals, shape.uvs, shape.tangents, shape.surfaces[0].triangles, settings)
