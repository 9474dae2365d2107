@tool
extends RefCounted
## Answers lob's sweeps from Godot's physics space. A new project has everything on one layer, so whatever moves is left
## out even if the mask has it: characters, rigid bodies that are awake, and projectiles.

const Nodes := preload("nodes.gd")
## A node with a LobProjectile has this metadata.
const PROJECTILE_MARK := &"_lob_projectile"
## In one frame, the sweeps pass through at most this many bodies that move. Any more count as walls.
const MOST_SKIPS := 256
## In radii: how far past a ball's path a ray looks for a face that the ball meets at a slant.
const RAY_OVERSHOOT := 8.0
## In radii: a gap that is larger than the engine's rounding.
const SKIN := 1.0 / 32
const ALMOST_ONE := 0.9999999
const NOTHING := {}

var stops_sight := false
## The sweeps also pass through these nodes, and through their children.
var passed_through: Array[Node] = []

var _world: Resource
var _space: Object # a PhysicsDirectSpaceState2D or 3D, whose methods have the same names
var _ray: RefCounted
var _cast: RefCounted
var _ball: Resource
var _is_2d: bool
var _mask := -1
var _left_out: Array[RID] = []
var _skipped: Array[RID] = []
var _last_wall := -1 # the instance id of a body that is known to stand still


## It casts in the world that [param node] is in now.
func _init(node: Node) -> void:
	_world = Nodes.world_of(node)
	_is_2d = node is Node2D
	var suffix := "2D" if _is_2d else "3D"
	_ray = ClassDB.instantiate("PhysicsRayQueryParameters" + suffix)
	_cast = ClassDB.instantiate("PhysicsShapeQueryParameters" + suffix)
	_ball = ClassDB.instantiate("CircleShape2D" if _is_2d else "SphereShape3D")
	_cast.shape = _ball


## Gets ready for this frame's sweeps. They ignore the bodies in [param left_out].
func begin(mask: int, left_out: Array[RID]) -> void:
	_space = _world.direct_space_state
	_last_wall = -1
	if mask != _mask or not _skipped.is_empty() or left_out != _left_out:
		_mask = mask
		_left_out = left_out.duplicate()
		_skipped.clear()
		_apply_filter()


## Returns the world that lob's calls take.
func as_world() -> Dictionary:
	return {sweep = sweep, plane_normal = Vector3.BACK} if _is_2d else {sweep = sweep}


func sweep(from: Vector3, to: Vector3, radius: float, kind: int) -> Dictionary:
	if kind == Lob.SWEEP_SIGHT and not stops_sight:
		return NOTHING
	var hit := _cast_ball(from, to, radius) if radius > 0 else _cast_ray(from, to)
	if hit.is_empty() or hit.collider_id == _last_wall or _skipped.size() >= MOST_SKIPS:
		return hit
	if _is_level(instance_from_id(hit.collider_id)):
		_last_wall = hit.collider_id
		return hit
	_skipped.append(hit.rid)
	_apply_filter()
	return sweep(from, to, radius, kind)


## Returns the bodies, moving or not, that touch a ball.
func bodies_within(centre: Vector3, radius: float, most: int) -> Array[Dictionary]:
	_place_ball(centre, radius)
	return _space.intersect_shape(_cast, most)


func _apply_filter() -> void:
	_ray.collision_mask = _mask
	_cast.collision_mask = _mask
	_ray.exclude = _left_out + _skipped
	_cast.exclude = _left_out + _skipped


func _is_level(body: Object) -> bool:
	if body is not Node: # made on the physics server, without a node
		return true
	if passed_through.any(func(node: Node) -> bool: return node == body or node.is_ancestor_of(body)):
		return false
	var is_awake: bool = Nodes.is_rigid(body) and not (body.sleeping or body.freeze)
	return not (is_awake or Nodes.is_character(body) or body.has_meta(PROJECTILE_MARK))


func _cast_ray(from: Vector3, to: Vector3) -> Dictionary:
	_ray.from = _flat(from) if _is_2d else from
	_ray.to = _flat(to) if _is_2d else to
	var hit: Dictionary = _space.intersect_ray(_ray)
	if not hit.is_empty():
		hit.fraction = minf(hit.position.distance_to(_ray.from) / from.distance_to(to), ALMOST_ONE)
	return hit


# Godot's own cast of a ball is slow when it hits, and skips a whole mesh that the ball starts in touch with. So a ray
# goes first, and the ball is cast only as far as that ray leaves in doubt.
func _cast_ball(from: Vector3, to: Vector3, radius: float) -> Dictionary:
	var motion := to - from
	var beyond := 1 + RAY_OVERSHOOT * radius / motion.length()
	var face := _cast_ray(from, from + motion * beyond)
	if face.is_empty():
		return _bisect_ball(from, motion, radius)
	var normal := Nodes.widen(face.normal)
	var centre_fraction: float = face.fraction * beyond
	face.fraction = maxf(centre_fraction - radius / maxf(-motion.dot(normal), 1e-30), 0)
	var centre: Vector3 = from + motion * face.fraction
	if face.fraction < 1 and _has_face(centre, normal, radius):
		var sooner := _bisect_ball(from, centre + normal * SKIN * radius - from, radius) if centre != from else NOTHING
		if sooner.is_empty():
			return face
		sooner.fraction *= face.fraction
		return sooner
	var hit := _bisect_ball(from, motion, radius)
	return face if hit.is_empty() and centre_fraction < 1 else hit


# Returns whether a ball that touches the plane of a face touches the face itself.
func _has_face(centre: Vector3, normal: Vector3, radius: float) -> bool:
	var below := _cast_ray(centre, centre - normal * radius * (1 + SKIN))
	return not below.is_empty() and Nodes.widen(below.normal).dot(normal) > 0.999


# cast_motion only brackets the hit, and gives no normal. The contact at the bracket's far end gives both.
func _bisect_ball(from: Vector3, motion: Vector3, radius: float) -> Dictionary:
	_place_ball(from, radius)
	_cast.motion = _flat(motion) if _is_2d else motion
	var bracket: PackedFloat32Array = _space.cast_motion(_cast)
	if bracket[0] >= 1:
		return NOTHING
	_place_ball(from + motion * bracket[1], radius)
	_cast.margin = SKIN * radius
	var hit: Dictionary = _space.get_rest_info(_cast)
	_cast.margin = 0
	var normal := Nodes.widen(hit.normal) if not hit.is_empty() else Vector3.ZERO
	var closing := -motion.dot(normal)
	if closing <= 0:
		return hit.merged({fraction = bracket[0], normal = -motion, collider_id = 0})
	var gap := (from - Nodes.widen(hit.point)).dot(normal) - radius
	hit.fraction = clampf(gap / closing, bracket[0], minf(bracket[1], ALMOST_ONE))
	return hit


func _place_ball(centre: Vector3, radius: float) -> void:
	if not is_equal_approx(_ball.radius, radius):
		_ball.radius = radius
	if _is_2d:
		_cast.transform = Transform2D(0, _flat(centre))
		_cast.motion = Vector2.ZERO
	else:
		_cast.transform = Transform3D(Basis.IDENTITY, centre)
		_cast.motion = Vector3.ZERO


static func _flat(vector: Vector3) -> Variant:
	return Vector2(vector.x, vector.y)
