"""Recipes: a generator's name, such as "terrain", with values for its parameters."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._abi import library
from ._data import Floats, Value
from ._errors import BadValue, check
from ._handles import Handle, Path, decoded, each, encoded
from ._settings import Setting, settings_of
from ._views import value_of


@dataclass(frozen=True)
class Parameter:
    """The description and current value of one of a recipe's parameters."""

    path: str
    """The full dotted name, such as "sea-level" or "landmarks.0.height"."""
    flag: str
    """The name on the command line, or "" if there is none."""
    help: str
    section: str
    """The heading under which help lists the parameter."""
    kind: str
    """The type, such as "integer", "real", "choice", "range", "group" or "list"."""
    unit: str
    form: str
    """The syntax of the parameter's one-word shorthand, such as "NAME[:WEIGHT]", or ""."""
    value: Value
    text: str
    """The value as it would be typed."""
    limits: tuple[float, float]
    components: int
    """How many numbers the value has, or 0 for any count."""
    is_whole: bool
    is_optional: bool
    """Whether the value may be "auto"."""
    is_main_input: bool
    """Whether a generator function's positional argument sets this parameter."""
    choices: tuple[str, ...]


def _parameter(view: Any) -> Parameter:
    path, flag, help, section, kind, unit, form = (
        decoded(text) for text in (view.path, view.flag, view.help, view.section, view.kind, view.unit, view.form))
    value = view.value.contents
    return Parameter(path, flag, help, section, kind, unit, form, value_of(value, view.is_whole), decoded(value.text),
                     (view.low, view.high), view.components, view.is_whole, view.is_optional, view.is_main_input,
                     tuple(decoded(choice) for choice in view.choices[:view.choice_count]))


def _as_heights(array: Any) -> Floats:
    """Validates an elevation array and copies it, so that later changes to the array do not affect the recipe."""
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise BadValue(f"elevation: an array of {array.dtype} in the shape {array.shape} will not do. "
                       "Give rows and columns of heights in metres.")
    heights: Floats = np.array(array, np.float32, order="C")
    if np.any(getattr(array, "mask", False)) or not np.isfinite(heights).all():
        raise BadValue("elevation has samples that are masked, NaN or infinite. Fill them in, or save it as a "
                       "GeoTIFF, whose voids are filled when it is read.")
    return heights


class Recipe:
    """A generator and its parameters. A recipe is immutable, and can be pickled."""

    def __init__(self, generator: str, /, preset: str | None = None, **parameters: Setting) -> None:
        self._handle = Handle("recipe", "recipe_new", encoded(generator), None if preset is None else encoded(preset))
        # The elevation, if it was given as an array. It is kept for pickling, since TOML cannot hold it.
        self._heights: Floats | None = None
        self._apply(parameters)

    @classmethod
    def load(cls, path: Path) -> "Recipe":
        return cls._of(Handle("recipe", "recipe_load", encoded(path)))

    @classmethod
    def parse(cls, text: str, folder: Path | None = None) -> "Recipe":
        """Reads a recipe from TOML text. The input files that it names are found relative to `folder`."""
        return cls._of(Handle("recipe", "recipe_parse", encoded(text), None if folder is None else encoded(folder)))

    @property
    def generator(self) -> str:
        return decoded(library.tafoni_recipe_generator(self._handle))

    @property
    def parameters(self) -> dict[str, Parameter]:
        """Every parameter, by its path."""
        data = Handle("data", "recipe_describe", self._handle)
        described = (_parameter(view.contents) for view in each(library.tafoni_data_parameter, data))
        return {parameter.path: parameter for parameter in described}

    def replace(self, /, **parameters: Setting) -> "Recipe":
        """Returns a copy in which these parameters are overridden."""
        copy = self._of(Handle("recipe", "recipe_copy", self._handle), self._heights)
        copy._apply(parameters)
        return copy

    def text(self, folder: Path = ".") -> str:
        """The recipe as TOML for a file in `folder`. An array of heights is left out; `Result.save` stores that too."""
        data = Handle("data", "recipe_text", self._handle, encoded(folder))
        return decoded(library.tafoni_data_text(data))

    def __repr__(self) -> str:
        return f"<Recipe of {self.generator}, seed {self.parameters['seed'].text}>"

    def __reduce__(self) -> tuple[object, ...]:
        # The TOML omits the output settings and any array of heights, so they are pickled beside it.
        rest: dict[str, Setting] = {path: own.text for path, own in self.parameters.items() if own.section == "Output"}
        if self._heights is not None:
            rest["elevation"] = self._heights
        # Input paths are made relative to the root, so that another process finds them from any current folder.
        return _unpickled, (self.text(os.sep), rest)

    @classmethod
    def _from(cls, source: "Recipe | Path") -> "Recipe":
        return source if isinstance(source, Recipe) else cls.load(source)

    @classmethod
    def _of(cls, handle: Handle, heights: Floats | None = None) -> "Recipe":
        recipe = cls.__new__(cls)
        recipe._handle, recipe._heights = handle, heights
        return recipe

    def _apply(self, parameters: Mapping[str, Setting]) -> None:
        values: dict[str, object] = dict(parameters)
        # `elevation` may be a file, an array or None, which replace the heights. A mapping only sets options for
        # reading the heights that the recipe already has.
        elevation = values.get("elevation", {})
        is_new = not isinstance(elevation, Mapping)
        if is_new:
            is_array = hasattr(elevation, "__array__") or isinstance(elevation, (list, tuple))
            self._heights = _as_heights(np.asanyarray(elevation)) if is_array else None
            if is_array or elevation is None:
                values["elevation"] = ""
        kinds = {name: own.kind for own in self.parameters.values() for name in (own.path, own.flag)}
        check(library.tafoni_recipe_apply(self._handle, *settings_of(values, kinds)))
        if is_new and self._heights is not None:
            rows, columns = self._heights.shape
            check(library.tafoni_recipe_set_heights(self._handle, self._heights.ctypes.data, columns, rows))


def _unpickled(text: str, rest: Mapping[str, Setting]) -> Recipe:
    return Recipe.parse(text, os.sep).replace(**rest)
