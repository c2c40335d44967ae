"""Times Blender's Sapling add-on. Run as: blender --background --factory-startup --python FILE -- COUNT"""

import sys
import time

import addon_utils
import bpy


def time_one_tree(seed: int) -> tuple[float, int]:
    """Seconds to make a tree with its leaves and mesh its curves, and its triangles."""
    start = time.perf_counter()
    bpy.ops.curve.tree_add(do_update=True, seed=seed, bevel=True, showLeaves=True)
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [each.evaluated_get(graph).to_mesh() for each in bpy.context.scene.objects]
    seconds = time.perf_counter() - start
    triangles = sum(len(mesh.loops) - 2 * len(mesh.polygons) for mesh in meshes)
    clear_scene()
    return seconds, triangles


def clear_scene() -> None:
    """Keeps earlier trees from slowing later ones."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.curves])


def main() -> None:
    addon_utils.enable("add_curve_sapling")
    clear_scene()
    time_one_tree(0)
    trees = [time_one_tree(seed) for seed in range(1, int(sys.argv[-1]) + 1)]
    print("seconds", sum(seconds for seconds, _ in trees) / len(trees), sum(count for _, count in trees) / len(trees))


main()
