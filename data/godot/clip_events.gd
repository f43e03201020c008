extends AnimationPlayer
## Turns the events of Unity's clips into a signal.

## [param function] is the name of the method that Unity called.
signal clip_event(function: String, text: String, number: float, integer: int)


func send_event(function: String, text: String, number: float, integer: int) -> void:
	clip_event.emit(function, text, number, integer)
