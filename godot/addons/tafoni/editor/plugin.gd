@tool
extends EditorPlugin

var _export := preload("export_inputs.gd").new()
var _help := preload("parameter_help.gd").new()


func _enter_tree() -> void:
	add_export_plugin(_export)
	add_inspector_plugin(_help)
	add_undo_redo_inspector_hook_callback(_keep_recipe)


func _exit_tree() -> void:
	remove_export_plugin(_export)
	remove_inspector_plugin(_help)
	remove_undo_redo_inspector_hook_callback(_keep_recipe)


## Setting a preset or a file back would not bring back the parameters that it replaced.
func _keep_recipe(history: Object, edited: Object, property: String, _value: Variant) -> void:
	if edited is TafoniNode and property in ["preset", "recipe", "scatter"]:
		var undo := history as EditorUndoRedoManager
		undo.add_undo_property(edited, &"recipe_text", (edited as TafoniNode).recipe_text)
		undo.add_undo_method(edited, &"notify_property_list_changed")
