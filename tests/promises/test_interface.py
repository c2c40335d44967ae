"""The public names, held to the lists in interface/. A released line stays for ever, and what is new gains one."""

import inspect
import os
import re
import subprocess
from pathlib import Path

import pytest

import tafoni

LISTS = Path(__file__).parent / "interface"
HEADER = Path(__file__).parents[2] / "include/tafoni.h"


def check(name, found):
    listed, found = set((LISTS / name).read_text().splitlines()), set(found)
    assert not listed - found, "Programs rely on these, so restore them:\n" + "\n".join(sorted(listed - found))
    assert not found - listed, f"Add these to {LISTS / name}:\n" + "\n".join(sorted(found - listed))


def flags_in(help_text):
    terms = re.findall(r"^  (-\S+(?: -\S+)*)", help_text, re.MULTILINE)
    return [flag for term in terms for flag in term.split(", ")]


def catalogue_lines(generator):
    yield from (f"{generator} preset {preset}" for preset in tafoni.presets(generator))
    yield from (f"{generator} layer {layer}" for layer in tafoni.layers(generator))
    recipe = tafoni.Recipe(generator)
    recipe = recipe.replace(**{path: [{}] for path, own in recipe.parameters.items() if own.kind == "list"})
    for path, parameter in recipe.parameters.items():
        yield f"{generator} {path} {parameter.kind}"
        words = parameter.choices + ("auto",) * parameter.is_optional
        yield from (f"{generator} {path} = {word}" for word in words)


def c_lines(header):
    """Each function, callback and constant, and each structure's members in their order."""
    code = " ".join(re.sub(r"/\*.*?\*/|^#[^\n]*|extern \"C\" \{|TAFONI_API", "", header,
                           flags=re.DOTALL | re.MULTILINE).split())
    for kind, body, name in re.findall(r"typedef (struct|enum) \w+ \{(.*?)\} (\w+);", code):
        members = [member.strip() for member in body.strip("; ").split(";" if kind == "struct" else ",")]
        yield from (f"{name} {index}: {member}" for index, member in enumerate(members))
    for head, arguments in re.findall(r"(?:^|; )([^;{}]*?)\(([^()]*)\)(?=;)", code):
        yield "{}({})".format(head.strip(), re.sub(r"(?<=[\w*]) \w+(?=[,[]|$)", "", arguments))


def python_lines(name, thing):
    """The name, the members of a class, and the name and place of each argument."""
    yield name
    if inspect.isclass(thing):
        inherited = [vars(base) for base in thing.__mro__ if base.__module__.startswith("tafoni")]
        members = {member for own in inherited for member in [*own, *own.get("__annotations__", ())]}
        for member in (member for member in members if not member.startswith("_")):
            yield from python_lines(f"{name}.{member}", getattr(thing, member, None))
    # Only the package makes the other classes.
    is_made_by_users = thing in (tafoni.Recipe, tafoni.Mesh)
    if is_made_by_users or (callable(thing) and not inspect.isclass(thing) and thing is not tafoni.Setting):
        arguments = [own for own in inspect.signature(thing).parameters.values() if own.name != "self"]
        for index, argument in enumerate(arguments):
            place = f"{index}: " if argument.kind < argument.VAR_POSITIONAL else ""
            yield f"{name}({place}{argument.name}{'=' * (argument.default is not argument.empty)})"


def test_commands_and_flags(run):
    overview = run("tafoni", "--help")
    commands = re.findall(r"^  (\w+)", overview.split("Commands:")[1], re.MULTILINE)
    check("flags.txt", flags_in(overview) + [
        f"{command} {flag}" for command in commands for flag in flags_in(run("tafoni", command, "--help"))])


def test_parameters_choices_presets_and_layers():
    check("catalogue.txt", [f"scatter preset {preset}" for preset in tafoni.presets("scatter")] + [
        line for generator in tafoni.generators() for line in catalogue_lines(generator)])


def test_the_promised_cpp_headers():
    root = HEADER.parents[1]
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", (root / "docs/library.md").read_text(), re.MULTILINE)
    promised = [f"tafoni/{folder}/{name}" for folder, names in rows for name in re.findall(r"`(.*?)`", names)]
    check("headers.txt", [header for header in promised if (root / "include" / header).exists()])
    pages = [page for page in [*root.glob("docs/*.md"), *root.glob("examples/*.cpp")] if page.stem != "architecture"]
    assert {header for page in pages for header in re.findall(r"tafoni/\w+/\w+\.h", page.read_text())} == set(promised)


def test_the_c_header():
    check("c.txt", c_lines(HEADER.read_text()))


def test_the_c_library_exports_the_listed_functions_alone():
    command = ["nm", "--dynamic", "--defined-only", "--just-symbols", os.environ["TAFONI_LIBRARY"]]
    exported = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    assert set(exported) == set(re.findall(r"(tafoni_\w+)\(", (LISTS / "c.txt").read_text()))


def test_the_python_package():
    check("python.txt", [line for name in tafoni.__all__ for line in python_lines(name, getattr(tafoni, name))])


@pytest.mark.parametrize("old, new, advice", [
    ("const char* tafoni_version(void);", "", "restore"),
    ("int64_t id,", "int id,", "restore"),
    ("int channels;", "int depth; int channels;", "restore"),
    ("TAFONI_FAILED = 7", "TAFONI_FAILED = 8", "restore"),
    ("bool in_degrees;", "bool in_degrees; int depth;", "Add these"),
])
def test_the_check_sees_a_change(old, new, advice):
    with pytest.raises(AssertionError, match=advice):
        check("c.txt", c_lines(HEADER.read_text().replace(old, new)))
