class_name Player
extends CharacterBody3D
## Walks or flies from the first person. W A S D move, Space jumps, Shift hurries, and F switches between the two.

## The camera's ray met something on a click.
signal struck(collider: Object, point: Vector3)

const WALKING_SPEED := 4.0
const JUMP_SPEED := 4.5
const HURRY := 4.0
const RADIANS_PER_PIXEL := 0.003
const REACH := 60.0

@export var is_flying := false
@export var flying_speed := 60.0
@export_file("*.tscn") var other_scene := ""

@onready var camera: Camera3D = $Camera


func _unhandled_input(event: InputEvent) -> void:
	var is_captured := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if event is InputEventMouseMotion and is_captured:
		var turn := (event as InputEventMouseMotion).relative * RADIANS_PER_PIXEL
		rotate_y(-turn.x)
		camera.rotation.x = clampf(camera.rotation.x - turn.y, -1.5, 1.5)
	elif event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
		if is_captured:
			strike()
	elif event is InputEventKey and event.is_pressed() and not event.is_echo():
		match (event as InputEventKey).physical_keycode:
			KEY_F:
				is_flying = not is_flying
			KEY_TAB:
				get_tree().change_scene_to_file(other_scene)
			KEY_ESCAPE:
				Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(seconds: float) -> void:
	var way := Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)).normalized()
	way *= HURRY if Input.is_physical_key_pressed(KEY_SHIFT) else 1.0
	if is_flying:
		velocity = camera.global_basis * way * flying_speed
	else:
		var rise := velocity.y + get_gravity().y * seconds
		if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
			rise = JUMP_SPEED
		velocity = global_basis * way * WALKING_SPEED + Vector3.UP * rise
	move_and_slide()


func strike() -> void:
	var query := PhysicsRayQueryParameters3D.create(camera.global_position, camera.to_global(Vector3.FORWARD * REACH))
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	if hit:
		struck.emit(hit.collider, hit.position)


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
