@tool
class_name LobDodger
extends Node
## Turns the velocity that a character wishes for into one that avoids every [LobProjectile].
##
## Make it a child of a [CharacterBody2D] or a [CharacterBody3D], and call [method steer] once a tick:
## [codeblock]
## func _physics_process(_delta: float) -> void:
##     velocity = $LobDodger.steer(wish)
##     move_and_slide()
## [/codeblock]
## A dodge keeps away from walls, ledges and other characters. With nothing to dodge, the body follows its wish wherever
## that leads. If the body's motion mode is Floating, it has no gravity: it flies in 3D, and is seen from above in 2D.

## It has begun to dodge this node, which is the parent of a [LobProjectile]. That may happen more than once for a node.
signal dodged(projectile: Node)
## It has jumped.
signal jumped
## It has crouched, or stood up again. The collision shape has already changed.
signal crouch_changed(is_crouching: bool)
## It has begun a dash.
signal dashed

const Nodes := preload("internal/nodes.gd")
const Outline := preload("internal/outline.gd")
const Level := preload("internal/level.gd")
const Threats := preload("internal/threats.gd")
const Crouch := preload("internal/crouch.gd")
## In seconds: how often a dodge looks for the characters near it. It looks as far as it can run in twice that.
const _NEIGHBOUR_INTERVAL := 0.25
const _MOST_NEIGHBOURS := 16
## With decision_ticks at 0, dodgers take turns so that about this many decide in one tick.
const _DECISIONS_A_TICK := 32.0
## But each decides at least this many times a second.
const _LEAST_DECISION_RATE := 20.0
## How many decisions pass between two checks of whether its shapes have changed.
const _MEASURE_INTERVAL := 8
## In body heights: how far below a body in the air the floor is looked for.
const _DEEPEST_FALL := 64.0

## How fast it can run in a dodge, in units a second. The default suits metres, and is far too slow for pixels.
@export_range(0, 20, 0.1, "or_greater") var speed := 5.0:
	set(value):
		speed = value
		_settings_changed()
## How fast its velocity changes on the floor. With 0, it changes at once.
@export_range(0, 100, 0.1, "or_greater") var acceleration := 0.0:
	set(value):
		acceleration = value
		_settings_changed()
## The fraction of [member acceleration] that it has in the air.
@export_range(0, 1, 0.01) var air_control := 1.0:
	set(value):
		air_control = value
		_settings_changed()
## Multiplies the gravity that the body is in.
@export_range(0, 4, 0.01, "or_greater") var gravity_scale := 1.0
## The physics layers of the level. With none ticked, they are the body's own collision mask.
@export_flags_3d_physics var level_mask := 0
## The highest step that it can walk up or down. With 0, it is what [method CharacterBody3D.move_and_slide] can climb.
@export_range(0, 1, 0.01, "or_greater") var step_height := 0.0:
	set(value):
		step_height = value
		_settings_changed()

@export_group("Moves")
## Its upward speed as it jumps. With 0, it never jumps.
@export_range(0, 20, 0.1, "or_greater") var jump_speed := 0.0:
	set(value):
		jump_speed = value
		_settings_changed()
## How much shorter it gets by crouching. With 0, it never crouches.
@export_range(0, 2, 0.01, "or_greater") var crouch_drop := 0.0:
	set(value):
		crouch_drop = value
		_settings_changed()
## Its top speed while it crouches.
@export_range(0, 20, 0.1, "or_greater") var crouch_speed := 0.0:
	set(value):
		crouch_speed = value
		_settings_changed()
## Its speed during a dash or a roll. With 0, it never dashes.
@export_range(0, 40, 0.1, "or_greater") var dash_speed := 0.0
## How long a dash lasts.
@export_range(0.01, 1, 0.01, "or_greater", "suffix:s") var dash_duration := 0.3
## How long nothing hurts it, from the start of a dash. Your game must then respect [method is_invulnerable].
@export_range(0, 1, 0.01, "or_greater", "suffix:s") var dash_invulnerability := 0.0
## The time from the end of one dash until the next may begin.
@export_range(0, 5, 0.01, "or_greater", "suffix:s") var dash_cooldown := 1.0

@export_group("Senses")
## How far ahead it looks. All dodgers share one scan, so the longest of their horizons counts.
@export_range(0.1, 4, 0.1, "suffix:s") var horizon := 1.5
## The time from first seeing a threat until it can act. Raise it to make the character easier to hit.
@export_range(0, 1, 0.01, "or_greater", "suffix:s") var reaction := 0.0:
	set(value):
		reaction = value
		_settings_changed()
## Turn this on to make it unaware of a projectile until the level no longer hides that. It takes more casts.
@export var needs_line_of_sight := false:
	set(value):
		needs_line_of_sight = value
		_settings_changed()
## The ticks from one decision to the next. More saves time in a crowd, but it reacts later. With 0, it decides in every
## tick, or in a crowd of more than 32 dodgers at least 20 times a second.
@export_range(0, 12) var decision_ticks := 0
## It ignores a projectile that has any of these in its [member LobProjectile.layers].
@export_flags("1", "2", "3", "4", "5", "6", "7", "8") var ignore_layers := 0:
	set(value):
		ignore_layers = value
		_settings_changed()
## Turn this on if a wall shelters from a blast in your game. It then takes cover.
@export var walls_stop_blasts := false:
	set(value):
		walls_stop_blasts = value
		_settings_changed()

## After [method steer]: [constant Lob.NONE] with nothing to dodge, [constant Lob.OK] in a safe dodge, or
## [constant Lob.TRAPPED] if it can only lessen the harm.
var status: int = Lob.NONE
## Whether it is crouching now.
var is_crouching := false

var _body: Node
var _threats: Threats
var _level: Level
var _outline: Outline
var _crouch: Crouch
var _agent := {}
var _motion := {}
var _world := {}
var _mind := {}
var _steering := {}
var _phase := 0
var _decisions := 0
var _ticks_left := 0 # until the next decision
var _walks := false
var _up := Vector3.ZERO
var _gravity := Vector3.ZERO
var _own_rid: Array[RID] = []
var _neighbours := {} # the Outline of each, by its instance id
var _neighbour_age := INF
var _dodged_id := 0
var _dash_velocity := Vector3.ZERO
var _dash_age := INF
var _last_fall := Vector3.ZERO


func _init() -> void:
	process_physics_priority = -1 # a dash ages before the tick's call of steer


func _enter_tree() -> void:
	_body = get_parent()
	Nodes.watch_siblings(self)
	if not Engine.is_editor_hint() and Nodes.is_character(_body):
		_threats = Threats.of(_body)
		_phase = _threats.dodgers.size()
		_threats.dodgers[self] = true
		_level = Level.new(_body)
		_own_rid = [_body.get_rid()]
		_mind = {}
		_agent = {}


func _exit_tree() -> void:
	if _threats != null:
		_threats.dodgers.erase(self)
		_threats = null
		_set_crouching(false, false)


# This runs only during a dash and its cooldown. A dash lasts a whole number of ticks.
func _physics_process(delta: float) -> void:
	_dash_age += delta
	if dash_duration - _dash_age < delta / 2:
		_dash_age = maxf(_dash_age, dash_duration)
	set_physics_process(_dash_age < maxf(dash_duration + dash_cooldown, dash_invulnerability))


func _validate_property(property: Dictionary) -> void:
	Nodes.name_layers_for(get_parent(), property)


func _get_configuration_warnings() -> PackedStringArray:
	if not Nodes.is_character(get_parent()):
		return ["A LobDodger must be a child of a CharacterBody2D or a CharacterBody3D."]
	var outline := Outline.new(get_parent())
	if outline.parts.is_empty():
		return ["The parent has no collision shape."]
	if speed < outline.half.x:
		return ["Speed is too low to get this body out of any shot's way. In 2D it is in pixels a second."]
	if crouch_drop > 0 and not Crouch.is_possible(outline.parts):
		return ["To crouch, the parent needs one upright collision shape: a capsule, a box, a rectangle or a cylinder."]
	return []


## Returns the body's velocity for this tick, with its acceleration, gravity, jump and dash applied. Give it to the
## body, and call [code]move_and_slide()[/code].
## [br][param wish] is the velocity that the character wants, as a [Vector2] or a [Vector3]. Zero is to stand.
## [br][param stop_distance] is how far away it means to stop. With 0, it means to keep going.
func steer(wish: Variant, stop_distance: float = 0) -> Variant:
	if _threats == null or not (wish is Vector2 or wish is Vector3):
		push_error("LobDodger.steer: it needs a vector, and must be a child of a character body that is in the tree.")
		return wish
	var dt := get_physics_process_delta_time() if Engine.is_in_physics_frame() else get_process_delta_time()
	_ticks_left -= 1
	var decides := _ticks_left <= 0 or _agent.is_empty()
	if decides:
		_ticks_left = _ticks_until_decision(dt)
		_decide(Nodes.widen(wish), stop_distance, _ticks_left * dt)
	var velocity := _obey(_steering.velocity if status > Lob.NONE else Nodes.widen(wish), decides, dt)
	var is_2d := _body is Node2D
	if decides:
		_announce()
	if is_2d:
		return Vector2(velocity.x, velocity.y)
	return velocity


## Returns whether it is in a dash.
func is_dashing() -> bool:
	return _dash_age < dash_duration


## Returns whether it is in the part of a dash in which nothing should hurt it.
func is_invulnerable() -> bool:
	return _dash_age < dash_invulnerability


func _settings_changed() -> void:
	_agent = {}
	update_configuration_warnings()


# The part of lob's agent that stays the same from tick to tick. Each key costs time, so zeros are left out.
func _describe_agent() -> void:
	if not is_crouching:
		_outline = Outline.new(_body)
		_crouch = Crouch.new(_outline.parts[0]) if Crouch.is_possible(_outline.parts) else null
	# move_and_slide climbs a step only where the shape's round bottom meets it like a floor.
	var climbable: float = _outline.radius * (1 - cos(_body.floor_max_angle))
	var settings := {
		speed = speed,
		acceleration = acceleration,
		air_acceleration = acceleration * air_control if acceleration > 0 else INF if air_control > 0 else 0.0,
		jump_speed = jump_speed,
		crouch = minf(crouch_drop, 2 * (_outline.half.y - _outline.radius)) if _crouch != null else 0.0,
		crouch_speed = crouch_speed,
		reaction = reaction,
		ignore_layers = ignore_layers,
		margin = _outline.half.x / 4,
		step = step_height if step_height > 0 else maxf(climbable, _outline.half.y / 16),
		slope = _body.floor_max_angle,
	}
	_agent = {"self": {body = _motion, shape = _outline.shape_at(Nodes.placement_of(_body))}}
	for key: StringName in settings:
		if settings[key] != 0:
			_agent[key] = settings[key]
	_level.stops_sight = needs_line_of_sight
	_world = _level.as_world()
	_world.stops_blasts = walls_stop_blasts


# Each dodger has its own phase, so that a crowd's decisions are spread over the ticks.
func _ticks_until_decision(dt: float) -> int:
	var in_crowd := minf(ceilf(_threats.dodgers.size() / _DECISIONS_A_TICK), 1.001 / (_LEAST_DECISION_RATE * dt))
	var interval := decision_ticks if decision_ticks > 0 else maxi(floori(in_crowd), 1)
	return interval - (Engine.get_physics_frames() + _phase) % interval


func _decide(wish: Vector3, stop_distance: float, until_next: float) -> void:
	if _decisions == 0:
		Nodes.print_warnings(self, _get_configuration_warnings())
	_decisions += 1
	if _agent.is_empty() or (_decisions % _MEASURE_INTERVAL == 0 and not is_crouching and _outline.is_stale(_body)):
		_describe_agent()
	_level.begin(level_mask if level_mask != 0 else _body.collision_mask, _own_rid)
	_read_body()
	_find_neighbours(until_next)
	_agent.wish = wish
	_agent.stop_distance = stop_distance
	if dash_speed > 0 or _agent.has(&"dash"):
		_agent.dash = {speed = dash_speed, duration = dash_duration, invulnerable = dash_invulnerability}
		_agent.dash.left = maxf(dash_duration - _dash_age, 0)
		_agent.dash.wait = maxf(dash_duration + dash_cooldown - _dash_age, 0)
	_steering = Lob.steer(_agent, _mind, _threats.scan, _threats.ids, _world, until_next)
	status = _steering.status


func _read_body() -> void:
	var placement := Nodes.widen_transform(_body.global_transform)
	_walks = _body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED
	_up = Nodes.widen(_body.up_direction) if _walks else Vector3.BACK if _body is Node2D else Vector3.ZERO
	_gravity = Nodes.widen(_body.get_gravity()) * gravity_scale if _walks else Vector3.ZERO
	_motion.position = placement * _outline.local.origin
	_motion.velocity = _own_velocity()
	_motion.acceleration = _gravity
	_agent["self"].shape.rotation = _outline.rotation_at(placement)
	_agent.up = _up
	_agent.altitude = _height_above_floor() if _walks and not _body.is_on_floor() else 0.0


# The game's script may have added gravity too, as Godot's template does. That is taken out again.
func _own_velocity() -> Vector3:
	var velocity := Nodes.widen(_body.velocity)
	if not _walks or _body.is_on_floor():
		return velocity
	var gain := _gravity * get_physics_process_delta_time()
	return velocity - gain if (velocity.project(_up) - _last_fall).is_equal_approx(gain) else velocity


func _height_above_floor() -> float:
	var depth := 2 * _DEEPEST_FALL * _outline.half.y + 1
	var hit := _level.sweep(_motion.position, _motion.position - _up * depth, 0, Lob.SWEEP_FLOOR)
	return maxf(hit.get(&"fraction", 1.0) * depth - _outline.half.y, _outline.half.y / 1024)


# Only a dodge needs to know of the characters that could block it.
func _find_neighbours(dt: float) -> void:
	_neighbour_age += dt
	if status == Lob.NONE:
		_world.erase(&"allies")
		return
	if _neighbour_age >= _NEIGHBOUR_INTERVAL:
		var known := _neighbours
		_neighbours = {}
		_neighbour_age = 0
		var reach := _outline.reach() + 2 * _NEIGHBOUR_INTERVAL * speed
		for found in _level.bodies_within(_motion.position, reach, _MOST_NEIGHBOURS):
			if Nodes.is_character(found.collider) and not found.collider.has_meta(Level.PROJECTILE_MARK):
				var id: int = found.collider_id
				_neighbours[id] = known[id] if known.has(id) else Outline.new(found.collider)
	var allies: Array[Dictionary] = []
	for id: int in _neighbours:
		var other: Node = instance_from_id(id)
		if other != null and other.is_inside_tree():
			allies.append(_neighbours[id].collider_of(other))
	_world.allies = allies


# The controller that lob plans for: change the run, jump, and then fall.
func _obey(wanted: Vector3, has_decided: bool, dt: float) -> Vector3:
	var velocity := _own_velocity()
	var fall := _up * velocity.dot(_up)
	var run := velocity - fall
	var is_in_air: bool = _walks and not _body.is_on_floor()
	wanted -= _up * wanted.dot(_up)
	if has_decided and _steering.dash:
		_dash_velocity = wanted.normalized() * dash_speed
		_dash_age = 0
		set_physics_process(true)
	if _dash_age < dash_duration:
		run = _dash_velocity
	else:
		run = run if _dash_velocity == Vector3.ZERO else run.limit_length(speed)
		_dash_velocity = Vector3.ZERO
		var control := air_control if is_in_air else 1.0
		run = wanted if acceleration == 0 and control > 0 else run.move_toward(wanted, acceleration * control * dt)
	var jumps: bool = has_decided and _steering.jump
	fall = _up * jump_speed if jumps else fall
	_last_fall = fall + _gravity * dt if jumps or is_in_air else fall
	return run + _last_fall


# Signals come last, since whoever gets one may free a node or change this one's settings.
func _announce() -> void:
	var threat: int = _steering.threat
	var id := _threats.bodies[threat] if status > Lob.NONE and threat >= 0 else 0
	var is_new := id != _dodged_id and id != 0
	_dodged_id = id
	_set_crouching(_steering.crouch, true)
	if is_new and is_instance_id_valid(id):
		dodged.emit(instance_from_id(id))
	if _steering.jump:
		jumped.emit()
	if _steering.dash:
		dashed.emit()


func _set_crouching(crouches: bool, minds_ceiling: bool) -> void:
	if crouches == is_crouching or _crouch == null:
		return
	var drop: float = _agent.get(&"crouch", 0.0)
	if crouches:
		_crouch.crouch(drop)
	elif minds_ceiling and _body.test_move(_body.global_transform, Nodes.narrow(_up * drop, _body)):
		return
	else:
		_crouch.stand()
	is_crouching = crouches
	crouch_changed.emit(crouches)
