"""Converts between a Tafoni parameter and the Blender property that edits it.

A `group` is the PropertyGroup that holds an object's properties. An optional parameter has a second property, the Auto
checkbox, which leaves the value to Tafoni.
"""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import bpy
import numpy as np

from . import tafoni

# The parameter kinds with a fixed count of numbers. The kind "series" may have any count, so it is edited as text.
_TUPLES = ("vector", "range", "extent", "ratio")
_LARGEST_INT = 2**31 - 1
_LARGEST_FLOAT = 3e38


def name_of(parameter: tafoni.Parameter) -> str:
    return parameter.flag.replace("-", "_")


def auto_name_of(parameter: tafoni.Parameter) -> str:
    return name_of(parameter) + "_auto"


def label_of(name: str) -> str:
    return name.replace("-", " ").title()


def enum_items(entries: dict[str, str]) -> list[tuple[str, str, str, int]]:
    """Items for an EnumProperty. A .blend file stores an item's number, so that is a hash of its name, which stays the
    same when a release adds items.
    """
    return [(name, label_of(name), text, crc32(name.encode()) % 1_000_000) for name, text in entries.items()]


def _number_property(parameter: tafoni.Parameter, common: dict[str, Any]) -> object:
    largest = _LARGEST_INT if parameter.is_whole else _LARGEST_FLOAT
    number = int if parameter.is_whole else float
    low, high = (number(min(max(limit, -largest), largest)) for limit in parameter.limits)
    start = number(parameter.value if isinstance(parameter.value, (int, float)) else min(max(1, low), high))
    if parameter.kind in _TUPLES:
        common.update(size=parameter.components, default=(start,) * parameter.components)
    else:
        common.update(default=start)
    if parameter.is_whole:
        return (bpy.props.IntVectorProperty if "size" in common else bpy.props.IntProperty)(min=low, max=high, **common)
    make = bpy.props.FloatVectorProperty if "size" in common else bpy.props.FloatProperty
    return make(min=low, max=high, precision=3, unit="LENGTH" if parameter.unit == "metres" else "NONE", **common)


def property_of(parameter: tafoni.Parameter, update: Callable[[Any, Any], None]) -> object:
    common: dict[str, Any] = {"name": label_of(parameter.flag), "description": parameter.help, "update": update,
                              "options": set()}
    if parameter.kind == "flag":
        return bpy.props.BoolProperty(**common)
    if parameter.kind == "choice":
        return bpy.props.EnumProperty(items=enum_items(dict.fromkeys(parameter.choices, "")), **common)
    if parameter.kind == "color":
        return bpy.props.FloatVectorProperty(subtype="COLOR_GAMMA", min=0, max=1, **common)
    if parameter.kind in ("integer", "real", *_TUPLES):
        return _number_property(parameter, common)
    if parameter.kind == "input" and bpy.app.version >= (4, 5):
        common["options"].add("PATH_SUPPORTS_BLEND_RELATIVE")
    return bpy.props.StringProperty(subtype="FILE_PATH" if parameter.kind == "input" else "NONE", **common)


def show(group: Any, parameter: tafoni.Parameter) -> None:
    """Sets the group's property to the parameter's value."""
    value: object = parameter.value
    if parameter.kind in ("group", "list"):
        value = ""
    elif parameter.kind == "series" and value is not None:
        value = parameter.text
    elif parameter.kind == "color" and value is not None:
        value = [byte / 255 for byte in bytes.fromhex(parameter.text[1:])]
    if parameter.is_optional:
        setattr(group, auto_name_of(parameter), value is None)
    if value is not None:
        setattr(group, name_of(parameter), value)


def _as_typed(number: object) -> Any:
    """The shortest decimal that rounds to the same 32-bit float. Blender stores 0.35 inexactly, and matching the
    command line's result needs 0.35 again.
    """
    return float(str(np.float32(number))) if isinstance(number, float) else number


def change_in(group: Any, parameter: tafoni.Parameter) -> dict[str, tafoni.Setting]:
    """Returns {flag: the property's value}, or {} if the property still has the parameter's value."""
    value = getattr(group, name_of(parameter))
    start: object = parameter.value
    if parameter.is_optional and getattr(group, auto_name_of(parameter)):
        value = None
    elif parameter.kind in ("group", "list", "series"):
        start = parameter.text if parameter.kind == "series" else ""
    elif parameter.kind == "color":
        value = "#" + bytes(round(255 * channel) for channel in value).hex()
    elif parameter.kind == "input":
        value = value and bpy.path.abspath(value)
    elif parameter.kind in _TUPLES:
        value = tuple(map(_as_typed, value))
        start = tuple(map(_as_typed, start)) if isinstance(start, tuple) else start
    else:
        value, start = _as_typed(value), _as_typed(start)
    return {} if value == start else {parameter.flag: value}
