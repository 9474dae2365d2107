@tool
extends RefCounted
## What a turret fires. It reads a shell's scene once, to learn how that flies, and spawns copies of it.

const Nodes := preload("nodes.gd")
const Outline := preload("outline.gd")
const RIGID_PROPERTIES: Array[StringName] = [
	&"gravity_scale", &"constant_force", &"mass", &"linear_damp", &"linear_damp_mode", &"angular_velocity",
	&"angular_damp", &"angular_damp_mode", &"lock_rotation", &"physics_material_override",
]

## The fields of lob's launcher that the scene decides.
var launcher := {radius = 0.0}
var falloff := 0.0
## The layers that stop the shell, or 0 if the scene does not say.
var mask := 0
## Whether it is a grenade, and whether it can be made to pass through the turret's hull.
var bounces := false
var passes_hull := true
## What is wrong with the scene, or "".
var problem := ""

var _scene: PackedScene
var _rigid := {} # its RIGID_PROPERTIES, if it is a rigid body
var _centre := Vector3.ZERO # of its shape


func _init(scene: PackedScene, barrel: Node) -> void:
	_scene = scene
	var sample: Node = scene.instantiate() if scene != null else null
	if sample == null:
		return
	if not Nodes.has_place(sample) or (sample is Node2D) != (barrel is Node2D):
		problem = "The root of Shell must be a %s node, as the barrel is." % ("2D" if barrel is Node2D else "3D")
	elif not (Nodes.is_rigid(sample) or &"velocity" in sample or Engine.is_editor_hint()): # the editor runs no script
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
	return {
		acceleration = acceleration, physics = Lob.physics_godot(dt, Nodes.default_damping(_rigid, barrel)), delay = 0
	}


func bounce(barrel: Node) -> Dictionary:
	return Nodes.bounce_of(_rigid, barrel) if bounces else {}


## Returns a new shell that is not in the tree yet, or null if there is no good scene.
func make(barrel: Node, origin: Vector3, velocity: Vector3, hull: Array[Node]) -> Node:
	if _scene == null or problem != "":
		return null
	var shell := _scene.instantiate()
	shell.top_level = true
	shell.rotation = barrel.global_rotation
	shell.position = Nodes.narrow(origin - Nodes.widen_transform(shell.transform).basis * _centre, shell)
	shell.set(Nodes.velocity_name_of(shell), Nodes.narrow(velocity, shell))
	for body: Node in hull if passes_hull else []:
		shell.add_collision_exception_with(body)
	return shell


## Returns where a barrel's shells belong: in its outermost 2D or 3D ancestor, which is the level; but never in the
## turret.
static func home_for(barrel: Node) -> Node:
	var outermost := barrel
	var ancestor := barrel.get_parent()
	while ancestor is not Viewport and ancestor is not CanvasLayer:
		outermost = ancestor if Nodes.has_place(ancestor) else outermost
		ancestor = ancestor.get_parent()
	var is_turret := outermost == barrel or outermost is CollisionObject2D or outermost is CollisionObject3D
	return outermost.get_parent() if is_turret else outermost


func _read(sample: Node) -> void:
	var outline := Outline.new(sample)
	launcher = {radius = outline.reach()}
	mask = sample.collision_mask if &"collision_mask" in sample else 0
	passes_hull = sample is PhysicsBody2D or sample is PhysicsBody3D
	_centre = outline.local.origin
	for child in sample.get_children():
		if child is LobProjectile:
			launcher = {radius = child._radius_with(outline), blast = child.blast, lifetime = child.lifetime}
			falloff = child.falloff
			bounces = child.bounces and Nodes.is_rigid(sample)
	for key: StringName in RIGID_PROPERTIES if Nodes.is_rigid(sample) else []:
		_rigid[key] = sample.get(key)
