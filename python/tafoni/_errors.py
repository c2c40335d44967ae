"""The package's exceptions and warning, and the translation of the C library's status codes into them."""

from ._abi import library


class Error(Exception):
    """The base of Tafoni's errors. The message says what is wrong, where, and how to fix it."""


class BadInput(Error):
    """A file is missing or cannot be understood."""


class BadOutput(Error, OSError):
    """A file could not be written."""


class BadValue(Error, ValueError):
    """A parameter or argument is wrong."""


class Remark(UserWarning):
    """A warning that a parameter may not do what was meant, or that a request was met only in part."""


# The keys are values of `tafoni_status` in tafoni.h. Any other failure is a plain Error.
_BY_STATUS: dict[int, type[Exception]] = {1: BadInput, 2: BadOutput, 3: BadValue, 6: MemoryError}


def check(status: int) -> None:
    """Raises the exception for a failed status. The message is thread-local, so call this on the thread that failed."""
    if status != 0:
        raise _BY_STATUS.get(status, Error)(library.tafoni_last_error().decode(errors="replace"))
