"""The ticks and the scale bar of map pictures, found among their pixels."""

import math

import numpy as np
import pytest

from support.pictures import rgb_in
from support.programs import tafoni

PLAIN = ["--method", "fractal", "--no-scenery"]
SEA = [*PLAIN, "--sea-level", 9000]
TOP, BAR_FROM_BOTTOM = 2, 13


def is_ink(pixels):
    return (pixels == 255).all(axis=-1) | (pixels == (12, 16, 22)).all(axis=-1)


def ticks_in(line):
    return np.flatnonzero(is_ink(line)).tolist()


def bar_length(picture):
    """From the middle of its first pixel to that of its last, in a picture under 700 pixels wide."""
    half = picture.shape[1] // 2
    inked = ticks_in(picture[-BAR_FROM_BOTTOM, half:-10])
    assert inked == list(range(inked[0], inked[-1] + 1))
    return inked[-1] - inked[0]


def samples_at_multiples(step, origin, spacing, count):
    """The samples nearest to the multiples of the step, but for the first and the last."""
    multiples = np.arange(math.ceil(origin / step), math.floor((origin + count * spacing) / step) + 1) * step
    return [sample for sample in np.rint((multiples - origin) / spacing).astype(int) if 0 < sample < count - 1]


@pytest.mark.parametrize("x, z, spacing, step, bar", [
    (0, 0, 10, 1000, 1000), (-7321, -1013, 10, 1000, 1000), (-8765432.1, 7654321.2, 0.5, 100, 50),
])
def test_a_window_s_ticks_are_at_round_coordinates(x, z, spacing, step, bar):
    tafoni("terrain", *SEA, "--origin", f"{x},{z}", "--spacing", spacing, "--samples", 601, "-o", "preview=a.png")
    picture = rgb_in("a.png")
    assert picture.shape == (601, 601, 3)
    assert ticks_in(picture[TOP]) == ticks_in(picture[-1 - TOP]) == samples_at_multiples(step, x, spacing, 601)
    assert ticks_in(picture[:, -1 - TOP]) == samples_at_multiples(step, z, spacing, 601)
    assert bar_length(picture) == bar / spacing


def test_a_dem_s_summit_is_read_off_its_map():
    x, z = np.meshgrid(np.arange(401) * 20, np.arange(301) * 20)
    np.savetxt("peak.csv", 100 + 9000 * np.maximum(1 - np.hypot(x - 4500, z - 2500) / 300, 0), delimiter=",")
    tafoni("terrain", "peak.csv", "--cell", 20, *PLAIN, "--roughness", 0, "--sea-level", 7000, "--spacing", 20,
           "--origin", "-700,-300", "--samples", "401x301", "-o", "preview=a.png")
    picture = rgb_in("a.png")
    # The ticks are 2 km apart, from 0. Only the summit rises above the blue sea.
    columns, rows = ticks_in(picture[TOP]), ticks_in(picture[:, -1 - TOP])
    between = picture[rows[1] + 8:rows[2] - 8, columns[2] + 8:columns[3] - 8]
    island = np.argwhere(between[..., 2] < between[..., 0] + 30).mean(axis=0) + 8
    assert (2000, 4000) + island * 2000 / (columns[1] - columns[0]) == pytest.approx((2500, 4500), abs=20)


def test_a_landing_site_s_ticks_count_from_its_middle():
    tafoni("planet", *PLAIN, "--at", "0,0", "--spacing", 10, "--samples", 601, "-o", "preview=a.png")
    assert ticks_in(rgb_in("a.png")[TOP]) == [100, 200, 300, 400, 500]


def test_an_overview_s_ticks_are_degrees_and_its_bar_is_true_at_the_equator():
    tafoni("planet", *PLAIN, "--radius", "3000km", "--pixels", 650, "-o", "overview=a.png")
    picture = rgb_in("a.png")
    assert ticks_in(picture[TOP]) == [int((180 + east) / 360 * 650) for east in range(-120, 121, 60)]
    assert ticks_in(picture[:, -1 - TOP]) == [int((90 - north) / 180 * 325) for north in (60, 0, -60)]
    assert bar_length(picture) == round(2000 / (2 * math.pi * 3000) * 650)


def test_data_layers_and_small_previews_are_bare():
    tafoni("terrain", *SEA, "--samples", 301, "-o", "color=a.png", "-o", "preview=b.png")
    tafoni("terrain", *SEA, "--samples", 129, "-o", "preview=c.png")
    assert [is_ink(rgb_in(name)).any() for name in ("a.png", "b.png", "c.png")] == [False, True, False]
