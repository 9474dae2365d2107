@tool
extends RefCounted
## What a turret fires. It reads a shell's scene once, to learn how that flies, and spawns copies of it.

const Nodes := preload("nodes.gd")
const Outline := preload("outline.gd")

## The fields of lob's launcher that the scene decides.
var launcher := {}
var falloff := 0.0
## The layers that stop the shell, or 0 if the scene does not say.
var mask := 0
## What is wrong with the scene, or "".
var problem := ""

var _scene: PackedScene
var _rigid := {} # the properties of a rigid body by which it flies


func _init(scene: PackedScene, barrel: Node) -> void:
	_scene = scene
	var sample: Node = scene.instantiate() if scene != null else null
	if sample == null:
		return
	if not Nodes.has_place(sample) or (sample is Node2D) != (barrel is Node2D):
		problem = "The root of Shell must be a %s node, as the barrel is." % ("2D" if barrel is Node2D else "3D")
	elif Nodes.velocity_of(sample) == null and not Engine.is_editor_hint(): # the editor does not run its script
		problem = "The root of Shell must be a rigid body, or have a variable named velocity."
	else:
		_read(sample)
	sample.free()


## Returns the launcher's fields that depend on the world and the tick.
func flight(barrel: Node, gravity_scale: float, dt: float) -> Dictionary:
	var gravity := Nodes.default_gravity(barrel)
	if _rigid.is_empty(): # a node that is added during a tick is first processed in the next
		return {acceleration = gravity * gravity_scale, physics = Lob.physics_godot(dt, 0), delay = dt}
	var acceleration: Vector3 = gravity * _rigid.gravity_scale + Nodes.widen(_rigid.constant_force) / _rigid.mass
	return {acceleration = acceleration, physics = Lob.physics_godot(dt, Nodes.default_damping(_rigid, barrel)), delay = 0}


## Adds a shell to the barrel's scene. It passes through the bodies in [param hull].
func spawn(barrel: Node, origin: Vector3, velocity: Vector3, hull: Array[Node]) -> void:
	if _scene == null or problem != "":
		return
	var shell := _scene.instantiate()
	shell.top_level = true
	shell.position = Nodes.narrow(origin, shell)
	shell.rotation = barrel.global_rotation
	shell.set(&"linear_velocity" if Nodes.is_rigid(shell) else &"velocity", Nodes.narrow(velocity, shell))
	var root := barrel
	while root.get_parent() is not Viewport:
		root = root.get_parent()
	root.add_child(shell)
	for body in hull:
		if is_instance_valid(body) and shell.has_method(&"add_collision_exception_with") and body.has_method(&"get_rid"):
			shell.add_collision_exception_with(body)


func _read(sample: Node) -> void:
	var outline := Outline.new(sample)
	launcher = {radius = outline.reach()}
	mask = sample.collision_mask if &"collision_mask" in sample else 0
	for child in sample.get_children():
		if child is LobProjectile:
			launcher = {radius = child._radius_with(outline), blast = child.blast, lifetime = child.lifetime}
			falloff = child.falloff
	if Nodes.is_rigid(sample):
		for key: StringName in [&"gravity_scale", &"constant_force", &"mass", &"linear_damp", &"linear_damp_mode"]:
			_rigid[key] = sample.get(key)
