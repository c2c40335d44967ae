@tool
@abstract
class_name TafoniNode
extends Node3D
## What all of Tafoni's nodes share: a recipe, which is all that a scene saves, and the making of it in the background.

## All that the recipe gives has been made. Land then goes on streaming.
signal built
## The recipe, or a value for it, is wrong. What was last made stays.
signal failed(message: String)

const Build := preload("core/build.gd")
const Inspector := preload("core/inspector.gd")
const Recipe := preload("core/recipe.gd")

## In microseconds: no further errand is begun in a frame after this long.
const FRAME_BUDGET := 600
## In milliseconds: an edit in the editor shows as a draft, which is completed once it has been left alone this long.
const DRAFT_TIME := 1000

## A recipe's file. The node follows it until a parameter is changed, and from then on keeps its own copy.
@export_file_path("*.toml") var recipe := "":
	set(path):
		recipe = path
		recipe_text = ""
## The node's own copy of its recipe, as TOML. [code]tafoni make[/code] runs it from the project's folder.
@export_storage var recipe_text := "":
	set(text):
		recipe_text = text
		_refusals.clear()
		_forget_recipe()
@export_tool_button("Read the file again", "Reload") var reload_button := _reload

## Why the recipe cannot be made, or "".
var error := ""
## Whether [signal built] has been emitted for the recipe as it is now.
var is_built := false
## The microseconds that the node took of the main thread in the last frame.
var frame_usec := 0

var _recipe: Recipe
## The text and the message of each value that was refused, by its parameter's path.
var _refusals: Dictionary[String, PackedStringArray] = {}
## The settings of each item that a list has had, so that shortening it can be undone.
var _items: Dictionary[String, PackedStringArray] = {}
var _paths: Dictionary[StringName, String] = {}
var _is_stale := true
## When the draft that shows is to be completed, or 0.
var _draft_end := 0
var _file_time := 0
## The newest is last. Older ones show until it can, and are freed once their threads have ended.
var _builds: Array[Build] = []


## The Tafoni node that a collider belongs to, or null.
static func of(collider: Object) -> TafoniNode:
	var node := collider as Node
	while node and node is not TafoniNode:
		node = node.get_parent()
	return node as TafoniNode


## Sets a parameter by its name on the command line or its path, to text such as "4km", or to a number, a vector,
## a colour or null for auto. Returns false if that was refused.
func set_parameter(path: String, value: Variant) -> bool:
	return _change(path, [path, Inspector.text_of(value)] + Array(_kept_items(path, value)))


## Null if there is no such parameter.
func get_parameter(path: String) -> Variant:
	var parameter := _read().parameter(path)
	return Inspector.value_of(parameter) if parameter else null


## Replaces every parameter but the seed. "" gives the defaults.
func use_preset(preset: String) -> bool:
	var settings := _first_settings() + _read().settings_of("seed")
	return _adopt("preset", preset, Recipe.new(_generator(), preset, settings))


## The help of the parameter that one of the inspector's properties stands for, or "".
func help_of(property: StringName) -> String:
	return _read().parameter(_paths.get(property, "")).get("help", "")


func _notification(what: int) -> void:
	# A notification reaches every script of a class, so one that extends this need not call it.
	match what:
		NOTIFICATION_READY:
			set_process(true)
		NOTIFICATION_PROCESS:
			var start := Time.get_ticks_usec()
			_advance(start + FRAME_BUDGET)
			frame_usec = Time.get_ticks_usec() - start
		NOTIFICATION_EDITOR_PRE_SAVE:
			# Defaults may change in a later release.
			if recipe.is_empty() and recipe_text.is_empty():
				recipe_text = _read().text()
		NOTIFICATION_APPLICATION_FOCUS_IN:
			if Engine.is_editor_hint() and recipe_text.is_empty() and _file_time != _time_of_file():
				_forget_recipe()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray([error] if error else [])
	for refusal: PackedStringArray in _refusals.values():
		warnings.append(refusal[1])
	var plugins: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled", [])
	var reads_files := (recipe != "" and recipe_text == "") or not _read().input_files().is_empty()
	if reads_files and "res://addons/tafoni/plugin.cfg" not in plugins:
		warnings.append("Enable Tafoni's plugin in Project Settings, or exports may lack the files that this reads.")
	return warnings + (_builds[-1].remarks if _builds else PackedStringArray())


func _get_property_list() -> Array[Dictionary]:
	var presets := ",".join(["Choose..."] + _read().native.presets(_generator()).keys())
	var properties: Array[Dictionary] = [{
		"name": "preset", "type": TYPE_STRING, "usage": PROPERTY_USAGE_EDITOR,
		"hint": PROPERTY_HINT_ENUM, "hint_string": presets}]
	if not Engine.is_editor_hint():
		return properties
	for parameter in _read().parameters():
		if Inspector.is_shown(_recipe, parameter):
			properties.append(Inspector.property_of(parameter))
			_paths[properties[-1].name] = parameter.path
	return properties


func _get(property: StringName) -> Variant:
	if property == &"preset":
		return "Choose..."
	if not _paths.has(property):
		return null
	var value: Variant = get_parameter(_paths[property])
	var is_refused := _refusals.has(_paths[property]) and value is String
	return _refusals[_paths[property]][0] if is_refused else value


func _set(property: StringName, value: Variant) -> bool:
	if property == &"preset" and value != "Choose...":
		use_preset(str(value))
	elif _paths.has(property):
		set_parameter(_paths[property], value)
	return property == &"preset" or _paths.has(property)


@abstract func _generator() -> String


@abstract func _new_build() -> Build


## What suits an engine better than the generator's defaults, as names and texts in turn.
@abstract func _first_settings() -> PackedStringArray


## What makes a draft quick.
@abstract func _draft_settings() -> PackedStringArray


## What the node can show, whatever the recipe says.
func _forced_settings() -> PackedStringArray:
	return []


func _reload() -> void:
	recipe = recipe
	notify_property_list_changed()


func _time_of_file() -> int:
	return FileAccess.get_modified_time(recipe) if FileAccess.file_exists(recipe) else 0


func _forget_recipe() -> void:
	_recipe = null
	_is_stale = true
	is_built = false


func _read() -> Recipe:
	if not _recipe:
		_recipe = _open(PackedStringArray())
		_file_time = _time_of_file()
	return _recipe


## The recipe afresh, with further settings.
func _open(settings: PackedStringArray) -> Recipe:
	if recipe.is_empty() and recipe_text.is_empty():
		return Recipe.new("", Recipe.new(_generator(), "", _first_settings()).text(), settings)
	var opened := Recipe.new("", recipe_text if recipe_text else recipe, settings, recipe_text.is_empty())
	if not opened.error and opened.generator != _generator():
		opened.error = "This is a recipe for a %s. Give one for a %s." % [opened.generator, _generator()]
	return opened


## Setting a list's length clears it, so its items are set again.
func _kept_items(path: String, length: Variant) -> PackedStringArray:
	var settings := PackedStringArray()
	if _read().parameter(path).get("kind") != "list" or length is not int:
		return settings
	for index: int in maxi(get_parameter(path), length):
		var item := "%s.%d" % [path, index]
		if index < get_parameter(path):
			_items[item] = _recipe.settings_of(item)
		if index < length:
			settings += _items.get(item, PackedStringArray())
	return settings


func _change(path: String, settings: PackedStringArray) -> bool:
	return _adopt(path, settings[1], _open(settings))


func _adopt(path: String, typed: String, changed: Recipe) -> bool:
	if changed.error:
		_refusals[path] = PackedStringArray([typed, changed.error])
		_tell(changed.error)
		return false
	var before := _read().parameters().size()
	var others := _refusals.duplicate()
	others.erase(path)
	recipe_text = changed.text()
	_refusals = others
	_recipe = changed
	if changed.parameters().size() != before or changed.parameter(path).get("kind", "input") == "input":
		notify_property_list_changed()
	return true


func _tell(message: String) -> void:
	update_configuration_warnings()
	if not Engine.is_editor_hint():
		push_warning("%s: %s" % [name, message])
	failed.emit(message)


func _fail(message: String) -> void:
	if Recipe.readable(message) != error:
		error = Recipe.readable(message)
		_tell(error)


## The build of the recipe as it is now, or if that cannot be read the last. Null if there is none.
func _newest_build() -> Build:
	if _is_stale:
		_begin_build(Engine.is_editor_hint() and not _builds.is_empty())
	return _builds[-1] if _builds else null


func _begin_build(is_draft: bool) -> void:
	_is_stale = false
	_draft_end = 0
	error = ""
	var opened := _open(_forced_settings() + (_draft_settings() if is_draft else PackedStringArray()))
	if opened.error:
		return _fail(opened.error)
	if Recipe.is_packed():
		for path in opened.input_files():
			Recipe.unpack(path)
	if _builds:
		_builds[-1].stop()
	var build := _new_build()
	build.native = opened.native
	build.visible = _builds.is_empty()
	build.failed.connect(_fail)
	build.presentable.connect(_present.bind(build))
	build.finished.connect(_finish.bind(is_draft))
	_builds.append(build)
	add_child(build, false, Node.INTERNAL_MODE_FRONT)
	if build.is_good(build.native.set_memory(build.memory)):
		build.begin()
	update_configuration_warnings()


func _present(build: Build) -> void:
	for own in _builds:
		own.visible = own == build
		if own != build:
			own.process_mode = Node.PROCESS_MODE_DISABLED


func _finish(is_draft: bool) -> void:
	update_configuration_warnings()
	if is_draft:
		_draft_end = Time.get_ticks_msec() + DRAFT_TIME
	elif not _is_stale:
		is_built = true
		built.emit()


func _advance(deadline: int) -> void:
	if _draft_end > 0 and Time.get_ticks_msec() > _draft_end and not _is_stale:
		_begin_build(false)
	var newest := _newest_build()
	if newest:
		newest.advance(deadline)
	for index in range(_builds.size() - 2, -1, -1):
		if not _builds[index].visible and _builds[index].has_ended():
			_builds[index].queue_free()
			_builds.remove_at(index)
