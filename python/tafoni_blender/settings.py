"""Stores a generator's settings on each Blender object, and rebuilds the object's mesh when they change.

A `group` is the PropertyGroup that holds those settings. Its class is built from the generator's parameters. A live
group rebuilds at every change, and any other waits for the Update button.
"""

import warnings
from typing import Any

import bpy
import numpy as np

from . import instances, meshes, sliders, tafoni

GENERATORS = [generator for generator in tafoni.generators() if "mesh" in tafoni.layers(generator)]
# Starting values that generate fast enough to follow a slider. Other generators start at their defaults, and not live.
LIVE_STARTS: dict[str, dict[str, tafoni.Setting]] = {
    "rock": {"pixels": 512}, "plant": {"pixels": 512}, "terrain": {"samples": 257}}
# Parameters that get no slider, because they have other controls or affect only saved files.
_LEFT_OUT = ("seed", "name", "output-range", "scenery", "compress-tiles", "ground-detail", "texture-pixels")
NO_PRESET = "default"


def recipe_of(generator: str, preset: str) -> tafoni.Recipe:
    return tafoni.Recipe(generator, None if preset == NO_PRESET else preset)


def shown_in(recipe: tafoni.Recipe) -> list[tafoni.Parameter]:
    """The recipe's parameters that get a control in the panel."""
    return [parameter for parameter in recipe.parameters.values()
            if parameter.flag and parameter.flag not in _LEFT_OUT and parameter.section not in ("Output", "Pictures")]


def attribute_of(generator: str) -> str:
    """The name under which every object holds a generator's settings."""
    return f"tafoni_{generator}"


def group_of(owner: Any) -> Any:
    """The settings group that an object uses, or None if Tafoni did not make the object."""
    groups = (getattr(owner, attribute_of(generator), None) for generator in GENERATORS)
    return next((group for group in groups if group and group.is_in_use), None)


def _scatter_of(result: tafoni.Result) -> tafoni.Placements | None:
    try:
        placed = result.layer("scatter")
    except tafoni.BadValue:
        return None  # There is no scatter, or this is a whole planet.
    assert isinstance(placed, tafoni.Placements)
    return placed or None


def _show(group: Any, result: tafoni.Result) -> None:
    placed = _scatter_of(result) if getattr(group, "is_instanced", False) else None
    # The result's recipe holds the place that was chosen for its scatter.
    scene = (tafoni.make(result.recipe.replace(scatter="none")) if placed else result).layer("mesh")
    assert isinstance(scene, tafoni.Scene)
    origin = meshes.centre_of(scene) if isinstance(result, tafoni.Terrain) else np.zeros(3)
    if placed:
        instances.replace(group.id_data, result, placed, origin + scene.origin)
    else:
        instances.remove(group.id_data)
    meshes.replace_mesh(group.id_data, scene, origin)


def rebuild(group: Any) -> bool:
    """Regenerates the mesh, and returns whether that worked. Any error or warnings become the group's message."""
    if group.id_data.mode != "OBJECT":
        group.message = "Switch to Object Mode, and press Update."
        return False
    recipe = recipe_of(group.generator, group.preset)
    changes = {flag: value for own in shown_in(recipe) for flag, value in sliders.change_in(group, own).items()}
    try:
        with warnings.catch_warnings(record=True) as remarks:
            warnings.simplefilter("always", tafoni.Remark)
            _show(group, tafoni.make(recipe.replace(seed=group.seed, **changes)))
    except (tafoni.Error, MemoryError) as error:
        group.message = str(error)
        return False
    group.message = " ".join(str(remark.message) for remark in remarks)
    return True


def show_preset(group: Any) -> None:
    """Resets the group's properties to its preset's values, without a rebuild for each."""
    is_live, group.is_live = group.is_live, False
    start = recipe_of(group.generator, group.preset).replace(**LIVE_STARTS.get(group.generator, {}))
    for parameter in shown_in(start):
        sliders.show(group, parameter)
    group.is_live = is_live


def _on_change(group: Any, _context: Any) -> None:
    if group.is_in_use and group.is_live:
        rebuild(group)


def _on_preset(group: Any, context: Any) -> None:
    show_preset(group)
    _on_change(group, context)


def preset_property(generator: str, **more: object) -> object:
    items = sliders.enum_items({NO_PRESET: "No preset", **tafoni.presets(generator)})
    return bpy.props.EnumProperty(name="Preset", items=items, default=NO_PRESET, options=set(), **more)


def seed_property(**more: object) -> object:
    return bpy.props.IntProperty(name="Seed", default=1, min=0, options=set(), **more)


def _group_class(generator: str) -> type:
    properties = {
        "preset": preset_property(generator, update=_on_preset),
        "seed": seed_property(update=_on_change),
        "is_live": bpy.props.BoolProperty(name="Live", description="Update at every change", options=set(),
                                          default=generator in LIVE_STARTS),
        "is_in_use": bpy.props.BoolProperty(),
        "message": bpy.props.StringProperty(),
    }
    if "scatter" in tafoni.layers(generator):
        # Off in files that are older than it, whose stones are part of the mesh. New objects turn it on.
        properties["is_instanced"] = bpy.props.BoolProperty(
            name="Instances", description="Show the scatter as instances, and not as part of the mesh",
            update=_on_change, options=set())
    # A .blend file that is older than a parameter has no value for it, and reads the property's default. So the
    # defaults are those that the first revision of recipes implies.
    for parameter in shown_in(tafoni.Recipe.parse(f'generator = "{generator}"\nrevision = 1')):
        properties[sliders.name_of(parameter)] = sliders.property_of(parameter, _on_change)
        if parameter.is_optional:
            properties[sliders.auto_name_of(parameter)] = bpy.props.BoolProperty(
                name="Auto", description="Leave it to Tafoni", default=True, update=_on_change, options=set())
    return type(f"Tafoni{generator.title()}", (bpy.types.PropertyGroup,),
                {"__annotations__": properties, "generator": generator})


GROUPS = {generator: _group_class(generator) for generator in GENERATORS}
