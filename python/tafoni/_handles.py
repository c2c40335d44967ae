"""The library's handles, and the text and lists that cross to and from it."""

import ctypes
import itertools
import operator
import os
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

from ._abi import library
from ._errors import BadValue, check

Path = str | os.PathLike[str]


class Handle:
    """Owns what the function `tafoni_<maker>` gives, and passes for it in later calls."""

    def __init__(self, kind: str, maker: str, *arguments: object) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        check(getattr(library, f"tafoni_{maker}")(*arguments, ctypes.byref(self._as_parameter_)))
        # Arrays may still be read while Python shuts down.
        weakref.finalize(self, getattr(library, f"tafoni_{kind}_free"), self._as_parameter_).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("This lives in Tafoni's library, and cannot be pickled. Send its recipe instead.")


def encoded(text: Path) -> bytes:
    letters = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in letters:
        raise BadValue(f"{text!r} holds a zero byte. Take it out.")
    return letters


def decoded(letters: bytes) -> str:
    return letters.decode(errors="surrogateescape")


def vector(numbers: Sequence[float]) -> "ctypes.Array[ctypes.c_double]":
    if len(numbers) != 3:
        raise BadValue(f"{numbers!r} is no position. Give X, Y and Z.")
    return (ctypes.c_double * 3)(*numbers)


def whole(number: int, bits: int = 64) -> int:
    """ctypes would drop the bits that do not fit."""
    if abs(operator.index(number)) >= 1 << (bits - 1):
        raise BadValue(f"{number} is out of range. Give a whole number of fewer than {bits} bits.")
    return operator.index(number)


def each(function: Callable[..., Any], *arguments: object) -> Iterator[Any]:
    """What a function gives for each index, until it gives NULL."""
    return itertools.takewhile(bool, (function(*arguments, index) for index in itertools.count()))
