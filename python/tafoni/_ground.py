"""All of a terrain or a planet, at any detail."""

import math
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

from ._abi import library
from ._data import Floats, Grid, Placements, Scene
from ._errors import BadValue, check
from ._handles import Handle, vector, whole
from ._views import grid_in, placements_in, scene_in
from ._work import Work


class Ground:
    """Positions are X, Y and Z in metres. A planet lies about the origin, with its north pole at +Y."""

    def __init__(self, handle: Handle, work: Work) -> None:
        self._handle, self._work = handle, work
        info = library.tafoni_ground_describe(handle).contents
        self.radius: float = info.radius
        """Of a planet, or 0."""
        self.place: tuple[float, ...] = tuple(info.place)
        """What the recipe is about."""
        self.root_tiles: int = info.root_tiles
        """On a planet, level 0 has z = 0 and so many values of x."""
        self.finest_level: int = info.finest_level
        self.spacing: float = info.spacing
        """Between the samples of level 0. Each level halves it."""
        self.model_count: int = info.model_count

    def sample(self, positions: npt.ArrayLike, spacing: float = 1) -> tuple[Floats, Floats]:
        """Heights and normals under the positions, with the detail that samples `spacing` apart can show."""
        points = np.ascontiguousarray(positions, np.float64)
        if points.shape[-1] != 3:
            raise BadValue(f"The positions have the shape {points.shape}. Give X, Y and Z along the last axis.")
        heights, normals = np.empty(points.shape[:-1], np.float32), np.empty(points.shape, np.float32)
        self._work.run(lambda context: check(library.tafoni_ground_sample(
            self._handle, points.ctypes.data, heights.size, spacing, context, heights.ctypes.data,
            normals.ctypes.data)))
        return heights, normals

    def tile(self, level: int, x: int, z: int) -> Grid:
        """257 x 257 heights. The children of (x, z) are (2x, 2z) to (2x + 1, 2z + 1)."""
        data = Handle("data", "ground_tile", self._handle, whole(level, 32), whole(x), whole(z))
        return grid_in(data, has_legend=False)

    def stones(self, position: Sequence[float], radius: float,
               sizes: tuple[float, float] = (0, math.inf)) -> Placements:
        """Those within `radius`, largest first. Their prototypes number the models."""
        return placements_in(self._work.make("data", "ground_stones", self._handle, vector(position), radius, *sizes))

    def model(self, index: int) -> Scene:
        """A stone of radius 1, with a node for each level of detail."""
        return scene_in(self._work.make("data", "ground_model", self._handle, whole(index)))
