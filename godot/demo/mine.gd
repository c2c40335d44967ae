extends Node3D
## Mining in space: each blow breaks the asteroid, or a piece of it, round the point that was struck.

## In metres a second.
const BURST := 1.2
## A lighter piece is collected, in kilograms.
const NUGGET := 3000.0

var _mined := 0.0

@onready var _score: Label = $Score


func _ready() -> void:
	($Player as Player).struck.connect(_mine)


func _mine(collider: Object, point: Vector3) -> void:
	var fragments: Array[TafoniFragment] = []
	var piece := collider as TafoniFragment
	if piece and piece.mass < NUGGET:
		_mined += piece.mass
		_score.text = "%.1f tonnes mined" % (_mined / 1000)
		piece.queue_free()
	elif piece:
		fragments = await piece.break_at(point, 5)
	elif TafoniNode.of(collider) is TafoniRock:
		fragments = await (TafoniNode.of(collider) as TafoniRock).break_at(point, 14)
	for fragment in fragments:
		fragment.gravity_scale = 0
		var away := fragment.global_position - point
		fragment.linear_velocity += (fragment.global_position.normalized() + away.normalized()) * BURST / sqrt(1 + away.length())
