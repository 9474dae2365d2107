@tool
class_name LobTurret
extends Node
## Turns its parent to aim at a moving target, and fires the shot that should do the most damage.
##
## The parent is the barrel: any 2D or 3D node, which turns about its own origin. In 3D it points along its -Z, and in
## 2D along its +X. Set [member target] or [member target_group], [member speed] and [member shell].
## [br]The turret learns how each target moves from its last three seconds. It holds fire while the level or an ally is
## in the way. A shell with a blast is aimed at the feet, or between several targets. A shell that
## [member LobProjectile.bounces] is thrown so that it ends at the nearest target, at up to [member speed].

## It fires now. The vectors are global, and are [Vector2] in 2D. If [member spawns_shell] is off, spawn your shot at
## [param origin] with [param velocity].
signal fired(origin: Variant, velocity: Variant)
## It has made a shell, and is about to add it to the tree. Set the shell's own variables here, such as its damage.
signal spawning(shell: Node)

const Nodes := preload("internal/nodes.gd")
const Outline := preload("internal/outline.gd")
const Level := preload("internal/level.gd")
const History := preload("internal/history.gd")
const Shell := preload("internal/shell.gd")
const Barrel := preload("internal/barrel.gd")
const Hull := preload("internal/hull.gd")
## In seconds. Until it is about to fire, it chooses a shot only now and then: seldom at first, and then more often.
const _LONG_INTERVAL := 0.3
const _SHORT_INTERVAL := 0.1
## In seconds: the wait after a search for a throw has failed, since that takes thousands of sweeps.
const _THROW_RETRY := 1.0
## In seconds of flight: the room that a shot leaves round the level. Less would take more sweeps.
const _ROOM := 0.001
const _NO_ODDS := {chance = 0.0, damage = 0.0, risk = 0.0}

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
## The node that gets the shells as children. If it is empty, that is the barrel's outermost 2D or 3D ancestor.
@export var shell_parent: Node
## Multiplies the world's gravity for a shell that your script moves. A rigid body has its own gravity scale.
@export_range(0, 4, 0.01, "or_greater") var gravity_scale := 0.0
## Which shot to take. Either is the low arc, or the high one if that is blocked.
@export_enum("Low:0", "High:1", "Either:8") var arc: int = Lob.ARC_EITHER
## The physics layers of the level. With none ticked, they are the shell's collision mask, or else the first layer.
@export_flags_3d_physics var level_mask := 0

@export_group("Barrel")
## The distance from the parent's origin to the muzzle. A shell that is an area starts outside the turret's own body.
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
## [constant Lob.NONE] without a target. [method Lob.status_text] puts it in words.
var status: int = Lob.NONE
## What its next shot is likely to do: the [code]chance[/code] to hit, the expected [code]damage[/code] in full hits,
## and the [code]risk[/code] to allies. All are 0 for a shell that bounces.
var odds := _NO_ODDS

var _node: Node # the barrel
var _barrel: Barrel
var _level: Level
var _shell: Shell
var _hull: Hull
var _weapon := {}
var _histories := {} # by the target's instance id
var _aim: Array = [] # the path of the point that it aims at
var _throw := {} # the last solution, for a shell that bounces
var _now := 0.0
var _next_choice := 0.0
var _next_shot := 0.0
var _wait := 0.0 # until the barrel is on target


func _init() -> void:
	process_physics_priority = -1 # before the targets move, so that all are seen at the start of the tick


func _enter_tree() -> void:
	_barrel = _barrel if _node == get_parent() else null
	_node = get_parent()
	_level = null


func _ready() -> void:
	set_physics_process(not Engine.is_editor_hint() and Nodes.has_place(_node))


func _validate_property(property: Dictionary) -> void:
	Nodes.name_layers_for(get_parent(), property)


func _get_configuration_warnings() -> PackedStringArray:
	if not Nodes.has_place(get_parent()):
		return ["A LobTurret must be a child of the 2D or 3D node that it turns."]
	var warnings := _faults()
	if target == null and target_group.is_empty():
		warnings.append("It has nothing to shoot at. Set Target or Target Group, here or from a script.")
	return warnings


func _faults() -> PackedStringArray:
	var faults := PackedStringArray([Shell.new(shell, get_parent()).problem])
	if target != null and (not Nodes.has_place(target) or (target is Node2D) != (get_parent() is Node2D)):
		faults.append("Target must be a 2D node for a 2D barrel, and a 3D node for a 3D one.")
	if get_parent() is Node2D and speed <= 30:
		faults.append("Speed is very low. In 2D it is in pixels a second.")
	if pitch_min > pitch_max:
		faults.append("Pitch Min is above Pitch Max.")
	return faults.slice(1 if faults[0] == "" else 0)


func _physics_process(delta: float) -> void:
	_now += delta
	var targets: Array[Node] = _watch_targets() if delta > 0 else []
	if delta > 0 and (targets.is_empty() or not _describe_weapon(delta)):
		status = Lob.NONE
		odds = _NO_ODDS
		_weapon = {}
		_next_choice = 0
	if _weapon.is_empty() or delta == 0:
		return
	var is_loaded := _now >= _next_shot - delta / 2
	var chooses := _now >= _next_choice or (is_loaded and _wait < 2 * delta and _is_worth_firing())
	var world := _describe_world(targets, chooses)
	if chooses:
		_next_choice = _now + clampf((_next_shot - _now) / 2, _SHORT_INTERVAL, _LONG_INTERVAL)
	var step := _step_throw if _shell.bounces else _step_shot
	var solution: Dictionary = step.call(targets, world, chooses, delta)
	_wait = solution.get(&"wait", 0.0)
	_barrel.turn_node()
	if solution.get(&"fire", false) and is_loaded and chooses and _is_worth_firing():
		_fire(solution.shot)


func _is_in_reach(node: Node, reach: float) -> bool:
	if not Nodes.has_place(node) or (node is Node2D) != (_node is Node2D) or not node.is_inside_tree():
		return false
	return not node.is_queued_for_deletion() and not node.is_ancestor_of(self) and _distance_to(node) <= reach


func _distance_to(node: Node) -> float:
	return node.global_position.distance_to(_node.global_position)


func _is_nearer(a: Node, b: Node) -> bool:
	return _distance_to(a) < _distance_to(b)


# Records where each target is, and returns those that have been watched for long enough.
func _watch_targets() -> Array[Node]:
	var seen: Array[Node] = get_tree().get_nodes_in_group(target_group)
	if is_instance_valid(target) and target not in seen:
		seen.append(target)
	seen = seen.filter(_is_in_reach.bind(max_range if max_range > 0 else INF))
	if seen.size() > Lob.ODDS_MAX_TARGETS:
		seen.sort_custom(_is_nearer)
		seen.resize(Lob.ODDS_MAX_TARGETS)
	var known := _histories
	_histories = {}
	for node in seen:
		var id := node.get_instance_id()
		_histories[id] = known[id] if known.has(id) else History.new(node)
		_histories[id].record(node, _now)
	return seen.filter(func(node: Node) -> bool: return _histories[node.get_instance_id()].is_enough())


# Returns false if the barrel has no direction.
func _describe_weapon(dt: float) -> bool:
	if _barrel == null:
		_barrel = Barrel.new(_node)
	if _shell == null:
		_shell = Shell.new(shell, _node)
		_next_choice = 0
		Nodes.print_warnings(self, _faults())
	var pivot := Nodes.placement_of(_node).origin
	var last: Vector3 = _weapon.launcher.position if not _weapon.is_empty() else pivot
	var launcher := {position = pivot, velocity = (pivot - last) / dt, speed = speed, arc = arc}
	_weapon.launcher = launcher.merged(_shell.launcher).merged(_shell.flight(_node, gravity_scale, dt))
	_weapon.falloff = _shell.falloff
	_weapon.dynamics = {tolerance = speed * _ROOM, bounce = _shell.bounce(_node)}
	var yaw_max := yaw_limit if yaw_limit < PI - 0.001 else 0.0
	_weapon.mount = _barrel.mount
	_weapon.mount.merge({yaw_min = -yaw_max, yaw_max = yaw_max, pitch_min = pitch_min, pitch_max = pitch_max}, true)
	_weapon.mount.merge({yaw_rate = turn_rate, pitch_rate = turn_rate}, true)
	return _barrel.follow_parent()


# The level is all that stands still, but for the targets and the turret's own hull.
func _describe_world(targets: Array[Node], finds_hull: bool) -> Dictionary:
	if _level == null:
		_level = Level.new(_node)
	var mask := level_mask if level_mask != 0 else _shell.mask if _shell.mask != 0 else 1
	if finds_hull:
		_level.begin(mask, [])
		_hull = Hull.new(_node, _level, speed, _shell.passes_hull)
	_level.begin(mask, _hull.rids)
	_level.passed_through = targets
	var clearance: float = _hull.clearance + 2 * _shell.launcher.radius if _hull.clearance > 0 else 0.0
	_weapon.launcher.barrel = maxf(barrel_length, clearance)
	var allies := get_tree().get_nodes_in_group(ally_group).filter(_is_in_reach.bind(INF))
	allies += _hull.in_the_way.filter(is_instance_valid)
	var colliders := allies.map(func(ally: Node) -> Dictionary: return Outline.new(ally).collider_of(ally))
	return _level.as_world().merged({stops_blasts = walls_stop_blasts, allies = colliders})


func _forecast_of(node: Node) -> Dictionary:
	return _histories[node.get_instance_id()].as_target(node)


# Turns the mount for one tick, and returns lob's solution, or {} if there is none.
func _step_shot(targets: Array[Node], world: Dictionary, chooses: bool, dt: float) -> Dictionary:
	if chooses:
		var choice := Lob.best_shot(_weapon, targets.map(_forecast_of), world)
		status = choice.solution.shot.status
		odds = choice.odds
		_aim = [choice.aim] if status > Lob.NONE else []
	elif not _aim.is_empty():
		_aim = Lob.path_advance(_aim, dt).legs
	return Lob.turret_step(_weapon, _aim, world, dt) if not _aim.is_empty() else {}


# The same for a grenade. lob_throw does not turn the mount, so that is done here.
func _step_throw(targets: Array[Node], world: Dictionary, chooses: bool, dt: float) -> Dictionary:
	if chooses:
		targets.sort_custom(_is_nearer)
		var nearest := _forecast_of(targets[0])
		var weapon := _weapon.merged({target_shape = nearest.shape, arrival = _shell.launcher.blast / 3})
		weapon.last_throw = _throw.shot.velocity if status == Lob.OK and not _throw.is_empty() else Vector3.ZERO
		_throw = Lob.throw(weapon, nearest.legs, world)
		status = _throw.shot.status
		_next_choice += 0.0 if status == Lob.OK else _THROW_RETRY
	if status <= Lob.NONE:
		return {}
	var mount := _barrel.mount
	var most := turn_rate * dt if turn_rate > 0 else TAU
	mount.yaw = move_toward(mount.yaw, _throw.yaw, most)
	mount.pitch = move_toward(mount.pitch, _throw.pitch, most)
	var wait := maxf(absf(_throw.yaw - mount.yaw), absf(_throw.pitch - mount.pitch)) / most * dt
	return {shot = _throw.shot, wait = wait, fire = wait == 0}


func _is_worth_firing() -> bool:
	return status == Lob.OK and (_shell.bounces or (odds.chance >= min_chance and odds.risk <= max_risk))


func _fire(aimed: Dictionary) -> void:
	var marksman := {spread = spread, plane_normal = Vector3.BACK if _node is Node2D else Vector3.ZERO}
	var shot := Lob.scatter(_weapon.launcher, aimed, marksman, randi()) if spread > 0 else aimed
	_next_shot = _now + reload
	var made := _shell.make(_node, shot.origin, shot.velocity, _hull.bodies) if spawns_shell else null
	if made != null:
		var home := shell_parent if is_instance_valid(shell_parent) else Shell.home_for(_node)
		spawning.emit(made)
		home.add_child(made)
	fired.emit(Nodes.narrow(shot.origin, _node), Nodes.narrow(shot.velocity, _node))
