"""The data types of generated results. Arrays are read-only views of the library's memory, which they keep alive.

Lengths are in metres, with X east, Y up and Z south.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float32]
Doubles = npt.NDArray[np.float64]
Bytes = npt.NDArray[np.uint8]
Table = dict[str, npt.NDArray[Any]]
"""Columns of equal length, by name."""
Value = None | bool | int | float | str | tuple[float, ...]
Facts = dict[str, Value]
"""Statistics by name, such as a rock's mass."""


@dataclass(frozen=True, eq=False)
class Grid:
    """A raster, and where it lies."""

    samples: npt.NDArray[Any] = field(repr=False)
    """Indexed by row from the north, column from the west and, for images, RGBA channel."""
    origin: tuple[float, float]
    """X and Z of the north-west sample."""
    spacing: float
    """The distance between neighbouring samples."""
    in_degrees: bool
    """True for a planet's map, whose X is degrees east and Z degrees south."""
    legend: list[tuple[str, str]]
    """If the samples are category numbers, such as biomes: the name and colour of each category."""


@dataclass(frozen=True, eq=False, repr=False)
class Mesh:
    """A triangle mesh. Triangles run anticlockwise seen from outside, and UVs count from an image's top left."""

    positions: Floats
    triangles: npt.NDArray[np.uint32]
    normals: Floats | None = None
    uvs: Floats | None = None
    tangents: Floats | None = None
    colors: Floats | None = None
    """Linear RGB, which multiplies the material's colour."""
    wind: Floats | None = None
    """For a plant: how far each vertex sways, and its phase, both from 0 to 1."""
    submesh_starts: tuple[int, ...] = ()
    """The first triangle of each submesh but the first."""

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.positions)} vertices and {len(self.triangles)} triangles>"


@dataclass(frozen=True, eq=False)
class Material:
    """A material in glTF's metallic-roughness model. Its maps are RGBA images."""

    name: str
    color: tuple[float, ...]
    """Linear RGBA. It multiplies `albedo`, which is sRGB."""
    roughness: float
    metalness: float
    albedo: Bytes | None = field(repr=False)
    normal: Bytes | None = field(repr=False)
    orm: Bytes | None = field(repr=False)
    """Occlusion, roughness and metalness, in red, green and blue."""
    wraps: bool
    """Whether the maps repeat along U."""
    is_tileable: bool = False
    """Whether they repeat both ways."""
    is_two_sided: bool = False
    alpha_cutoff: float = 0
    """If above 0, there is a hole wherever the albedo's alpha is below this."""
    translucency: float = 0
    submaterials: tuple["Material", ...] = ()
    """The materials of a mesh's submeshes after the first, which has this one."""


@dataclass(frozen=True, eq=False)
class Node:
    """A mesh that is scaled, rotated and then translated. Nodes may share meshes and materials."""

    name: str
    mesh: Mesh
    material: Material | None
    translation: tuple[float, ...]
    rotation: tuple[float, ...]
    """A quaternion, as X, Y, Z and W."""
    scale: float


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    nodes: list[Node]
    origin: tuple[float, ...]
    """The world position that the nodes' translations are relative to."""

    def __repr__(self) -> str:
        return f"<Scene of {len(self.nodes)} nodes>"


@dataclass(frozen=True, eq=False, repr=False)
class Placements:
    """Instances of a few prototypes (shared models). Each array has a row for each instance."""

    positions: Doubles
    rotations: Doubles
    """Quaternions, as X, Y, Z and W."""
    scales: Doubles
    prototypes: npt.NDArray[np.uint32]
    """Indices into `prototype_names`."""
    prototype_names: list[str]
    ids: npt.NDArray[np.int64] | None
    """Each instance's id, if it belongs to an unbounded field such as an asteroid belt."""
    spins: Doubles | None = None
    """Angular velocities in radians a second, which `Belt.asteroids` sets."""

    def __len__(self) -> int:
        return len(self.scales)

    def __repr__(self) -> str:
        return f"<Placements of {len(self)} copies of {len(self.prototype_names)} prototypes>"


@dataclass(frozen=True, eq=False, repr=False)
class Lines:
    """Polylines, such as rivers."""

    points: list[Doubles]
    """An array of X, Y and Z for each line."""
    attributes: Table
    """Columns with a value for each line."""

    def __repr__(self) -> str:
        return f"<Lines: {len(self.points)}, with {', '.join(self.attributes)}>"
