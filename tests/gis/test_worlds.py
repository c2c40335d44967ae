"""A planet's map is warped from its own georeference."""

import numpy as np
import pytest

from maps import moved, raster, refusal, samples, tafoni

WHOLE = (-180, 2, 0, 90, 0, -2)


def peak(grid, size, crs="EPSG:4326"):
    """One mountain, at 40 N, 60 E, and NaN off the globe."""
    rows, columns = np.indices(size[::-1]) + 0.5
    places = np.c_[grid[0] + grid[1] * columns.ravel(), grid[3] + grid[5] * rows.ravel()]
    longitude, latitude = np.nan_to_num(moved(places, crs, "EPSG:4326").T, posinf=np.nan)
    away = ((longitude - 60 + 180) % 360 - 180)**2 + (latitude - 40)**2
    return (8000 * np.exp(-away / 200) - 3000).reshape(rows.shape).astype(np.float32)


def land_of(*words):
    """The mean longitude and latitude of the land, and its share of the map."""
    tafoni("planet", *words, "--method", "fractal", "--roughness", 0, "--pixels", 360, "-o", "height=out.tif")
    rows, columns = np.nonzero(samples("out.tif") > 0)
    return columns.mean() - 179.5, 89.5 - rows.mean(), len(rows) / 360 / 180


def assert_has_the_peak(*words):
    longitude, latitude, share = land_of(*words)
    assert (longitude, latitude) == pytest.approx((60, 40), abs=0.6) and share == pytest.approx(0.0095, rel=0.15)


@pytest.mark.parametrize("name, grid, size, crs", [
    ("a.tif", WHOLE, (180, 90), "EPSG:4326"),
    ("a.tif", (-180, 2, 0, 84, 0, -2), (180, 87), "EPSG:4326"),
    ("a.tif", (0, 2, 0, 60, 0, -2), (180, 58), "EPSG:4326"),
    ("a.tif", (-180, 2.5, 0, -90, 0, 1.5), (144, 120), "EPSG:4326"),
    ("a.tif", (-170, 2, 0, 90, 0, -2), (172, 90), "EPSG:4326"),
    ("a.tif", (0, 2, 0, 90, 0, -2), (180, 90), None),
    ("a.asc", (0, 2, 0, 90, 0, -2), (180, 90), None),
    ("a.asc", (0, 2, 0, 90, 0, -2), (180, 90), "EPSG:4326"),
    ("a.nc", (0, 2, 0, 90, 0, -2), (180, 90), "EPSG:4326"),
    ("a.tif", (-17.1e6, 19e4, 0, 8.645e6, 0, -19e4), (180, 91), "ESRI:54030"),
    ("a.tif", (-18.09e6, 201e3, 0, 9.045e6, 0, -201e3), (180, 90), "ESRI:54009"),
    ("a.tif", (-20.04e6, 167e3, 0, 20.04e6, 0, -167e3), (240, 240), "EPSG:3857"),
    ("a.tif", (-20.04e6, 167e3, 0, 10.02e6, 0, -167e3), (240, 120), "+proj=eqc +lon_0=180 +datum=WGS84"),
])
def test_the_peak_is_where_the_map_puts_it(name, grid, size, crs):
    assert_has_the_peak(raster(name, peak(grid, size, crs or "EPSG:4326"), grid, crs))


def test_two_halves_are_one_world():
    halves = [(west, 2, 0, 90, 0, -2) for west in (0, -180)]
    assert_has_the_peak(*[raster(f"{i}.tif", peak(grid, (90, 90)), grid, "EPSG:4326") for i, grid in enumerate(halves)])


def test_a_mask_that_leaves_out_the_poles_has_its_land_in_place():
    grid = (0, 2, 0, 70, 0, -2)
    assert_has_the_peak(raster("a.tif", (peak(grid, (180, 65)) > 0).astype(np.uint8), grid, "EPSG:4326"))


def test_the_check_sees_a_map_that_is_turned():
    assert land_of(raster("a.tif", peak((0, 2, 0, 90, 0, -2), (180, 90)), WHOLE, "EPSG:4326"))[0] < -100


def test_part_of_a_world_is_refused():
    assert "covers only 0%" in refusal("planet", raster("a.tif"))
    assert "spans only 48" in refusal("planet", raster("b.tif", grid=(0, 1, 0, 50, 0, -1), crs="EPSG:4326"))
