@tool
extends RefCounted
## Where a target has been lately, from which lob forecasts where it will be.

const Nodes := preload("nodes.gd")
const Outline := preload("outline.gd")
## In seconds: how much of the past lob_forecast wants, and the shortest interval that is worth keeping.
const LENGTH := 3.0
const INTERVAL := 1.0 / 65
## With fewer snapshots, a forecast is a straight line.
const ENOUGH := 8
## A target has teleported if it moves more than its own size in one tick, and this many times as far as in recent
## ticks.
const TELEPORT_FACTOR := 8.0

var _outline: Outline
var _times := PackedFloat64Array()
var _places := PackedVector3Array()
var _longest_step := 0.0


func _init(target: Node) -> void:
	_outline = Outline.new(target)


func record(target: Node, now: float) -> void:
	var place := Nodes.placement_of(target) * _outline.local.origin
	var step := place.distance_to(_places[-1]) if not _places.is_empty() else 0.0
	var is_teleport := _places.size() > 1 and step > maxf(TELEPORT_FACTOR * _longest_step, 2 * _outline.reach())
	_longest_step = step / 4 if is_teleport else maxf(step, _longest_step * 0.95)
	if is_teleport or (_times.size() > 1 and _times[-1] - _times[-2] < INTERVAL):
		_times.resize(0 if is_teleport else _times.size() - 1)
		_places.resize(_times.size())
	_times.append(now)
	_places.append(place)
	if now - _times[0] > LENGTH:
		_times.remove_at(0)
		_places.remove_at(0)


func is_enough() -> bool:
	return _times.size() >= ENOUGH


## Returns the target as Lob.best_shot takes it.
func as_target(target: Node) -> Dictionary:
	if _outline.is_stale(target):
		_outline = Outline.new(target)
	var snapshots: Array[Dictionary] = []
	for i in _times.size():
		snapshots.append({time = _times[i] - _times[-1], position = _places[i]})
	var gravity := Nodes.gravity_on(target)
	return {
		legs = Lob.forecast(snapshots, gravity, INF).legs,
		uncertainty = Lob.forecast_uncertainty(snapshots, gravity),
		shape = _outline.shape_at(Nodes.placement_of(target)),
	}
