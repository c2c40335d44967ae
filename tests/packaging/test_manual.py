"""Every command that the README, the docs and --help show works as it is written, with the installed program."""

import os
import re
import shutil
import subprocess

import pytest

from support.programs import run
from ways_in import BUILD, ROOT

LEAF = ('<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">'
        '<path d="M20 150Q200 -60 380 150Q200 360 20 150Z"/></svg>')
# They make the files that the commands name as the reader's own.
STAND_INS = """
tafoni terrain --samples 65 --spacing 64 -o survey.tif -o valley.tif -o sketch.png
tafoni terrain --samples 65 --spacing 4 -o island.toml -o out/recipe.toml
tafoni terrain --samples 65 --spacing 4 --origin 0,0 -o slope.tif
tafoni planet --method fractal --pixels 256 -o continents.png
tafoni planet --method fractal --size 200 --samples 65 -o site/recipe.toml
tafoni rock --pose standing --triangles 300 --pixels 0 -o statue.obj -o fir.glb
tafoni terrain --method fractal --samples 65 --spacing 4 --origin 0,0 -o west.tif
tafoni terrain --method fractal --samples 65 --spacing 4 --origin 256,0 -o east.tif
rsvg-convert leaf.svg -o logo.png
printf '0,0\\n6,1\\n10,5\\n' > field.csv
awk 'BEGIN { for (t = 0; t < 16; t += 0.05) print (2 + t) * cos(t) "," (2 + t) * sin(t) }' > spiral.csv
"""
# There is no display, and one frame shows that it starts.
RECORDING = " --record frames/ --frames 1 --window 160x90"


def commands_in(text):
    return [line.split("#")[0].strip() for line in re.findall(r"^ *tafoni .*", text, re.MULTILINE)]


def shown_commands():
    pages = [page.read_text() for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
    texts = [block for page in pages for block in re.findall(r"^```\w*\n(.*?)^```", page, re.MULTILINE | re.DOTALL)]
    overview = run(BUILD / "bin/tafoni", "--help").decode()
    names = re.findall(r"^  (\w+)", overview.split("Commands:")[1], re.MULTILINE)
    texts += [overview, *(run(BUILD / "bin/tafoni", name, "--help").decode() for name in names)]
    return sorted({command for text in texts for command in commands_in(text)})


def shell(script, prefix, folder):
    environment = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    return subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def stand_ins(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    (folder / "leaf.svg").write_text(LEAF)
    shutil.copytree(ROOT / "examples", folder / "examples")
    made = shell(STAND_INS, prefix, folder)
    assert made.returncode == 0, made.stderr
    return folder


def test_the_commands_are_found():
    assert {"tafoni belt -o out/", "tafoni presets scatter"} <= set(shown_commands())


@pytest.mark.parametrize("command", shown_commands())
def test_it_works(command, prefix, stand_ins, tmp_path):
    folder = shutil.copytree(stand_ins, tmp_path / "work")
    finished = shell(command + (RECORDING if command.startswith("tafoni view") else ""), prefix, folder)
    shutil.rmtree(folder)
    assert finished.returncode == 0, finished.stderr
