"""One hill, drawn on many maps by PROJ's geodesics, has its true size and heights on each."""

import random
import tomllib
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from maps import FOOT, HILL, SURVEY_FOOT, UTM, heights_of, inspect, moved, raster, remarks, system, tafoni, text

MOON, MARS = "+R=1737400", "+a=3396190 +b=3376200"
# The system, the longitudes and latitudes where it is used, and the unit of its heights.
SYSTEMS = [
    (UTM, (7, 11), (40, 60), 1),
    ("EPSG:32756", (151, 155), (-40, -20), 1),
    ("EPSG:4326", (-170, 170), (-65, 65), 1),
    ("EPSG:4267", (-120, -80), (30, 48), 1),
    ("EPSG:4807", (0, 5), (43, 50), 1),
    ("EPSG:2222", (-111, -109), (32, 36), FOOT),
    ("EPSG:2263", (-74, -72), (40, 41), SURVEY_FOOT),
    ("EPSG:6529+6360", (-107, -106), (33, 36), SURVEY_FOOT),
    ("EPSG:6529+5703", (-107, -106), (33, 36), 1),
    ("EPSG:26913+6360", (-107, -103), (33, 45), SURVEY_FOOT),
    ("EPSG:4269+8228", (-120, -80), (30, 48), FOOT),
    ("EPSG:2314", (-61.5, -61), (10, 11), 1),
    ("EPSG:3857", (-170, 170), (-5, 5), 1),
    ("EPSG:3857", (-170, 170), (55, 75), 1),
    ("ESRI:102100", (-170, 170), (-60, -30), 1),
    ("EPSG:3395", (-170, 170), (20, 70), 1),
    ("EPSG:3832", (140, 175), (-45, -20), 1),
    ("EPSG:4087", (-170, 170), (30, 60), 1),
    ("EPSG:6933", (-170, 170), (45, 65), 1),
    ("EPSG:5070", (-120, -75), (26, 48), 1),
    ("EPSG:3034", (-5, 25), (45, 58), 1),
    ("EPSG:3347", (-120, -70), (60, 68), 1),
    ("EPSG:3035", (-9, -5), (36, 40), 1),
    ("EPSG:3031", (-170, 170), (-89.99, -82), 1),
    ("EPSG:3413", (-60, -30), (60, 64), 1),
    ("EPSG:2053", (28, 30), (-28, -24), 1),
    ("ESRI:54008", (40, 70), (30, 45), 1),
    (f"+proj=longlat {MOON}", (-170, 170), (-60, 60), 1),
    (f"+proj=eqc {MOON}", (-170, 170), (30, 60), 1),
    (f"+proj=stere +lat_0=-90 {MOON}", (-170, 170), (-78, -65), 1),
    (f"+proj=longlat {MARS}", (-170, 170), (-60, 60), 1),
    (f"+proj=sinu {MARS}", (-60, -30), (20, 40), 1),
    (f"+proj=merc +units=km {MARS}", (-170, 170), (30, 60), 1),
]
RADIUS, SUMMIT = 400, 300


def draw_cone(crs, longitude, latitude, unit):
    """A cone of RADIUS and SUMMIT metres, on a plain at 100."""
    reference = system(crs)
    body = f"+a={reference.GetSemiMajor()} +b={reference.GetSemiMinor()}"
    true_plane = f"+proj=aeqd +lon_0={longitude} +lat_0={latitude} {body}"
    flat = crs.split("+")[0] if crs.startswith("EPSG") else crs
    rim = moved([(500 * np.cos(turn), 500 * np.sin(turn)) for turn in np.arange(0, 6.3, 0.1)], true_plane, flat)
    step = np.ptp(rim, axis=0).max() / 120
    middle = moved([(0, 0)], true_plane, flat)[0]
    rows, columns = np.mgrid[-60:61, -60:61]
    places = moved(middle + step * np.c_[columns.ravel(), -rows.ravel()], flat, true_plane)
    cone = 100 + SUMMIT * np.maximum(1 - np.hypot(*places.T) / RADIUS, 0).reshape(rows.shape)
    return raster("cone.tif", cone / unit, (middle[0] - 60.5 * step, step, 0, middle[1] + 60.5 * step, 0, -step), crs)


def cone_errors(heights, spacing):
    """How far its least and greatest radius, and its volume's height, are from the truth, as shares."""
    mass = np.maximum(heights.astype(float) - 100.5, 0).ravel()
    rows, columns = np.indices(heights.shape)
    # A cone's variance along any line is 3/20 of its radius squared.
    radii = spacing * np.sqrt(np.linalg.eigvalsh(np.cov(rows.ravel(), columns.ravel(), aweights=mass, ddof=0)) / 0.15)
    height = 3 * mass.sum() * spacing**2 / (np.pi * radii.prod())
    return np.abs(np.r_[radii / RADIUS, height / SUMMIT] / (1 - 0.5 / SUMMIT) - 1)


@pytest.mark.parametrize("crs, longitudes, latitudes, unit", SYSTEMS)
def test_a_hill_has_its_true_size_and_heights(crs, longitudes, latitudes, unit):
    dice = random.Random(f"1 {crs} {latitudes}")
    path = draw_cone(crs, dice.uniform(*longitudes), dice.uniform(*latitudes), unit)
    answer = inspect(path)
    assert cone_errors(heights_of(path), answer["spacing"]).max() < 0.005
    assert answer["heights"] == pytest.approx([100, 100 + SUMMIT], rel=0.005, abs=1.5)


def test_the_check_sees_a_hill_that_is_stretched():
    path = draw_cone(UTM, 9, 47, 1)
    assert cone_errors(heights_of(path), 1.01 * inspect(path)["spacing"]).max() > 0.009


def test_a_scale_within_half_a_percent_is_left_alone():
    answer = inspect(raster("a.tif", grid=(800000, 30, 0, 5200000, 0, -30)))
    assert answer["spacing"] == 30 and not answer["remarks"]


@pytest.mark.parametrize("name", ["a.asc", "a.img", "a.nc", "a.tif"])
def test_heights_with_no_unit_follow_the_map_unless_it_is_given(name):
    raster(name, HILL / FOOT, (700000, 30 / FOOT, 0, 900000, 0, -30 / FOOT), "EPSG:2222")
    answer = inspect(name)
    assert answer["spacing"] == pytest.approx(30) and "taken as feet" in remarks(answer)
    assert heights_of(name, "--height-unit", "ft") == pytest.approx(HILL, abs=0.01)
    assert heights_of(name, "--height-unit", "m") == pytest.approx(HILL / FOOT, abs=0.01)


@pytest.mark.parametrize("name, metres", [("ft", FOOT), ("US survey foot", SURVEY_FOOT), ("cm", 0.01), ("km", 1000)])
def test_a_band_may_name_its_unit(name, metres):
    raster("a.tif", HILL / metres, edit=lambda dataset: dataset.GetRasterBand(1).SetUnitType(name))
    assert heights_of("a.tif") == pytest.approx(HILL, rel=3e-7)


@pytest.mark.parametrize("name, options", [("a.tif", ["PROFILE=BASELINE", "TFW=YES"]), ("a.xyz", []), ("a.csv", [])])
def test_a_prj_counts_beside_any_file_that_names_no_system(name, options):
    raster(name, HILL / FOOT, (700000, 30 / FOOT, 0, 900000, 0, -30 / FOOT), None, "XYZ" * (not options), options)
    text("a.prj", system("EPSG:2222").ExportToWkt(["FORMAT=WKT1_ESRI"]))
    assert inspect(name)["spacing"] == pytest.approx(30) and heights_of(name) == pytest.approx(HILL, abs=0.01)


def test_a_prj_may_be_arcinfo_s_or_say_that_it_does_not_know():
    raster("a.asc", HILL / FOOT)
    text("a.prj", "Projection UTM\nZone 13\nDatum NAD83\nZunits FEET\nUnits METERS\nParameters\n")
    assert heights_of("a.asc") == pytest.approx(HILL, abs=0.01)
    text("a.prj", "{B286C06B-0879-11D2-AACA-00C04FA33C20}")
    assert inspect("a.asc")["spacing"] == 30


def test_distances_from_the_centre_are_heights_above_the_body():
    raster("a.tif", HILL, (20, 0.001, 0, 0.02, 0, -0.001), f"+proj=longlat {MOON}",
           edit=lambda dataset: dataset.GetRasterBand(1).SetOffset(1737400))
    assert inspect("a.tif")["heights"] == pytest.approx([HILL.min(), HILL.max()])


@pytest.mark.parametrize("name", ["a.tif", "a.asc", "a.xyz", "a.img"])
def test_degrees_are_seen_without_a_system(name):
    answer = inspect(raster(name, grid=(8, 1 / 3600, 0, 46, 0, -1 / 3600), crs=None))
    assert answer["file-cell"] == pytest.approx([21.52, 30.88], abs=0.01) and "degrees" in remarks(answer)


@pytest.mark.parametrize("name, sidecar", [
    ("a.tif", "a.tfw"), ("A.TIF", "A.TFW"), ("a.tif", "a.wld"), ("a.png", "a.pgw"),
])
def test_a_world_file_gives_the_cells(name, sidecar):
    raster(name, HILL.astype(np.uint16), None, None, "PNG" if name == "a.png" else "GTiff")
    text(sidecar, "2\r\n0\r\n0\r\n-2\r\n2722001\r\n1116999\r\n")
    assert inspect(name)["spacing"] == 2


@pytest.mark.parametrize("crs, grid", [("EPSG:6529+6360", (1700000, 90, 0, 1700000, 0, -90)),
                                       ("EPSG:3857", (1e6, 60, 0, 8.4e6, 0, -60)),
                                       (f"+proj=longlat {MOON}", (20, 0.01, 0, 40, 0, -0.01))])
def test_an_exported_window_reads_back_as_it_was_written(crs, grid):
    tafoni("terrain", raster("a.tif", grid=grid, crs=crs), "--method", "fractal", "--origin", "90,60", "--spacing", 7,
           "--samples", 33, "-o", "b.tif", "-o", "b.r32")
    assert inspect("b.tif")["spacing"] == 7
    assert np.array_equal(heights_of("b.tif").ravel(), np.fromfile("b.r32", "<f4"))


@pytest.mark.parametrize("crs, grid", [("EPSG:2222", (700000, 100, 0, 900000, 0, -100)),
                                       ("EPSG:3857", (1e6, 60, 0, 8.4e6, 0, -60))])
def test_an_exported_ascii_grid_reads_back_as_its_geotiff_does(crs, grid):
    tafoni("terrain", raster("a.tif", crs=crs, grid=grid), "--method", "fractal", "--samples", 33, "-o", "b.asc",
           "-o", "c.tif")
    assert gdal.Open("b.asc").GetSpatialRef().GetLinearUnits() == pytest.approx(system(crs).GetLinearUnits())
    for name in ("b.asc", "c.tif"):
        tafoni("terrain", name, "--method", "fractal", "--samples", 33, "-o", name + ".toml")
    ascii_grid, geotiff = (tomllib.loads(Path(name).read_text()) for name in ("b.asc.toml", "c.tif.toml"))
    assert ascii_grid["spacing"] == pytest.approx(geotiff["spacing"], 1e-4)
    assert ascii_grid["output-range"] == pytest.approx(geotiff["output-range"], 1e-4)

    text("e.prj", "of a Shapefile")
    assert "another file" in tafoni("terrain", "a.tif", "--method", "fractal", "-o", "e.asc", status=2).stderr
    tafoni("terrain", "--method", "fractal", "--samples", 33, "-o", "b.asc", "-o", "d.asc")
    assert gdal.Open("b.asc").GetSpatialRef().IsLocal() and not Path("d.prj").exists()
