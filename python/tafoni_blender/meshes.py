"""Merges the nodes of a Tafoni scene, which has Y up, into one Blender mesh, with Z up."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np
import numpy.typing as npt
from mathutils import Quaternion

from . import materials, tafoni

Array = npt.NDArray[Any]

# Multiplies row vectors: Tafoni's Z (south) becomes -Y, and its Y (up) becomes Z.
_TO_Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], np.float64)


def _placed(node: tafoni.Node) -> tuple[Array, Array, Array]:
    """The node's transformed positions and normals in Blender's axes, and its UVs with V flipped to run upwards."""
    x, y, z, w = node.rotation
    turn = np.array(Quaternion((w, x, y, z)).to_matrix()).T
    mesh = node.mesh
    # Blender computes its own normal in place of a zero one.
    normals = np.zeros_like(mesh.positions) if mesh.normals is None else mesh.normals
    uvs = np.zeros((len(mesh.positions), 2), np.float32) if mesh.uvs is None else mesh.uvs
    return ((mesh.positions * node.scale @ turn + node.translation) @ _TO_Z_UP, normals @ turn @ _TO_Z_UP,
            uvs * np.array([1, -1]) + np.array([0, 1]))


def _flat(arrays: Array | Iterable[int], dtype: npt.DTypeLike) -> Array:
    return np.ravel(np.asarray(arrays, dtype))


def _submeshes(node: tafoni.Node) -> list[tuple[tafoni.Material | None, int]]:
    """The material and the number of triangles of each of the node's submeshes."""
    counts = np.diff([0, *node.mesh.submesh_starts, len(node.mesh.triangles)])
    own = [node.material, *(node.material.submaterials if node.material else ())]
    return [(own[index] if index < len(own) else node.material, count) for index, count in enumerate(counts)]


def _add_plant_attributes(mesh: Any, nodes: list[tafoni.Node], corners: Array) -> None:
    """Adds vertex colours, and wind weights as a second UV map, if any node has them."""
    def joined(name: str, size: int, blank: float) -> Array:
        return np.concatenate([np.full((len(node.mesh.positions), size), blank) if getattr(node.mesh, name) is None
                               else getattr(node.mesh, name) for node in nodes])

    if any(node.mesh.colors is not None for node in nodes):
        colors = np.pad(joined("colors", 3, 1), ((0, 0), (0, 1)), constant_values=1)
        layer = mesh.color_attributes.new(materials.COLORS, "FLOAT_COLOR", "POINT")
        layer.data.foreach_set("color", _flat(colors, np.float32))
    if any(node.mesh.wind is not None for node in nodes):
        mesh.uv_layers.new(name="Wind").data.foreach_set("uv", _flat(joined("wind", 2, 0)[corners], np.float32))


def _fill(mesh: Any, nodes: list[tafoni.Node], slots: list[tafoni.Material | None], is_centred: bool) -> None:
    """Fills an empty mesh. `slots` has each slot's material, and `is_centred` centres the mesh in X and Y."""
    positions, normals, uvs = (np.concatenate(arrays) for arrays in zip(*map(_placed, nodes)))
    if is_centred:
        positions[:, :2] -= (positions[:, :2].min(axis=0) + positions[:, :2].max(axis=0)) / 2
    starts = np.cumsum([0] + [len(node.mesh.positions) for node in nodes])
    corners = _flat(np.concatenate([node.mesh.triangles + start for node, start in zip(nodes, starts)]), np.int32)
    faces = len(corners) // 3

    mesh.vertices.add(len(positions))
    mesh.vertices.foreach_set("co", _flat(positions, np.float32))
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(faces)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, np.int32))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(faces, 3, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.ones(faces, bool))
    indices, counts = zip(*((slots.index(own), count) for node in nodes for own, count in _submeshes(node)))
    mesh.polygons.foreach_set("material_index", _flat(np.repeat(indices, counts), np.int32))
    mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", _flat(uvs[corners], np.float32))
    _add_plant_attributes(mesh, nodes, corners)
    mesh.update(calc_edges=True)
    if bpy.app.version < (4, 1):
        mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices(normals.astype(np.float32))


def replace_mesh(owner: Any, scene: tafoni.Scene, is_centred: bool) -> None:
    """Gives the object `owner` a new mesh made from `scene`. Materials that the user assigned keep their slots."""
    old = owner.data
    name, old_materials = old.name, list(old.materials)
    has_colors = {own: node.mesh.colors is not None for node in scene.nodes for own, _ in _submeshes(node)}
    wanted = list(has_colors)
    mesh = bpy.data.meshes.new(name)
    for slot, material in enumerate(wanted):
        held = old_materials[slot] if slot < len(old_materials) else None
        is_the_users = held is not None and not materials.is_ours(held)
        mesh.materials.append(held if is_the_users else materials.new_material(material, has_colors[material]))
    for held in old_materials[len(wanted):]:
        if held is not None and not materials.is_ours(held):
            mesh.materials.append(held)
    if scene.nodes:
        _fill(mesh, scene.nodes, wanted, is_centred)
    owner.data = mesh
    if old.users == 0:
        bpy.data.meshes.remove(old)
        mesh.name = name
    materials.remove_unused(set(old_materials))
