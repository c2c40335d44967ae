@abstract
extends SceneTree
## What the tests share. Each runs as Godot's main script, and prints its findings as a line of JSON.


## Otherwise a script that fails would leave Godot running for ever.
class Watchdog:
	extends Logger

	func _log_error(_function: String, _file: String, _line: int, _code: String, _rationale: String,
			_notifies: bool, type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		if type == ERROR_TYPE_SCRIPT:
			Engine.get_main_loop().call_deferred(&"quit", 1)


var found := {}
var _watchdog := Watchdog.new()


func _initialize() -> void:
	OS.add_logger(_watchdog)
	RenderingServer.render_loop_enabled = false
	Engine.max_fps = 200
	await process_frame
	@warning_ignore("redundant_await")
	await _run()
	print("FOUND ", JSON.stringify(found, "", true, true))
	quit()


func _finalize() -> void:
	OS.remove_logger(_watchdog)


@abstract func _run() -> void


## From after "--" on the command line, as NAME=VALUE.
func option(name: String, otherwise := "") -> String:
	for word in OS.get_cmdline_user_args():
		if word.begins_with(name + "="):
			return word.trim_prefix(name + "=")
	return otherwise


func new_land() -> TafoniLand:
	if option("planet"):
		return TafoniPlanet.new()
	return TafoniTerrain.new()


func frames(count: int) -> void:
	for _frame in count:
		await process_frame


func until(condition: Callable) -> void:
	while not condition.call():
		await process_frame


## Software rendering is slow, so only the one frame is drawn.
func screenshot(path: String) -> void:
	await frames(3)
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png(path)
