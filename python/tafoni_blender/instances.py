"""Shows a scatter's plants and stones as instances, through a Geometry Nodes modifier on the ground's object.

Each prototype (a shared model) is two objects of a collection that is in no scene: its full mesh for renders, and then
a coarse one for the viewport. The places are the vertices of one more such object.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np

from . import materials, meshes, tafoni
from .meshes import Array

_NAME = "Tafoni Scatter"
# The coarsest level of detail that is still a solid shape. A plant's next is a set of cards.
_VIEWPORT_LOD = 2


def _euler_angles(rotations: Array) -> Array:
    """Converts Tafoni's quaternions to XYZ Euler angles in Blender's axes."""
    (x, y, z), w = (rotations[:, :3] @ meshes.TO_Z_UP).T, rotations[:, 3]
    return np.stack([np.arctan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
                     np.arcsin(np.clip(2 * (w * y - z * x), -1, 1)),
                     np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))], axis=1)


def _points(positions: Array, placed: tafoni.Placements, models: Array) -> Any:
    mesh = bpy.data.meshes.new(_NAME)
    mesh.vertices.add(len(placed))
    mesh.vertices.foreach_set("co", meshes.flat(positions, np.float32))
    for name, kind, field, values in (("turn", "FLOAT_VECTOR", "vector", _euler_angles(placed.rotations)),
                                      ("size", "FLOAT", "value", placed.scales), ("model", "FLOAT", "value", models)):
        mesh.attributes.new(name, kind, "POINT").data.foreach_set(field, meshes.flat(values, np.float32))
    return bpy.data.objects.new(_NAME, mesh)


def _models(result: tafoni.Result, names: Sequence[str], used: Array) -> Any:
    collection = bpy.data.collections.new(_NAME)
    parts, shared = result.parts("prototypes"), materials.Shared()
    # A part is named as a file may be, so prototypes are matched by their order.
    prototypes = itertools.groupby(parts, lambda part: part.rsplit("_LOD", 1)[0])
    for index, (name, (_, own_parts)) in enumerate(zip(names, prototypes, strict=True)):
        if index not in used:
            continue
        levels = list(own_parts)
        for part in (levels[0], levels[:_VIEWPORT_LOD + 1][-1]):
            scene = result.layer("prototypes", part)
            assert isinstance(scene, tafoni.Scene)
            # Blender orders a collection's instances by name.
            label = f"{len(collection.objects):04} {name}"
            collection.objects.link(bpy.data.objects.new(label, meshes.new_mesh(label, scene, shared)))
    return collection


def _empty_tree() -> Any:
    tree = bpy.data.node_groups.new(_NAME, "GeometryNodeTree")
    if bpy.app.version < (4, 0):
        for sockets in (tree.inputs, tree.outputs):
            sockets.new("NodeSocketGeometry", "Geometry")
    else:
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    return materials.marked(tree)


def _instancing_tree(points: Any, models: Any) -> Any:
    tree = _empty_tree()

    def node(kind: str, column: int, row: int, inputs: dict[str | int, Any], **settings: object) -> Any:
        """Adds a node, and returns its outputs. Each input is a value, or a socket to link."""
        made = tree.nodes.new(kind)
        made.location = (220 * column, -180 * row)
        for name, value in settings.items():
            setattr(made, name, value)
        for key, source in inputs.items():
            if isinstance(source, bpy.types.NodeSocket):
                tree.links.new(source, made.inputs[key])
            else:
                made.inputs[key].default_value = source
        return [socket for socket in made.outputs if socket.enabled]

    def attribute(name: str, row: int, kind: str = "FLOAT") -> Any:
        return node("GeometryNodeInputNamedAttribute", 0, row, {"Name": name}, data_type=kind)[0]

    index = node("ShaderNodeMath", 1, 4, {0: attribute("model", 4), 1: node("GeometryNodeIsViewport", 0, 5, {})[0]})[0]
    instances = node("GeometryNodeInstanceOnPoints", 2, 1, {
        "Points": node("GeometryNodeObjectInfo", 1, 1, {"Object": points})[-1],
        "Instance": node("GeometryNodeCollectionInfo", 1, 3, {"Collection": models, "Separate Children": True})[0],
        "Pick Instance": True, "Instance Index": index,
        "Rotation": attribute("turn", 6, "FLOAT_VECTOR"), "Scale": attribute("size", 7)})[0]
    joined = node("GeometryNodeJoinGeometry", 3, 0, {0: instances})[0]
    tree.links.new(node("NodeGroupInput", 2, 0, {})[0], joined.node.inputs[0])
    node("NodeGroupOutput", 4, 0, {0: joined})
    return tree


def _delete(tree: Any) -> None:
    """Deletes an unused tree, with the objects that only it used."""
    held = [node.inputs[0].default_value for node in tree.nodes if node.type in ("OBJECT_INFO", "COLLECTION_INFO")]
    bpy.data.node_groups.remove(tree)
    objects = [block for block in held if isinstance(block, bpy.types.Object)]
    for block in held:
        if isinstance(block, bpy.types.Collection) and block.users == 0:
            objects += block.objects
            bpy.data.collections.remove(block)
    for unused in [made for made in objects if made.users == 0]:
        mesh = unused.data
        bpy.data.objects.remove(unused)
        meshes.remove_unused(mesh)


def _set_tree(owner: Any, tree: Any) -> None:
    """Gives the add-on's modifier, which keeps its place among the user's, this tree. None removes it."""
    modifier = next((own for own in owner.modifiers
                     if own.type == "NODES" and own.node_group and materials.is_ours(own.node_group)), None)
    old = modifier.node_group if modifier else None
    if tree:
        (modifier or owner.modifiers.new(_NAME, "NODES")).node_group = tree
    elif modifier:
        owner.modifiers.remove(modifier)
    if old and old.users == 0:
        _delete(old)


def replace(owner: Any, result: tafoni.Result, placed: tafoni.Placements, origin: Array) -> None:
    """Shows `placed` on the object `owner`, whose origin is at `origin` in Tafoni's world."""
    used, models = np.unique(placed.prototypes, return_inverse=True)
    collection = _models(result, placed.prototype_names, used)
    points = _points((placed.positions - origin) @ meshes.TO_Z_UP, placed, 2 * models)
    _set_tree(owner, _instancing_tree(points, collection))


def remove(owner: Any) -> None:
    _set_tree(owner, None)
