"""Imports GLB files, and prints for each its meshes, their triangles, and the shader inputs that an image feeds.

Run as: blender --background --factory-startup --python FILE -- GLB...
"""

import sys

import bpy
import numpy

# Blender 3.4's importer uses a name that NumPy 1.24 dropped.
numpy.bool = bool


def is_fed_by_image(socket):
    for link in socket.links:
        node = link.from_node
        if node.image.size[0] > 0 if node.type == "TEX_IMAGE" else any(map(is_fed_by_image, node.inputs)):
            return True
    return False


for path in sys.argv[sys.argv.index("--") + 1:]:
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.ops.import_scene.gltf(filepath=path)
    meshes = [item.data for item in bpy.data.objects if item.type == "MESH" and item.data.uv_layers]
    shader = meshes[0].materials[0].node_tree.nodes["Principled BSDF"]
    textured = sorted(socket.name for socket in shader.inputs if is_fed_by_image(socket))
    print(f"{path}: {len(meshes)} meshes, {sum(len(mesh.polygons) for mesh in meshes)} triangles, {textured}")
