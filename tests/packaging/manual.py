"""Every command that the README, the docs and --help show, and how to try one."""

import os
import re
import shutil
import subprocess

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
tafoni rock --triangles 300 --pixels 0 --target unreal -o kit/rocks/
tafoni terrain --method fractal --samples 1201 --spacing 90 -o N44W072.tif
gdal_translate -q -of SRTMHGT -ot Int16 -a_srs EPSG:4326 \\
    -a_ullr -72.000416667 45.000416667 -70.999583333 43.999583333 N44W072.tif N44W072.hgt
tafoni terrain N44W072.hgt --origin 46km,86.5km --size 500 --samples 129 -o notch.toml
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


def run_script(script, programs, folder):
    environment = {**os.environ, "PATH": f"{programs}:{os.environ['PATH']}"}
    finished = subprocess.run(["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr


def make_stand_ins(programs, folder):
    (folder / "leaf.svg").write_text(LEAF)
    shutil.copytree(ROOT / "examples", folder / "examples")
    run_script(STAND_INS, programs, folder)
    return folder


def try_command(command, programs, stand_ins, folder):
    """`programs` is a folder with `tafoni` in it, and `folder` a new one to work in."""
    shutil.copytree(stand_ins, folder)
    try:
        run_script(command + (RECORDING if command.startswith("tafoni view") else ""), programs, folder)
    finally:
        shutil.rmtree(folder)
