@tool
extends RefCounted
## The bodies that carry a turret, which must neither block its shots nor be hit by them. They are its ancestors, and
## whatever its pivot is inside. A static body that is large is the level and no hull, even if the turret stands on it.

const Nodes := preload("nodes.gd")
const Outline := preload("outline.gd")
const Level := preload("level.gd")
## In seconds of the shot's flight: the largest radius of a static hull, and a radius that is as good as a point.
const LARGEST := 0.25
const PIVOT_RADIUS := 0.0001

## The bodies that the level must leave out.
var bodies: Array[Node] = []
var rids: Array[RID] = []
## For a shell that cannot pass through the hull: how far out the muzzle must be, and the bodies to treat as allies.
var clearance := 0.0
var in_the_way: Array[Node] = []


func _init(barrel: Node, level: Level, speed: float, shell_passes: bool) -> void:
	var pivot := Nodes.placement_of(barrel).origin
	var touched := level.bodies_within(pivot, PIVOT_RADIUS * speed, 4)
	var around := touched.map(func(found: Dictionary) -> Object: return found.collider)
	var candidates := around.duplicate()
	var ancestor := barrel
	while ancestor != null:
		candidates.append(ancestor)
		ancestor = ancestor.get_parent()
	for body: Object in candidates:
		if (body is PhysicsBody2D or body is PhysicsBody3D) and body not in bodies:
			_consider(body, pivot, speed, shell_passes, body in around)


func _consider(body: Node, pivot: Vector3, speed: float, shell_passes: bool, holds_pivot: bool) -> void:
	var outline := Outline.new(body)
	var moves := Nodes.is_character(body) or Nodes.is_rigid(body)
	if not moves and (outline.parts.is_empty() or outline.reach() > LARGEST * speed):
		return
	if shell_passes or holds_pivot:
		bodies.append(body)
		rids.append(body.get_rid())
	if not shell_passes and holds_pivot:
		clearance = maxf(
			clearance, pivot.distance_to(Nodes.placement_of(body) * outline.local.origin) + outline.reach()
		)
	elif not shell_passes and moves:
		in_the_way.append(body)
