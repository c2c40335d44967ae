"""Fractures any closed mesh into fragments."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _abi
from ._data import Mesh
from ._errors import BadValue
from ._settings import Setting, settings_of
from ._views import scene_in
from ._work import Work


def _rows(array: npt.ArrayLike, dtype: npt.DTypeLike, name: str, width: int, count: int | None) -> npt.NDArray[Any]:
    """Converts an array to the contiguous (count, width) layout that C expects. A `count` of None allows any length."""
    rows = np.ascontiguousarray(array, dtype)
    if rows.shape != (len(rows) if count is None else count, width):
        raise BadValue(f"The mesh's {name} have the shape {rows.shape}. Give {count or 'N'} rows of {width}.")
    return rows


def break_mesh(mesh: Mesh, /, fragments: int, *, seed: int | str = 1, impact: Sequence[float] | None = None,
               threads: int | None = None, memory: int | str | None = None, **parameters: Setting) -> list[Mesh]:
    """Breaks a closed mesh into closed fragments, largest first, each where it lay in the whole.

    Fragments are smaller near `impact`, a point in the mesh's coordinates.
    """
    count = len(mesh.positions)
    per_vertex = [("positions", mesh.positions, 3), ("normals", mesh.normals, 3), ("uvs", mesh.uvs, 2),
                  ("tangents", mesh.tangents, 4)]
    arrays = [None if array is None else _rows(array, np.float32, name, width, count)
              for name, array, width in per_vertex]
    arrays.append(_rows(mesh.triangles, np.uint32, "triangles", 3, None))
    view = _abi.Mesh(count, len(mesh.triangles), *(None if array is None else array.ctypes.data for array in arrays))
    settings = settings_of({"fragments": fragments, "seed": seed, "impact": impact, **parameters})
    data = Work(threads, memory).make("data", "break_mesh", ctypes.byref(view), *settings)
    return [node.mesh for node in scene_in(data).nodes]
