extends CharacterBody2D
## Runs from one end of the level to the other, and back again. Its LobDodger does the rest.

const ENDS: Array[float] = [96, 1056]

var damage := 0.0
var crossings := 0

@onready var dodger: LobDodger = $LobDodger


func _physics_process(_delta: float) -> void:
	var to_end := ENDS[(crossings + 1) % 2] - global_position.x
	if absf(to_end) < 8:
		crossings += 1
	velocity = steer(Vector2(signf(to_end) * dodger.speed, 0))
	move_and_slide()


func steer(wish: Vector2) -> Vector2:
	return dodger.steer(wish)
