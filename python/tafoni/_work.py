"""Runs long calls into the C library, with limits on threads and memory, progress reports, and Ctrl-C."""

import os
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TypeVar

from ._abi import ProgressCallback, RemarkCallback, library
from ._errors import Remark, check
from ._handles import Handle, decoded, encoded

T = TypeVar("T")
Progress = Callable[[str, float], object]


def warn(remark: str) -> None:
    """Issues a Remark warning, attributed to the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and (os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__)
                            or frame.f_globals.get("__name__") == "functools"):
        level, frame = level + 1, frame.f_back
    warnings.warn(remark, Remark, stacklevel=level)


@dataclass(frozen=True)
class Work:
    """The resources and progress callback for library calls. Nothing here changes a result."""

    threads: int | None = None
    memory: int | str | None = None
    """A number of bytes, or text such as "500MB"."""
    progress: Progress | None = None

    def run(self, call: Callable[[Handle], T], hear: Callable[[str], None] | None = warn) -> T:
        """Calls `call` with a new `tafoni_context` handle, and then passes each of the library's warnings to `hear`."""
        context = self._context()
        remarks: list[str] = []
        raised: list[BaseException] = []

        def on_progress(_user: object, stage: bytes, done: float) -> None:
            try:
                if self.progress and not raised:
                    self.progress(decoded(stage), done)
            except BaseException as error:  # An exception cannot pass through C, so it is raised later.
                raised.append(error)
                library.tafoni_context_cancel(context)

        callbacks = ProgressCallback(on_progress), RemarkCallback(lambda _user, text: remarks.append(decoded(text)))
        if self.progress:
            library.tafoni_context_on_progress(context, callbacks[0], None)
        library.tafoni_context_on_remark(context, callbacks[1], None)
        try:
            made = _interruptibly(call, context)
        finally:
            if raised:
                raise raised[0] from None
        if hear:
            for remark in remarks:
                hear(remark)
        return made

    def make(self, kind: str, maker: str, *arguments: object) -> Handle:
        """Runs `tafoni_<maker>(*arguments, context, &handle)`, and returns the new handle, whose type is `kind`."""
        return self.run(lambda context: Handle(kind, maker, *arguments, context))

    def _context(self) -> Handle:
        context = Handle("context", "context_new")
        memory = self.memory if self.memory is None or isinstance(self.memory, str) else f"{self.memory / 1024}KB"
        for name, value in ((b"threads", self.threads), (b"memory", memory)):
            if value is not None:
                check(library.tafoni_context_set(context, name, encoded(str(value))))
        return context


def _interruptibly(call: Callable[[Handle], T], context: Handle) -> T:
    """Makes the call on another thread, so that Ctrl-C can cancel it.

    Python handles signals only on its main thread, and not while that thread is in C.
    """
    main = threading.main_thread()
    # At exit, no thread can be started.
    if threading.current_thread() is not main or not main.is_alive():
        return call(context)
    with ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(call, context)
            # Poll, because a signal that another thread receives does not end a wait.
            while not wait([future], timeout=0.05).done:
                pass
        except BaseException:
            library.tafoni_context_cancel(context)
            raise
    return future.result()
