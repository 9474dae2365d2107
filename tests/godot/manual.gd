extends "suite.gd"
## The scripts of the manual's page on Godot, played as one game.

const Barrel := preload("snippet_1.gd")
const Shell := preload("snippet_2.gd")
const Walker := preload("snippet_3.gd")
const Call := preload("snippet_4.gd")


class Enemy:
	extends Walker
	var hits := 0

	func hurt() -> void:
		hits += 1


class Printed:
	extends Logger
	var text := ""

	func _log_message(message: String, _is_error: bool) -> void:
		text += message


func test_the_turret_hits_a_walker_unless_that_dodges() -> void:
	var shell := with_capsule(Shell.new(), 0.15)
	add(LobProjectile.new(), {layers = 1}, shell)
	ResourceSaver.save(pack(shell), "res://shell.tscn")
	for dodges: bool in [false, true]:
		await clear_stage()
		add_block(Vector3(0, -0.5, 0), Vector3(80, 1, 80))
		add(Barrel.new(), {position = Vector3(0, 2, 15)})
		var enemy := with_capsule(Enemy.new(), 0.4, 1.8)
		add(LobDodger.new(), {name = "LobDodger", ignore_layers = 0 if dodges else 1}, enemy)
		add(enemy, {position = Vector3(-10, 0.9, 0), goal = Vector3(10, 0, 0)}).add_to_group(&"enemies")
		await ticks(480)
		check(enemy.hits == 0 if dodges else enemy.hits >= 6, "hits only if it does not dodge; %d" % enemy.hits)
		check(enemy.position.distance_to(enemy.goal) < 2, "it is at its goal")


func test_the_call_prints_what_its_comment_says() -> void:
	var printed := Printed.new()
	OS.add_logger(printed)
	var node := add(Call.new())
	OS.remove_logger(printed)
	var stated: String = node.get_script().source_code.rsplit("# ")[1].strip_edges()
	check(printed.text == "they meet after %s s\n" % stated, "that time")
