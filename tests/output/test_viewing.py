"""What the viewer draws from the ground: textures, water and wind, within its budget and on OpenGL ES."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

from support.pictures import BARE, CANYON, record, viewed
from support.programs import tafoni


def write_lake():
    """A wall 300 m high stands 1500 m north of 2000,3500, across a sea that deepens from there."""
    z = np.arange(201) * 20.0
    profile = np.where(z < 2000, np.minimum((2000 - z) * 3, 300), np.maximum((z - 3500) / 20, -30))
    np.savetxt("lake.csv", np.tile(profile[:, None], 201), delimiter=",")
    return ["terrain", "lake.csv", "--cell", 20, "--method", "fractal", "--roughness", 0, *BARE, "--clouds", 0]


def test_water_mirrors_the_land_and_darkens_with_depth():
    view = [*write_lake(), "--camera", "2000,2,3490", "--look", "0,0", "--sun", "180,40"]
    mirroring, plain = viewed(*view), viewed(*view, "--quality", "low")
    # The wall rises 11 degrees, or 18 pixels. Low quality reflects only the sky.
    blueness = (mirroring - plain)[..., 2].mean(axis=1)
    assert blueness[48:58].mean() < -15 and abs(blueness[72:80].mean()) < 8
    shallow, deep = (viewed(*write_lake(), "--camera", f"2000,3,{z}", "--look", "0,-80").mean(axis=(0, 1))
                     for z in (3495, 3000))
    assert shallow[0] / shallow[2] > 1.5 * deep[0] / deep[2]


def test_the_ground_underfoot_has_the_exported_textures():
    def detail(pixels):
        picture = viewed(*CANYON, "--camera", "-255400,-78800", "--look", "70,-50", "--texture-pixels", pixels)
        return np.abs(np.diff(picture, axis=1)).mean()

    assert detail(128) > 3 * detail(0)


def test_plants_sway_and_the_ground_does_not():
    meadow = ["terrain", "--method", "fractal", "--sea-level", -500, "--mountains", 0, *BARE, "--clouds", 0,
              "--camera", "0,0", "--look", "0,-20", "--quality", "low"]
    grass = ["--scatter", "grass", "--set", "scatter.0.shapes=1", "--set", "scatter.0.plants.0.plant.pixels=64"]
    (first, *_, last), _ = record(*meadow, *grass, frames=20)
    assert np.mean(np.abs(first - last) > 10) > 0.02
    (first, last), _ = record(*meadow, frames=2)
    assert np.array_equal(first, last)


def test_opengl_es_3_draws_the_same_picture():
    """WebGL 2 is OpenGL ES 3.0. Mesa is told to offer no OpenGL 3.3, and no later ES."""
    view = [*write_lake(), "--clouds", 0.3, "--texture-pixels", 64, "--camera", "2000,3520", "--look", "0,0",
            "--scatter", "boulders", "--set", "scatter.0.shapes=1", "--set", "scatter.0.pixels=64"]
    for words in view, ["rock", "--pixels", 64]:
        embedded = viewed(*words, MESA_GL_VERSION_OVERRIDE="2.1", MESA_GLES_VERSION_OVERRIDE="3.0")
        assert np.abs(embedded - viewed(*words)).mean() < 1 < embedded.std()


def test_a_recording_follows_a_route_to_its_end():
    Path("way.csv").write_text("x,up,z\n0,4000,0\n500,4000,-100\n700,4200,-900\n")
    _, said = record("terrain", "--method", "fractal", *BARE, "--route", "way.csv", "--quality", "low", frames=3)
    assert "ending at 700,-900" in said
    Path("spot.csv").write_text("x,z\n5,5\n5,5\n")
    for name in "spot.csv", "gone.csv":
        failed = tafoni("view", "terrain", "--method", "fractal", "--route", name, "--record", ".", status=1)
        assert name in failed.stderr


@pytest.mark.skipif("TAFONI_FULL_TESTS" not in os.environ, reason="It is slow. Run scripts/test --full.")
@pytest.mark.parametrize("view", [["--preset", "hills", "--camera", "-60000,-226700", "--look", "40,5"],
                                  ["--preset", "alps", "--walk", "--sun", "250,10"]])
def test_a_forest_keeps_to_the_budget_of_triangles_and_draw_calls(view):
    _, said = record("terrain", *view, size=(1280, 720))
    triangles, calls = map(int, re.search(r"(\d+) triangles and (\d+) draw calls", said).groups())
    assert 1e6 < triangles < 5e6 and calls < 500
