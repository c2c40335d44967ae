"""Exported ground in Blender. The pictures stay in the build's folder, to be looked at."""

import re
from pathlib import Path

import pytest

from support.programs import run
from ways_in import BUILD, HERE, PICTURES

PLACES = {
    "alpine": ("--preset alps --seed 5 --temperature 7 --origin -57272,148776", 150),
    "desert": ("--preset canyons --seed 4 --origin 166064,80696", 130),
    "shore": ("--preset islands --seed 9 --rainfall 800 --origin -1144,123656", 300),
}
MIN_DETAIL = 0.02


def export(place, *words):
    run(BUILD / "bin/tafoni", "terrain", *PLACES[place][0].split(), "--samples", 257, "--spacing", 1, *words)


def detail_underfoot(source, place):
    PICTURES.mkdir(exist_ok=True)
    said = run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python",
               HERE.parent / "tools/ground_in_blender.py", "--", source, PICTURES / f"{place}-{Path(source).stem}.png",
               800, PLACES[place][1])
    return float(re.search(rb"detail (\S+)", said)[1])


@pytest.mark.parametrize("place", PLACES)
def test_a_material_is_built_from_the_exported_files_alone(place):
    export(place, "--target", "blender", "-o", "level/")
    assert detail_underfoot("level", place) > MIN_DETAIL


def test_a_glb_has_detail_underfoot():
    export("desert", "-o", "detailed.glb")
    export("desert", "--no-ground-detail", "-o", "plain.glb")
    detailed, plain = (detail_underfoot(name, "desert") for name in ("detailed.glb", "plain.glb"))
    assert detailed > 2 * plain
    assert plain < MIN_DETAIL < detailed
