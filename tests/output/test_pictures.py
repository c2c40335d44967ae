"""Aimed pictures, and the kinds of place that a window can be put at."""

import os
from pathlib import Path

import numpy as np
import pytest

import tafoni as library
from support.programs import run, tafoni

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

# A cone 300 m high and 600 m wide, on a plain.
CELL, SIDE, PEAK, RADIUS, PLAIN = 20, 201, 300, 300, 100
MIDDLE = CELL * (SIDE - 1) / 2


def cone(**more):
    x, z = np.meshgrid(*[np.arange(SIDE) * CELL - MIDDLE] * 2)
    np.savetxt("cone.csv", PLAIN + PEAK * np.maximum(1 - np.hypot(x, z) / RADIUS, 0), delimiter=",")
    return library.terrain("cone.csv", cell=CELL, method="fractal", roughness=0, scenery=False, texture_pixels=0,
                           **more)


def test_a_mountain_s_shadow_falls_where_geometry_says():
    height, elevation, pixels = 3000, 15, 200

    def brightness(azimuth):
        return cone(camera=(MIDDLE, height - PEAK, MIDDLE), look=(0, -89), sun=(azimuth, elevation),
                    picture_size=(pixels, pixels)).eye[..., :3].sum(axis=2)

    picture = brightness(270) / brightness(180)
    metres_per_pixel = 2 * height * np.tan(np.radians(25)) / pixels
    # The camera looks a degree north of straight down, and the sun is in the west.
    row = picture[pixels // 2 + round(height * np.tan(np.radians(1)) / metres_per_pixel)]
    dark = np.flatnonzero(row < 0.88)
    assert (dark.max() - pixels / 2) * metres_per_pixel == pytest.approx(PEAK / np.tan(np.radians(elevation)), rel=0.12)
    assert (row[:pixels // 2 - 25] > 0.88).all()


def skyline_of(picture):
    """For each column, the first row that is not sky, which is bluer than land."""
    red, _, blue = picture[..., :3].astype(int).transpose(2, 0, 1)
    return np.argmax(blue < red + 4, axis=0)


def test_the_same_camera_gives_the_same_horizon_in_eye_and_in_the_viewer():
    world = ["terrain", "--preset", "canyons", "--no-scenery", "--texture-pixels", 0, "--camera", "-255400,30,-78800",
             "--look", "70,8", "--sun", "250,40"]
    tafoni(*world, "--origin", "0,0", "--picture-size", "160x90", "-o", "eye=a.png")
    run(Path(os.environ["TAFONI_PROGRAMS"], "tafoni"), "view", *world, "--origin", "0,0", "--window", "160x90",
        "--record", ".", "--frames", 1)
    still, viewed = (skyline_of(rgb_of(name)) for name in ("a.png", "frame_0000.png"))
    assert np.ptp(still) > 5 and np.median(np.abs(still - viewed)) <= 1


def rgb_of(name):
    run("gdal_translate", "-q", "-of", "ENVI", "-co", "INTERLEAVE=BIP", "-b", 1, "-b", 2, "-b", 3, name, "raw.bin")
    return np.fromfile("raw.bin", np.uint8).reshape(90, 160, 3)


def test_a_perspective_has_land_from_edge_to_edge():
    picture = cone(picture_size=(160, 90)).perspective
    assert skyline_of(picture).max() < 45 and (picture[-1, :, 1] > picture[-1, :, 2]).mean() > 0.9


@pytest.mark.parametrize("generator, size", [("terrain", "20000km"), ("planet", "3000km")])
def test_a_perspective_of_a_continent_shows_its_land(generator, size):
    picture = getattr(library, generator)(method="fractal", size=size, samples=257, picture_size=(96, 54)).perspective
    assert (picture[27:, :, 1] > picture[27:, :, 2]).mean() > 0.1


@pytest.mark.parametrize("flags, cause", [(["--camera", "1"], "X,Z"), (["--camera", "1,-5,2"], "above the ground"),
                                          (["--look", "0,95"], "pitch"), (["--sun", "0,-10"], "elevation")])
def test_a_camera_that_cannot_be_is_refused(flags, cause):
    assert cause in tafoni("terrain", *flags, "-o", "eye=a.png", status=2).stderr


SEA, LAKE, RIVER = range(3)
HOLDS = {
    "summit": lambda h, biome: h[24:41, 24:41].max() > h.max() - 10 and h[32, 32] > 1500,
    "valley": lambda h, biome: max(min(h[32, 0], h[32, -1]), min(h[0, 32], h[-1, 32]), min(h[8, 8], h[-9, -9]),
                                   min(h[8, -9], h[-9, 8])) > h[32, 32] + 100,
    "river": lambda h, biome: (biome[24:41, 24:41] == RIVER).any(),
    "lake": lambda h, biome: 0.02 < np.mean(biome == LAKE) < 0.9,
    "coast": lambda h, biome: 0.15 < np.mean(biome == SEA) < 0.75,
    "plain": lambda h, biome: np.ptp(h) < 40 and np.mean(biome <= LAKE) < 0.1,
}


@pytest.mark.parametrize("place", HOLDS)
def test_each_place_holds_what_it_names(place):
    def holds(kind, seed):
        window = library.terrain(seed=seed, place=kind, size=2048, samples=65)
        return HOLDS[place](window.height, window.biome)

    assert [seed for seed in range(int(os.environ.get("TAFONI_SEEDS", 2))) if not holds(place, seed)] == []
    assert not holds("plain" if place != "plain" else "summit", 0) or place == "river"


def test_another_place_moves_a_saved_window():
    tafoni("terrain", "--samples", 9, "--place", "summit", "-o", "a.toml")
    assert library.make("a.toml").height.min() > 1000 > library.make("a.toml", place="coast").height.min()
