@tool
extends RefCounted
## Turns parameters' descriptors into the inspector's properties, and values into the library's text.

const Recipe := preload("recipe.gd")

const PREFIX := "parameters/"
## These sections are about exported files and ray-traced pictures.
const HIDDEN_SECTIONS: PackedStringArray = ["Output", "Pictures", "Mining", "Globe"]
const HIDDEN: PackedStringArray = [
	"count", "name", "output-range", "max-error", "ground-detail", "scenery", "min-stone", "max-nodes"
]
## A slider for limits that lie farther apart than this is exponential.
const WIDEST_EVEN_SPAN := 500.0


static func is_shown(recipe: Recipe, parameter: Dictionary) -> bool:
	var path: String = parameter.path
	var owner := recipe.parameter(path.get_basename())
	var lacks_file: bool = owner != parameter and owner.get("kind") == "input" and owner.text == ""
	var is_hidden: bool = parameter.section in HIDDEN_SECTIONS or path in HIDDEN
	# Other lists are set by naming their items.
	var is_bare: bool = parameter.kind == "group" or (parameter.kind == "list" and path != "landmarks")
	return not (is_hidden or lacks_file or is_bare)


## The inspector groups by slashes, so a list or a file is named as the first of its own parts.
static func name_of(parameter: Dictionary) -> String:
	var own: String = {"list": "/length", "input": "/file"}.get(parameter.kind, "")
	var path: String = parameter.path
	return PREFIX + "%s/%s%s" % [parameter.section, path.replace(".", "/").replace("-", "_"), own]


static func property_of(parameter: Dictionary) -> Dictionary:
	var property := {"name": name_of(parameter), "type": typeof(value_of(parameter)), "usage": PROPERTY_USAGE_EDITOR}
	if parameter.kind == "input":
		property.hint = PROPERTY_HINT_FILE_PATH
	elif parameter.kind == "choice":
		var choices: Array = (["auto"] if parameter.is_optional else []) + parameter.choices
		property.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(choices)})
	elif property.type == TYPE_COLOR:
		property.hint = PROPERTY_HINT_COLOR_NO_ALPHA
	elif property.type in [TYPE_INT, TYPE_FLOAT]:
		property.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": _range_of(parameter)})
	return property


## What may be "auto", and what has several numbers, is text as on the command line.
static func value_of(parameter: Dictionary) -> Variant:
	match "text" if parameter.is_optional else parameter.kind:
		"flag", "real":
			return parameter.value
		"integer", "list":
			return str(parameter.text).to_int()
		"color":
			return Color.html(str(parameter.text))
	return Recipe.readable(str(parameter.text))


static func text_of(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL:
			return "auto"
		TYPE_COLOR:
			var color: Color = value
			return "#" + color.to_html(false)
		TYPE_FLOAT:
			# Unlike str(), this keeps every digit.
			return var_to_str(value).trim_suffix(".0")
		TYPE_VECTOR2, TYPE_VECTOR2I:
			return text_of([value[0], value[1]])
		TYPE_VECTOR3, TYPE_VECTOR3I:
			return text_of([value[0], value[1], value[2]])
		TYPE_ARRAY:
			var items: Array = value
			return ",".join(items.map(text_of))
	var text := str(value)
	return Recipe.real_path(text) if text.begins_with("res://") or text.begins_with("user://") else text


static func _range_of(parameter: Dictionary) -> String:
	if parameter.kind == "list":
		return "0,32,1,or_greater"
	var low: float = parameter.low
	var high: float = parameter.high
	var hint := "%f,%f,%s" % [maxf(low, -1e9), minf(high, 1e9), "1" if parameter.kind == "integer" else "0.001"]
	if low >= 0 and high - low > WIDEST_EVEN_SPAN:
		hint += ",exp"
	return hint + (",suffix:m" if parameter.unit == "metres" else "")
