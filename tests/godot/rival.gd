extends RefCounted
## The dodge that a good programmer would write, for a 2D or a 3D runner. It tries the wish and about 16 held moves,
## with and without a jump. It steps each through the level, and takes the one with the least damage and detour.

## The time step of its trials, and how far it looks ahead.
const STEP := 0.1
const STEPS := 12
## It chooses once in this many ticks.
const TICKS_A_CHOICE := 3

## What a move straight against the wish costs, in full hits. And a jump: in 3D, and in 2D, where it matters more. All
## are tuned for the least damage in a crossing.
const DETOUR_COST := 0.3
const JUMP_COST_3D := 0.25
const JUMP_COST_2D := 0.03

var _body: Node
var _settings: LobDodger
var _capsule: Resource
var _up: Variant
var _zero: Variant
var _move: Variant = null # null is the wish
var _tick := 0


func _init(body: Node) -> void:
	_body = body
	_settings = body.dodger
	_capsule = body.get_node("Shape").shape
	_up = body.up_direction
	_zero = _up * 0


func steer(wish: Variant) -> Variant:
	var jumps := false
	if _tick % TICKS_A_CHOICE == 0:
		jumps = _choose(wish)
	_tick += 1
	var dt := _body.get_physics_process_delta_time()
	return _accelerate(_body.velocity, wish if _move == null else _move, _body.is_on_floor(), jumps, dt)


func _accelerate(velocity: Variant, wanted: Variant, is_on_floor: bool, jumps: bool, dt: float) -> Variant:
	var rise: float = _settings.jump_speed if jumps else 0.0 if is_on_floor else velocity.dot(_up)
	var rate := _settings.acceleration * (1.0 if is_on_floor else _settings.air_control)
	var fall: Variant = _body.get_gravity() * dt if jumps or not is_on_floor else _zero
	return velocity.slide(_up).move_toward(wanted, rate * dt) + _up * rise + fall


# Sets the move, and returns whether to jump.
func _choose(wish: Variant) -> bool:
	var rockets := _body.get_tree().root.find_children("*", "LobProjectile", true, false).map(_flight_of)
	var best := _damage_on(_trial(wish, false), rockets)
	var best_jumps := false
	var jump_cost := JUMP_COST_2D if wish is Vector2 else JUMP_COST_3D
	_move = null
	for jumps: bool in [false, true] if _body.is_on_floor() else [false]:
		for move: Variant in _moves(wish):
			var cost: float = DETOUR_COST * move.distance_to(wish) / (2 * _settings.speed) + (
				jump_cost if jumps else 0.0
			)
			cost += _damage_on(_trial(move, jumps), rockets) if cost < best else 0.0
			if cost < best:
				best = cost
				best_jumps = jumps
				_move = move
	return best_jumps


func _moves(wish: Variant) -> Array:
	if wish is Vector2:
		return range(15).map(func(i: int) -> Vector2: return wish * (1 - i / 7.0))
	return range(16).map(func(i: int) -> Vector3: return wish.rotated(_up, i * TAU / 16)) + [_zero]


func _ray(from: Variant, to: Variant) -> Dictionary:
	var is_2d := from is Vector2
	var queries: Object = ClassDB.instantiate("PhysicsRayQueryParameters2D" if is_2d else "PhysicsRayQueryParameters3D")
	var world: Resource = _body.get_world_2d() if is_2d else _body.get_world_3d()
	return world.direct_space_state.intersect_ray(queries.create(from, to, 1, [_body.get_rid()]))


# A rocket's line, and when it strikes the level. Its damping is allowed for by its mean speed.
func _flight_of(projectile: LobProjectile) -> Dictionary:
	var rocket := projectile.get_parent()
	var velocity: Variant = rocket.linear_velocity * 0.97
	var hit := _ray(rocket.global_position, rocket.global_position + velocity * STEP * STEPS)
	var time: float = hit.position.distance_to(rocket.global_position) / velocity.length() if hit else INF
	var radius: float = rocket.get_node("Shape").shape.radius
	return {from = rocket.global_position, velocity = velocity, time = time, radius = radius, blast = projectile.blast}


# Returns where a held move takes the runner, step by step. It stops at a ledge, and slides along a wall.
func _trial(move: Variant, jumps: bool) -> Array:
	var places := [_body.global_position]
	var velocity: Variant = _body.velocity
	var is_on_floor: bool = _body.is_on_floor()
	var half: float = _capsule.height / 2
	for i in STEPS:
		var leaps := jumps and i == 0
		var before: Variant = _up * _settings.jump_speed + velocity.slide(_up) if leaps else velocity
		velocity = _accelerate(velocity, move, is_on_floor, leaps, STEP)
		var motion: Variant = (before + velocity) * STEP / 2
		var wall := _ray(places[-1], places[-1] + motion + motion.normalized() * _capsule.radius)
		var place: Variant = places[-1] + (motion.slide(wall.normal) if wall else motion)
		var below := _ray(place, place - _up * half * 8)
		if not below:
			return places if i > 4 else []
		var height: float = place.distance_to(below.position) - half
		is_on_floor = height < (half / 2 if is_on_floor and not leaps else 0.0)
		places.append(place - _up * height if is_on_floor else place)
	return places


func _damage_on(places: Array, rockets: Array) -> float:
	var damage := 0.0 if not places.is_empty() else 100.0 # a ledge that is too near to stop at
	for rocket: Dictionary in rockets if not places.is_empty() else []:
		damage += _damage_from(rocket, places)
	return damage


func _damage_from(rocket: Dictionary, places: Array) -> float:
	for i in STEPS:
		var start: Variant = places[mini(i, places.size() - 1)]
		var offset: Variant = rocket.from + rocket.velocity * i * STEP - start
		var closing: Variant = rocket.velocity - (places[mini(i + 1, places.size() - 1)] - start) / STEP
		var span := minf(STEP, rocket.time - i * STEP)
		var nearest := clampf(-offset.dot(closing) / maxf(closing.length_squared(), 1e-9), 0, span)
		if _gap(offset + closing * nearest) < rocket.radius + _capsule.radius / 2:
			return 1
		if span < STEP:
			return maxf(1 - maxf(_gap(offset + closing * span), 0) / rocket.blast, 0)
	return 0


func _gap(offset: Variant) -> float:
	offset.y = move_toward(offset.y, 0, _capsule.height / 2 - _capsule.radius)
	return offset.length() - _capsule.radius
