"""The add-on's user interface: the Add menu, and the panels in an object's properties.

Operators and panels are created for each generator (terrain, rock and so on) from its parameters. A `group` is the
Blender PropertyGroup in which an object holds one generator's settings.
"""

import itertools
import textwrap
from typing import Any

import bpy

from . import settings, sliders, tafoni


# A mixin for the operators that add a generated object at the 3D cursor.
class _Add:
    bl_options = {"REGISTER", "UNDO"}
    generator = ""

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def execute(self: Any, context: Any) -> set[str]:
        name = sliders.label_of(self.generator if self.preset == settings.NO_PRESET else self.preset)
        made = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        made.location = context.scene.cursor.location
        context.collection.objects.link(made)
        group = getattr(made, settings.attribute_of(self.generator))
        group.seed, group.preset = self.seed, self.preset
        if hasattr(group, "is_instanced"):
            group.is_instanced = True
        group.is_in_use = True
        if not settings.rebuild(group):
            self.report({"ERROR"}, group.message)
        for other in context.selected_objects:
            other.select_set(False)
        made.select_set(True)
        context.view_layer.objects.active = made
        return {"FINISHED"}


def _add_operator(generator: str) -> type:
    return type(f"TAFONI_OT_add_{generator}", (_Add, bpy.types.Operator), {
        "bl_idname": f"tafoni.add_{generator}",
        "bl_label": f"Add {generator.title()}",
        "bl_description": tafoni.generators()[generator],
        "generator": generator,
        "__annotations__": {"preset": settings.preset_property(generator), "seed": settings.seed_property()},
    })


class TAFONI_OT_update(bpy.types.Operator):
    """Make the mesh anew from these settings"""

    bl_idname = "tafoni.update"
    bl_label = "Update"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return settings.group_of(context.object) is not None

    def execute(self, context: Any) -> set[str]:
        group = settings.group_of(context.object)
        if settings.rebuild(group):
            return {"FINISHED"}
        self.report({"ERROR"}, group.message)
        return {"CANCELLED"}


class TAFONI_MT_add(bpy.types.Menu):
    bl_label = "Tafoni"

    def draw(self, _context: Any) -> None:
        for generator in settings.GROUPS:
            self.layout.operator_menu_enum(f"tafoni.add_{generator}", "preset", text=generator.title())


def draw_add_entry(menu: Any, _context: Any) -> None:
    menu.layout.menu("TAFONI_MT_add", icon="MESH_ICOSPHERE")


class _Panel:
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "object"


class TAFONI_PT_object(_Panel, bpy.types.Panel):
    bl_label = "Tafoni"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return settings.group_of(context.object) is not None

    def draw(self, context: Any) -> None:
        group = settings.group_of(context.object)
        self.layout.use_property_split = True
        for name in ("preset", "seed", "is_live", "is_instanced"):
            if hasattr(group, name):
                self.layout.prop(group, name)
        self.layout.operator("tafoni.update", icon="FILE_REFRESH")
        column = self.layout.column(align=True)
        # The characters that fit on a line, at about 7 pixels each.
        letters = max(20, int(context.region.width / (7 * context.preferences.system.ui_scale)))
        for line in textwrap.wrap(group.message, letters):
            column.label(text=line)


# A mixin for the sub-panels, each of which shows one section of a generator's parameters.
class _Section(_Panel):
    bl_parent_id = "TAFONI_PT_object"
    bl_options = {"DEFAULT_CLOSED"}
    generator = ""

    @classmethod
    def poll(cls, context: Any) -> bool:
        return getattr(settings.group_of(context.object), "generator", None) == cls.generator

    def draw(self: Any, context: Any) -> None:
        group = settings.group_of(context.object)
        self.layout.use_property_split = True
        # The options for reading a file wait until there is one.
        unread = tuple(f"{own.path}." for own in self.parameters
                       if own.kind == "input" and not getattr(group, sliders.name_of(own)))
        for parameter in self.parameters:
            if parameter.path.startswith(unread):
                continue
            if parameter.is_optional:
                row = self.layout.row(heading=sliders.label_of(parameter.flag))
                row.prop(group, sliders.auto_name_of(parameter))
                if getattr(group, sliders.auto_name_of(parameter)):
                    continue
            low, high = parameter.limits
            self.layout.prop(group, sliders.name_of(parameter), slider=high - low <= 10)


def _section_panels(generator: str) -> list[type]:
    parameters = settings.shown_in(settings.recipe_of(generator, settings.NO_PRESET))
    sections = itertools.groupby(parameters, lambda parameter: parameter.section)
    return [type(f"TAFONI_PT_{generator}_{index}", (_Section, bpy.types.Panel),
                 {"bl_label": title, "generator": generator, "parameters": list(members)})
            for index, (title, members) in enumerate(sections)]


CLASSES: list[type] = [TAFONI_OT_update, TAFONI_MT_add, TAFONI_PT_object]
for _generator in settings.GROUPS:
    CLASSES += [_add_operator(_generator), *_section_panels(_generator)]
