@tool
extends RefCounted
## Shortens a body's collision shape from the top, so that its feet stay where they are.

var _part: Node
var _standing: Resource
var _position: Variant


static func is_possible(parts: Array[Node]) -> bool:
	var shape: Resource = parts[0].get(&"shape") if parts.size() == 1 else null
	return shape != null and (&"height" in shape or &"size" in shape)


func _init(part: Node) -> void:
	_part = part
	_standing = part.shape
	_position = part.position


func lower_by(drop: float) -> void:
	if not is_instance_valid(_part):
		return
	var shape := _standing.duplicate() if drop > 0 else _standing # other bodies may share the standing shape
	if drop > 0 and &"height" in shape:
		shape.height -= drop
	elif drop > 0:
		shape.size.y -= drop
	_part.shape = shape
	_part.position.y = _position.y + (drop if _part is Node2D else -drop) / 2
