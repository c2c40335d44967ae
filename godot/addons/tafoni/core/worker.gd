@tool
extends RefCounted
## A thread that runs jobs in turn. Its owner must [method stop] it and then [method join] it.

const Errands := preload("errands.gd")

var _thread := Thread.new()
var _mutex := Mutex.new()
var _posted := Semaphore.new()
var _jobs: Array[Callable] = []
var _errands: Errands


func _init(errands: Errands) -> void:
	_errands = errands
	_thread.start(_run, Thread.PRIORITY_LOW)


## Runs [param job], which must touch no node. [param then] gets its value on the main thread.
func post(job: Callable, then := Callable()) -> void:
	_push(func() -> void:
		var value: Variant = job.call()
		if not then.is_null():
			_errands.add(then.bind(value)))


## Drops the jobs that have not begun, and ends the thread after [param last].
func stop(last := Callable()) -> void:
	_mutex.lock()
	_jobs.clear()
	_mutex.unlock()
	if not last.is_null():
		_push(last)
	_push(Callable())


func has_ended() -> bool:
	return not _thread.is_alive()


func join() -> void:
	_thread.wait_to_finish()


func _push(job: Callable) -> void:
	_mutex.lock()
	_jobs.append(job)
	_mutex.unlock()
	_posted.post()


func _run() -> void:
	TafoniNative.new().give_way()
	while true:
		_posted.wait()
		_mutex.lock()
		var job: Variant = _jobs.pop_front()
		_mutex.unlock()
		if job == null:
			continue
		var callable: Callable = job
		if callable.is_null():
			return
		callable.call()
