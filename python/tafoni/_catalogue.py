"""Lists the library's generators, presets and output layers. Each function maps their names to a line of help."""

from collections.abc import Iterable
from typing import Any

from ._abi import library
from ._handles import Handle, decoded, each, encoded


def _named(entries: Iterable[Any]) -> dict[str, str]:
    return {decoded(entry.contents.name): decoded(entry.contents.help) for entry in entries}


def _known(generator: str) -> bytes:
    """Returns the library's own name for the generator. Raises the library's error if there is no such generator."""
    name: bytes = library.tafoni_recipe_generator(Handle("recipe", "recipe_new", encoded(generator), None))
    return name


def generators() -> dict[str, str]:
    """The kinds of thing that Tafoni makes, such as "terrain" and "rock"."""
    return _named(each(library.tafoni_generator_at))


def presets(generator: str) -> dict[str, str]:
    """A generator's named sets of parameters. "scatter", which strews stones over a terrain, has presets too."""
    return _named(each(library.tafoni_preset_at, b"scatter" if generator == "scatter" else _known(generator)))


def layers(generator: str) -> dict[str, str]:
    """The outputs that a generator's result offers, such as "height" and "mesh"."""
    return _named(each(library.tafoni_layer_at, _known(generator)))
