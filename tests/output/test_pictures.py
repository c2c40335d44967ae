"""Aimed pictures, and the kinds of place that a window can be put at."""

import os

import numpy as np
import pytest

import tafoni as library
from support.pictures import BARE, CANYON, still, viewed
from support.programs import tafoni

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

# A cone 300 m high and 600 m wide, on a plain.
CELL, SIDE, PEAK, RADIUS, PLAIN = 20, 201, 300, 300, 100
MIDDLE = CELL * (SIDE - 1) / 2


def write_cone():
    x, z = np.meshgrid(*[np.arange(SIDE) * CELL - MIDDLE] * 2)
    np.savetxt("cone.csv", PLAIN + PEAK * np.maximum(1 - np.hypot(x, z) / RADIUS, 0), delimiter=",")


def cone(**more):
    write_cone()
    return library.terrain("cone.csv", cell=CELL, method="fractal", roughness=0, scenery=False, texture_pixels=0,
                           **more)


@pytest.mark.parametrize("draw", [still, viewed])
def test_a_mountain_s_shadow_falls_where_geometry_says(draw):
    height, elevation, pixels = 3000, 15, 200
    write_cone()

    def brightness(azimuth):
        return draw("terrain", "cone.csv", "--cell", CELL, "--method", "fractal", "--roughness", 0, *BARE,
                    "--clouds", 0, "--camera", f"{MIDDLE},{height - PEAK},{MIDDLE}", "--look", "0,-89",
                    "--sun", f"{azimuth},{elevation}", size=(pixels, pixels)).sum(axis=2)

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
    world = [*CANYON, "--sun", "250,40", "--clouds", 0]
    ours, theirs = skyline_of(still(*world)), skyline_of(viewed(*world))
    assert np.ptp(ours) > 5 and np.median(np.abs(ours - theirs)) <= 1


@pytest.mark.parametrize("draw", [still, viewed])
def test_the_sky_follows_the_clouds_and_the_hour(draw):
    def sky(*flags):
        return draw("terrain", "--method", "fractal", *BARE, "--camera", "0,200,0", "--look", "90,24", *flags)[:75]

    def whiteness(picture):
        return np.mean(picture[:45, :, 0] > 0.85 * picture[:45, :, 2])

    noon = sky("--clouds", 0, "--sun", "270,50")
    assert whiteness(noon) == 0 and 0.1 < whiteness(sky("--clouds", 0.6, "--sun", "270,50")) < 0.9
    assert sky("--clouds", 0, "--sun", "270,-20").mean() < 0.5 * noon.mean()
    horizon = sky("--clouds", 0, "--sun", "90,1", "--look", "90,17")[-8:]
    assert horizon[..., 0].mean() > horizon[..., 2].mean()


def test_a_perspective_has_land_from_edge_to_edge():
    picture = cone(picture_size=(160, 90)).perspective
    assert skyline_of(picture).max() < 45 and (picture[-1, :, 1] > picture[-1, :, 2]).mean() > 0.9


@pytest.mark.parametrize("generator, size", [("terrain", "20000km"), ("planet", "3000km")])
def test_a_perspective_of_a_continent_shows_its_land(generator, size):
    picture = getattr(library, generator)(method="fractal", size=size, samples=257, picture_size=(96, 54)).perspective
    assert (picture[27:, :, 1] > picture[27:, :, 2]).mean() > 0.1


@pytest.mark.parametrize("flags, cause", [(["--camera", "1"], "X,Z"), (["--camera", "1,-5,2"], "above the ground"),
                                          (["--look", "0,95"], "pitch"), (["--sun", "0,-100"], "elevation")])
def test_a_camera_that_cannot_be_is_refused(flags, cause):
    assert cause in tafoni("terrain", *flags, "-o", "eye=a.png", status=2).stderr


SEEDS = 20 if "TAFONI_FULL_TESTS" in os.environ else 2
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

    assert [seed for seed in range(SEEDS) if not holds(place, seed)] == []
    assert not holds("plain" if place != "plain" else "summit", 0) or place == "river"


@pytest.mark.parametrize("size", [300, 2048, 16384])
@pytest.mark.parametrize("preset, shows", [
    ("alps", lambda h, biome: h.max() > 2500),
    ("canyons", lambda h, biome: np.ptp(h) > 60 and not (biome == SEA).any()),
    ("fjords", lambda h, biome: 0.1 < np.mean(biome == SEA) < 0.8 and h.max() > 60),
    ("hills", lambda h, biome: np.mean(biome <= LAKE) < 0.1 and 10 < np.ptp(h) < 1500),
    ("islands", lambda h, biome: 0.1 < np.mean(biome == SEA) < 0.8),
    ("lakeland", lambda h, biome: 0.02 < np.mean(biome == LAKE) < 0.9),
])
def test_a_preset_s_default_place_shows_what_it_is_named_for(preset, shows, size):
    windows = [library.terrain(preset=preset, seed=seed, size=size, samples=65) for seed in range(max(SEEDS // 5, 1))]
    assert [shows(window.height, window.biome) for window in windows] == [True] * len(windows)


def test_a_planet_s_preset_lands_in_its_own_kind_of_country():
    def site(preset, size=1024, **more):
        return library.planet(preset=preset, seed=201, size=size, samples=33, **more)

    assert 0.1 < np.mean(site("archipelago").biome == SEA) < 0.8
    assert 0.1 < np.mean(site("archipelago", size=96).biome == SEA) < 0.8
    assert not (site("archipelago", site_kind="alpine").biome == SEA).any()
    assert site("desert").rainfall.mean() < 150 < site("desert", site_kind="alpine").rainfall.mean()


def test_another_place_moves_a_saved_window():
    tafoni("terrain", "--samples", 9, "--place", "summit", "-o", "a.toml")
    assert library.make("a.toml").height.min() > 1000 > library.make("a.toml", place="coast").height.min()
