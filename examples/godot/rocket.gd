extends Node
## The script of a 2D or 3D rigid body that explodes on whatever it touches, and hurts the runners in its blast.

@onready var projectile: LobProjectile = $LobProjectile


func _ready() -> void:
	connect(&"body_entered", _explode, CONNECT_ONE_SHOT)
	get_tree().create_timer(projectile.lifetime, false, true).timeout.connect(queue_free)


func _explode(struck: Node) -> void:
	for runner in get_tree().get_nodes_in_group(&"runners"):
		var gap := _gap_to(runner)
		if runner == struck:
			runner.damage += 1
		elif gap < projectile.blast:
			runner.damage += 1 - projectile.falloff * gap / projectile.blast
	var flash: Node = $Flash
	flash.reparent(get_parent())
	flash.show()
	flash.create_tween().tween_callback(flash.queue_free).set_delay(0.15)
	queue_free()


# The distance to the surface of the runner's capsule.
func _gap_to(runner: Node) -> float:
	var capsule: Node = runner.get_node("Shape")
	var offset: Variant = get(&"global_position") - capsule.global_position
	offset.y = move_toward(offset.y, 0, capsule.shape.height / 2 - capsule.shape.radius)
	return maxf(offset.length() - capsule.shape.radius, 0)
