extends Control
## Lets the graphics of a Unity widget show the state of the unseen Godot control that it is on.

enum State { NORMAL, HOVERED, PRESSED, DISABLED }

## The graphic that shows the state, with a colour and perhaps a texture for each.
@export var target: NodePath
@export var colors: Array = []
@export var textures: Array = []
## A toggle's check mark, or a slider's fill.
@export var content: NodePath
## A slider's or scrollbar's handle, and the share of the bar that it takes.
@export var handle: NodePath
@export var handle_size := 0.0
## The ScrollContainer that a scrollbar moves.
@export var scroll_view: NodePath
## The fill starts at the right or the top. The control's value still grows the other way.
@export var reversed := false

var _is_hovered := false
var _shown_state := -1


func _ready() -> void:
	mouse_entered.connect(func() -> void: _is_hovered = true)
	mouse_exited.connect(func() -> void: _is_hovered = false)
	if is_class("Range") and scroll_view:
		connect("value_changed", _scroll)


func _process(_delta: float) -> void:
	_show_state()
	if is_class("Range"):
		_follow_scroll_view()
		_show_value()
	elif content:
		get_node(content).modulate.a = float(get("button_pressed"))


func _show_state() -> void:
	var state := State.HOVERED if _is_hovered else State.NORMAL
	if _is_hovered and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		state = State.PRESSED
	if get("disabled") == true or get("editable") == false:
		state = State.DISABLED
	if state == _shown_state or not target:
		return
	_shown_state = state
	get_node(target).self_modulate = colors[state]
	if textures:
		get_node(target).set("texture", textures[state])


func _show_value() -> void:
	var share: float = get("ratio")
	if handle:
		var start := share * (1 - handle_size)
		_span(get_node(handle), start, start + handle_size)
	if not content:
		return
	var fill := get_node(content)
	if fill is TextureProgressBar:
		fill.value = share
	else:
		_span(fill, 0, 1 - share if reversed else share, reversed)


func _span(part: Control, start: float, end: float, from_end := false) -> void:
	# A vertical slider grows upwards, and anchors count downwards.
	var is_vertical := is_class("VSlider")
	var runs_back := is_vertical != from_end
	part.set_anchor(SIDE_TOP if is_vertical else SIDE_LEFT, 1 - end if runs_back else start, true)
	part.set_anchor(SIDE_BOTTOM if is_vertical else SIDE_RIGHT, 1 - start if runs_back else end, true)


func _bar() -> ScrollBar:
	var view: ScrollContainer = get_node(scroll_view)
	return view.get_v_scroll_bar() if is_class("VSlider") else view.get_h_scroll_bar()


func _scroll(share: float) -> void:
	var bar := _bar()
	bar.value = (1 - share if is_class("VSlider") else share) * (bar.max_value - bar.page)


func _follow_scroll_view() -> void:
	if not scroll_view:
		return
	var bar := _bar()
	var share := bar.value / maxf(bar.max_value - bar.page, 1)
	handle_size = minf(bar.page / maxf(bar.max_value, 1), 1)
	call("set_value_no_signal", 1 - share if is_class("VSlider") else share)
