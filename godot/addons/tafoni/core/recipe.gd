@tool
extends RefCounted
## A generator and its parameters, as the native class has read them. It never changes.
##
## A stored text names its input files from the project's folder. The library reads only real files, so in an
## exported game they are copied out of the pack.

const UNPACKED := "user://tafoni"

var native := TafoniNative.new()
var generator := ""
## Why it could not be read, or "".
var error := ""

var _parameters: Array[Dictionary] = []
var _by_path: Dictionary[String, Dictionary] = {}


## [param start] is a preset of [param of] or, if that is "", a stored text, or the path of a file.
func _init(of: String, start: String, settings := PackedStringArray(), is_file := false) -> void:
	if is_file:
		unpack(start)
	var reply := native.open(of, real_path(start) if is_file else start, "" if is_file else root(), settings)
	error = readable(str(reply.get("error", "")))
	generator = reply.get("generator", "")


static func is_packed() -> bool:
	var project := ProjectSettings.globalize_path("res://project.godot")
	return not (project.is_absolute_path() and FileAccess.file_exists(project))


static func root() -> String:
	return ProjectSettings.globalize_path(UNPACKED if is_packed() else "res://").simplify_path()


static func real_path(path: String) -> String:
	if path.begins_with("res://"):
		return root().path_join(path.trim_prefix("res://"))
	return ProjectSettings.globalize_path(path)


## With the project's files named as Godot names them.
static func readable(words: String) -> String:
	return words.replace(root() + "/", "res://")


## The file, and those beside it that describe it, such as a world file.
static func with_sidecars(path: String) -> PackedStringArray:
	var files := PackedStringArray()
	var stem := path.get_file().get_basename() + "."
	if DirAccess.dir_exists_absolute(path.get_base_dir()):
		for file in DirAccess.get_files_at(path.get_base_dir()):
			if file.begins_with(stem) and file.get_extension() not in ["import", "uid", "remap"]:
				files.append(path.get_base_dir().path_join(file))
	return files


static func unpack(path: String) -> void:
	if not (is_packed() and path.begins_with("res://") and FileAccess.file_exists(path)):
		return
	var copy := real_path(path)
	if FileAccess.file_exists(copy) and FileAccess.get_md5(copy) == FileAccess.get_md5(path):
		return
	DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
	var file := FileAccess.open(copy, FileAccess.WRITE)
	if file:
		file.store_buffer(FileAccess.get_file_as_bytes(path))


func text() -> String:
	return native.text(root()).get("text", "")


func parameters() -> Array[Dictionary]:
	if _parameters.is_empty():
		_parameters.assign(native.describe().get("parameters", []))
		for own in _parameters:
			_by_path[own.path] = own
	return _parameters


## Empty if there is none.
func parameter(path: String) -> Dictionary:
	parameters()
	return _by_path.get(path, {})


## The names and texts that would set a parameter and its parts as they are here.
func settings_of(path: String) -> PackedStringArray:
	var settings := PackedStringArray()
	for own in parameters():
		var own_path: String = own.path
		if own.kind != "group" and (own_path == path or own_path.begins_with(path + ".")):
			settings.append_array([own_path, own.text])
	return settings


## Those that lie in the project.
func input_files() -> PackedStringArray:
	var files := PackedStringArray()
	for own in parameters():
		if own.kind == "input":
			var path := readable(str(own.text).simplify_path())
			if path.begins_with("res://"):
				files.append_array(with_sidecars(path))
	return files
