extends Label
## Shows the score, and changes to the other level on Tab.

@export_file("*.tscn") var other_level: String

var _rockets := 0


func _ready() -> void:
	for turret: LobTurret in owner.find_children("*", "LobTurret"):
		turret.fired.connect(func(_origin: Variant, _velocity: Variant) -> void: _rockets += 1)


func _process(_delta: float) -> void:
	var runner := get_tree().get_first_node_in_group(&"runners")
	var score := [runner.crossings, _rockets, runner.damage]
	text = "Crossings: %d     Rockets: %d     Damage: %.1f full hits     Tab: the other level" % score


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_focus_next"):
		get_tree().change_scene_to_file(other_level)
