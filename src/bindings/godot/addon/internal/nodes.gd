@tool
extends RefCounted
## Reads a 2D or a 3D node in one way. Inside the addon every vector is a Vector3, and in 2D its z is 0.


static func widen(vector: Variant) -> Vector3:
	if vector is Vector2:
		var flat: Vector2 = vector
		return Vector3(flat.x, flat.y, 0)
	return vector


## Returns a vector as the game has it: a Vector2 if [param node] is 2D.
static func narrow(vector: Vector3, node: Node) -> Variant:
	if node is Node2D:
		return Vector2(vector.x, vector.y)
	return vector


static func widen_transform(transform: Variant) -> Transform3D:
	if transform is Transform2D:
		var flat: Transform2D = transform
		return Transform3D(widen(flat.x), widen(flat.y), Vector3.BACK, widen(flat.origin))
	return transform


static func placement_of(node: Node) -> Transform3D:
	return widen_transform(node.get(&"global_transform"))


static func has_place(node: Node) -> bool:
	return node is Node2D or node is Node3D


static func is_character(node: Object) -> bool:
	return node is CharacterBody2D or node is CharacterBody3D


static func is_rigid(node: Object) -> bool:
	return node is RigidBody2D or node is RigidBody3D


## Returns the World2D or World3D of a node that is in the tree.
static func world_of(node: Node) -> Resource:
	return node.call(&"get_world_2d" if node is Node2D else &"get_world_3d")


## Returns the 2D or the 3D physics server, as suits a node.
static func server_of(node: Node) -> Object:
	return Engine.get_singleton(&"PhysicsServer2D" if node is Node2D else &"PhysicsServer3D")


## Returns the gravity that acts in a node's world, outside any area that overrides it.
static func default_gravity(node: Node) -> Vector3:
	var strength: float = _default_of(node, PhysicsServer3D.AREA_PARAM_GRAVITY)
	return widen(_default_of(node, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR)) * strength


## Returns a rigid body's linear damping in [param node]'s world, outside any area that overrides it. [param body] may
## also be a Dictionary of its properties.
static func default_damping(body: Variant, node: Node) -> float:
	var combines: bool = body.linear_damp_mode == RigidBody3D.DAMP_MODE_COMBINE
	return body.linear_damp + (_default_of(node, PhysicsServer3D.AREA_PARAM_LINEAR_DAMP) if combines else 0.0)


## Returns how such a body bounces on a level that has the default physics material.
static func bounce_of(body: Variant, node: Node) -> Dictionary:
	var material: PhysicsMaterial = body.physics_material_override
	var combines: bool = body.angular_damp_mode == RigidBody3D.DAMP_MODE_COMBINE
	var of_world: float = _default_of(node, PhysicsServer3D.AREA_PARAM_ANGULAR_DAMP) if combines else 0.0
	return {
		restitution = material.bounce if material != null else 0.0,
		friction = minf(material.friction, 1) if material != null else 1.0,
		inertia = 0.0 if body.lock_rotation else 0.5 if node is Node2D else 0.4,
		spin = Vector3.BACK * body.angular_velocity if node is Node2D else body.angular_velocity,
		spin_drag = body.angular_damp + of_world,
	}


## Returns the gravity that keeps a node on its floor, which is zero for a flyer or for a game that is seen from above.
static func gravity_on(node: Node) -> Vector3:
	var walks: bool = is_character(node) and node.get(&"motion_mode") == CharacterBody3D.MOTION_MODE_GROUNDED
	return widen(node.call(&"get_gravity")) if walks or is_rigid(node) else Vector3.ZERO


## Returns the name of the property that holds a node's velocity, if it has one.
static func velocity_name_of(node: Node) -> StringName:
	return &"linear_velocity" if is_rigid(node) else &"velocity"


## Returns the velocity that a node has or that its script keeps, or null if there is none.
static func velocity_of(node: Node) -> Variant:
	var velocity: Variant = node.get(velocity_name_of(node))
	return widen(velocity) if velocity is Vector2 or velocity is Vector3 else null


## In the editor, keeps a node's warnings up to date as its parent gains and loses shapes.
static func watch_siblings(node: Node) -> void:
	var changed := node.get_parent().child_order_changed
	if Engine.is_editor_hint() and not changed.is_connected(node.update_configuration_warnings):
		changed.connect(node.update_configuration_warnings)


## Prints a node's warnings, which one that a script has made shows nowhere else.
static func print_warnings(node: Node, warnings: PackedStringArray) -> void:
	for warning in warnings:
		push_warning("%s: %s" % [node.get_path(), warning])


## Makes the inspector show the names of the 2D layers for a mask, if [param node] is 2D.
static func name_layers_for(node: Node, property: Dictionary) -> void:
	if property.hint == PROPERTY_HINT_LAYERS_3D_PHYSICS and node is Node2D:
		property.hint = PROPERTY_HINT_LAYERS_2D_PHYSICS


# A space is also its own default area. The 2D and the 3D server number these parameters alike.
static func _default_of(node: Node, parameter: int) -> Variant:
	return server_of(node).call(&"area_get_param", world_of(node).get(&"space"), parameter)
