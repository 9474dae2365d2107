@tool
extends RefCounted
## Shortens a body's collision shape from the top, so that its feet stay where they are.

const Nodes := preload("nodes.gd")

var _part: Node
var _standing: Resource
var _crouched: Resource
var _position: Variant


static func is_possible(parts: Array[Node]) -> bool:
	var shape: Resource = parts[0].get(&"shape") if parts.size() == 1 else null
	var is_upright := shape != null and Nodes.widen_transform(parts[0].transform).basis.y.normalized().y > 0.999
	return is_upright and (&"height" in shape or &"size" in shape)


func _init(part: Node) -> void:
	_part = part


## [param drop] is in global units.
func crouch(drop: float) -> void:
	if not is_instance_valid(_part):
		return
	_standing = _part.shape
	_position = _part.position
	_crouched = _standing.duplicate() # other bodies may share the standing shape
	var own_drop := drop / Nodes.placement_of(_part).basis.y.length()
	if &"height" in _crouched:
		_crouched.height -= own_drop
	else:
		_crouched.size.y -= own_drop
	_part.shape = _crouched
	_part.position.y += (own_drop if _part is Node2D else -own_drop) * _part.scale.y / 2


func stand() -> void:
	if is_instance_valid(_part):
		_part.position = _position
		_part.shape = _standing if _part.shape == _crouched else _part.shape
