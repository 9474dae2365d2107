extends "suite.gd"
## LobTurret in a closed loop. The engine flies each shell, and its own contacts count the hits.

const ScriptedShell := preload("scripted_shell.gd")


class Lane:
	extends RefCounted
	var barrel: Node
	var turret: LobTurret
	var target: Node
	var shots := 0
	var hits := 0


func test_damped_shells_hit_a_moving_target() -> void:
	var hits := 0
	var count := scenes(1000)
	for first in range(0, count, 50):
		await clear_stage()
		var lanes: Array[Lane] = []
		for i in mini(50, count - first):
			lanes.append(_random_lane(i))
		await ticks(200)
		hits += lanes.filter(func(one: Lane) -> bool: return one.shots == 1 and one.hits == 1).size()
	print("  %d of %d shells hit" % [hits, count])
	check(hits == count, "every shell hits")


func test_2d_shells_hit_also_from_a_turned_and_mirrored_hull() -> void:
	for mirror: float in [1, -1]:
		await clear_stage()
		var hull := add(Node2D.new(), {rotation = 0.4, scale = Vector2(mirror, 1)})
		var shell := pack(with_capsule(set_up(RigidBody2D.new(), {linear_damp = 0.3}), 4))
		var one := _lane(Vector2(500, -100), Vector2(-60, 10), 12, {speed = 1100, shell = shell, turn_rate = 4}, hull)
		var aim: Array[Vector2] = []
		one.turret.fired.connect(func(_from: Vector2, velocity: Vector2) -> void:
			aim.assign([velocity.normalized(), one.barrel.global_transform.x]))
		await ticks(150)
		check(one.hits == 1 and aim[0].distance_to(aim[1]) < 0.01, "a hit, along the barrel")


func test_the_barrel_turns_at_its_rate_and_points_along_the_shot() -> void:
	var hull := add(Node3D.new(), {rotation = Vector3(0.2, 1, -0.1), scale = Vector3.ONE * 2})
	var one := _lane(
		Vector3(20, 3, 10), Vector3(0, 0, 2), 0.5, {shell = _ball(), turn_rate = 1, barrel_length = 1}, hull
	)
	one.turret.fired.connect(func(origin: Vector3, velocity: Vector3) -> void:
		check(velocity.normalized().distance_to(-one.barrel.global_basis.z.normalized()) < 0.01, "along the barrel")
		check(origin.distance_to(velocity.normalized()) < 0.01, "from the muzzle"))
	await ticks(60)
	check(one.shots == 0 and absf(one.barrel.rotation.y) <= 1.001 and absf(one.barrel.rotation.y) > 0.8, "a slow turn")
	await ticks(240)
	check(one.hits == 1, "a hit")


func test_a_shell_that_a_script_moves() -> void:
	var area: Node = with_capsule(Area3D.new(), 0.05)
	area.set_script(ScriptedShell)
	area.gravity_scale = 1
	var one := _lane(Vector3(25, 0, 0), Vector3(0, 0, 9), 0.1, {shell = pack(area), gravity_scale = 1, speed = 25})
	var nearest := INF
	for _tick in 120:
		await physics_frame
		for shell: Node3D in stage.find_children("*", "Area3D", true, false).slice(1): # the first is the target
			var offset: Vector3 = shell.position - one.target.position
			var before: Vector3 = offset - (shell.velocity - Vector3(0, 0, 9)) * DT
			nearest = minf(nearest, Geometry3D.get_closest_point_to_segment(Vector3.ZERO, before, offset).length())
	check(nearest < 0.03, "a miss of %.3f is under 3 cm" % nearest)


func test_it_lobs_over_a_wall_and_holds_fire_under_a_roof() -> void:
	add_block(Vector3(10, 0, 0), Vector3(1, 10, 40))
	add_block(Vector3.ZERO, Vector3.ONE) # the turret's own base
	var one := _lane(Vector3(20, 0, 0), Vector3.ZERO, 0.5, {shell = _ball(), speed = 20})
	await ticks(300)
	check(one.hits == 1, "a hit over the wall")
	add_block(Vector3(10, 6, 0), Vector3(40, 2, 40))
	var blocked := _lane(Vector3(20, 0, 2), Vector3.ZERO, 0.5, {shell = _ball(), speed = 20})
	await ticks(60)
	check(blocked.shots == 0 and blocked.turret.status == Lob.BLOCKED, "no shot")


func test_it_holds_fire_for_an_ally_a_limit_or_its_range() -> void:
	var ally: Node = add(with_capsule(CharacterBody3D.new(), 2), {position = Vector3(0, 0, -10), motion_mode = 1})
	ally.add_to_group(&"friends")
	var lanes: Array[Lane] = [
		_lane(Vector3(0, 0, -20), Vector3.ZERO, 0.5, {ally_group = &"friends"}),
		_lane(Vector3(0, 0, 20), Vector3.ZERO, 0.5, {yaw_limit = 1}),
		_lane(Vector3(20, 0, 0), Vector3.ZERO, 0.5, {max_range = 15}),
	]
	await ticks(40)
	var statuses := lanes.map(func(one: Lane) -> int: return one.turret.status if one.shots == 0 else Lob.OK)
	check(statuses == [Lob.BLOCKED, Lob.PAST_LIMITS, Lob.NONE], "three reasons, not %s" % [statuses])
	ally.queue_free()
	await ticks(20)
	check(lanes[0].shots == 1, "a shot once the ally is gone")


func test_a_blast_goes_between_two_of_a_group() -> void:
	add_block(Vector3(0, -3, 0), Vector3(100, 2, 100))
	for z: float in [-2.5, 2.5]:
		add(with_capsule(Area3D.new(), 0.5), {position = Vector3(20, -1.5, z)}).add_to_group(&"enemies")
	var shell := with_capsule(RigidBody3D.new(), 0.1)
	add(LobProjectile.new(), {blast = 3}, shell)
	var turret: LobTurret = add(LobTurret.new(), {target_group = &"enemies", shell = pack(shell)}, add(Node3D.new()))
	await ticks(15)
	check(turret.odds.damage > 1.9, "two are hit, not %.1f" % turret.odds.damage)


func test_it_hits_a_target_that_has_teleported_or_paused() -> void:
	var one := _lane(Vector3(20, 0, 0), Vector3(0, 0, 4), 0.3, {shell = _ball(), reload = 2})
	await ticks(115)
	one.target.position = Vector3(-15, 2, 5)
	await ticks(5)
	paused = true
	await ticks(30)
	paused = false
	await ticks(90)
	check(one.shots == 2 and one.hits == 2, "two hits, not %d of %d" % [one.hits, one.shots])


func test_the_target_or_the_turret_may_be_freed() -> void:
	var one := _lane(Vector3(20, 0, 0), Vector3.ZERO, 0.5, {reload = 0})
	var other := _lane(Vector3(20, 0, 9), Vector3.ZERO, 0.5, {reload = 0})
	one.turret.fired.connect(func(_origin: Vector3, _velocity: Vector3) -> void: one.target.free())
	other.turret.fired.connect(func(_origin: Vector3, _velocity: Vector3) -> void: other.barrel.queue_free())
	await ticks(30)
	check(one.shots == 1 and other.shots == 1 and one.turret.status == Lob.NONE, "one shot each")


func test_a_grenade_is_thrown_to_end_at_its_target() -> void:
	add_block(Vector3(0, -2, 0), Vector3(200, 2, 200))
	add_block(Vector3(10, 0, 0), Vector3(1, 4, 40))
	var grenade := with_capsule(set_up(RigidBody3D.new(), {continuous_cd = true}), 0.15)
	add(LobProjectile.new(), {blast = 3, lifetime = 3, bounces = true}, grenade)
	var one := _lane(Vector3(20, -0.5, 3), Vector3.ZERO, 0.5, {shell = pack(grenade), speed = 18, turn_rate = 3})
	var thrown: Node3D = await one.turret.spawning
	await ticks(181)
	check(thrown.position.distance_to(one.target.position) < 2, "it ends near, not at %s" % thrown.position)


func test_a_floor_that_it_stands_on_is_no_hull() -> void:
	var level := add_block(Vector3(0, -1, 0), Vector3(100, 2, 100))
	var wall := BoxShape3D.new()
	wall.size = Vector3(1, 200, 200)
	add(CollisionShape3D.new(), {shape = wall, position = Vector3(10, 0, 0)}, level)
	var one := _lane(
		Vector3(20, 1, 0), Vector3.ZERO, 0.5, {shell = _ball()}, add(Node3D.new(), {position = Vector3.UP}, level)
	)
	await ticks(30)
	check(one.shots == 0, "no shot through the wall")


func test_2d_an_area_starts_outside_its_tower_which_is_no_target() -> void:
	var tower := add_block(Vector2.ZERO, Vector2(60, 60))
	tower.add_to_group(&"enemies")
	var bullet := with_capsule(Area2D.new(), 4)
	bullet.set_script(ScriptedShell)
	var one := _lane(
		Vector2(300, 300), Vector2.ZERO, 9, {shell = pack(bullet), speed = 500, target_group = &"enemies"}, tower
	)
	one.barrel.scale = Vector2(2, -2)
	var shell: Node2D = await one.turret.spawning
	check(shell.position.x > 34 and absf(shell.position.x - shell.position.y) < 0.1, "it starts past the corner")
	check(one.barrel.scale == Vector2(2, -2), "the barrel keeps its scale")


func test_a_static_target_an_offset_shell_and_a_mirrored_hull() -> void:
	var shell := with_capsule(RigidBody3D.new(), 0.1)
	shell.get_child(0).position.y = 1
	var hull := add(Node3D.new(), {scale = Vector3(-3, 1, 1)})
	var one := _lane(Vector3(15, 0, 15), Vector3.ZERO, 0.6, {shell = pack(shell)}, hull)
	add(with_capsule(StaticBody3D.new(), 0.2), {collision_layer = 1}, one.target)
	await ticks(90)
	var pointing: Vector3 = -one.barrel.global_basis.z
	check(one.hits == 1 and pointing.x > 0 and is_equal_approx(pointing.x, pointing.z), "a hit, along the barrel")


func _ball() -> PackedScene:
	return pack(with_capsule(RigidBody3D.new(), 0.1))


# Shells pass through each other, and each lane has its own place. A shell moves at most 0.55 m in a tick against its
# target, so one that is aimed within 14 cm of the centre must touch it.
func _random_lane(index: int) -> Lane:
	var damping := {linear_damp = random.randf_range(0.05, 0.4), linear_damp_mode = index % 2, collision_mask = 0}
	var shell := pack(with_capsule(set_up(RigidBody3D.new(), damping), 0.05))
	var hull := add(Node3D.new(), {position = Vector3(index % 7 - 3, 0, floori(index / 7.0) - 3) * 120})
	var turn := Basis(Vector3.UP, random.randf() * TAU)
	var place: Vector3 = hull.position + turn * Vector3(random.randf_range(15, 35), random.randf_range(-4, 4), 0)
	var velocity := Vector3(random.randf_range(-3, 3), random.randf_range(-1, 1), random.randf_range(-3, 3))
	return _lane(place, velocity, 0.26, {speed = 32, shell = shell}, hull)


# A turret at the origin of its hull, which fires once at a ball that keeps its course.
func _lane(place: Variant, velocity: Variant, radius: float, settings: Dictionary, hull: Node = null) -> Lane:
	var one := Lane.new()
	var suffix := "2D" if place is Vector2 else "3D"
	one.target = with_capsule(ClassDB.instantiate("Area" + suffix), radius)
	one.target.set_script(ScriptedShell)
	add(one.target, {position = place, velocity = velocity})
	one.target.body_entered.connect(
		func(body: Node) -> void: one.hits += int(body is RigidBody2D or body is RigidBody3D)
	)
	one.barrel = add(ClassDB.instantiate("Node" + suffix), {}, hull)
	one.turret = add(LobTurret.new(), {target = one.target, reload = 100}.merged(settings, true), one.barrel)
	one.turret.fired.connect(func(_origin: Variant, _velocity: Variant) -> void: one.shots += 1)
	return one
