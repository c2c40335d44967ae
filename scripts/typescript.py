"""Prints web/src/generators.ts, from the descriptors of the library that the Python package finds."""

import json
import re
from collections.abc import Iterator
from typing import get_args

import tafoni
from reference import limits, parameters_of
from tafoni import Parameter, _data, _generators

INTRODUCTION = """\
// Written by scripts/reference. Change a parameter's descriptor, and run that again.
import type { Grid, Lines, Placements, Scene, Table } from "./data.js";

/** Numbers, or text as it would be typed, such as "4km" or "0..1". */
type Quantity = number | string;
type Quantities = Quantity | readonly number[];"""

BY_KIND = {"flag": "boolean", "integer": "Quantity", "real": "Quantity", "seed": "number | bigint | string",
           "text": "string", "input": "string", "color": "string"}
BY_PYTHON_TYPE: dict[object, str] = {_data.Floats: "Grid<Float32Array>", _data.Bytes: "Grid<Uint8Array>"}
# They are ray-traced.
DESKTOP_LAYERS = ("eye", "perspective")


def camel_case(name: str) -> str:
    return re.sub(r"-(.)", lambda match: match[1].upper(), name)


def union(words: tuple[str, ...]) -> str:
    return " | ".join(map(json.dumps, words))


def comment(parameter: Parameter) -> str:
    has_default = parameter.text and parameter.kind not in ("group", "list")
    facts = [limits(parameter), f"default {parameter.text}" if has_default else ""]
    return parameter.help + (f" ({'; '.join(filter(None, facts))})" if any(facts) else "")


def type_of(parameter: Parameter, others: list[Parameter], indent: str) -> str:
    if parameter.kind in ("group", "list"):
        parts = block(parameter.path + (".0" if parameter.kind == "list" else ""), others, indent)
        word = "string | " if parameter.form else ""
        words = "readonly string[] | " if parameter.form else ""
        return word + parts if parameter.kind == "group" else f"{word}{words}readonly {parts}[]"
    if parameter.path.endswith(".points"):
        return "string | readonly (readonly number[])[]"
    plain = union(parameter.choices) if parameter.kind == "choice" else BY_KIND.get(parameter.kind, "Quantities")
    return plain + (" | null" if parameter.is_optional else "")


def members(parent: str, parameters: list[Parameter], indent: str) -> Iterator[str]:
    """The parts of the group `parent`. At the top, they are the flags, and the names that have no flag."""
    named = {own.path.rpartition(".")[2]: own for own in parameters if own.path.rpartition(".")[0] == parent}
    if not parent:
        named |= {own.flag: own for own in parameters if own.flag}
    for name, parameter in named.items():
        yield f"{indent}/** {comment(parameter)} */"
        yield f"{indent}{camel_case(name)}?: {type_of(parameter, parameters, indent)};"


def block(parent: str, parameters: list[Parameter], indent: str) -> str:
    return "\n".join(["{", *members(parent, parameters, indent + "  "), indent + "}"])


def layers(generator: str) -> Iterator[str]:
    """The Python classes say what each layer holds."""
    for name, help_text in tafoni.layers(generator).items():
        field = getattr(_generators._RESULTS[generator], name.replace("-", "_"), None)
        if field and name not in DESKTOP_LAYERS:
            held, = get_args(field.__orig_class__)
            kind = "Table" if held == _data.Table else BY_PYTHON_TYPE.get(held, held.__name__)
            yield f"  /** {help_text} */\n  {json.dumps(name) if '-' in name else name}: {kind};"


def declarations() -> Iterator[str]:
    yield INTRODUCTION
    for generator, summary in tafoni.generators().items():
        yield "\n".join([f"/** {summary} */", f"export interface {generator.title()}Parameters {{",
                         f"  preset?: {union(tuple(tafoni.presets(generator)))};",
                         *members("", parameters_of(generator), "  "), "}"])
        yield "\n".join([f"export interface {generator.title()}Layers {{", *layers(generator), "}"])
    yield "\n".join(["export interface Generators {", *(
        f"  {name}: {{ parameters: {name.title()}Parameters; layers: {name.title()}Layers }};"
        for name in tafoni.generators()), "}"])


if __name__ == "__main__":
    print("\n\n".join(declarations()))
