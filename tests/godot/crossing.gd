extends "suite.gd"
## The demo's runner crosses each demo level under its turrets' fire: heedless, by the rival's dodge, and by lob's.

const Rival := preload("rival.gd")
## In seconds. A crossing that takes longer counts as stuck.
const TIME_LIMIT := 60


class Runner3D:
	extends "res://runner_3d.gd"
	var choose: Callable

	func steer(wish: Vector3) -> Vector3:
		return choose.call(wish)


class Runner2D:
	extends "res://runner_2d.gd"
	var choose: Callable

	func steer(wish: Vector2) -> Vector2:
		return choose.call(wish)


func test_3d() -> void:
	await _compare("res://level_3d.tscn")


func test_2d() -> void:
	await _compare("res://level_2d.tscn")


func _compare(level: String) -> void:
	var heedless := await _cross(level, "heedless")
	var rival := await _cross(level, "rival")
	var lob := await _cross(level, "lob")
	check(
		lob.damage < rival.damage and rival.damage < heedless.damage, "lob takes the least damage, and then the rival"
	)
	check(lob.falls == 0 and lob.stuck == 0, "lob always gets across")


# Each side meets the same turrets, which start at the same random times, from both ends in turn.
func _cross(path: String, side: String) -> Dictionary:
	var total := {damage = 0.0, seconds = 0.0, falls = 0, stuck = 0}
	var count := scenes(2 if side == "heedless" else 24 if "3d" in path else 12)
	random.seed = 1
	for i in count:
		await clear_stage()
		var runner := _start(path, side, i % 2)
		var start: Variant = runner.position
		var tick := 0
		while runner.crossings == i % 2 and tick < TIME_LIMIT * 60 and not _has_fallen(runner, start):
			await physics_frame
			tick += 1
		total.damage += runner.damage / count
		total.seconds += tick * DT / count
		total.falls += int(_has_fallen(runner, start))
		total.stuck += int(tick == TIME_LIMIT * 60)
	var figures := [side, total.damage, total.seconds, total.falls, total.stuck, count]
	print("  %-8s %.2f full hits and %.1f s a crossing; %d falls and %d stuck in %d" % figures)
	return total


func _has_fallen(runner: Node, start: Variant) -> bool:
	return (runner.position - start).dot(runner.up_direction) < -runner.get_node("Shape").shape.height


func _start(path: String, side: String, end: int) -> Node:
	var level: Node = load(path).instantiate()
	var runner := level.get_node("Runner")
	runner.set_script(Runner2D if runner is Node2D else Runner3D)
	runner.crossings = end
	runner.position.x = runner.ENDS[end]
	for turret: LobTurret in level.find_children("*", "LobTurret"):
		turret.reload *= random.randf_range(0.8, 1.2)
	stage.add_child(level)
	var rival := Rival.new(runner)
	runner.choose = func(wish: Variant) -> Variant: return (rival if side == "rival" else runner.dodger).steer(wish)
	if side == "heedless":
		runner.dodger.horizon = 0
	return runner
