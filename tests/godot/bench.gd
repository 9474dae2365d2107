extends "suite.gd"
## The time that 100 dodgers take among 500 shots, with Godot's casts. It prints, and judges nothing.
## The dodgers patrol a floor with 20 walls. The shots are rigid bodies that cross it at chest height, at 25 m/s.

const WARM_UP := 60
const TICKS := 300

var _bodies: Array[CharacterBody3D] = []
var _shots: Array[RigidBody3D] = []
var _scan_start := 0
var _width := 0.0


func _init() -> void:
	physics_frame.connect(func() -> void: _scan_start = Time.get_ticks_usec()) # before the scan, which connects later


func test_a_battlefield_of_300_m() -> void:
	await _measure(300, 0)


func test_an_arena_of_100_m() -> void:
	await _measure(100, 0)


func test_the_arena_with_a_decision_in_every_tick() -> void:
	await _measure(100, 1)


func _measure(width: float, decision_ticks: int) -> void:
	_width = width
	_build_level(decision_ticks)
	var totals: Array[int] = []
	var parts := {scan = 0, steer = 0, move_and_slide = 0, dodging = 0}
	for tick in WARM_UP + TICKS:
		await physics_frame
		var spent := _play_tick()
		if tick >= WARM_UP:
			totals.append(spent.scan + spent.steer)
			for part: StringName in parts:
				parts[part] += spent[part]
	var mean: float = (parts.scan + parts.steer) / 1000.0 / TICKS
	print("  a tick takes %.2f ms on average, and %.2f at most" % [mean, totals.max() / 1000.0])
	print("  the scan is %.2f ms of that" % (parts.scan / 1000.0 / TICKS))
	print("  %.0f are dodging at a time" % (parts.dodging * 1.0 / TICKS))
	print("  that is %.1f times what their move_and_slide takes" % (mean * 1000 * TICKS / parts.move_and_slide))
	check(parts.dodging > 0, "some dodge")


func _play_tick() -> Dictionary:
	var spent := {scan = Time.get_ticks_usec() - _scan_start, steer = 0, move_and_slide = 0, dodging = 0}
	for body in _bodies:
		var dodger: LobDodger = body.get_child(1)
		var wish := body.position.cross(Vector3.UP).normalized() * 3
		var start := Time.get_ticks_usec()
		body.velocity = dodger.steer(wish)
		var middle := Time.get_ticks_usec()
		body.move_and_slide()
		spent.steer += middle - start
		spent.move_and_slide += Time.get_ticks_usec() - middle
		spent.dodging += int(dodger.status != Lob.NONE)
	for shot in _shots:
		if shot.position.length() > 0.6 * _width or shot.linear_velocity.length() < 10:
			_fire(shot)
	return spent


func _build_level(decision_ticks: int) -> void:
	_bodies.clear()
	_shots.clear()
	add_block(Vector3(0, -0.5, 0), Vector3(_width, 1, _width))
	for _wall in 20:
		add_block(_anywhere(0.45) + Vector3.UP * 1.5, Vector3(4, 3, 0.5)).rotation.y = random.randf() * PI
	for _dodger in 100:
		_bodies.append(
			add(with_capsule(CharacterBody3D.new(), 0.4, 1.8), {position = _anywhere(0.42) + Vector3.UP * 0.9})
		)
		add(LobDodger.new(), {acceleration = 30, decision_ticks = decision_ticks}, _bodies[-1])
	for _shot in 500:
		var free_flight := {gravity_scale = 0, collision_layer = 0, collision_mask = 0}
		_shots.append(add(with_capsule(RigidBody3D.new(), 0.1), free_flight))
		add(LobProjectile.new(), {}, _shots[-1])
		_fire(_shots[-1])
		_shots[-1].position += _shots[-1].linear_velocity * random.randf_range(0, _width / 25)


# Within this many widths of the middle.
func _anywhere(widths: float) -> Vector3:
	return Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU) * widths * _width * sqrt(random.randf())


func _fire(shot: RigidBody3D) -> void:
	shot.position = _anywhere(1).normalized() * 0.58 * _width + Vector3.UP
	shot.linear_velocity = (_anywhere(0.58) - shot.position).slide(Vector3.UP).normalized() * 25
