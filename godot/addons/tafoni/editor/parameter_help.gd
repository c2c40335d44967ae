@tool
extends EditorInspectorPlugin
## Puts each parameter's help under its property.


func _can_handle(object: Object) -> bool:
	return object is TafoniNode


func _parse_property(object: Object, _type: Variant.Type, name: String, _hint: PropertyHint, _hint_text: String,
		_usage: int, _wide: bool) -> bool:
	var help := (object as TafoniNode).help_of(name)
	if help:
		var label := Label.new()
		label.text = help
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		label.modulate.a = 0.55
		add_property_editor(name, label, true)
	return false
