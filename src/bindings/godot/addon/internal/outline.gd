@tool
extends RefCounted
## A node's collision shapes as one shape of lob's. One sphere, capsule or box stays as it is. Anything else becomes the
## box round it. A node without shapes is a point.

const Nodes := preload("nodes.gd")

## Where the shape's centre is in the node, and how it is turned.
var local := Transform3D.IDENTITY
## Half its size along each of its own axes, with the rounding.
var half := Vector3.ZERO
## Its rounding: the radius of a sphere or a capsule.
var radius := 0.0
## The CollisionShape nodes that it was made from.
var parts: Array[Node] = []
## Whether the node has collision shapes, but all are disabled.
var is_disabled := false

var _signature: int


func _init(node: Node) -> void:
	var box := AABB()
	var is_round := false
	var body := _body_of(node)
	var to_node := Transform3D.IDENTITY if body == node else Nodes.widen_transform(body.get(&"transform"))
	for child in body.get_children():
		if _is_solid(child):
			var place := to_node * Nodes.widen_transform(child.get(&"transform"))
			var bounds := _bounds_of(child)
			box = bounds if parts.is_empty() else (local * box).merge(place * bounds)
			local = place if parts.is_empty() else Transform3D.IDENTITY
			is_round = parts.is_empty() and _is_round(child.get(&"shape"))
			parts.append(child)
		is_disabled = parts.is_empty() and (is_disabled or child.get(&"disabled") == true)
	_signature = _signature_of(node)
	var scale := Nodes.widen_transform(node.get(&"global_transform" if node.is_inside_tree() else &"transform")).basis
	half = (box.size * (scale * local.basis).get_scale()).abs() / 2
	local = local.translated_local(box.get_center())
	radius = minf(half.x, half.y) if is_round else 0.0


## Returns whether the node's scale or shapes have changed since they were measured.
func is_stale(node: Node) -> bool:
	return _signature_of(node) != _signature


## Returns the radius of a sphere that holds the whole shape.
func reach() -> float:
	return _core().length() + radius


## Returns the shape as lob takes it, for a node that has this global transform.
func shape_at(placement: Transform3D) -> Dictionary:
	return {half_extents = _core(), radius = radius, rotation = rotation_at(placement)}


func rotation_at(placement: Transform3D) -> Quaternion:
	var basis := placement.basis * local.basis
	return basis.get_rotation_quaternion() if basis.determinant() != 0 else Quaternion.IDENTITY


## Returns the node as a collider that keeps its course.
func collider_of(node: Node) -> Dictionary:
	var placement := Nodes.placement_of(node)
	var body := {position = placement * local.origin, velocity = Nodes.velocity_of(node)}
	body.acceleration = Nodes.gravity_on(node)
	return {body = body, shape = shape_at(placement)}


func _core() -> Vector3:
	return (half - Vector3.ONE * radius).max(Vector3.ZERO)


static func _signature_of(node: Node) -> int:
	var scale := Nodes.placement_of(node).basis.get_scale() if node.is_inside_tree() else Vector3.ONE
	var facts := [scale.abs().snappedf(0.01)]
	for child in _body_of(node).get_children():
		var shape: Variant = child.get(&"shape")
		if shape is Resource:
			facts += [child.get(&"disabled"), child.get(&"transform"), shape]
			facts += [shape.get(&"radius"), shape.get(&"height"), shape.get(&"size")]
	return facts.hash()


# A bullet is often a plain node, with an area as its child.
static func _body_of(node: Node) -> Node:
	if node is CollisionObject2D or node is CollisionObject3D:
		return node
	for child in node.get_children():
		if child is CollisionObject2D or child is CollisionObject3D:
			return child
	return node


static func _is_solid(child: Node) -> bool:
	var is_shape: bool = (child is CollisionShape2D or child is CollisionShape3D) and child.get(&"shape") != null
	return (is_shape or child is CollisionPolygon2D or child is CollisionPolygon3D) and not child.get(&"disabled")


static func _is_round(shape: Variant) -> bool:
	return shape is SphereShape3D or shape is CapsuleShape3D or shape is CircleShape2D or shape is CapsuleShape2D


static func _bounds_of(part: Node) -> AABB:
	var shape: Variant = part.get(&"shape")
	if shape is Shape2D:
		var flat: Shape2D = shape
		return AABB(Nodes.widen(flat.get_rect().position), Nodes.widen(flat.get_rect().size))
	if shape is Shape3D:
		var solid: Shape3D = shape
		return solid.get_debug_mesh().get_aabb()
	var corners: PackedVector2Array = part.get(&"polygon")
	var depth: float = part.get(&"depth") if part is CollisionPolygon3D else 0.0
	var bounds := AABB(Nodes.widen(corners[0]), Vector3.ZERO) if not corners.is_empty() else AABB()
	for corner in corners:
		bounds = bounds.expand(Nodes.widen(corner))
	return bounds.merge(AABB(bounds.position + Vector3.FORWARD * depth / 2, Vector3.BACK * depth))
