"""Times Blender's rigid bodies on a heap. Run as: blender --background --factory-startup --python FILE -- COUNT"""

import random
import sys
import time

import bmesh
import bpy

SHAPES = 20
# A hull on this many points has 200 triangles.
POINTS = 102
ROCKS_ACROSS = 8
SPACING = 0.75


def rock_mesh(dice: random.Random) -> bpy.types.Mesh:
    """A convex rock, 0.3 to 0.7 m long."""
    length = dice.uniform(0.15, 0.35)
    radii = (length, length * dice.uniform(0.6, 0.9), length * dice.uniform(0.45, 0.7))
    hull = bmesh.new()
    for _ in range(POINTS):
        point = [dice.gauss(0, 1) for _ in radii]
        norm = sum(part**4 for part in point) ** 0.25
        hull.verts.new([radius * part / norm for radius, part in zip(radii, point)])
    bmesh.ops.convex_hull(hull, input=hull.verts)
    mesh = bpy.data.meshes.new("rock")
    hull.to_mesh(mesh)
    return mesh


def add_rocks(count: int) -> list[bpy.types.Object]:
    """In a loose column above the ground."""
    dice = random.Random(1)
    meshes = [rock_mesh(dice) for _ in range(SHAPES)]
    rocks = []
    for number in range(count):
        rock = bpy.data.objects.new("rock", dice.choice(meshes))
        layer, place = divmod(number, ROCKS_ACROSS**2)
        rock.location = [SPACING * step for step in (*divmod(place, ROCKS_ACROSS), layer + 1)]
        rock.rotation_euler = [dice.uniform(0, 6.3) for _ in range(3)]
        bpy.context.scene.collection.objects.link(rock)
        rock.select_set(True)
        rocks.append(rock)
    return rocks


def main() -> None:
    bpy.data.batch_remove([*bpy.data.objects])
    bpy.ops.mesh.primitive_cube_add(size=100, location=(0, 0, -50))
    bpy.ops.rigidbody.object_add(type="PASSIVE")
    bpy.context.object.select_set(False)
    rocks = add_rocks(int(sys.argv[-1]))
    bpy.context.view_layer.objects.active = rocks[0]
    bpy.ops.rigidbody.objects_add(type="ACTIVE")

    # Blender's defaults throughout: convex hulls, and 250 frames of 10 steps.
    scene = bpy.context.scene
    start = time.perf_counter()
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
    seconds = time.perf_counter() - start
    print("seconds", seconds, "height", max(rock.matrix_world.translation.z for rock in rocks))


main()
