extends AnimationTree
## Gives an AnimationTree the parameters, exit times and root motion of Unity's Animator.
##
## Set a parameter with [code]values["Speed"] = 2.0[/code], and a trigger by setting it to true.

## How fast a layer lets those below it through when its state has no clip, in weight a second.
const LAYER_FADE_RATE := 8.0

## The controller's parameters, by name. The expressions of the transitions read them.
@export var values: Dictionary = {}
## The parameters that go back to false when a transition has used them.
@export var triggers: Array = []
## For a property of the tree, the one or two parameters that drive it.
@export var bindings: Dictionary = {}
## For each layer: its "name" in the tree, its "weight" and the property that takes it as its
## "amount", its "empty" states, and for a state the parameter that "speeds" it and the
## expression that "restarts" it.
@export var layers: Array = []

var _states: Array[StringName] = []
# The seconds that each layer's state has played, now and a frame before.
var _times: Array[float] = []
var _earlier_times: Array[float] = []
var _expressions := {}


func _ready() -> void:
	# Instances of a scene would share them.
	values = values.duplicate()
	layers = layers.duplicate(true)
	_states.resize(layers.size())
	_times.resize(layers.size())
	_earlier_times.resize(layers.size())
	_apply_bindings()


func _process(delta: float) -> void:
	if not active:
		return
	for index in layers.size():
		_follow_layer(index, delta)
	_apply_bindings()
	if not root_motion_track.is_empty():
		_apply_root_motion()


## Whether the layer's state has played for so long.
func has_played(layer: int, seconds: float) -> bool:
	return _times[layer] >= seconds


## Whether the layer's state, which repeats after [param cycle] seconds, has just passed a time.
func passes(layer: int, seconds: float, cycle: float) -> bool:
	var before := floorf((_earlier_times[layer] - seconds) / cycle)
	return floorf((_times[layer] - seconds) / cycle) > before


func _follow_layer(index: int, delta: float) -> void:
	var layer: Dictionary = layers[index]
	var prefix: String = layer.name + "/" if layer.name else ""
	var playback: AnimationNodeStateMachinePlayback = get("parameters/%splayback" % prefix)
	var state := playback.get_current_node()
	if state != _states[index]:
		_reset_triggers(layer.name, _states[index] if _states[index] else &"Start", state)
		_states[index] = state
		_times[index] = 0.0
	elif _holds(layer.restarts.get(String(state), "")):
		_reset_triggers_in(layer.restarts[String(state)])
		playback.start(state)
		_times[index] = 0.0
	_earlier_times[index] = _times[index]
	_times[index] += delta * absf(values.get(layer.speeds.get(String(state)), 1.0))
	if layer.amount:
		var weight: float = 0.0 if String(state) in layer.empty else layer.weight
		set(layer.amount, move_toward(get(layer.amount), weight, LAYER_FADE_RATE * delta))


func _reset_triggers(layer_name: String, from: StringName, to: StringName) -> void:
	var machine: AnimationNodeStateMachine = (
		tree_root.get_node(layer_name) if layer_name else tree_root
	)
	for index in machine.get_transition_count():
		if machine.get_transition_from(index) == from and machine.get_transition_to(index) == to:
			_reset_triggers_in(machine.get_transition(index).advance_expression)


func _reset_triggers_in(expression: String) -> void:
	for trigger: String in triggers:
		if JSON.stringify(trigger) in expression:
			values[trigger] = false


func _holds(condition: String) -> bool:
	if condition and not condition in _expressions:
		_expressions[condition] = Expression.new()
		_expressions[condition].parse(condition)
	return condition and _expressions[condition].execute([], self)


func _apply_bindings() -> void:
	for property: String in bindings:
		var names: Array = bindings[property]
		if names.size() == 1:
			set(property, float(values[names[0]]))
		else:
			set(property, Vector2(values[names[0]], values[names[1]]))


func _apply_root_motion() -> void:
	var mover: Node3D = get_node(anim_player).get_parent().get_node(root_motion_track)
	mover.quaternion = (mover.quaternion * get_root_motion_rotation()).normalized()
	var heading := mover.quaternion * get_root_motion_rotation_accumulator().inverse()
	mover.position += heading * get_root_motion_position()
