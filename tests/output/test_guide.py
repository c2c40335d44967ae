"""--guide: a rough layout keeps its large forms, and gains ridges and valleys."""

import numpy as np
import pytest

import tafoni as library
from support.programs import run, tafoni

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

CELL, SIDE = 8, 257
X, Z = np.meshgrid(*[np.arange(SIDE) * CELL] * 2)


def dome(x, z, radius):
    return np.exp(-((X - x) ** 2 + (Z - z) ** 2) / radius ** 2)


# Three mountains around a basin.
LAYOUT = 900 + 650 * dome(450, 500, 520) + 700 * dome(1600, 450, 560) + 450 * dome(1700, 1600, 480) \
    - 90 * dome(800, 1450, 260)


def guided(layout=LAYOUT, guide=400, **more):
    return library.terrain(layout, **{"cell": CELL, "guide": guide, "spacing": CELL, **more})


def blurred(heights, cells):
    """By a Gaussian, with the grid going on as it ends."""
    offsets = np.arange(-3 * int(cells), 3 * int(cells) + 1)
    kernel = np.exp(-0.5 * (offsets / cells) ** 2)
    padded = np.pad(heights.astype(float), offsets[-1], "edge")
    for axis in 0, 1:
        padded = np.apply_along_axis(np.convolve, axis, padded, kernel / kernel.sum(), "valid")
    return padded


@pytest.mark.parametrize("guide, seed", [(200, 1), (400, 2), (400, 3), (800, 4)])
def test_large_forms_follow_the_layout(guide, seed):
    def miss(heights):
        return np.abs(blurred(heights - LAYOUT, guide / CELL / 2)).max() / np.ptp(LAYOUT)

    assert miss(guided(guide=guide, seed=seed).height) < 0.05 < miss(LAYOUT[::-1])


def test_small_forms_are_carved_afresh_and_by_the_seed():
    def carving(heights):
        return heights - blurred(heights, 10) - (LAYOUT - blurred(LAYOUT, 10))

    first, second, kept = guided().height, guided(seed=2).height, guided(guide=0).height
    assert carving(first).std() > 8 and carving(kept).std() < 0.01
    assert np.corrcoef(carving(first).ravel(), carving(second).ravel())[0, 1] < 0.6
    assert carving(guided(erosion=0.2).height).std() < 0.8 * carving(first).std()


@pytest.mark.parametrize("roughness", [0.5, 1, 2])
def test_a_painted_basin_holds_a_lake(roughness):
    assert np.isfinite(guided(roughness=roughness).water[1450 // CELL, 800 // CELL])


def test_flat_paint_gets_a_natural_coast_and_no_moats():
    reach = np.hypot(X - 1024, Z - 1024)
    island = guided(np.select([reach < 300, reach < 800], [1500, 300], -200), 4000, cell=250, spacing=250)
    sea, lake = island.biome == 0, island.biome == 1
    assert sea[reach > 900].all() and not sea[reach < 700].any() and lake.mean() < 0.002
    assert reach[~sea].max() - reach[sea].min() > 25 and island.height[reach < 250].std() > 50


def test_windows_join_and_threads_do_not_matter():
    whole = guided(spacing=4, samples=65, origin=(400, 400), threads=1).height
    assert np.array_equal(whole[32:, 32:], guided(spacing=4, samples=33, origin=(528, 528)).height)


@pytest.mark.parametrize("method", ["fractal", "classic"])
def test_other_methods_refine_the_carved_land(method):
    assert 5 < (guided(method=method).height - LAYOUT).std() < 60


@pytest.mark.parametrize("shape", [(2, 2), (2, 200), (90, 3)])
def test_a_tiny_or_thin_layout_is_carved_too(shape):
    layout = 500 + 30.0 * np.arange(np.prod(shape)).reshape(shape) % 170
    assert np.isfinite(guided(layout, max(shape) * 25, cell=100, spacing=100).height).all()


def test_a_guide_that_does_not_suit_is_refused_or_remarked():
    np.savetxt("layout.csv", LAYOUT[::8, ::8], delimiter=",")
    for guide in 1, "3km":
        assert "from 12 m" in tafoni("terrain", "layout.csv", "--cell", 64, "--guide", guide, "-o", "a.tif",
                                     status=2).stderr
    assert "--guide changes nothing" in tafoni("terrain", "--guide", 500, "--samples", 9, "-o", "a.tif").stderr


def test_a_painting_is_advised_a_guide_until_it_has_one():
    with open("paint.pgm", "wb") as picture:
        picture.write(b"P5 257 257 255\n" + (200 * (LAYOUT > 1200)).astype(np.uint8).tobytes())
    run("gdal_translate", "-q", "paint.pgm", "paint.png")
    command = ["terrain", "paint.png", "--cell", CELL, "--input-range", "100..600", "--samples", 9, "-o", "a.tif"]
    assert "--guide 257" in tafoni(*command).stderr and "painting" not in tafoni(*command, "--guide", 257).stderr


@pytest.mark.parametrize("seed", [5, 6])
def test_the_land_around_does_not_flood_a_valley_that_leaves_the_layout(seed):
    valley = 1300 + 0.03 * (2048 - Z) + 0.8 * np.abs(X - 1024)
    assert np.mean(guided(valley, seed=seed).biome == 1) < 0.005


def test_a_planets_painted_plateau_becomes_mountains():
    longitude, latitude = np.meshgrid(np.linspace(-180, 180, 512), np.linspace(90, -90, 256))
    reach = np.hypot(longitude, latitude)
    painting = np.select([reach < 25, reach < 55], [3500, 300], -3000).astype(np.float32)
    painting.tofile("world.r32")

    def made(guide):
        return library.planet("world.r32", input_samples=(512, 256), guide=guide, pixels=512).height

    plateau, ranges = made(0), made("1500km")
    assert plateau[reach < 18].std() < 100 and ranges[reach < 18].std() > 400
    with pytest.raises(library.BadValue, match="too short for this planet"):
        made(1500)
    # Half the guide is 9.6 pixels.
    assert np.abs(blurred(ranges - painting, 9.6)).max() < 0.05 * np.ptp(painting)
