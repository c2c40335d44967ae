"""Uses the add-on as an artist would, and renders what it made. Blender runs it with PICTURE, after the
add-on's ZIP or the installed extension's MODULE."""

import os
import sys
import warnings
from types import SimpleNamespace
from unittest.mock import MagicMock

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector


def corners_of(made):
    """Each face corner's position and UV."""
    mesh, uvs = made.data, made.data.uv_layers.active.data
    return np.array([[*mesh.vertices[loop.vertex_index].co, *uvs[loop.index].uv] for loop in mesh.loops])


def add(generator, **keywords):
    assert getattr(bpy.ops.tafoni, f"add_{generator}")(**keywords) == {"FINISHED"}
    made = bpy.context.object
    assert made.data.polygons and made.data.uv_layers and not made.data.validate()
    assert any(node.type == "TEX_IMAGE" for node in made.data.materials[0].node_tree.nodes)
    return made


def check_panels(module):
    """With no window, they draw on a mock."""
    context = MagicMock(object=bpy.context.object)
    context.region.width, context.preferences.system.ui_scale = 300, 1
    layout = MagicMock()
    for panel in sys.modules[f"{module}.interface"].CLASSES:
        if issubclass(panel, bpy.types.Panel) and panel.poll(context):
            panel.draw(SimpleNamespace(layout=layout, parameters=getattr(panel, "parameters", None)), context)
    assert layout.prop.call_count > 10
    assert all(hasattr(*call.args) for call in layout.prop.call_args_list)


def check_sliders(rock):
    before, images = corners_of(rock), len(bpy.data.images)
    rock.tafoni_rock.roundness = 0.7
    after = corners_of(rock)
    assert not np.array_equal(before, after) and len(bpy.data.images) == images

    if bpy.app.version < (4, 0):
        np.bool = bool  # Its importer still uses that.
    bpy.ops.import_scene.gltf(filepath="rock.glb")
    imported, = (made for made in bpy.context.selected_objects if made.type == "MESH")
    assert np.allclose(after, corners_of(imported), atol=1e-6)
    bpy.data.objects.remove(imported)

    rock.tafoni_rock.triangles = "many"
    assert "many" in rock.tafoni_rock.message and np.array_equal(corners_of(rock), after)


def check_saved_file():
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("saved.blend"))
    bpy.ops.wm.open_mainfile(filepath=os.path.abspath("saved.blend"))
    rock = bpy.data.objects["Granite"]
    own = rock.data.materials[0].copy()
    rock.data.materials[0] = own
    rock.data.materials.append(own)
    before = corners_of(rock)
    rock.tafoni_rock.triangles = "2000"
    assert not np.array_equal(before, corners_of(rock)) and list(rock.data.materials) == [own, own]


def check_older_file(terrain):
    """A file of 0.1 has no values for later parameters, and must get those that keep its ground."""
    settings = terrain.tafoni_terrain
    settings.is_live = False
    for name in ("soil", "dunes", "wind_direction", "is_instanced"):
        settings.property_unset(name)
    assert (settings.soil, settings.dunes, settings.wind_direction, settings.gullies) == (0, 0, 270, 1)
    assert not settings.is_instanced


def check_plant(tree):
    bark, foliage = tree.data.materials
    assert {face.material_index for face in tree.data.polygons} == {0, 1}
    assert foliage.node_tree.nodes["Principled BSDF"].inputs["Alpha"].is_linked
    assert not bark.node_tree.nodes["Principled BSDF"].inputs["Alpha"].is_linked
    assert "Wind" in tree.data.uv_layers and tree.data.color_attributes


def render(picture):
    places = {"Granite": (-2.6, -1), "Pile": (0, -1), "Terrain": (3, -1), "Oak": (0.8, 1.6),
              "Planet": (-2.8, 2), "Fill": (-1, 3.5), "Belt": (2.4, 3.5)}
    for name, place in places.items():
        made = bpy.data.objects[name]
        made.scale = [(1.6 if name in ("Granite", "Planet", "Belt") else 2.6) / max(made.dimensions)] * 3
        made.location.xy = place
    scene = bpy.context.scene
    scene.camera.location, scene.camera.rotation_euler = (0.4, -10.5, 6), (1.08, 0, 0)
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, -0.9))
    bpy.context.object.data.energy = 4
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 12, False
    scene.render.resolution_x, scene.render.resolution_y, scene.render.filepath = 1400, 500, picture
    bpy.ops.render.render(write_still=True)


def block_counts():
    return [len(getattr(bpy.data, kind)) for kind in "objects meshes materials images collections node_groups".split()]


def check_forest(tafoni, picture):
    """Each tree is an instance, where the command line's mesh has it."""
    for made in [made for made in bpy.data.objects if made.type == "MESH"]:
        bpy.data.objects.remove(made)
    ground = add("terrain", preset="hills")
    settings, before = ground.tafoni_terrain, block_counts()
    job = {"samples": (129, 129), "spacing": 1.5, "scatter": "vegetation"}
    settings.is_live = settings.spacing_auto = False
    for name, value in job.items():
        setattr(settings, name, value)
    assert bpy.ops.tafoni.update() == {"FINISHED"} and len(ground.data.polygons) < 3 * 128 * 128

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", tafoni.Remark)
        result = tafoni.terrain(preset="hills", **job)
        nodes, count = result.mesh.nodes, len(result.scatter)
    instances = [(own.object.original.name, own.matrix_world.copy())
                 for own in bpy.context.evaluated_depsgraph_get().object_instances if own.is_instance]
    assert len(instances) == count > 1000
    for node in [node for node in nodes if node.name.startswith("vegetation")][:500:50]:
        x, y, z, w = node.rotation
        place = Vector((node.translation[0] - 96, 96 - node.translation[2], node.translation[1]))
        wanted = Matrix.LocRotScale(place, Quaternion((w, x, -z, y)), [node.scale] * 3)
        name, matrix = min(instances, key=lambda own: (own[1].translation - place).length)
        assert np.allclose(matrix, wanted, atol=2e-3) and node.name.startswith(name.split()[1] + "_"), node.name

    camera = bpy.context.scene.camera
    camera.location, camera.data.clip_end = (0, -210, ground.bound_box[1][2] + 75), 1000
    camera.rotation_euler = (1.17, 0, 0)
    bpy.context.scene.render.filepath = picture
    bpy.ops.render.render(write_still=True)
    # A prototype's name need not suit a file.
    mine = os.path.abspath("my rock.v2.glb")
    tafoni.rock(triangles=20, pixels=0).save(mine)
    settings.scatter = mine
    assert bpy.ops.tafoni.update() == {"FINISHED"} and ground.modifiers
    settings.scatter = ""
    assert bpy.ops.tafoni.update() == {"FINISHED"} and not ground.modifiers and block_counts() == before


def main(add_on, picture):
    module = add_on
    if add_on.endswith(".zip"):
        module = "tafoni_blender"
        bpy.ops.preferences.addon_install(filepath=add_on)
        assert bpy.ops.preferences.addon_enable(module=module) == {"FINISHED"}
    warnings.filterwarnings("always", module=module)
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    for generator in ("terrain", "planet", "pile", "belt"):
        add(generator)
        check_panels(module)
    assert bpy.ops.tafoni.add_fill() == {"FINISHED"} and bpy.context.object.data.polygons
    check_panels(module)
    check_plant(add("plant", preset="oak"))
    check_panels(module)
    rock = add("rock", preset="granite", seed=5)
    check_panels(module)
    check_sliders(rock)
    check_saved_file()
    check_older_file(bpy.data.objects["Terrain"])
    render(picture)
    check_forest(sys.modules[module].tafoni, picture.replace(".png", "-forest.png"))
    bpy.ops.preferences.addon_disable(module=module)
    assert not hasattr(bpy.types.Object, "tafoni_rock")


main(*sys.argv[sys.argv.index("--") + 1:])
