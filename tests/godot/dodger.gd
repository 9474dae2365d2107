extends "suite.gd"
## LobDodger and LobProjectile in a closed loop. The engine's own overlaps count the hits.

const ScriptedShell := preload("scripted_shell.gd")


class Guard:
	extends Node
	var body: Node
	var dodger: LobDodger
	var wish: Variant
	var adds_gravity := false
	var events: Array[String] = []

	func _physics_process(delta: float) -> void:
		if adds_gravity and not body.is_on_floor():
			body.velocity += body.get_gravity() * delta
		body.velocity = dodger.steer(wish)
		body.move_and_slide()


class Drifter:
	extends Area3D
	var step: Vector3

	func _physics_process(_delta: float) -> void:
		position += step


var _hits := 0


func test_it_steps_aside_from_every_kind_of_shot() -> void:
	for kind: String in ["rigid", "scripted", "falling", "without a velocity"]:
		for dodges: bool in [false, true]:
			await clear_stage()
			var guard := await _guard_3d({ignore_layers = 0 if dodges else 1})
			var shot := _shot_of_kind(kind, guard)
			var named: Array[Node] = []
			guard.dodger.dodged.connect(named.append)
			await ticks(100)
			check((_hits == 0) == dodges, "a %s shot hits only if it is ignored" % kind)
			check((shot in named) == dodges, "a signal that names the shot")
			check(not dodges or guard.body.position.slide(Vector3.UP).length() < 1.2, "a small step")


func test_it_jumps_a_low_row_even_if_the_script_adds_gravity() -> void:
	for adds_gravity: bool in [false, true]:
		await clear_stage()
		var guard := await _guard_3d({jump_speed = 4.5})
		guard.adds_gravity = adds_gravity
		_row(guard, 0.7)
		await ticks(100)
		check(_hits == 0 and guard.events == ["jump"], "one jump, not %s" % [guard.events])


func test_it_crouches_under_a_high_row_and_stands_up() -> void:
	var guard := await _guard_3d({crouch_drop = 0.7})
	var standing: Shape3D = guard.body.get_node("Shape").shape
	_row(guard, 1.5)
	await ticks(100)
	check(_hits == 0 and guard.events == ["crouch", "stand"], "one crouch, not %s" % [guard.events])
	check(guard.body.get_node("Shape").shape == standing and is_equal_approx(standing.height, 1.8), "its own shape")
	check(absf(guard.body.position.y - 0.9) < 0.02, "its feet on the floor")


func test_it_rolls_through_a_wall_of_shots() -> void:
	var guard := await _guard_3d({dash_speed = 9, dash_invulnerability = 0.25})
	_row(guard, 0.9)
	await ticks(100)
	check(_hits == 0 and guard.events == ["dash"], "one dash, not %s" % [guard.events])


func test_it_does_not_step_off_a_ledge_or_into_a_wall_or_a_friend() -> void:
	for obstacle: String in ["ledge", "wall", "kerb", "friend"]:
		for side: float in [-1, 1]:
			await clear_stage()
			var guard := await _guard_3d({}, Vector3(0, -0.5, -side * (19.7 if obstacle == "ledge" else 0.0)))
			if obstacle == "friend":
				add(with_capsule(CharacterBody3D.new(), 0.4, 1.8), {position = Vector3(0, 0.9, side * 0.9)})
			elif obstacle != "ledge":
				add_block(Vector3(0, 0, side), Vector3(40, 4.0 if obstacle == "wall" else 0.7, 1))
			_shot(guard, Vector3(-15, 1, -side * 0.1), Vector3(20, 0, 0), 0.2)
			await ticks(70)
			check(_hits == 0 and guard.body.position.z * side < -0.5, "a step away from a " + obstacle)


func test_it_runs_from_where_a_grenade_will_bounce_to() -> void:
	for dodges: bool in [false, true]:
		await clear_stage()
		var guard := await _guard_3d({ignore_layers = 0 if dodges else 1})
		var grenade := with_capsule(RigidBody3D.new(), 0.1)
		grenade.physics_material_override = PhysicsMaterial.new()
		grenade.physics_material_override.bounce = 0.5
		add(LobProjectile.new(), {blast = 3, lifetime = 2, bounces = true, layers = 1}, grenade)
		add(grenade, {position = Vector3(-13, 1, 1), linear_velocity = Vector3(8, 2, 0)})
		await ticks(120)
		var gap: float = (grenade.position - guard.body.position).slide(Vector3.UP).length() - 0.4
		check((gap > 3) == dodges and gap < 5, "only a dodger is clear of the blast, at %.2f" % gap)


func test_from_above_it_goes_round_mines_to_its_goal() -> void:
	var body := add(
		with_box(CharacterBody2D.new(), Vector2(20, 20)), {motion_mode = CharacterBody2D.MOTION_MODE_FLOATING}
	)
	var guard := _guard(body, {speed = 200})
	guard.wish = Vector2(200, 0)
	for i in 6:
		_shot(guard, Vector2(150 + 90 * i, 25 * sin(2.4 * i)), Vector2.ZERO, 24)
	await ticks(240)
	check(_hits == 0 and body.position.x > 680, "it is across, at %s" % body.position)


func test_a_flyer_dodges_upwards_out_of_a_row() -> void:
	var guard := _guard(
		add(with_capsule(CharacterBody3D.new(), 0.5), {motion_mode = 1, position = Vector3.UP * 0.9}), {}
	)
	_row(guard, 0.8)
	await ticks(100)
	check(_hits == 0 and guard.body.position.y > 1.3, "it rises")


func test_a_pause_and_freed_nodes_do_no_harm() -> void:
	var guard := await _guard_3d({})
	_shot_of_kind("without a velocity", guard)
	var doomed := _shot(guard, Vector3(0, 1, -20), Vector3(0, 0, 20), 0.2)
	await ticks(5)
	paused = true
	doomed.free()
	await ticks(200)
	paused = false
	await ticks(95)
	check(_hits == 0, "no hit")
	_shot(guard, guard.body.position + Vector3(9, 0, 0), Vector3(-20, 0, 0), 0.2)
	guard.dodger.dodged.connect(func(shot: Node) -> void:
		shot.free()
		guard.body.queue_free())
	await ticks(5)
	check(not is_instance_valid(guard), "it is gone")


func test_a_pool_s_disabled_shot_is_no_threat() -> void:
	var guard := await _guard_3d({})
	_shot(guard, Vector3(-10, 1, 0), Vector3(20, 0, 0), 0.2).process_mode = Node.PROCESS_MODE_DISABLED
	await ticks(10)
	check(guard.dodger.status == Lob.NONE, "nothing to dodge")


func test_it_notices_a_shot_that_is_switched_on_and_grows() -> void:
	var guard := await _guard_3d({})
	var shot := _shot(guard, Vector3(-20, 1, 0.8), Vector3(15, 0, 0), 0.6)
	shot.get_node("Shape").disabled = true
	shot.scale = Vector3.ONE / 10
	await ticks(10)
	shot.get_node("Shape").disabled = false
	shot.scale = Vector3.ONE
	await ticks(100)
	check(_hits == 0, "no hit")


func test_a_fuse_burns_without_dodgers_and_a_dash_ends_without_steering() -> void:
	var grenade := with_capsule(RigidBody2D.new(), 4)
	var fuse: LobProjectile = add(LobProjectile.new(), {bounces = true, lifetime = 9}, add(grenade, {freeze = true}))
	await ticks(60)
	check(absf(fuse.age - 1) < 2 * DT, "an age of 1 s")
	_guard(add(with_capsule(CharacterBody2D.new(), 9), {position = Vector2(99, 0), motion_mode = 1}), {speed = 99})
	var guard := await _guard_3d({dash_speed = 9, dash_invulnerability = 0.25})
	_row(guard, 0.9)
	await guard.dodger.dashed
	guard.set_physics_process(false)
	await ticks(30)
	check(not guard.dodger.is_invulnerable(), "it can be hurt again")


func test_a_scaled_body_crouches_as_far() -> void:
	var guard := await _guard_3d({crouch_drop = 0.35})
	guard.body.scale = Vector3.ONE / 2
	await ticks(40)
	_row(guard, 0.75)
	await ticks(100)
	check(_hits == 0 and guard.events == ["crouch", "stand"], "one crouch, not %s" % [guard.events])


func test_a_node_that_is_set_up_wrongly_says_so() -> void:
	var cases := [
		[LobDodger.new(), add(Node3D.new()), "child of a CharacterBody"],
		[LobDodger.new(), add(CharacterBody3D.new()), "no collision shape"],
		[LobDodger.new(), add(with_capsule(CharacterBody2D.new(), 12)), "pixels"],
		[LobProjectile.new(), stage, "child of a 2D or 3D"],
		[LobProjectile.new(), add(Node2D.new()), "no collision shape"],
		[LobTurret.new(), stage, "child of the 2D or 3D"],
		[LobTurret.new(), add(Node3D.new()), "nothing to shoot at"],
	]
	for case: Array in cases:
		var warnings: PackedStringArray = add(case[0], {}, case[1])._get_configuration_warnings()
		check(warnings.size() == 1 and case[2] in warnings[0], "'%s' in %s" % [case[2], warnings])
	expect_error("child of a character body", cases[0][0].steer.bind(Vector3.ZERO))
	var guard := await _guard_3d({})
	check(guard.dodger._get_configuration_warnings().is_empty(), "no warning for a good one")


func _guard(body: Node, settings: Dictionary) -> Guard:
	_hits = 0
	var guard := Guard.new()
	guard.body = body
	guard.wish = body.velocity
	guard.dodger = add(LobDodger.new(), settings, body)
	guard.dodger.jumped.connect(guard.events.append.bind("jump"))
	guard.dodger.dashed.connect(guard.events.append.bind("dash"))
	guard.dodger.crouch_changed.connect(
		func(crouches: bool) -> void: guard.events.append("crouch" if crouches else "stand")
	)
	return add(guard, {}, body)


func _guard_3d(settings: Dictionary, floor_centre: Vector3 = Vector3(0, -0.5, 0)) -> Guard:
	add_block(floor_centre, Vector3(40, 1, 40))
	var body := add(with_capsule(CharacterBody3D.new(), 0.4, 1.8), {position = Vector3(0, 0.9, 0)})
	var guard := _guard(body, settings.merged({acceleration = 30}))
	await ticks(10)
	return guard


func _arm(shot: Node, guard: Guard) -> Node:
	add(LobProjectile.new(), {layers = 1}, shot)
	var body_id := guard.body.get_instance_id()
	shot.body_entered.connect(func(body: Node) -> void:
		_hits += int(body.get_instance_id() == body_id and not body.get_child(1).is_invulnerable()))
	return shot


func _shot(guard: Guard, from: Variant, velocity: Variant, radius: float) -> Node:
	var shot := with_capsule(ClassDB.instantiate("Area2D" if from is Vector2 else "Area3D"), radius)
	shot.set_script(ScriptedShell)
	return add(_arm(shot, guard), {position = from, velocity = velocity})


func _shot_of_kind(kind: String, guard: Guard) -> Node:
	var from := Vector3(-18, 1, 0.05)
	if kind == "rigid":
		var lob := {
			position = from, linear_velocity = Vector3(19, 5.1, 0), contact_monitor = true, max_contacts_reported = 1
		}
		return add(_arm(with_capsule(RigidBody3D.new(), 0.2), guard), lob)
	if kind == "without a velocity":
		return add(_arm(with_capsule(Drifter.new(), 0.2), guard), {position = from, step = Vector3(0.3, 0, 0)})
	var shot := _shot(guard, from, Vector3(18, 4.9 if kind == "falling" else 0.0, 0), 0.2)
	shot.gravity_scale = float(kind == "falling")
	return shot


# Too wide to run round.
func _row(guard: Guard, height: float) -> void:
	for i in range(-20, 21):
		_shot(guard, Vector3(-12, height, 0.45 * i), Vector3(15, 0, 0), 0.1)
