"""Wraps the contents of a `tafoni_data` handle (the output of a C call) in Python objects, without copying arrays."""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

from . import _abi
from ._abi import library
from ._data import Facts, Grid, Lines, Material, Mesh, Node, Placements, Scene, Table, Value
from ._handles import Handle, decoded, each

T = TypeVar("T")
Layer = Grid | Scene | Placements | Lines | Table

# Indexed by `tafoni_type`.
_TYPES = (np.uint8, np.int64, np.float32, np.float64)


class _Memory:
    """Exposes C memory to NumPy, read-only. As the array's base, it keeps the handle that owns the memory alive."""

    def __init__(self, owner: Handle, address: int, dtype: npt.DTypeLike, shape: tuple[int, ...]) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3, "shape": shape, "typestr": np.dtype(dtype).str, "data": (address, True),
        }


def _array(owner: Handle, address: int | None, dtype: npt.DTypeLike, *shape: int) -> npt.NDArray[Any]:
    return np.asarray(_Memory(owner, address, dtype, shape)) if address else np.empty(shape, dtype)


def _optional(owner: Handle, address: int | None, dtype: npt.DTypeLike, *shape: int) -> npt.NDArray[Any] | None:
    return _array(owner, address, dtype, *shape) if address else None


def _samples(data: Handle, grid: Any) -> npt.NDArray[Any]:
    channels = [grid.channels] if grid.channels > 1 else []
    return _array(data, grid.samples, _TYPES[grid.type], grid.height, grid.width, *channels)


def value_of(value: Any, is_whole: bool = False) -> Value:
    """Converts a `tafoni_value`. `is_whole` makes its numbers ints."""
    numbers: tuple[float, ...] = tuple(map(int if is_whole else float, value.numbers[:value.count]))
    # Indexed by `tafoni_value_kind`: auto, flag, integer, real, text and numbers.
    by_kind: list[Callable[[], Value]] = [
        lambda: None, lambda: bool(numbers[0]), lambda: int(value.text), lambda: numbers[0],
        lambda: decoded(value.text), lambda: numbers,
    ]
    return by_kind[int(value.kind)]()


def facts_in(data: Handle) -> list[Facts]:
    """The facts (named statistics) of the whole result, and then of each item in it. Names have '_' for '-'."""
    items: list[Facts] = [{}]
    for fact in (pointer.contents for pointer in each(library.tafoni_data_fact, data)):
        items += [{} for _ in range(len(items), fact.item + 1)]
        items[fact.item][decoded(fact.name).replace("-", "_")] = value_of(fact.value.contents)
    return items


def grid_in(data: Handle, has_legend: bool = True) -> Grid:
    grid = library.tafoni_data_grid(data, 0).contents
    # A grid of categories has a fact for each one, with its name and colour.
    facts = [pointer.contents for pointer in each(library.tafoni_data_fact, data) if has_legend]
    legend = [(decoded(fact.name), decoded(fact.value.contents.text)) for fact in facts]
    return Grid(_samples(data, grid), (grid.origin[0], grid.origin[1]), grid.spacing, grid.in_degrees, legend)


def _mesh(data: Handle, mesh: Any, node: Any) -> Mesh:
    count = mesh.vertex_count
    return Mesh(_array(data, mesh.positions, np.float32, count, 3),
                _array(data, mesh.triangles, np.uint32, mesh.triangle_count, 3),
                _optional(data, mesh.normals, np.float32, count, 3),
                _optional(data, mesh.uvs, np.float32, count, 2),
                _optional(data, mesh.tangents, np.float32, count, 4),
                _optional(data, node.colors, np.float32, count, 3),
                _optional(data, node.wind, np.float32, count, 2),
                tuple(node.submesh_starts[:node.submesh_start_count]))


def scene_in(data: Handle) -> Scene:
    shared: dict[int, Any] = {}

    def once(pointer: Any, make: Callable[[Handle, Any], T]) -> T:
        """Converts each C struct only once, so that meshes, materials and images stay shared."""
        address = ctypes.addressof(pointer.contents)
        if address not in shared:
            shared[address] = make(data, pointer.contents)
        made: T = shared[address]
        return made

    def material(_data: Handle, view: Any) -> Material:
        albedo, normal, orm = (once(grid, _samples) if grid else None for grid in (view.albedo, view.normal, view.orm))
        submaterials = tuple(once(ctypes.cast(address, ctypes.POINTER(_abi.Material)), material)
                             for address in view.submaterials[:view.submaterial_count])
        return Material(decoded(view.name), tuple(view.color), view.roughness, view.metalness, albedo, normal, orm,
                        view.wraps, view.is_tileable, view.is_two_sided, view.alpha_cutoff, view.translucency,
                        submaterials)

    def node(view: Any) -> Node:
        paint = once(view.material, material) if view.material else None
        mesh = once(view.mesh, lambda owner, shape: _mesh(owner, shape, view))
        return Node(decoded(view.name), mesh, paint, tuple(view.translation), tuple(view.rotation), view.scale)

    nodes = [node(pointer.contents) for pointer in each(library.tafoni_data_node, data)]
    return Scene(nodes, tuple(library.tafoni_data_origin(data)[:3]))


def table_in(data: Handle) -> Table:
    columns = [pointer.contents for pointer in each(library.tafoni_data_column, data)]
    return {decoded(view.name): _array(data, view.values, _TYPES[view.type], view.count) for view in columns}


def placements_in(data: Handle) -> Placements:
    view = library.tafoni_data_placements(data).contents
    # Only asteroids have columns beside their placements: their angular velocities.
    spins = table_in(data)
    return Placements(_array(data, view.positions, np.float64, view.count, 3),
                      _array(data, view.rotations, np.float64, view.count, 4),
                      _array(data, view.scales, np.float64, view.count),
                      _array(data, view.prototypes, np.uint32, view.count),
                      [decoded(name) for name in view.prototype_names[:view.prototype_count]],
                      _optional(data, view.ids, np.int64, view.count),
                      np.column_stack([spins[axis] for axis in "xyz"]) if spins else None)


def lines_in(data: Handle) -> Lines:
    lines = [pointer.contents for pointer in each(library.tafoni_data_line, data)]
    return Lines([_array(data, line.points, np.float64, line.count, 3) for line in lines], table_in(data))


def layer_in(data: Handle) -> Layer:
    readers: dict[bytes, Callable[[Handle], Layer]] = {
        b"grid": grid_in, b"scene": scene_in, b"placements": placements_in, b"lines": lines_in, b"table": table_in,
    }
    return readers[library.tafoni_data_kind(data)](data)
