@tool
extends RefCounted
## Small pieces of work for the main thread, which does only as many in a frame as it has time for.

var _mutex := Mutex.new()
var _waiting: Array[Callable] = []


## Any thread may call it.
func add(errand: Callable) -> void:
	_mutex.lock()
	_waiting.append(errand)
	_mutex.unlock()


## Begins none after [param deadline], a time of [method Time.get_ticks_usec], but the first.
func run_until(deadline: int) -> void:
	while true:
		_mutex.lock()
		var errand: Callable = Callable() if _waiting.is_empty() else _waiting.pop_front()
		_mutex.unlock()
		if errand.is_null():
			return
		errand.call()
		if Time.get_ticks_usec() > deadline:
			return


func clear() -> void:
	_mutex.lock()
	_waiting.clear()
	_mutex.unlock()
