@tool
class_name LobProjectile
extends Node
## Marks its parent as a threat, which every [LobDodger] avoids.
##
## The parent may be any 2D or 3D node: a rigid body, an area that a script moves, or a mine that stands still. Its
## size, velocity, gravity and damping are found by themselves. This node only describes the threat. Your game still
## moves it, explodes it and deals the damage.
## [br]A script's variable named [code]velocity[/code] is taken as the parent's global velocity. A parent that is
## disabled, or whose collision shapes all are, is no threat.

const Nodes := preload("internal/nodes.gd")
const Outline := preload("internal/outline.gd")
const Level := preload("internal/level.gd")
const Threats := preload("internal/threats.gd")
## In seconds: how often a bouncing path is predicted anew.
const _PREDICTION_INTERVAL := 0.1
## In ticks: how often its shapes are checked for a change, and how often while they are disabled.
const _MEASURE_INTERVAL := 24
const _DISABLED_INTERVAL := 4
## A parent that moves in _process stands still for some ticks when the frame rate is low. After this many, it has
## stopped.
const _MOST_STILL_TICKS := 4

## The radius of the projectile itself. With 0, it is that of a sphere round the parent's collision shapes.
@export_range(0, 10, 0.01, "or_greater") var radius := 0.0:
	set(value):
		radius = value
		_settings_changed()
## The radius of its explosion, when it strikes the level or its [member lifetime] ends. With 0, there is none.
@export_range(0, 20, 0.01, "or_greater") var blast := 0.0:
	set(value):
		blast = value
		_settings_changed()
## How much of the blast's damage is lost at its edge. A [LobTurret] weighs its shots by this.
@export_range(0, 1, 0.01) var falloff := 0.0
## How long it lasts, such as a grenade's fuse. With 0, there is no limit.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var lifetime := 0.0:
	set(value):
		lifetime = value
		_settings_changed()
## Turn this on for a rigid body that bounces off the level and does not end there, such as a grenade.
@export var bounces := false:
	set(value):
		bounces = value
		_settings_changed()
## Your own groups of projectiles, such as one for each team. See [member LobDodger.ignore_layers].
@export_flags("1", "2", "3", "4", "5", "6", "7", "8") var layers := 0:
	set(value):
		layers = value
		_settings_changed()

## The time since it entered the tree, without pauses. Set it to 0 when you fire a pooled projectile again.
var age := 0.0:
	get:
		return _clock - _birth
	set(value):
		_birth = _clock - value
		_ticks_seen = 0
		_settings_changed()

var _parent: Node
var _parent_id: int
var _threats: Threats
var _level: Level
var _outline: Outline
var _is_rigid: bool
var _is_disabled := false
var _ticks_to_measure := 0
var _centre: Variant # of its shape, in the parent
var _velocity_name: StringName
var _has_velocity: bool
var _body := {}
var _leg := {}
var _flight: Array = [] # that leg alone
var _legs: Array = []
var _clock := 0.0
var _birth := 0.0
var _ticks_seen := 0
var _still_ticks := 0
var _last_prediction := 0.0
var _last_change := Vector3.ZERO
var _keep := 1.0 # each tick should turn a velocity v into v * _keep + _gain
var _gain: Variant
var _next_velocity: Variant


func _enter_tree() -> void:
	_parent = get_parent()
	Nodes.watch_siblings(self)
	if not Engine.is_editor_hint() and Nodes.has_place(_parent):
		_parent_id = _parent.get_instance_id()
		_is_rigid = Nodes.is_rigid(_parent)
		_parent.set_meta(Level.PROJECTILE_MARK, true)
		_threats = Threats.of(_parent)
		_threats.add_projectile(self)
		_level = null
		age = 0


func _exit_tree() -> void:
	if _threats != null:
		_threats.remove_projectile(self)
		_threats = null
		_parent.remove_meta(Level.PROJECTILE_MARK)


func _get_configuration_warnings() -> PackedStringArray:
	var parent := get_parent()
	if not Nodes.has_place(parent):
		return ["A LobProjectile must be a child of a 2D or 3D node."]
	if radius == 0 and blast == 0 and Outline.new(parent).parts.is_empty():
		return ["The parent has no collision shape. Give it one, or set Radius."]
	if bounces and not Nodes.is_rigid(parent):
		return ["Only a rigid body bounces. Turn Bounces off, or make the parent a RigidBody2D or a RigidBody3D."]
	return []


func _radius_with(outline: Outline) -> float:
	return radius if radius > 0 else outline.reach()


# Brings _legs up to date, and returns whether that is a new array. The scan calls this once a tick for every
# projectile, so one that keeps its course only has its position and its velocity read.
func _update_legs(horizon: float, dt: float) -> bool:
	if not can_process():
		return _set_legs(_legs if get_tree().paused else []) # a pool disables its spare projectiles
	_clock += dt
	_ticks_to_measure -= 1
	if _ticks_to_measure <= 0:
		_read_settings()
	var position: Variant = _parent.global_transform * _centre
	var velocity: Variant = _parent.get(_velocity_name)
	if not _has_velocity:
		velocity = _measure_velocity(position, dt)
	if _ticks_seen < 2 or not velocity.is_equal_approx(_next_velocity):
		_read_forces(velocity, dt)
	_body.position = position
	_body.velocity = velocity
	_next_velocity = velocity * _keep + _gain
	_ticks_seen += 1
	if lifetime > 0:
		_leg.lifetime = maxf(lifetime - age + dt, dt)
	if _is_disabled:
		return _set_legs([])
	if bounces and _is_rigid:
		return _set_legs(_bouncing_legs(horizon, dt))
	return not is_same(_legs, _flight) and _set_legs(_flight)


# Without dodgers, only its age matters.
func _skip_tick(dt: float) -> void:
	_clock += dt if can_process() else 0.0
	_ticks_seen = 0


func _measure_velocity(position: Variant, dt: float) -> Variant:
	if _ticks_seen == 0:
		return position * 0
	var is_still: bool = position == _body.position
	var velocity: Variant = (position - _body.position) / (dt * (_still_ticks + 1))
	_still_ticks = mini(_still_ticks + 1, _MOST_STILL_TICKS) if is_still else 0
	return _body.velocity if is_still and _still_ticks < _MOST_STILL_TICKS else velocity


func _set_legs(legs: Array) -> bool:
	var is_new := not is_same(legs, _legs) and not (legs.is_empty() and _legs.is_empty())
	_legs = legs
	return is_new


func _settings_changed() -> void:
	_outline = null
	_ticks_to_measure = 0
	update_configuration_warnings()


# Each key costs time in every scan, so zeros are left out.
func _read_settings() -> void:
	_ticks_to_measure = _DISABLED_INTERVAL if _is_disabled else _MEASURE_INTERVAL
	if _outline != null and not _outline.is_stale(_parent):
		return
	_outline = Outline.new(_parent)
	_is_disabled = _outline.is_disabled
	_ticks_to_measure = 1 + absi(_parent_id) % _DISABLED_INTERVAL # soon, and not in step with the rest of a volley
	_centre = Nodes.narrow(_outline.local.origin, _parent)
	_velocity_name = Nodes.velocity_name_of(_parent)
	_has_velocity = typeof(_parent.get(_velocity_name)) == typeof(_centre)
	_leg = {body = _body, radius = _radius_with(_outline)}
	if blast > 0 or layers != 0:
		_leg.merge({blast = blast, layers = layers})
	_flight = [_leg]
	_last_prediction = -INF


func _read_forces(velocity: Variant, dt: float) -> void:
	var acceleration := Vector3.ZERO
	var damping := 0.0
	if _is_rigid and not (_parent.freeze or _parent.sleeping):
		var is_new := _ticks_seen == 0 # the engine knows a body's gravity and damping only after its first step
		var state: Object = Nodes.server_of(_parent).body_get_direct_state(_parent.get_rid())
		var gravity: Variant = Nodes.default_gravity(_parent) * _parent.gravity_scale if is_new else state.total_gravity
		acceleration = Nodes.widen(gravity) + Nodes.widen(_parent.constant_force) / _parent.mass
		damping = Nodes.default_damping(_parent, _parent) if is_new else state.total_linear_damp
	elif _ticks_seen > 0: # a change of velocity that repeats is an acceleration, and any other is a kick
		var change := Nodes.widen(velocity - _body.velocity) / dt
		acceleration = change if change.distance_to(_last_change) < change.length() / 8 else Vector3.ZERO
		_last_change = change
	_keep = 1 - damping * dt
	_gain = Nodes.narrow(acceleration * dt, _parent)
	_body.clear()
	if acceleration != Vector3.ZERO:
		_body.acceleration = acceleration
	if acceleration != Vector3.ZERO or damping > 0:
		_body.physics = _threats.physics_for(dt, damping)


func _bouncing_legs(horizon: float, dt: float) -> Array:
	if _ticks_seen > 1 and _clock - _last_prediction < _PREDICTION_INTERVAL and not _legs.is_empty():
		return Lob.path_advance(_legs, dt).legs
	_last_prediction = _clock
	return _predict_bounces(horizon + _PREDICTION_INTERVAL)


func _predict_bounces(horizon: float) -> Array:
	if _level == null:
		_level = Level.new(_parent)
	_level.begin(_parent.collision_mask, [_parent.get_rid()])
	var body := _body.merged({position = Nodes.widen(_body.position), velocity = Nodes.widen(_body.velocity)}, true)
	var dynamics := {bounce = Nodes.bounce_of(_parent, _parent), tolerance = _leg.radius / 4}
	return Lob.predict(_leg.merged({body = body}, true), dynamics, _level.as_world(), horizon).legs
