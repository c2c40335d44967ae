"""Natural worlds for games, from a seed: terrain, planets, rocks, plants, piles, fractal fillings and asteroid belts.

>>> import tafoni
>>> tafoni.terrain(seed=3, samples=257).height.shape
(257, 257)
"""

from ._abi import library as _library
from ._bake import BakeReport, bake
from ._catalogue import generators, layers, presets
from ._data import Grid, Lines, Material, Mesh, Node, Placements, Scene
from ._errors import BadInput, BadOutput, BadValue, Error, Remark
from ._fracture import break_mesh
from ._generators import GENERATORS as _GENERATORS
from ._generators import Belt, Fill, Pile, Planet, Plant, Rock, Terrain, make
from ._generators import Generator as _Generator
from ._ground import Ground
from ._recipe import Parameter, Recipe
from ._result import Result, Saved, SavedFile
from ._settings import Setting

__version__: str = _library.tafoni_version().decode()

# The functions are created at import from the C library's list of generators. These annotations only tell type checkers
# what each one returns.
terrain: _Generator[Terrain]
planet: _Generator[Planet]
rock: _Generator[Rock]
plant: _Generator[Plant]
pile: _Generator[Pile]
fill: _Generator[Fill]
belt: _Generator[Belt]
globals().update(_GENERATORS)

__all__ = [
    "terrain", "planet", "rock", "plant", "pile", "fill", "belt", "make", "bake", "break_mesh",
    "generators", "presets", "layers",
    "Recipe", "Parameter", "Setting",
    "Result", "Terrain", "Planet", "Rock", "Plant", "Pile", "Fill", "Belt",
    "Ground", "Saved", "SavedFile", "BakeReport",
    "Grid", "Lines", "Material", "Mesh", "Node", "Placements", "Scene",
    "Error", "BadInput", "BadOutput", "BadValue", "Remark",
]
