"""Ownership of the C library's opaque handles, and conversion of the strings, numbers and lists that calls pass."""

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
    """Owns an object of the C library, and can be passed to ctypes calls in place of its pointer.

    The object is created by `tafoni_<maker>(*arguments, &pointer)`, and freed by `tafoni_<kind>_free`.
    """

    def __init__(self, kind: str, maker: str, *arguments: object) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        check(getattr(library, f"tafoni_{maker}")(*arguments, ctypes.byref(self._as_parameter_)))
        # Nothing is freed at exit, since arrays that view the object may still be read while Python shuts down.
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
    """Returns `number` if it fits a signed integer of `bits` bits, and raises otherwise. ctypes would truncate it."""
    if abs(operator.index(number)) >= 1 << (bits - 1):
        raise BadValue(f"{number} is out of range. Give a whole number of fewer than {bits} bits.")
    return operator.index(number)


def each(function: Callable[..., Any], *arguments: object) -> Iterator[Any]:
    """Yields `function(*arguments, index)` for index 0, 1, 2 and so on, until the function returns NULL."""
    return itertools.takewhile(bool, (function(*arguments, index) for index in itertools.count()))
