"""Queries on a whole terrain or planet, at any position and level of detail."""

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
    """A terrain's or planet's surface, as a quadtree of height tiles whose level 0 is the coarsest.

    Positions are X, Y and Z in metres. A planet is centred on the origin, with its north pole at +Y.
    """

    def __init__(self, handle: Handle, work: Work) -> None:
        self._handle, self._work = handle, work
        info = library.tafoni_ground_describe(handle).contents
        self.radius: float = info.radius
        """A planet's radius, or 0 for a flat terrain."""
        self.place: tuple[float, ...] = tuple(info.place)
        """The position that the recipe is focused on."""
        self.root_tiles: int = info.root_tiles
        """A planet's number of tiles at level 0. They all have z = 0, and differ in x."""
        self.finest_level: int = info.finest_level
        self.spacing: float = info.spacing
        """Metres between the samples of level 0. Each level halves it."""
        self.model_count: int = info.model_count
        """The number of distinct stone models."""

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
        """A tile of 257 x 257 heights. The children of (x, z), on the next level, are (2x, 2z) to (2x + 1, 2z + 1)."""
        data = Handle("data", "ground_tile", self._handle, whole(level, 32), whole(x), whole(z))
        return grid_in(data, has_legend=False)

    def stones(self, position: Sequence[float], radius: float,
               sizes: tuple[float, float] = (0, math.inf)) -> Placements:
        """The scattered stones within `radius` of `position`, largest first. Their `prototypes` are indices for
        `model()`.
        """
        return placements_in(self._work.make("data", "ground_stones", self._handle, vector(position), radius, *sizes))

    def model(self, index: int) -> Scene:
        """One stone model, at a radius of 1, with a node for each level of detail."""
        return scene_in(self._work.make("data", "ground_model", self._handle, whole(index)))
