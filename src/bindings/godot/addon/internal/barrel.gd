@tool
extends RefCounted
## Translates between a turret's barrel node and lob's mount. The node's own rotation at the start is zero yaw and
## pitch. Its parent may be turned, scaled or mirrored, and so may the barrel.

const Nodes := preload("nodes.gd")

## lob's mount. Its axes are global.
var mount := {yaw = 0.0, pitch = 0.0}

var _node: Node
var _is_2d: bool
var _rest: Basis


func _init(node: Node) -> void:
	_node = node
	_is_2d = node is Node2D
	_rest = Basis(Vector3.BACK, node.rotation) if _is_2d else Basis(node.quaternion)


## Updates the mount's axes, and returns false if the parent is scaled to nothing.
func follow_parent() -> bool:
	var rest := _global_rest()
	if rest.determinant() == 0:
		return false
	mount.forward = (rest * (Vector3.RIGHT if _is_2d else Vector3.FORWARD) * _sign()).normalized()
	mount.up = Vector3.BACK if _is_2d else rest.y.slide(mount.forward).normalized()
	return true


## Turns the node to where the mount points.
func turn_node() -> void:
	var forward: Vector3 = mount.forward
	var pointing := forward.rotated(forward.cross(mount.up).normalized(), mount.pitch).rotated(mount.up, mount.yaw)
	var local := _global_rest().inverse() * pointing * _sign()
	if _is_2d:
		_node.rotation = atan2(_rest.x.y, _rest.x.x) + atan2(local.y, local.x)
	else:
		var angles := Vector3(atan2(local.y, Vector2(local.x, local.z).length()), atan2(-local.x, -local.z), 0)
		_node.quaternion = (_rest * Basis.from_euler(angles)).get_rotation_quaternion()


func _global_rest() -> Basis:
	var parent := _node.get_parent()
	return Nodes.placement_of(parent).basis * _rest if Nodes.has_place(parent) and not _node.top_level else _rest


func _sign() -> float:
	return -1.0 if (_node.scale.x if _is_2d else _node.scale.z) < 0 else 1.0
