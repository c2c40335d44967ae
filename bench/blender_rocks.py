"""Times Blender's Rock Generator. Run as: blender --background --factory-startup --python FILE -- COUNT"""

import sys
import time

import addon_utils
import bpy


def time_one_rock(seed: int) -> tuple[float, int]:
    """Seconds to make a rock and apply its modifiers, and its triangles."""
    start = time.perf_counter()
    # The operator evaluates the rock as it works, so it is quickest to subdivide afterwards.
    bpy.ops.mesh.add_mesh_rock(use_random_seed=False, user_seed=seed, display_detail=1)
    rock = bpy.context.scene.objects[0]
    for modifier in rock.modifiers:
        if modifier.type == "SUBSURF":
            modifier.levels = 2
    mesh = rock.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    seconds = time.perf_counter() - start
    triangles = len(mesh.loops) - 2 * len(mesh.polygons)
    clear_scene()
    return seconds, triangles


def clear_scene() -> None:
    """Keeps earlier rocks from slowing later ones."""
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.textures])


def main() -> None:
    addon_utils.enable("add_mesh_extra_objects")
    clear_scene()
    time_one_rock(0)
    rocks = [time_one_rock(seed) for seed in range(1, int(sys.argv[-1]) + 1)]
    print("seconds", sum(seconds for seconds, _ in rocks) / len(rocks), sum(count for _, count in rocks) / len(rocks))


main()
