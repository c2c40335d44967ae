@tool
extends EditorPlugin

var _export := preload("export_inputs.gd").new()
var _help := preload("parameter_help.gd").new()


func _enter_tree() -> void:
	add_export_plugin(_export)
	add_inspector_plugin(_help)


func _exit_tree() -> void:
	remove_export_plugin(_export)
	remove_inspector_plugin(_help)
