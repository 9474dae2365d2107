@tool
class_name LobTurret
extends Node
## Turns its parent to aim at a moving target, and fires the shot that should do the most damage.
##
## The parent is the barrel: any 2D or 3D node, which turns about its own origin. In 3D it points along its -Z, and in 2D
## along its +X. Set [member target] or [member target_group], [member speed] and [member shell].
## [br]The turret learns how each target moves from its last three seconds. It holds fire while the level or an ally is in
## the way. A shell with a blast is aimed at the feet, or between several targets.

## It fires now. The vectors are global, and are [Vector2] in 2D. If [member spawns_shell] is off, spawn your shot at
## [param origin] with [param velocity].
signal fired(origin: Variant, velocity: Variant)

const Nodes := preload("internal/nodes.gd")
const Outline := preload("internal/outline.gd")
const Level := preload("internal/level.gd")
const History := preload("internal/history.gd")
const Shell := preload("internal/shell.gd")
## In seconds: the least and the most time between two choices of a shot, while it is not about to fire.
const _SHORT_INTERVAL := 0.1
const _LONG_INTERVAL := 0.3
## In seconds of flight: the room that a shot leaves round the level. Less would take more sweeps.
const _ROOM := 0.001

## What to shoot at.
@export var target: Node:
	set(value):
		target = value
		update_configuration_warnings()
## It also shoots at the nodes in this group, or at the nearest 64 of them.
@export var target_group: StringName:
	set(value):
		target_group = value
		update_configuration_warnings()
## It never fires a shot that would harm a node in this group.
@export var ally_group: StringName
## The shot's speed as it leaves, in units a second. The default suits metres, and is far too slow for pixels.
@export_range(0.1, 200, 0.1, "or_greater") var speed := 30.0:
	set(value):
		speed = value
		update_configuration_warnings()
## The time from one shot to the next.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var reload := 1.0
## What it fires: a rigid body, or a node whose script moves it by a variable named [code]velocity[/code]. The turret
## reads the shell's size, gravity and damping from this scene, and its blast from a [LobProjectile] in it.
@export var shell: PackedScene:
	set(value):
		shell = value
		_shell = null
		update_configuration_warnings()
## Turn this off to spawn the shell yourself, on [signal fired].
@export var spawns_shell := true
## Multiplies the world's gravity for a shell that your script moves. A rigid body has its own gravity scale.
@export_range(0, 4, 0.01, "or_greater") var gravity_scale := 0.0
## Which shot to take. Either is the low arc, or the high one if that is blocked.
@export_enum("Low:0", "High:1", "Either:8") var arc: int = Lob.ARC_EITHER
## The physics layers of the level. With none ticked, they are the shell's collision mask, or else the first layer.
@export_flags_3d_physics var level_mask := 0

@export_group("Barrel")
## The distance from the parent's origin to the muzzle.
@export_range(0, 5, 0.01, "or_greater") var barrel_length := 0.0
## How fast it turns, each second. With 0, it turns at once.
@export_range(0, 720, 1, "radians_as_degrees") var turn_rate := 0.0
## How far it turns to either side of where it points at the start.
@export_range(1, 180, 1, "radians_as_degrees") var yaw_limit := PI
## In 3D, how far it turns down.
@export_range(-90, 90, 1, "radians_as_degrees") var pitch_min := -PI / 2:
	set(value):
		pitch_min = value
		update_configuration_warnings()
## In 3D, how far it turns up.
@export_range(-90, 90, 1, "radians_as_degrees") var pitch_max := PI / 2:
	set(value):
		pitch_max = value
		update_configuration_warnings()

@export_group("Judgement")
## It ignores targets that are further away than this. With 0, there is no limit.
@export_range(0, 200, 0.1, "or_greater") var max_range := 0.0
## It holds fire if the chance to hit is lower than this.
@export_range(0, 1, 0.01) var min_chance := 0.0
## It holds fire if the chance to harm an ally after a miss is higher than this.
@export_range(0, 1, 0.01) var max_risk := 0.05
## The largest random error of a shot, to make the turret miss like a person.
@export_range(0, 30, 0.1, "radians_as_degrees") var spread := 0.0
## Turn this on if a wall shelters from a blast in your game.
@export var walls_stop_blasts := false

## Why it can or cannot hit: [constant Lob.OK], [constant Lob.BLOCKED], [constant Lob.OUT_OF_REACH] and so on. It is
## [constant Lob.NONE] without a target.
var status: int = Lob.NONE
## What its next shot is likely to do: the [code]chance[/code] to hit, the expected [code]damage[/code] in full hits, and
## the [code]risk[/code] to allies.
var odds := {chance = 0.0, damage = 0.0, risk = 0.0}

var _barrel: Node
var _rest: Transform3D # the barrel's own transform at zero yaw and pitch
var _level: Level
var _shell: Shell
var _hull: Array[Node] = []
var _weapon := {}
var _histories := {} # by the target's instance id
var _aim: Array = []
var _now := 0.0
var _next_choice := 0.0
var _next_shot := 0.0
var _wait := 0.0 # until the barrel is on target


func _init() -> void:
	process_physics_priority = -1 # before the targets move, so that all are seen at the start of the tick


func _enter_tree() -> void:
	var is_new := _barrel != get_parent()
	_barrel = get_parent()
	if Engine.is_editor_hint() or not Nodes.has_place(_barrel):
		return
	_level = Level.new(_barrel)
	if is_new:
		_rest = Nodes.widen_transform(_barrel.transform)
		_weapon = {}
		_aim = []


func _ready() -> void:
	set_physics_process(not Engine.is_editor_hint() and Nodes.has_place(_barrel))


func _validate_property(property: Dictionary) -> void:
	Nodes.name_layers_for(get_parent(), property)


func _get_configuration_warnings() -> PackedStringArray:
	if not Nodes.has_place(get_parent()):
		return ["A LobTurret must be a child of the 2D or 3D node that it turns."]
	var problems := PackedStringArray([Shell.new(shell, get_parent()).problem])
	if target == null and target_group.is_empty():
		problems.append("It has nothing to shoot at. Set Target or Target Group, here or from a script.")
	if target != null and not _is_in_reach(target, INF):
		problems.append("Target must be a 2D node for a 2D barrel, and a 3D node for a 3D one.")
	if get_parent() is Node2D and speed <= 30:
		problems.append("Speed is very low. In 2D it is in pixels a second.")
	if pitch_min > pitch_max:
		problems.append("Pitch Min is above Pitch Max.")
	return problems.slice(1 if problems[0] == "" else 0)


func _physics_process(delta: float) -> void:
	if delta == 0:
		return
	_now += delta
	var targets := _watch_targets()
	if targets.is_empty():
		status = Lob.NONE
		_aim = []
		return
	_describe_weapon(delta)
	var world := _describe_world(targets)
	var is_loaded := _now >= _next_shot - delta / 2
	var is_fresh := _aim.is_empty() or _now >= _next_choice or (is_loaded and _wait < 2 * delta and _is_worth_firing())
	if is_fresh:
		_choose_shot(targets, world)
	else:
		_aim = Lob.path_advance(_aim, delta).legs
	if _aim.is_empty():
		return
	var solution := Lob.turret_step(_weapon, _aim, world, delta)
	_wait = solution.wait
	_turn_barrel()
	if solution.fire and is_loaded and is_fresh and _is_worth_firing():
		_fire(solution.shot)


func _is_in_reach(node: Node, reach: float) -> bool:
	if not Nodes.has_place(node) or (node is Node2D) != (get_parent() is Node2D) or not node.is_inside_tree():
		return false
	return not node.is_queued_for_deletion() and _distance_to(node) <= reach


func _distance_to(node: Node) -> float:
	return node.global_position.distance_to(get_parent().global_position)


# Records where each target is, and returns those that have been watched for long enough.
func _watch_targets() -> Array[Node]:
	var seen: Array[Node] = get_tree().get_nodes_in_group(target_group)
	if is_instance_valid(target) and target not in seen:
		seen.append(target)
	seen = seen.filter(_is_in_reach.bind(max_range if max_range > 0 else INF))
	if seen.size() > Lob.ODDS_MAX_TARGETS:
		seen.sort_custom(func(a: Node, b: Node) -> bool: return _distance_to(a) < _distance_to(b))
		seen.resize(Lob.ODDS_MAX_TARGETS)
	var known := _histories
	_histories = {}
	for node in seen:
		var id := node.get_instance_id()
		_histories[id] = known[id] if known.has(id) else History.new(node)
		_histories[id].record(node, _now)
	return seen.filter(func(node: Node) -> bool: return _histories[node.get_instance_id()].is_enough())


func _describe_weapon(dt: float) -> void:
	if _shell == null:
		_shell = Shell.new(shell, _barrel)
		if _shell.problem != "" and spawns_shell:
			push_error("LobTurret: " + _shell.problem)
	var placement := Nodes.placement_of(_barrel)
	var is_2d := _barrel is Node2D
	var last: Vector3 = _weapon.launcher.position if not _aim.is_empty() else placement.origin
	var launcher := {position = placement.origin, velocity = (placement.origin - last) / dt, speed = speed, arc = arc}
	launcher.barrel = barrel_length
	_weapon.launcher = launcher.merged(_shell.launcher).merged(_shell.flight(_barrel, gravity_scale, dt))
	_weapon.falloff = _shell.falloff
	_weapon.dynamics = {tolerance = speed * _ROOM}
	var mount: Dictionary = _weapon.get_or_add(&"mount", {yaw = 0.0, pitch = 0.0})
	var hull := placement * Nodes.widen_transform(_barrel.transform).affine_inverse() * _rest
	mount.forward = hull.basis.x if is_2d else -hull.basis.z
	mount.up = hull.basis.x.cross(hull.basis.y) if is_2d else hull.basis.y
	mount.yaw_max = yaw_limit if yaw_limit < PI - 0.001 else 0.0
	mount.yaw_min = -mount.yaw_max
	mount.merge({yaw_rate = turn_rate, pitch_rate = turn_rate, pitch_min = pitch_min, pitch_max = pitch_max}, true)


# The level is all that stands still, but for the targets and the hull, which is whatever the barrel is inside.
func _describe_world(targets: Array[Node]) -> Dictionary:
	var mask := level_mask if level_mask != 0 else _shell.mask if _shell.mask != 0 else 1
	var left_out: Array[RID] = []
	_level.begin(mask, left_out)
	_hull.clear()
	for found in _level.bodies_within(_weapon.launcher.position, speed * _ROOM / 16, 4):
		_hull.append(found.collider)
		left_out.append(found.rid)
	for node in targets:
		if node.has_method(&"get_rid"):
			left_out.append(node.get_rid())
	_level.begin(mask, left_out)
	var world := _level.as_world()
	world.stops_blasts = walls_stop_blasts
	world.allies = []
	for ally in get_tree().get_nodes_in_group(ally_group):
		if _is_in_reach(ally, INF):
			world.allies.append(Outline.new(ally).collider_of(ally))
	return world


func _choose_shot(targets: Array[Node], world: Dictionary) -> void:
	var forecasts := targets.map(func(node: Node) -> Dictionary: return _histories[node.get_instance_id()].as_target(node))
	var choice := Lob.best_shot(_weapon, forecasts, world)
	status = choice.solution.shot.status
	odds = choice.odds
	_aim = [choice.aim] if status > Lob.NONE else []
	_next_choice = _now + clampf((_next_shot - _now) / 2, _SHORT_INTERVAL, _LONG_INTERVAL)


func _is_worth_firing() -> bool:
	return status == Lob.OK and odds.chance >= min_chance and odds.risk <= max_risk


func _turn_barrel() -> void:
	var yaw: float = _weapon.mount.yaw
	if _barrel is Node2D:
		var turned := _rest.basis * Basis(Vector3.BACK, yaw)
		_barrel.transform = Transform2D(Nodes.narrow(turned.x, _barrel), Nodes.narrow(turned.y, _barrel), _barrel.position)
	else:
		_barrel.quaternion = _rest.basis.get_rotation_quaternion() * Quaternion.from_euler(Vector3(_weapon.mount.pitch, yaw, 0))


func _fire(aimed: Dictionary) -> void:
	var marksman := {spread = spread, plane_normal = Vector3.BACK if _barrel is Node2D else Vector3.ZERO}
	var shot := Lob.scatter(_weapon.launcher, aimed, marksman, randi()) if spread > 0 else aimed
	_next_shot = _now + reload
	if spawns_shell:
		_shell.spawn(_barrel, shot.origin, shot.velocity, _hull)
	fired.emit(Nodes.narrow(shot.origin, _barrel), Nodes.narrow(shot.velocity, _barrel))
