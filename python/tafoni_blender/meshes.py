"""Merges the nodes of a Tafoni scene, which has Y up, into one Blender mesh, with Z up."""

from collections.abc import Iterable, Mapping
from typing import Any

import bpy
import numpy as np
import numpy.typing as npt
from mathutils import Quaternion

from . import materials, tafoni

Array = npt.NDArray[Any]

# Multiplies row vectors: Tafoni's Z (south) becomes -Y, and its Y (up) becomes Z.
TO_Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], np.float64)


def _placed(node: tafoni.Node) -> tuple[Array, Array, Array]:
    """The node's transformed positions and normals in Blender's axes, and its UVs with V flipped to run upwards."""
    x, y, z, w = node.rotation
    turn = np.array(Quaternion((w, x, y, z)).to_matrix()).T
    mesh = node.mesh
    # Blender computes its own normal in place of a zero one.
    normals = np.zeros_like(mesh.positions) if mesh.normals is None else mesh.normals
    uvs = np.zeros((len(mesh.positions), 2), np.float32) if mesh.uvs is None else mesh.uvs
    return ((mesh.positions * node.scale @ turn + node.translation) @ TO_Z_UP, normals @ turn @ TO_Z_UP,
            uvs * np.array([1, -1]) + np.array([0, 1]))


def flat(arrays: Array | Iterable[int], dtype: npt.DTypeLike) -> Array:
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
        layer.data.foreach_set("color", flat(colors, np.float32))
    if any(node.mesh.wind is not None for node in nodes):
        mesh.uv_layers.new(name="Wind").data.foreach_set("uv", flat(joined("wind", 2, 0)[corners], np.float32))


def _fill(mesh: Any, nodes: list[tafoni.Node], slots: list[tafoni.Material | None], origin: Array) -> None:
    """Fills an empty mesh. `slots` has each slot's material, and `origin` is the point that becomes the mesh's."""
    positions, normals, uvs = (np.concatenate(arrays) for arrays in zip(*map(_placed, nodes)))
    positions -= origin @ TO_Z_UP
    starts = np.cumsum([0] + [len(node.mesh.positions) for node in nodes])
    corners = flat(np.concatenate([node.mesh.triangles + start for node, start in zip(nodes, starts)]), np.int32)
    faces = len(corners) // 3

    mesh.vertices.add(len(positions))
    mesh.vertices.foreach_set("co", flat(positions, np.float32))
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(faces)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, np.int32))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(faces, 3, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.ones(faces, bool))
    indices, counts = zip(*((slots.index(own), count) for node in nodes for own, count in _submeshes(node)))
    mesh.polygons.foreach_set("material_index", flat(np.repeat(indices, counts), np.int32))
    mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", flat(uvs[corners], np.float32))
    _add_plant_attributes(mesh, nodes, corners)
    mesh.update(calc_edges=True)
    if bpy.app.version < (4, 1):
        mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices(normals.astype(np.float32))


def centre_of(scene: tafoni.Scene) -> Array:
    """The point at height 0 under the middle of the scene's bounds."""
    positions = np.concatenate([_placed(node)[0] for node in scene.nodes])
    east, north, _ = (positions.min(axis=0) + positions.max(axis=0)) / 2
    return np.array([east, 0, -north])


def new_mesh(name: str, scene: tafoni.Scene, shared: materials.Shared, origin: Array = np.zeros(3),
             users_own: Mapping[int, Any] = {}) -> Any:
    """`users_own` has materials, by slot, to keep in place of the scene's."""
    has_colors = {own: node.mesh.colors is not None for node in scene.nodes for own, _ in _submeshes(node)}
    mesh = bpy.data.meshes.new(name)
    for slot, material in enumerate(has_colors):
        mesh.materials.append(users_own.get(slot) or shared.material(material, has_colors[material]))
    for slot, held in users_own.items():
        if slot >= len(has_colors):
            mesh.materials.append(held)
    if scene.nodes:
        _fill(mesh, scene.nodes, list(has_colors), origin)
    return mesh


def remove_unused(mesh: Any) -> None:
    """Deletes the mesh if nothing uses it, and then those of its materials that nothing else does."""
    held = set(mesh.materials)
    if mesh.users == 0:
        bpy.data.meshes.remove(mesh)
    materials.remove_unused(held)


def replace_mesh(owner: Any, scene: tafoni.Scene, origin: Array) -> None:
    """Gives the object `owner` a new mesh made from `scene`. Materials that the user assigned keep their slots."""
    old, name = owner.data, owner.data.name
    users_own = {slot: held for slot, held in enumerate(old.materials) if held and not materials.is_ours(held)}
    owner.data = new_mesh(name, scene, materials.Shared(), origin, users_own)
    remove_unused(old)
    if name not in bpy.data.meshes:
        owner.data.name = name
