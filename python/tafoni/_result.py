"""The base class of every generator's result. A result's outputs, such as "height" or "mesh", are called layers."""

import ctypes
import os
import pathlib
import tempfile
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, overload

from ._abi import library
from ._data import Bytes, Facts, Grid
from ._errors import BadValue
from ._handles import Path, decoded, each, encoded
from ._recipe import Recipe
from ._views import Layer, facts_in, layer_in
from ._work import Work, warn

T = TypeVar("T")


class LayerField(Generic[T]):
    """A descriptor that returns the result's layer with the attribute's name, or only its samples if it is a Grid."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> "LayerField[T]": ...

    @overload
    def __get__(self, result: "Result", owner: type) -> T: ...

    def __get__(self, result: "Result | None", owner: type) -> "T | LayerField[T]":
        if result is None:
            return self
        layer = result.layer(self._name)
        return cast(T, layer.samples if isinstance(layer, Grid) else layer)


@dataclass(frozen=True)
class SavedFile:
    layer: str
    path: pathlib.Path
    bytes: int
    range: tuple[float, float] | None
    """For a file of 16-bit integers, the values that 0 and 65535 stand for."""


class Saved(list[SavedFile]):
    """The files that `Result.save` wrote."""

    guide = ""
    """If the recipe has a `target` engine: instructions for importing the files, with the numbers to enter."""


def _output(path: Path, layer: str | None) -> bytes:
    """Formats "[LAYER=]PATH" for the library. pathlib drops trailing slashes, so no extension means a folder."""
    text = os.fspath(path)
    if not text:
        raise BadValue("The path is empty. Name a file or a folder.")
    text += "" if os.path.splitext(text)[1] or text.endswith((os.sep, "/")) else os.sep
    if layer:
        return encoded(f"{layer}={text}")
    return encoded(os.path.join(os.curdir, text) if "=" in text else text)


class Result:
    """The output of a generator. Each layer is computed when it is first asked for, and then cached."""

    preview = LayerField[Bytes]()
    # Whether the generator can run out of room, and no warning of that has been given yet.
    _may_fall_short = False

    def __init__(self, recipe: Recipe, work: Work) -> None:
        self._given, self._work = recipe, work
        self._handle = work.make("result", "make", recipe._handle)
        self._layers: dict[tuple[str, str | None], Layer] = {}

    def layer(self, name: str, part: str | None = None) -> Layer:
        """Any layer, or one of its `parts`. A raster comes as a Grid, which says where it lies."""
        if (name, part) not in self._layers:
            data = self._work.make("data", "result_layer", self._handle, encoded(name), part and encoded(part))
            self._layers[name, part] = layer_in(data)
            self._tell_of_shortfall()
        return self._layers[name, part]

    def parts(self, layer: str) -> list[str]:
        """The names of the pieces that a layer is saved as in a folder, such as a rock's levels of detail."""
        return [decoded(name) for name in each(library.tafoni_result_part_at, self._handle, encoded(layer))]

    @property
    def facts(self) -> Facts:
        """The statistics that the command line reports. "shortfall" is present if the generator ran out of room."""
        return self._outcome[0]

    @property
    def items(self) -> list[Facts]:
        """The statistics of each item, in a result with several, such as a set of rocks."""
        return self._outcome[1:]

    @cached_property
    def recipe(self) -> Recipe:
        """The recipe of this result, with every automatic choice written in."""
        return Recipe._of(self._work.make("recipe", "result_recipe", self._handle), self._given._heights)

    def save(self, /, *paths: Path, force: bool = False, **layers: Path) -> Saved:
        """Writes files like the command line's -o: `save("out/")`, `save("rock.glb")` or `save(water="water.tif")`.

        `force` lets a folder's files be replaced even if they are not Tafoni's, or were changed since.
        """
        outputs = [_output(path, None) for path in paths] + [_output(path, name) for name, path in layers.items()]
        array = (ctypes.c_char_p * len(outputs))(*outputs)
        function = "result_force_save" if force else "result_save"
        data = self._work.make("data", function, self._handle, array, len(outputs))
        files: list[Any] = facts_in(data)[1:]
        saved = Saved(SavedFile(own["layer"], pathlib.Path(own["path"]), own["bytes"], own.get("range"))
                      for own in files)
        saved.guide = decoded(library.tafoni_data_text(data) or b"")
        self._tell_of_shortfall()
        return saved

    def __repr__(self) -> str:
        return f"<tafoni.{type(self).__name__}, seed {self._given.parameters['seed'].text}>"

    def _repr_png_(self) -> bytes:
        """The preview image, which Jupyter shows for a result."""
        with tempfile.TemporaryDirectory() as folder:
            return self.save(preview=pathlib.Path(folder, "preview.png"))[0].path.read_bytes()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._given, Work(self._work.threads, self._work.memory))

    @cached_property
    def _outcome(self) -> list[Facts]:
        """The statistics of the whole result, and then of each item."""
        return facts_in(self._work.make("data", "result_facts", self._handle))

    def _tell_of_shortfall(self) -> None:
        if self._may_fall_short and "shortfall" in self.facts:
            self._may_fall_short = False
            warn(str(self.facts["shortfall"]))
