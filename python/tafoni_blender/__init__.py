"""Tafoni in Blender: every generator in the Add menu, with sliders in the object's properties."""

import bpy

from . import interface, settings

bl_info = {
    "name": "Tafoni",
    "description": "Terrain, planets, rocks, plants and piles from a seed",
    "location": "Add > Tafoni, and Properties > Object > Tafoni",
    "blender": (3, 4, 0),
    "category": "Add Mesh",
}

_CLASSES = [*settings.GROUPS.values(), *interface.CLASSES]


def register() -> None:
    for own in _CLASSES:
        bpy.utils.register_class(own)
    # Every Blender object gets one property group for each generator, which holds that generator's settings.
    for generator, group in settings.GROUPS.items():
        setattr(bpy.types.Object, settings.attribute_of(generator), bpy.props.PointerProperty(type=group))
    bpy.types.VIEW3D_MT_add.append(interface.draw_add_entry)


def unregister() -> None:
    bpy.types.VIEW3D_MT_add.remove(interface.draw_add_entry)
    for generator in settings.GROUPS:
        delattr(bpy.types.Object, settings.attribute_of(generator))
    for own in reversed(_CLASSES):
        bpy.utils.unregister_class(own)
