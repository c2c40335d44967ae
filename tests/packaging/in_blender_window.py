"""Shows each generator's panels, unfolded, in Blender's real window. Blender runs it with MODULE and PICTURE."""

import os
import sys
import traceback
import warnings

import bpy
import numpy as np

module, picture = sys.argv[sys.argv.index("--") + 1:]
warnings.simplefilter("always")
bpy.context.preferences.view.show_splash = False
drawn = set()


def unfold_and_watch(panel):
    def draw(self, context, own_draw=panel.draw):
        own_draw(self, context)
        drawn.add(panel)

    panel.bl_options, panel.draw = set(), lambda self, context: draw(self, context)


def save_screen(width=1400, height=900):
    """From Xvfb's file, since Blender's own screenshot is black there."""
    screen = np.fromfile("Xvfb_screen0", np.uint8)[-4 * width * height:].reshape(height, width, 4)
    assert screen[..., :3].std() > 10
    image = bpy.data.images.new("Screen", width, height)
    image.pixels = np.dstack([screen[::-1, :, 2::-1] / 255, np.ones((height, width))]).ravel()
    image.filepath_raw, image.file_format = picture, "PNG"
    image.save()


def steps():
    """Each `yield` lets the window draw."""
    panels = [own for own in sys.modules[f"{module}.interface"].CLASSES if issubclass(own, bpy.types.Panel)]
    for panel in reversed(panels):
        bpy.utils.unregister_class(panel)
    for panel in panels:
        unfold_and_watch(panel)
        bpy.utils.register_class(panel)
    # The window has room for these alone.
    for name in dir(bpy.types):
        if name.startswith("OBJECT_PT_") and not getattr(getattr(bpy.types, name), "bl_parent_id", ""):
            bpy.utils.unregister_class(getattr(bpy.types, name))
    for generator in ("planet", "pile", "fill", "belt", "rock", "plant", "terrain"):
        bpy.data.objects.remove(bpy.context.object)
        getattr(bpy.ops.tafoni, f"add_{generator}")()
        yield
    assert drawn == set(panels), set(panels) - drawn
    bpy.context.object.scale = [0.0015] * 3
    areas = {area.type: area for area in bpy.context.screen.areas}
    areas["VIEW_3D"].spaces.active.shading.color_type = "TEXTURE"
    yield
    save_screen()


def next_step(remaining=steps()):
    try:
        next(remaining)
        return 2.0
    except StopIteration:
        bpy.ops.wm.quit_blender()
    except Exception:
        traceback.print_exc()
        os._exit(1)


bpy.app.timers.register(next_step, first_interval=1)
