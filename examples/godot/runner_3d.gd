extends CharacterBody3D
## Runs along the middle of the level from one end to the other, and back again. Its LobDodger does the rest.

const ENDS: Array[float] = [-19, 19]

var damage := 0.0
var crossings := 0

@onready var dodger: LobDodger = $LobDodger


func _physics_process(_delta: float) -> void:
	var to_end := ENDS[(crossings + 1) % 2] - global_position.x
	if absf(to_end) < 0.5:
		crossings += 1
	var heading := Vector3(signf(to_end) * 4, 0, -global_position.z).normalized()
	velocity = steer(heading * dodger.speed)
	move_and_slide()


func steer(wish: Vector3) -> Vector3:
	return dodger.steer(wish)
