"""Renders exported ground from standing height, and prints how much fine detail it shows underfoot.

Run as: blender --background --factory-startup --python FILE -- SOURCE PICTURE WIDTH HEADING
SOURCE is a GLB file, or a folder from `--target blender`, from whose files alone a material is built.
"""

import csv
import math
import re
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

# Blender 3.4's importer uses a name that NumPy 1.24 dropped.
np.bool = bool
EYE_HEIGHT = 1.7


def load(path, is_color=False):
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "sRGB" if is_color else "Non-Color"
    return image


def pixels_of(image):
    return np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)


class Graph:
    def __init__(self, material):
        self.tree = material.node_tree

    def add(self, kind, *inputs, **settings):
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in zip(node.inputs, inputs):
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            elif value is not None:
                socket.default_value = value
        return node.outputs

    def mix(self, weight, value, total):
        return self.add("VectorMath", value, weight, total, operation="MULTIPLY_ADD")[0]


def ground_material(folder, samples, spacing):
    material = bpy.data.materials.new("ground")
    material.use_nodes = True
    graph = Graph(material)
    position = graph.add("NewGeometry")["Position"]
    in_window = graph.mix((1 / (samples * spacing),) * 3, position, (0.5 / samples, 1 - 0.5 / samples, 0))
    color = orm = height = total = (0, 0, 0)
    [sizes] = csv.DictReader((folder / "textures/tile_sizes.csv").open())
    for name, size in sizes.items():
        weights = load(folder / f"materials_{name}.png")
        if pixels_of(weights)[..., 0].max() == 0:
            continue
        weight = graph.add("TexImage", in_window, image=weights, extension="EXTEND")[0]
        in_tile = graph.mix((1 / float(size),) * 3, position, (0, 0, 0))

        def texture(kind):
            image = load(folder / f"textures/{name}_{kind}.png", kind == "color")
            return graph.add("TexImage", in_tile, image=image, projection="BOX", projection_blend=0.2)[0]

        span = float(size) / 8
        relief = graph.mix((span,) * 3, texture("height"), (-span / 2,) * 3)
        # Height blending, as engines do it: where materials meet, the one that stands higher wins.
        lift = graph.add("Math", graph.add("Math", relief, 30, operation="MULTIPLY")[0], operation="EXPONENT")[0]
        weight = graph.add("Math", graph.add("Math", weight, lift, operation="MULTIPLY")[0], 4, operation="POWER")[0]
        color, orm = graph.mix(weight, texture("color"), color), graph.mix(weight, texture("orm"), orm)
        height, total = graph.mix(weight, relief, height), graph.mix(weight, (1, 1, 1), total)
    sums = color, orm, height
    color, orm, height = (graph.add("VectorMath", value, total, operation="DIVIDE")[0] for value in sums)
    occlusion, roughness, _ = graph.add("SeparateXYZ", orm)
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Specular"].default_value = 0.2
    graph.tree.links.new(graph.mix(occlusion, color, (0, 0, 0)), shader.inputs["Base Color"])
    graph.tree.links.new(roughness, shader.inputs["Roughness"])
    graph.tree.links.new(graph.add("Bump", 1.0, 1.0, height)[0], shader.inputs["Normal"])
    return material


def build_ground(folder):
    heights = pixels_of(load(folder / "height.exr"))[::-1, :, 0]
    samples = len(heights)
    spacing = float(re.search(r"size +([\d.]+)", (folder / "IMPORT.txt").read_text())[1]) / (samples - 1)
    rows, columns = np.indices(heights.shape)
    corners = (rows * samples + columns)[:-1, :-1].ravel()
    mesh = bpy.data.meshes.new("ground")
    mesh.from_pydata(np.dstack([columns * spacing, -rows * spacing, heights]).reshape(-1, 3).tolist(), [],
                     np.stack([corners, corners + samples, corners + samples + 1, corners + 1], 1).tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(corners))
    mesh.materials.append(ground_material(folder, samples, spacing))
    bpy.context.collection.objects.link(bpy.data.objects.new("ground", mesh))
    for name in ("lake-mesh.glb", "river-mesh.glb"):
        if b"meshes" in (folder / name).read_bytes():
            bpy.ops.import_scene.gltf(filepath=str(folder / name))


def render(picture, width, heading):
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    ground = bpy.data.objects["ground"]
    middle = sum(map(Vector, ground.bound_box), Vector()) / 8
    _, foot, _, _ = ground.ray_cast(middle + Vector((0, 0, ground.dimensions.z)), (0, 0, -1))
    bpy.ops.object.camera_add(location=foot + Vector((0, 0, EYE_HEIGHT)),
                              rotation=(math.radians(78), 0, -math.radians(heading)))
    scene.camera = bpy.context.object
    scene.camera.data.lens, scene.camera.data.clip_end = 26, 10000
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(50), 0, -math.radians(heading - 80)))
    bpy.context.object.data.energy = 2.8
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.3, 0.42, 0.62, 1)
    scene.view_settings.view_transform = "Standard"
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.max_bounces = 8, False, 1
    scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
    scene.render.filepath = picture
    bpy.ops.render.render(write_still=True)


def fine_detail(picture):
    """The contrast between nearby pixels underfoot. Only what a second render shares counts, so noise does not."""
    scene = bpy.context.scene
    scene.cycles.seed += 1
    scene.render.use_border, scene.render.border_max_y = True, 0.25
    scene.render.filepath = str(Path("second-render.png").resolve())
    bpy.ops.render.render(write_still=True)
    strips = [pixels_of(load(path))[:scene.render.resolution_y // 5, :, 1] for path in (picture, scene.render.filepath)]
    first, second = (strip[:, 2:] - strip[:, :-2] for strip in strips)
    return math.sqrt(max((first * second).mean(), 0)) / strips[0].mean()


source, picture, width, heading = sys.argv[sys.argv.index("--") + 1:]
bpy.data.batch_remove(list(bpy.data.objects))
if source.endswith(".glb"):
    bpy.ops.import_scene.gltf(filepath=source)
else:
    build_ground(Path(source).resolve())
render(str(Path(picture).resolve()), int(width), float(heading))
print(f"detail {fine_detail(Path(picture).resolve()):.4f}")
