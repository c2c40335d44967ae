"""What the library's statuses become."""

from ._abi import library


class Error(Exception):
    """Its message says what is wrong, where, and the fix."""


class BadInput(Error):
    """A file is missing or cannot be understood."""


class BadOutput(Error, OSError):
    """A file could not be written."""


class BadValue(Error, ValueError):
    """A parameter or argument is wrong."""


class Remark(UserWarning):
    """Something that you may not have meant, or did not get in full."""


_BY_STATUS: dict[int, type[Exception]] = {1: BadInput, 2: BadOutput, 3: BadValue, 6: MemoryError}


def check(status: int) -> None:
    """Call it on the thread that got the status."""
    if status != 0:
        raise _BY_STATUS.get(status, Error)(library.tafoni_last_error().decode(errors="replace"))
