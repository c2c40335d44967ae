"""What there is: generators, with their presets and layers. Each comes as names with a line of help."""

from collections.abc import Iterable
from typing import Any

from ._abi import library
from ._handles import Handle, decoded, each, encoded


def _named(entries: Iterable[Any]) -> dict[str, str]:
    return {decoded(entry.contents.name): decoded(entry.contents.help) for entry in entries}


def _known(generator: str) -> bytes:
    """The library's own name for it, or its error."""
    name: bytes = library.tafoni_recipe_generator(Handle("recipe", "recipe_new", encoded(generator), None))
    return name


def generators() -> dict[str, str]:
    return _named(each(library.tafoni_generator_at))


def presets(generator: str) -> dict[str, str]:
    """Of a generator, or of "scatter"."""
    return _named(each(library.tafoni_preset_at, b"scatter" if generator == "scatter" else _known(generator)))


def layers(generator: str) -> dict[str, str]:
    return _named(each(library.tafoni_layer_at, _known(generator)))
