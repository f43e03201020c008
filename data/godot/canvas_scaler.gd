extends Control
## Fills the screen at the scale that Unity's CanvasScaler would choose.

enum Match { WIDTH_OR_HEIGHT, EXPAND, SHRINK }

## The size that the UI was made for. With none, it keeps its scale.
@export var reference_size := Vector2.ZERO
@export var match_mode := Match.WIDTH_OR_HEIGHT
## From 0 to follow the screen's width to 1 to follow its height.
@export_range(0, 1) var height_share := 0.0


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()


func _fit() -> void:
	var screen := get_viewport_rect().size
	if reference_size != Vector2.ZERO:
		var ratios := screen / reference_size
		var factors := [
			ratios.x * pow(ratios.y / ratios.x, height_share),
			minf(ratios.x, ratios.y),
			maxf(ratios.x, ratios.y),
		]
		scale = Vector2.ONE * factors[match_mode]
	size = screen / scale
