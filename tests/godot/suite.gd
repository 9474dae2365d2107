extends SceneTree
## The base of each test script. It runs every method whose name starts with test_, each in an empty tree.
## A failed check fails the run, and so does any error that a test does not expect.


class ErrorLog:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		# On a busy machine Jolt's threads fall behind. It then warns, waits for them, and goes on.
		if not (code + rationale).begins_with("Jolt Physics job system exceeded"):
			messages.append(code + rationale)


const DT := 1.0 / 60

var stage: Node
var random := RandomNumberGenerator.new()

var _errors := ErrorLog.new()
var _failures := 0


func _initialize() -> void:
	OS.add_logger(_errors)
	_run_tests()


func _run_tests() -> void:
	var only := OS.get_environment("LOB_TEST")
	var is_jolt: bool = ProjectSettings.get_setting_with_override(&"physics/3d/physics_engine") == "Jolt Physics"
	for method in get_method_list():
		if is_jolt and method.name.begins_with("test_2d"): # Jolt is only for 3D
			continue
		if method.name.begins_with("test_") and (only.is_empty() or only in method.name):
			await clear_stage()
			random.seed = 1
			seed(1)
			var before := _failures
			await call(method.name)
			await clear_stage()
			check(_errors.messages.is_empty(), "no errors: %s" % [_errors.messages.slice(0, 3)])
			_errors.messages.clear()
			print("ok     " if _failures == before else "FAILED ", method.name)
	OS.remove_logger(_errors)
	quit(mini(_failures, 1))


func check(holds: bool, what: String) -> void:
	if not holds:
		_failures += 1
		print("  expected: ", what)


## Checks that an action prints one error, which has these words. Returns what the action returns.
func expect_error(words: String, action: Callable) -> Variant:
	var before := _errors.messages.size()
	var result: Variant = action.call()
	var printed := _errors.messages.slice(before)
	_errors.messages.resize(before)
	check(printed.size() == 1 and words in printed[0], "an error with '%s', not %s" % [words, printed])
	return result


## Multiplies a count of scenes by LOB_TEST_SCALE.
func scenes(usual: int) -> int:
	var scale := OS.get_environment("LOB_TEST_SCALE")
	return usual if scale.is_empty() else roundi(usual * float(scale))


func clear_stage() -> void:
	if stage != null:
		stage.queue_free()
	paused = false
	await process_frame
	await process_frame
	stage = Node.new()
	root.add_child(stage)


func ticks(count: int) -> void:
	for _tick in count:
		await physics_frame


## Gives a body a collision shape: a capsule, or with a height of 0 a ball.
func with_capsule(body: Node, radius: float, height: float = 0) -> Node:
	var is_2d := body is Node2D
	var ball := "CircleShape2D" if is_2d else "SphereShape3D"
	var shape: Resource = ClassDB.instantiate(ball if height == 0 else "CapsuleShape2D" if is_2d else "CapsuleShape3D")
	shape.radius = radius
	if height > 0:
		shape.height = height
	return _with_shape(body, shape)


func with_box(body: Node, size: Variant) -> Node:
	var shape: Resource = ClassDB.instantiate("RectangleShape2D" if body is Node2D else "BoxShape3D")
	shape.size = size
	return _with_shape(body, shape)


func set_up(node: Node, properties: Dictionary) -> Node:
	for key: StringName in properties:
		check(key in node, "a property named " + key)
		node.set(key, properties[key])
	return node


## Sets a node's properties, and adds it to a parent or else to the stage.
func add(node: Node, properties: Dictionary = {}, parent: Node = null) -> Node:
	(parent if parent != null else stage).add_child(set_up(node, properties))
	return node


func add_block(centre: Variant, size: Variant) -> Node:
	var body: Node = ClassDB.instantiate("StaticBody2D" if centre is Vector2 else "StaticBody3D")
	return add(with_box(body, size), {position = centre})


## Turns a node and its children into a scene, and frees them.
func pack(node: Node) -> PackedScene:
	for child in node.get_children():
		child.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func _with_shape(body: Node, shape: Resource) -> Node:
	var part: Node = ClassDB.instantiate("CollisionShape2D" if body is Node2D else "CollisionShape3D")
	add(part, {name = "Shape", shape = shape}, body)
	return body
