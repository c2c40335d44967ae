"""The ctypes declarations, held to tafoni.h by a C compiler."""

import ctypes
import re
import subprocess
from pathlib import Path

from tafoni import _abi

HEADER = Path(__file__).parents[2] / "include/tafoni.h"


def compiler_agrees(structure, name):
    facts = [f"sizeof({name}) == {ctypes.sizeof(structure)}"]
    for member, _ in structure._fields_:
        field = getattr(structure, member)
        facts += [f"offsetof({name}, {member}) == {field.offset}", f"sizeof((({name}*)0)->{member}) == {field.size}"]
    source = "".join(f'_Static_assert({fact}, "");' for fact in facts)
    command = ["cc", "-fsyntax-only", "-include", HEADER, "-xc", "-"]
    return subprocess.run(command, input=source, text=True).returncode == 0


def test_structures_have_the_headers_layout():
    structures = [own for own in ctypes.Structure.__subclasses__() if own.__module__ == _abi.__name__]
    assert len(structures) > 10
    for structure in structures:
        assert compiler_agrees(structure, "tafoni" + re.sub("([A-Z])", r"_\1", structure.__name__).lower())


def test_the_check_sees_swapped_members():
    class Swapped(ctypes.Structure):
        _fields_ = _abi.Line._fields_[::-1]
    assert not compiler_agrees(Swapped, "tafoni_line")


def test_functions_have_the_headers_arguments():
    scalars = {"int": ctypes.c_int, "int64_t": ctypes.c_int64, "size_t": ctypes.c_size_t, "double": ctypes.c_double}
    declared = dict(re.findall(r"tafoni_(\w+)\(([^)]*)\);", HEADER.read_text()))
    for name, (_, *arguments) in _abi._SIGNATURES.items():
        words = [] if declared[name] == "void" else declared[name].split(",")
        expected = [None if re.search(r"[*[]", word) else scalars.get(word.split()[0]) for word in words]
        assert [kind if kind in scalars.values() else None for kind in arguments] == expected, name
