extends "suite.gd"
## The addon's sweep among boxes, against the distance to those boxes.

const Level := preload("res://addons/lob/internal/level.gd")
const Nodes := preload("res://addons/lob/internal/nodes.gd")

var _boxes: Array[AABB] = []


func test_3d_bodies() -> void:
	await _judge(add(Node3D.new()), 1, func(box: AABB) -> void: add_block(box.get_center(), box.size))


func test_3d_mesh() -> void:
	var mesh := add(CSGCombiner3D.new(), {use_collision = true})
	await _judge(
		mesh, 1, func(box: AABB) -> void: add(CSGBox3D.new(), {position = box.get_center(), size = box.size}, mesh)
	)


func test_2d_bodies() -> void:
	var node := add(Node2D.new())
	await _judge(
		node, 32, func(box: AABB) -> void: add_block(Nodes.narrow(box.get_center(), node), Nodes.narrow(box.size, node))
	)


# A ball must be free until the hit, and touch there: both within a tenth of its radius, and a 200th of its path.
func _judge(node: Node, metre: float, build: Callable) -> void:
	var flatten := Vector3(1, 1, 0 if node is Node2D else 1) * metre
	_boxes.clear()
	for _box in 12:
		var size := (_in_cube(1).abs() * 3 + Vector3.ONE * 0.3) * flatten
		_boxes.append(AABB(_in_cube(6) * flatten - size / 2, size))
		build.call(_boxes[-1])
	var mover := add(with_capsule(CharacterBody2D.new() if node is Node2D else CharacterBody3D.new(), 3 * metre))
	await ticks(3)
	var level := Level.new(node)
	var counts := {hits = 0, wrong = 0}
	for i in scenes(2000):
		level.begin(1, [])
		var radius := 0.0 if i % 4 == 0 else random.randf_range(0.05, 0.6) * metre
		var from := _in_cube(7) * flatten
		var to := from + _in_cube(6) * flatten
		if _distance(from) > 1.1 * radius:
			var hit := level.sweep(from, to, radius, Lob.SWEEP_SHOT)
			counts.hits += int(not hit.is_empty())
			counts.wrong += int(not _is_right(from, to, radius, hit))
	print("  %d hits, and %d wrong answers" % [counts.hits, counts.wrong])
	check(counts.wrong == 0 and counts.hits > scenes(100) and is_instance_valid(mover), "no wrong answer")


func _is_right(from: Vector3, to: Vector3, radius: float, hit: Dictionary) -> bool:
	var slack := radius / 10 + from.distance_to(to) / 200
	var end := from.lerp(to, hit.get(&"fraction", 1.0))
	for step in 101:
		if _distance(from.lerp(end, step / 100.0)) < radius - slack:
			return false
	if hit.is_empty():
		return true
	return _distance(end) < radius + slack and _distance(end + Nodes.widen(hit.normal).normalized() * slack) > 0


# It is negative inside a box.
func _distance(point: Vector3) -> float:
	var least := INF
	for box in _boxes:
		var outside := (point - box.get_center()).abs() - box.size / 2
		var depth := maxf(outside.x, maxf(outside.y, outside.z if box.size.z > 0 else -INF))
		least = minf(least, outside.max(Vector3.ZERO).length() + minf(depth, 0))
	return least


func _in_cube(half: float) -> Vector3:
	return Vector3(random.randf_range(-1, 1), random.randf_range(-1, 1), random.randf_range(-1, 1)) * half
