extends "suite.gd"
## The class Lob. Its right answers are worked out by hand, or by stepping.

const GRAVITY := Vector3(0, -9.8, 0)


func test_a_shot_meets_its_target_when_it_is_stepped() -> void:
	var launcher := {"speed": 30, "acceleration": GRAVITY, "physics": Lob.physics_godot(DT, 0.2), "arc": Lob.ARC_TIME}
	launcher.arc_value = 1
	var shot := Lob.aim(launcher, {position = Vector3i(20, 0, 0), velocity = Vector3(0, 0, 3)})
	var place := Vector3.ZERO
	var velocity: Vector3 = shot.velocity
	for _tick in 60:
		velocity = velocity * (1 - 0.2 * DT) + GRAVITY * DT
		place += velocity * DT
	check(shot.status == Lob.OK and place.distance_to(Vector3(20, 0, 3)) < 0.001, "a hit")


func test_a_vector2_gets_vector2s() -> void:
	var shot := Lob.intercept(Vector2.ZERO, 5, Vector2(4, 0), Vector2(0, 3))
	check(
		shot.point is Vector2 and shot.point.is_equal_approx(Vector2(4, 3)) and is_equal_approx(shot.time, 1), "3, 4, 5"
	)
	var row := range(-40, 41).map(func(y: int) -> Dictionary:
		return {body = {position = Vector2(50, y * 5), velocity = Vector2(-200, 0)}, radius = 3})
	var agent := {"self": {shape = {radius = 5}}, "speed": 100, "wish": Vector2.ZERO}
	check(
		Lob.steer(agent, {}, Lob.scan_build(row, 2), null, null, DT).status == Lob.TRAPPED, "no dodge out of the screen"
	)


func test_every_kind_of_result() -> void:
	check(Lob.solve_quadratic(1, -3, 2).x == [1.0, 2.0], "two roots")
	check(Lob.status_text(Lob.OK) == "ok" and Lob.version() >= 400, "a text and a number")
	check(Lob.body_check({physics = Lob.physics_godot(0, 0)}) == Lob.BAD_PHYSICS, "a status")
	var targets: Array = range(2000).map(func(i: int) -> Dictionary: return {position = Vector3(i + 1, 0, 0)})
	var shots: Array = Lob.aim_batch({speed = 10}, targets).shots
	check(shots.size() == 2000 and is_equal_approx(shots[-1].time, 200), "a long array")
	var path: Array = Lob.path_through([{time = 0}, {time = 2, position = Vector3.RIGHT * 4}], 0).legs
	check(Lob.path_at(Lob.path_advance(path, 0.5).legs, 1).position.is_equal_approx(Vector3.RIGHT * 3), "a path")


func test_a_call_changes_what_it_changes_in_c() -> void:
	var weapon := {launcher = {speed = 10}, mount = {forward = Vector3.BACK, up = Vector3.UP, yaw_rate = 1}}
	Lob.turret_step(weapon, {body = {position = Vector3.RIGHT * 9}}, null, 0.25)
	check(is_equal_approx(weapon.mount.yaw, 0.25), "the mount has turned")
	var missile := {shot = {body = {velocity = Vector3.RIGHT * 6}}, dynamics = {dt = 0.5}}
	Lob.missile_step(missile, {position = Vector3.RIGHT * 90})
	check(missile.shot.body.position == Vector3.RIGHT * 3 and missile.age == 0.5, "the missile has moved")


func test_a_scan_and_a_mind_outlive_what_they_were_made_from() -> void:
	var shots := [{body = {position = Vector3(10, 0, 0.1), velocity = Vector3(-10, 0, 0)}}]
	var scan := Lob.scan_build(shots, 2)
	shots.clear()
	var agent := {"self": {shape = Lob.sphere(0.5)}, "speed": 5, "up": Vector3.UP, "reaction": 0.1}
	var hits: Array = Lob.scan_query(scan, agent["self"], 0, 0).hits
	check(hits.size() == 1 and absf(hits[0].time - 0.951) < 0.001, "one hit")
	var mind := {}
	var statuses := range(2).map(func(_i: int) -> int: return Lob.steer(agent, mind, scan, [7], null, 0.1).status)
	check(statuses == [Lob.NONE, Lob.OK], "a dodge after its reaction")


func test_a_sweep_and_a_force_are_callables() -> void:
	var wall := func(from: Vector3, to: Vector3, _radius: float, _kind: int) -> Dictionary:
		return {fraction = (5 - from.x) / (to.x - from.x), normal = Vector3.LEFT} if from.x < 5 and to.x > 5 else {}
	var push := func(_time: float, _position: Vector3, _velocity: Vector3) -> Vector3: return Vector3.RIGHT * 10
	var end: Dictionary = Lob.predict({}, {force = push}, {sweep = wall}, 9).end
	check(end.status == Lob.OK and absf(end.time - 1) < 0.01, "5 m in 1 s")


func test_bad_input_is_named() -> void:
	var gun := {launcher = {speed = 9}}
	var spot := {body = {position = Vector3.ONE}}
	var gone := Node.new()
	var dead := Callable(gone, &"get_name")
	gone.free()
	var cases := {
		'launcher has no key "sped"': func() -> Dictionary: return Lob.aim({sped = 30}, {}),
		"launcher.speed must be a number, not String": func() -> Dictionary: return Lob.aim({speed = "30"}, {}),
		"target must be a Dictionary, not Vector3": func() -> Dictionary: return Lob.aim({}, Vector3.ONE),
		"target.position is not finite": func() -> Dictionary: return Lob.aim({}, {position = Vector3.INF}),
		"target[1].body.velocity must": func() -> Dictionary: return Lob.engage(gun, [spot, {body = {velocity = 3}}]),
		"negative": func() -> Dictionary: return Lob.aim({speed = -1}, {}),
		"horizon is negative": func() -> Dictionary: return Lob.scan_build([], -1),
		"cannot be called": func() -> Dictionary: return Lob.engage(gun, spot, {sweep = dead}),
		"the sweep's answer must": func() -> Dictionary: return Lob.engage(gun, spot, {sweep = randf.unbind(4)}),
		"Lob.scan_build": func() -> Dictionary: return Lob.steer({}, {}, {opaque = dead}, null, null, DT),
		"shorter": func() -> Dictionary: return Lob.steer({}, {}, Lob.scan_build([spot, spot], 1), [1], null, DT),
		"mind must": func() -> Dictionary: return Lob.steer({}, {opaque = 3}, null, null, null, DT),
	}
	for words: String in cases:
		var result: Dictionary = expect_error(words, cases[words])
		check(result.status < 0 and words in result.error, "a bad status with '%s'" % words)


# Each round replaces the argument that the last call refused, or else any, so that the calls get past the first check.
func test_no_argument_crashes_it() -> void:
	Engine.print_error_messages = false
	var answers := 0
	for method in ClassDB.class_get_method_list(&"Lob", true):
		var names: Array = method.args.map(func(parameter: Dictionary) -> String: return ": " + parameter.name)
		var arguments := names.map(func(_name: String) -> Variant: return {})
		for _round in scenes(1000) if not names.is_empty() else 0:
			var result: Variant = ClassDB.class_call_static.callv([&"Lob", method.name] + arguments)
			check(typeof(result) == method.return.type, "%s returns its type" % method.name)
			var error: String = result.get(&"error", "") if result is Dictionary else "?"
			var refused := names.find_custom(func(name: String) -> bool: return name in error)
			arguments[refused if refused >= 0 else random.randi() % names.size()] = _anything(3)
			answers += int(error == "")
	Engine.print_error_messages = true
	check(answers > scenes(2000), "many calls are answered, not %d" % answers)


func _anything(depth: int) -> Variant:
	var keys := [
		&"body", &"position", &"velocity", &"speed", &"launcher", &"self", &"shape", &"radius", &"legs", &"sweep"
	]
	var plain := [null, 0, 1, -1, 0.5, 1e39, INF, NAN, 1 << 40, true, "x", Vector3.ONE, Vector2.UP, Quaternion.IDENTITY]
	plain += [stage, PackedInt32Array([1]), randf.unbind(4), Lob.scan_build([], 1), {opaque = PackedByteArray([1])}]
	var kind := random.randi() % 4 if depth > 0 else 0
	if kind == 0:
		return plain[random.randi() % plain.size()]
	if kind == 1:
		return range(random.randi() % 3).map(func(_i: int) -> Variant: return _anything(depth - 1))
	var record := {}
	for _key in random.randi() % 3:
		record[keys[random.randi() % keys.size()]] = _anything(depth - 1)
	return record
