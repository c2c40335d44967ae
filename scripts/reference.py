"""Prints docs/parameters.md, from the descriptors of the library that the Python package finds."""

import re
from collections.abc import Iterator
from itertools import groupby

import tafoni
from tafoni import Parameter

INTRODUCTION = """\
<!-- Written by scripts/reference. Change a parameter's descriptor, and run that again. -->
# Parameters

A name is the key in a [recipe](recipes.md), and the path for `--set` and the [C API](c.md). N counts a list's items
from 0. A name without a dot is also the flag, unless another or none is given beside it. In [Python](python.md), flags
are keywords. [command-line.md](command-line.md#values) shows how to type each kind of value."""

HEADER = "| Name | Default | Takes | Meaning |\n|---|---|---|---|"
# Larger limits are only those of the number's type.
UNLIMITED = 1e18
# Fewer repeated parameters are quicker to read than to look up.
SHORTEST_FOLDED = 4

# What makes a parameter the same as another, under any parent and with any default.
Identity = tuple[str, str, str]


def parameters_of(generator: str) -> list[Parameter]:
    """With an item in each list, and in each of those items' lists, so that their parts show."""
    recipe = tafoni.Recipe(generator)
    while empty := [path for path, own in recipe.parameters.items() if own.kind == "list" and not own.value]:
        lists: dict[str, tafoni.Setting] = {path: [{}] for path in empty}
        recipe = recipe.replace(**lists)
    return list(recipe.parameters.values())


def number(value: float) -> str:
    return f"{value:,.10g}" if 1e-4 <= abs(value) < 1e9 else re.sub(r"e\+?(-?)0*", r"e\1", f"{value:g}")


def limits(parameter: Parameter) -> str:
    low, high = parameter.limits
    unit = {"metres": " m", "degrees": "°"}.get(parameter.unit, "")
    if low < -UNLIMITED:
        return parameter.unit
    return f"from {number(low)}{unit}" if high > UNLIMITED else f"{number(low)} to {number(high)}{unit}"


def takes(parameter: Parameter) -> str:
    if parameter.form:
        return f"`{parameter.form}`"
    if parameter.choices:
        return ", ".join(f"`{choice}`" for choice in parameter.choices)
    kinds = {"flag": "`true`, `false`", "input": "file", "color": "colour", "ratio": "proportions", "real": "number",
             "group": "", "list": ""}
    kind = kinds.get(parameter.kind, parameter.kind)
    return f"{kind}, {limits(parameter)}" if limits(parameter) else kind


def identity(parameter: Parameter) -> Identity:
    return parameter.path.rpartition(".")[2], parameter.help, takes(parameter)


def name_of(path: str) -> str:
    return path.replace(".0", ".N")


def flag_beside(parameter: Parameter) -> str:
    if parameter.flag:
        return "" if parameter.flag == parameter.path else f" (`--{parameter.flag}`)"
    return "" if "." in parameter.path else " (no flag)"


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def full_row(parameter: Parameter) -> str:
    default = f"`{parameter.text}`" if parameter.text and parameter.kind not in ("group", "list") else ""
    return row(f"`{name_of(parameter.path)}`{flag_beside(parameter)}", default, takes(parameter), parameter.help)


class Tables:
    """Lists each nested parameter in full once, and elsewhere points to that."""

    def __init__(self) -> None:
        self._listed: dict[Identity, tuple[str, Parameter]] = {}
        # Most generators hold rocks, whose home is their own section, wherever that stands.
        self._note("rock", parameters_of("rock"))

    def rows(self, generator: str, parameters: list[Parameter]) -> Iterator[str]:
        for (parent, home), run in groupby(parameters, self._parent_and_home):
            members = list(run)
            if home and len(members) >= SHORTEST_FOLDED:
                yield self._short_row(parent, home, members)
            else:
                yield from map(full_row, members)
        self._note(generator, parameters)

    def _note(self, generator: str, parameters: list[Parameter]) -> None:
        for parameter in parameters:
            self._listed.setdefault(identity(parameter), (generator, parameter))

    def _parent_and_home(self, parameter: Parameter) -> tuple[str, str]:
        """Its home is the generator that lists it in full, if that is not done here."""
        parent = parameter.path.rpartition(".")[0]
        is_repeated = parent and not parameter.flag and identity(parameter) in self._listed
        return parent, self._listed[identity(parameter)][0] if is_repeated else ""

    def _short_row(self, parent: str, home: str, members: list[Parameter]) -> str:
        names = ", ".join(f"`{identity(member)[0]}`" for member in members)
        defaults = ", ".join(f"{identity(member)[0]} `{member.text}`" for member in members
                             if member.text != self._listed[identity(member)][1].text)
        return row(f"In `{name_of(parent)}`: {names}", defaults, "", f"As for [{home}](#{home})")


def page() -> Iterator[str]:
    tables = Tables()
    yield INTRODUCTION
    for generator, summary in tafoni.generators().items():
        yield f"## {generator}\n\n{summary}. [{generator}.md]({generator}.md) is its guide."
        for section, members in groupby(parameters_of(generator), lambda parameter: parameter.section):
            # Those shape the files, and are no part of a recipe.
            if section != "Output":
                yield "\n".join([f"### {section}\n", HEADER, *tables.rows(generator, list(members))])


if __name__ == "__main__":
    print("\n\n".join(page()))
