"""Imports GLB files, and prints how many mesh objects each gives.

Run as: blender --background --factory-startup --python FILE -- GLB...
"""

import sys

import bpy
import numpy

# Blender 3.4's importer uses a name that NumPy 1.24 dropped.
numpy.bool = bool

for path in sys.argv[sys.argv.index("--") + 1:]:
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.ops.import_scene.gltf(filepath=path)
    print(f"{path}: {sum(item.type == 'MESH' for item in bpy.data.objects)} objects")
