@tool
extends MeshInstance3D
## Draws a line, or the trail of its node, as a ribbon that faces the camera.

## A trail gains a point each time that it has moved so far, in metres.
const TRAIL_STEP := 0.05

@export var points := PackedVector3Array()
@export var closed := false
## In metres. The curve and the gradient run from the line's start to its end.
@export var width := 1.0
@export var width_curve: Curve
@export var gradient: Gradient
## Above 0, the line is the way that the node has come in that time.
@export var trail_seconds := 0.0
## Else it lies flat in the node's XY plane.
@export var faces_camera := true

# Not `mesh`, which the editor would save.
var _ribbon := ImmediateMesh.new()
var _trail := PackedVector3Array()
var _ages: Array[float] = []


func _ready() -> void:
	var drawer := MeshInstance3D.new()
	drawer.mesh = _ribbon
	drawer.top_level = true
	drawer.layers = layers
	drawer.cast_shadow = cast_shadow
	drawer.material_override = material_override
	add_child(drawer, false, INTERNAL_MODE_BACK)


func _process(delta: float) -> void:
	var path := _lengthen_trail(delta) if trail_seconds > 0 else global_transform * points
	if closed and path:
		path.append(path[0])
	_ribbon.clear_surfaces()
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index].distance_to(path[index - 1])
	if length > 0:
		_draw_ribbon(path, length)


func _lengthen_trail(delta: float) -> PackedVector3Array:
	for index in _ages.size():
		_ages[index] += delta
	while _ages and _ages.back() > trail_seconds:
		_ages.pop_back()
	_trail.resize(_ages.size())
	if _trail.is_empty() or _trail[0].distance_to(global_position) > TRAIL_STEP:
		_trail.insert(0, global_position)
		_ages.push_front(0.0)
	return PackedVector3Array([global_position]) + _trail


func _draw_ribbon(path: PackedVector3Array, length: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var passed := 0.0
	_ribbon.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for index in path.size():
		var before := path[maxi(index - 1, 0)]
		passed += path[index].distance_to(before)
		var along := passed / length
		var facing := camera.global_position - path[index] if camera and faces_camera else global_basis.z
		var side := (path[mini(index + 1, path.size() - 1)] - before).cross(facing).normalized()
		var half := width / 2 * (width_curve.sample(along) if width_curve else 1.0)
		for edge in 2:
			_ribbon.surface_set_color(gradient.sample(along) if gradient else Color.WHITE)
			_ribbon.surface_set_normal(facing.normalized())
			_ribbon.surface_set_uv(Vector2(along, edge))
			_ribbon.surface_add_vertex(path[index] + side * half * (2 * edge - 1))
	_ribbon.surface_end()
