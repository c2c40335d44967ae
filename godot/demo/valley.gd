extends Node3D
## An endless forest valley. The player is a child of the land, so it stays precise however far it goes.

@onready var land: TafoniTerrain = $Land
@onready var player: Player = $Land/Player


func _ready() -> void:
	land.go_to_window()
	# The window lies on a river, so the player starts at the nearest dry clearing.
	for step in 400:
		var ground := land.survey(land.to_world(Vector3.RIGHT.rotated(Vector3.UP, 2.4 * step) * 6 * sqrt(step)))
		var point: TafoniPoint = ground.point
		if is_nan(ground.water) and ground.canopy < 0.2 and land.stones_near(point, 4, 1.5).is_empty():
			player.global_position = land.from_world(point)
			player.look_at(Vector3(0, player.global_position.y, 0))
			break
	player.struck.connect(_fell)


func _fell(collider: Object, _point: Vector3) -> void:
	if TafoniLand.stone_of(collider) >= 0:
		land.remove_stone(TafoniLand.stone_of(collider))
