extends Node
## Moves a 2D or 3D node, as a game's own bullet script would.

@export var gravity_scale := 0.0

var velocity: Variant = Vector3.ZERO


func _physics_process(delta: float) -> void:
	if gravity_scale > 0:
		velocity += Vector3.DOWN * 9.8 * gravity_scale * delta
	set(&"position", get(&"position") + velocity * delta)
