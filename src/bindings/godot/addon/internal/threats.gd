@tool
extends RefCounted
## The projectiles of one World2D or World3D, as one scan a frame that all its dodgers share.

const Nodes := preload("nodes.gd")
const KEY := &"_lob_threats"

## The LobDodger nodes that are in the world, as a set.
var dodgers := {}
## This frame's result of Lob.scan_build, or null if there is none yet.
var scan: Variant = null
## For each leg in the scan: its projectile's number, and the instance id of that projectile's parent.
var ids := PackedInt32Array()
var bodies := PackedInt64Array()

var _tree: SceneTree
var _projectiles := {} # the number of each
var _last_id := 0
var _legs := []
var _has_changed := false
var _physics := {}
var _physics_key := Vector2.ZERO


## Returns the threats of a node's world. They live as long as that world.
static func of(node: Node) -> RefCounted:
	var world := Nodes.world_of(node)
	if not world.has_meta(KEY):
		var threats := new()
		threats._tree = node.get_tree()
		world.set_meta(KEY, threats)
		node.get_tree().physics_frame.connect(threats._build_scan)
	return world.get_meta(KEY)


func add_projectile(projectile: LobProjectile) -> void:
	_last_id += 1
	_projectiles[projectile] = _last_id


func remove_projectile(projectile: LobProjectile) -> void:
	_projectiles.erase(projectile)
	_has_changed = true


## Returns Godot's physics for a damping. Projectiles that are alike share the result, since lob then reads it only
## once.
func physics_for(dt: float, damping: float) -> Dictionary:
	if Vector2(dt, damping) != _physics_key:
		_physics_key = Vector2(dt, damping)
		_physics = Lob.physics_godot(dt, damping)
	return _physics


# This runs before any node's _physics_process, so all projectiles are seen at the same moment, whoever moves them.
func _build_scan() -> void:
	var horizon := 0.0
	for dodger: LobDodger in dodgers:
		horizon = maxf(horizon, dodger.horizon)
	var dt := _tree.root.get_physics_process_delta_time()
	if dt == 0:
		return
	if dodgers.is_empty():
		for projectile: LobProjectile in _projectiles:
			projectile._skip_tick(dt)
		scan = null
		return
	for projectile: LobProjectile in _projectiles:
		if projectile._update_legs(horizon, dt):
			_has_changed = true
	if _has_changed:
		_list_legs()
	scan = Lob.scan_build(_legs, horizon)


func _list_legs() -> void:
	_legs.clear()
	ids.clear()
	bodies.clear()
	for projectile: LobProjectile in _projectiles:
		for leg: Dictionary in projectile._legs:
			_legs.append(leg)
			ids.append(_projectiles[projectile])
			bodies.append(projectile._parent_id)
	_has_changed = false
