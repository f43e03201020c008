extends Line2D
## Makes the line the way that its node has come.

@export var trail_seconds := 1.0

var _trail := PackedVector2Array()
var _ages: Array[float] = []


func _process(delta: float) -> void:
	for index in _ages.size():
		_ages[index] += delta
	while _ages and _ages.back() > trail_seconds:
		_ages.pop_back()
	_trail.resize(_ages.size())
	_trail.insert(0, global_position)
	_ages.push_front(0.0)
	points = global_transform.affine_inverse() * _trail
