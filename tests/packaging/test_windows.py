"""The C library for Windows, under Wine, against this machine's."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from support.programs import run
from ways_in import BUILD, HERE, ROOT

DLL = ROOT / "build/windows/bin/tafoni.dll"
SAVED = [(shapes.with_name(f"{name}.toml"), list(layers))
         for shapes in sorted(ROOT.glob("tests/promises/revision-*/shape.txt"))
         for name, layers in tomllib.loads(shapes.read_text()).items()]
WITHOUT_INPUTS = [(recipe, layers) for recipe, layers in SAVED if not re.search('^hash = ', recipe.read_text(), re.M)]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """hash_layers for this machine, and for Windows."""
    folder = tmp_path_factory.mktemp("地形 を 作る")
    source = ["-std=c99", "-O2", HERE / "hash_layers.c", "-I", ROOT / "include"]
    run("cc", *source, BUILD / "lib/libtafoni.so", f"-Wl,-rpath,{BUILD}/lib", "-o", folder / "native")
    run("x86_64-w64-mingw32-gcc-posix", *source, shutil.copy(DLL, folder), "-o", folder / "windows.exe")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(ROOT / "build/wine"))
        patch.setenv("WINEDEBUG", "-all")
        patch.setenv("LC_ALL", "C.UTF-8")
        subprocess.run(["wine", "wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        yield [folder / "native"], ["wine", folder / "windows.exe"]
        run("wineserver", "--wait")


def said_by(program, *words):
    # Wine's server outlives the program, and would keep a pipe open.
    with open("said.txt", "w+") as said:
        subprocess.run(program, input="\t".join(words).encode(), stdout=said, stderr=said)
    return Path("said.txt").read_text()


def hashes(program, recipe, layers):
    said = said_by(program, recipe, *layers)
    assert re.fullmatch(r"(\S+ [0-9a-f]{16}\n)+", said), said
    return dict(line.split() for line in said.splitlines())


@pytest.mark.parametrize("recipe, layers", WITHOUT_INPUTS,
                         ids=[f"{recipe.parent.name}/{recipe.stem}" for recipe, _ in WITHOUT_INPUTS])
def test_a_saved_recipe_has_the_same_bits(programs, recipe, layers):
    native, windows = (hashes(program, shutil.copy(recipe, "山 と 川.toml"), layers) for program in programs)
    assert windows == native and list(native) == layers


def test_the_check_sees_another_seed(programs):
    for seed in (1, 2):
        Path(f"{seed}.toml").write_text(f'generator = "terrain"\nsamples = 9\nseed = {seed}\n')
    first, second = (hashes(programs[1], f"{seed}.toml", ["height", "mesh"]) for seed in (1, 2))
    assert not set(first.values()) & set(second.values())


def test_an_input_is_looked_for_beside_its_recipe_in_any_script(programs):
    Path("山").mkdir()
    Path("山/a.toml").write_text('generator = "terrain"\nelevation = "川.tif"\n')
    assert "\\山\\川.tif needs the file" in said_by(programs[1], "山/a.toml")


def test_it_needs_only_windows_own_libraries():
    needed = re.findall(r"DLL Name: (\S+)", run("x86_64-w64-mingw32-objdump", "-p", DLL).decode())
    assert set(needed) == {"KERNEL32.dll", "msvcrt.dll"}
