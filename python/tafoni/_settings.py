"""Converts keyword arguments to the C API's settings, each a parameter's name with either text or numbers."""

import ctypes
import numbers
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Union

import numpy as np
import numpy.typing as npt

from . import _abi
from ._errors import BadValue
from ._handles import Path, encoded

Setting = Union[None, bool, float, Path, "np.number[Any]", npt.NDArray[Any], Sequence["Setting"],
                Mapping[str, "Setting"]]
"""A parameter's value: text as on the command line, numbers, None for "auto", or a mapping of a group's parts."""

# The text that joins the components of each kind of parameter, as in "0..1", "4x2" and "16:9".
_SEPARATORS = {"range": "..", "extent": "x", "ratio": ":"}


def _text(name: str, text: Path) -> _abi.Setting:
    return _abi.Setting(encoded(name), encoded(text))


def _numbers(name: str, values: Sequence[Any]) -> _abi.Setting:
    return _abi.Setting(encoded(name), None, (ctypes.c_double * len(values))(*values), len(values))


def _from_sequence(name: str, values: Sequence[Any], kinds: Mapping[str, str]) -> Iterator[_abi.Setting]:
    """Converts numbers to one setting, mappings to a list's length and then its members, and the words of a list
    parameter to a setting each. Any other sequence is joined into text.
    """
    kind = kinds.get(name.replace("_", "-"), "")
    are_words = all(isinstance(value, (str, os.PathLike)) for value in values)
    if values and all(isinstance(value, numbers.Real) for value in values):
        yield _numbers(name, values)
    elif all(isinstance(value, Mapping) for value in values) and (values or kind in ("list", "")):
        yield _numbers(name, [len(values)])
        for index, value in enumerate(values):
            yield from _from_value(f"{name}.{index}", value, kinds)
    elif kind == "list" and are_words:
        yield from (_text(name, value) for value in values)
    elif kind != "list":
        yield _text(name, _SEPARATORS.get(kind, ",").join(map(str, values)))
    else:
        raise BadValue(f"{name}: {values!r} will not do. Give a list of words, or a list of dicts.")


def _from_points(name: str, points: object) -> _abi.Setting:
    try:
        pairs = np.asarray(points, float)
    except (TypeError, ValueError):
        pairs = np.zeros(1)
    if pairs.size and pairs.shape[1:] != (2,) and not (pairs.ndim == 1 and pairs.size % 2 == 0):
        raise BadValue(f"{name} takes points of two numbers each, such as [(0, 0), (500, 200)].")
    return _numbers(name, pairs.ravel().tolist()) if pairs.size else _text(name, "")


def _from_value(name: str, value: object, kinds: Mapping[str, str]) -> Iterator[_abi.Setting]:
    if name.endswith(".points") and isinstance(value, (list, tuple, np.ndarray)):
        yield _from_points(name, value)
        return
    if isinstance(value, np.ndarray) and value.ndim > 1:
        raise BadValue(f"{name} takes no grid. Only 'elevation' does; save this one as a file, and give its path.")
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if value is None:
        yield _text(name, "auto")
    elif isinstance(value, int):  # Text keeps all 64 bits of an int, and spells a bool as "true" or "false".
        yield _text(name, str(value).lower())
    elif isinstance(value, numbers.Real):
        yield _numbers(name, [value])
    elif isinstance(value, (str, os.PathLike)):
        yield _text(name, value)
    elif isinstance(value, Mapping):
        for part, inner in value.items():
            yield from _from_value(f"{name}.{part}", inner, kinds)
    elif isinstance(value, (list, tuple)):
        yield from _from_sequence(name, value, kinds)
    else:
        raise BadValue(f"{name}: a {type(value).__name__} will not do. Give text, a number, a tuple or a dict.")


def settings_of(values: Mapping[str, object], kinds: Mapping[str, str] | None = None) -> tuple[object, int]:
    """Returns a ctypes array of settings, and its length.

    `kinds` maps each known parameter's path and flag to its kind, such as "range" or "list".
    """
    settings = [setting for name, value in values.items() for setting in _from_value(name, value, kinds or {})]
    return (_abi.Setting * len(settings))(*settings), len(settings)
