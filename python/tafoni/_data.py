"""What results hold. Every array is a read-only view of the library's memory, which it keeps alive."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float32]
Doubles = npt.NDArray[np.float64]
Bytes = npt.NDArray[np.uint8]
Table = dict[str, npt.NDArray[Any]]
Value = None | bool | int | float | str | tuple[float, ...]
Facts = dict[str, Value]


@dataclass(frozen=True, eq=False)
class Grid:
    """A raster, and where it lies."""

    samples: npt.NDArray[Any] = field(repr=False)
    """By row from the north, by column from the west and, for pictures, by RGBA."""
    origin: tuple[float, float]
    """X and Z of the north-west sample."""
    spacing: float
    in_degrees: bool
    """For a planet's map: X is degrees east, and Z degrees south."""
    legend: list[tuple[str, str]]
    """Where samples number categories: the name and colour of each."""


@dataclass(frozen=True, eq=False, repr=False)
class Mesh:
    """Metres, with Y up. Triangles turn anticlockwise from outside, and UVs count from an image's top left."""

    positions: Floats
    triangles: npt.NDArray[np.uint32]
    normals: Floats | None = None
    uvs: Floats | None = None
    tangents: Floats | None = None

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.positions)} vertices and {len(self.triangles)} triangles>"


@dataclass(frozen=True, eq=False)
class Material:
    """As in glTF's metallic-roughness model."""

    name: str
    color: tuple[float, ...]
    roughness: float
    metalness: float
    albedo: Bytes | None = field(repr=False)
    normal: Bytes | None = field(repr=False)
    orm: Bytes | None = field(repr=False)
    wraps: bool


@dataclass(frozen=True, eq=False)
class Node:
    """A mesh that is scaled, turned and then moved. Nodes may share meshes and materials."""

    name: str
    mesh: Mesh
    material: Material | None
    translation: tuple[float, ...]
    rotation: tuple[float, ...]
    """X, Y, Z and W."""
    scale: float


@dataclass(frozen=True, eq=False, repr=False)
class Scene:
    nodes: list[Node]
    origin: tuple[float, ...]
    """Where the nodes' translations count from."""

    def __repr__(self) -> str:
        return f"<Scene of {len(self.nodes)} nodes>"


@dataclass(frozen=True, eq=False, repr=False)
class Placements:
    """Copies of a few prototypes, with a row for each."""

    positions: Doubles
    rotations: Doubles
    """X, Y, Z and W."""
    scales: Doubles
    prototypes: npt.NDArray[np.uint32]
    prototype_names: list[str]
    ids: npt.NDArray[np.int64] | None
    """Of things in an endless field."""
    spins: Doubles | None = None
    """From `Belt.asteroids`: radians a second."""

    def __len__(self) -> int:
        return len(self.scales)

    def __repr__(self) -> str:
        return f"<Placements of {len(self)} copies of {len(self.prototype_names)} prototypes>"


@dataclass(frozen=True, eq=False, repr=False)
class Lines:
    points: list[Doubles]
    """An array of X, Y and Z for each line."""
    attributes: Table

    def __repr__(self) -> str:
        return f"<Lines: {len(self.points)}, with {', '.join(self.attributes)}>"
