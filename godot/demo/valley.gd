extends Node3D
## An endless forest valley. The player is a child of the land, so it stays precise however far it goes.

@onready var land: TafoniTerrain = $Land
@onready var player: Player = $Land/Player


func _ready() -> void:
	land.go_to_window()
	if land.error:
		return
	var shore := TafoniPoint.of(land.origin)
	while not is_nan(land.water_at(shore.x, shore.z + 3)):
		shore.z -= 1
	shore.y = land.height_at(shore.x, shore.z)
	player.global_position = land.from_world(shore)
	player.rotation.y = PI
	player.struck.connect(_fell)


func _fell(collider: Object, _point: Vector3) -> void:
	if TafoniLand.stone_of(collider) >= 0:
		land.remove_stone(TafoniLand.stone_of(collider))
