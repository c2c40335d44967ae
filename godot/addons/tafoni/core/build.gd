@tool
@abstract
extends Node3D
## All that is made from one recipe: its threads, and the nodes that show it. An edit starts another build.

signal failed(message: String)
## It is fit to take the last build's place.
@warning_ignore("unused_signal")
signal presentable
@warning_ignore("unused_signal")
signal finished

const Errands := preload("errands.gd")
const Worker := preload("worker.gd")

var native: TafoniNative
## What the generator may use.
var memory := "2GB"
var remarks := PackedStringArray()
var errands := Errands.new()
var is_stopped := false

var _workers: Array[Worker] = []


## Called once, when [member native] has been set.
@abstract func begin() -> void


func new_worker() -> Worker:
	_workers.append(Worker.new(errands))
	return _workers.back()


## Whether [param reply] of the native class holds no error. If it does, that is reported.
func is_good(reply: Dictionary) -> bool:
	if reply.has("error") and not is_stopped:
		failed.emit(reply.error)
	return not reply.has("error")


## Called in every frame until it is stopped.
func advance(deadline: int) -> void:
	errands.run_until(deadline)


## Returns at once. What it shows stays.
func stop() -> void:
	if is_stopped:
		return
	is_stopped = true
	native.cancel()
	for worker in _workers:
		worker.stop(Callable(native, &"stop_stream"))


## Whether freeing it would not have to wait.
func has_ended() -> bool:
	return _workers.all(func(worker: Worker) -> bool: return worker.has_ended())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		stop()
		for worker in _workers:
			worker.join()
		errands.clear()
