"""The generator functions, such as `tafoni.terrain`, and the classes of their results.

The functions are built from the C library's list of generators. Each result class declares its layers (named outputs)
as `LayerField` attributes, which are computed on first use. `Floats` and `Bytes` are NumPy arrays.
"""

import math
import textwrap
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _catalogue
from ._data import Bytes, Floats, Lines, Placements, Scene, Table
from ._errors import BadValue
from ._ground import Ground
from ._handles import Handle, Path, vector, whole
from ._recipe import Recipe
from ._result import LayerField, Result
from ._settings import Setting
from ._views import placements_in, scene_in
from ._work import Progress, Work


class Terrain(Result):
    height = LayerField[Floats]()
    water = LayerField[Floats]()
    flow = LayerField[Floats]()
    rivers = LayerField[Lines]()
    biome = LayerField[Bytes]()
    weights = LayerField[Bytes]()
    color = LayerField[Bytes]()
    normal = LayerField[Bytes]()
    mesh = LayerField[Scene]()
    scatter = LayerField[Placements]()
    prototypes = LayerField[Scene]()
    perspective = LayerField[Bytes]()
    eye = LayerField[Bytes]()
    slope = LayerField[Floats]()
    curvature = LayerField[Floats]()
    occlusion = LayerField[Floats]()
    sediment = LayerField[Floats]()
    wetness = LayerField[Floats]()
    shore = LayerField[Floats]()
    streams = LayerField[Floats]()
    canopy = LayerField[Floats]()
    materials = LayerField[Bytes]()
    textures = LayerField[Bytes]()
    lake_mesh = LayerField[Scene]()
    river_mesh = LayerField[Scene]()
    splines = LayerField[Table]()
    landmarks = LayerField[Floats]()

    @cached_property
    def ground(self) -> Ground:
        """The whole terrain or planet at any level of detail, beyond the area and resolution of this result's maps."""
        return Ground(Handle("ground", "result_ground", self._handle), self._work)


class Planet(Terrain):
    temperature = LayerField[Floats]()
    rainfall = LayerField[Floats]()
    koppen = LayerField[Bytes]()
    overview = LayerField[Bytes]()


class _Stonework(Result):
    """The layers that rocks and piles of rocks share. `orm` packs occlusion, roughness and metalness."""

    mesh = LayerField[Scene]()
    collider = LayerField[Scene]()
    color = LayerField[Bytes]()
    normal = LayerField[Bytes]()
    orm = LayerField[Bytes]()
    _may_fall_short = True


class Rock(_Stonework):
    skeleton = LayerField[Scene]()


class Plant(Result):
    mesh = LayerField[Scene]()
    collider = LayerField[Scene]()
    bark = LayerField[Bytes]()
    foliage = LayerField[Bytes]()


class Pile(_Stonework):
    merged = LayerField[Scene]()
    shell = LayerField[Scene]()
    placements = LayerField[Placements]()
    contacts = LayerField[Table]()


class Fill(Result):
    """A fractal space filling. Its vector drawing is available only as a file: `save("drawing.svg")`."""

    placements = LayerField[Placements]()
    mesh = LayerField[Scene]()
    color = LayerField[Bytes]()
    height = LayerField[Floats]()
    normal = LayerField[Bytes]()
    occlusion = LayerField[Bytes]()
    roughness = LayerField[Bytes]()
    id = LayerField[Floats]()
    perspective = LayerField[Bytes]()
    prototypes = LayerField[Scene]()
    _may_fall_short = True


class Belt(Result):
    """An asteroid belt."""

    placements = LayerField[Placements]()
    spins = LayerField[Table]()
    mesh = LayerField[Scene]()
    prototypes = LayerField[Scene]()

    def asteroids(self, low: Sequence[float], high: Sequence[float],
                  sizes: tuple[float, float] = (0, math.inf)) -> Placements:
        """The asteroids within `sizes` in the box from `low` to `high`, largest first, with their spins."""
        data = self._work.make("data", "result_asteroids", self._handle, vector(low), vector(high), *sizes)
        return placements_in(data)

    def asteroid(self, id: int) -> Scene:
        """The model of the asteroid with this id, at a radius of 1, with a node for each level of detail."""
        return scene_in(self._work.make("data", "result_asteroid", self._handle, whole(id)))


R = TypeVar("R", bound=Result)

_COMMON_HELP = """\
Keywords are the command line's flags, with '_' for '-'. Each takes numbers, text as it would be typed, or None
for "auto". Groups take dicts, and lists take lists.

preset: {presets}
threads, memory: The most that the work may use, such as 4 and "500MB"
progress: Called with a stage's name and its share done"""


class Generator(Generic[R]):
    """A callable such as `tafoni.terrain`, whose docstring is built from the generator's parameters."""

    def __init__(self, name: str, result: type[R]) -> None:
        self._name, self._result = name, result
        parameters = Recipe(name).parameters.values()
        # The parameter, if any, that a positional argument sets.
        self._main_input = next((own.path for own in parameters if own.is_main_input), None)
        lines = [f"{own.flag.replace('-', '_')}: {own.help}" + (f" ({own.text})" if own.text and not own.form else "")
                 for own in parameters if own.flag]
        common = _COMMON_HELP.format(presets=textwrap.fill(", ".join(_catalogue.presets(name)), 100))
        self.__doc__ = "\n".join([f"{_catalogue.generators()[name]}.", "", common, *lines])

    def __call__(self, input: Setting = None, /, *, preset: str | None = None, threads: int | None = None,
                 memory: int | str | None = None, progress: Progress | None = None, **parameters: Setting) -> R:
        if input is not None:
            if self._main_input is None or self._main_input in parameters:
                raise BadValue(f"tafoni.{self._name} has no use for an argument without a name. Give keywords.")
            parameters[self._main_input] = input
        return self._result(Recipe(self._name, preset, **parameters), Work(threads, memory, progress))

    def __repr__(self) -> str:
        return f"<generator tafoni.{self._name}>"


# A generator that is not listed gives the plain Result.
_TYPED: dict[str, type[Result]] = {
    "terrain": Terrain, "planet": Planet, "rock": Rock, "plant": Plant, "pile": Pile, "fill": Fill, "belt": Belt}
_RESULTS = {name: _TYPED.get(name, Result) for name in _catalogue.generators()}
GENERATORS: dict[str, Generator[Any]] = {name: Generator(name, result) for name, result in _RESULTS.items()}


def make(recipe: Recipe | Path, /, *, threads: int | None = None, memory: int | str | None = None,
         progress: Progress | None = None, **parameters: Setting) -> Result:
    """Runs a recipe (a generator with its parameters), or a recipe's TOML file. Keywords override its parameters."""
    given = Recipe._from(recipe).replace(**parameters)
    return _RESULTS[given.generator](given, Work(threads, memory, progress))
