"""A saved recipe gives the same bits again, and one of revision 1 says if its input was misread."""

import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest
import xxhash
from osgeo import gdal

from maps import (FOOT, HILL, UTM, as_points_with_nan, inspect, listed, moved, raster, refusal, remarks, report, tafoni,
                  text, vectors)
from support.programs import files_in
from test_figures import cubes_glb, cubes_obj
from test_rasters import VOID, encoded, tile
from test_worlds import peak

TERRAIN = ["terrain", "--method", "fractal", "--samples", 33]
PLANET = ["planet", "--method", "fractal", "--pixels", 64, "--subdivisions", 2]
PILE = ["pile", "--pixels", 0, "--triangles", 20]
MERCATOR = {"grid": (1e6, 60, 0, 8.4e6, 0, -60), "crs": "EPSG:3395"}
FEET = (1700000, 98.425, 0, 1700000, 0, -98.425)
NORTH = (-180, 2, 0, 84, 0, -2)


def halves():
    return [tile("west.tif", slice(0, 24)), tile("east.tif", slice(24, 48))]


def vrt(sources, **options):
    gdal.BuildVRT("all.vrt", sources, **options)
    return "all.vrt"


def warped():
    gdal.Warp("a.vrt", raster("a.tif"), dstSRS="EPSG:4326", dstNodata=-9999, resampleAlg="cubic")
    return "a.vrt"


def wall():
    ends = moved([(500600, 5199400), (500604, 5199401)], UTM, "EPSG:4326")
    return vectors("a.geojson", "LINESTRING" + listed(ends), crs="EPSG:4326")


def overlapping():
    return vectors("a.geojson", "POLYGON((0 0,4 0,4 4,0 4,0 0))", "POLYGON((3 1,6 1,6 3,3 3,3 1))")


@pytest.mark.parametrize("job, stored", [
    (lambda: [*TERRAIN, raster("a.tif", **MERCATOR)], []),
    (lambda: [*TERRAIN, raster("a.tif", grid=(4e6, 30, 0, 4e6, 0, -30), crs="ESRI:54008")], []),
    (lambda: [*TERRAIN, *halves()], []),
    (lambda: [*TERRAIN, vrt(halves())], []),
    (lambda: [*TERRAIN, vrt(halves(), xRes=40, yRes=40)], ["recipe.elevation.tif"]),
    (lambda: [*TERRAIN, warped()], ["recipe.elevation.tif"]),
    (lambda: [*PLANET, raster("a.tif", peak(NORTH, (180, 87)), NORTH, "EPSG:4326")], ["recipe.elevation.tif"]),
    (lambda: [*PILE, "--path", wall(), "--ground", raster("a.tif")], ["recipe.path.geojson"]),
    (lambda: [*PILE, "--region", overlapping()], ["recipe.region.file.geojson"]),
])
def test_what_gdal_computes_is_settled_or_stored(job, stored):
    tafoni(*job(), "-o", "first/")
    tafoni("make", "first/recipe.toml", "-o", "again/")
    first, again = ({name: own for name, own in files_in(folder).items() if not name.startswith(("recipe", "."))}
                    for folder in ("first", "again"))
    assert first == again
    assert [path.name for path in Path("first").glob("recipe.*.*")] == stored


def test_a_measured_cell_holds_for_that_file_alone():
    tafoni(*TERRAIN, raster("a.tif", **MERCATOR), "-o", "a.toml")
    saved = Path("a.toml").read_text()
    assert tomllib.loads(saved)["elevation"]["measured"] == pytest.approx([29.9, 29.9, 0, 1], abs=0.1)

    def measured(recipe, *words):
        tafoni("make", text("b.toml", recipe), *words, "-o", "c.toml")
        return tomllib.loads(Path("c.toml").read_text())["elevation"]["measured"][0]
    other_version = re.sub(r"measured = .*", "measured = [30.25, 30.25, 0.0, 1.0]", saved)
    assert measured(other_version) == 30.25
    for wrong in ("30.0, 30.0, 0.0, 0.0", "30.0, -1.0, 0.0, 1.0", "30.0, 30.0, nan, 1.0"):
        edited = text("d.toml", re.sub(r"measured = .*", f"measured = [{wrong}]", saved))
        assert "as Tafoni saved it" in refusal("make", edited, "-o", "d.r32")
    assert measured(re.sub(r"hash = .*", "", other_version)) == pytest.approx(29.9, abs=0.1)
    assert measured(other_version, "--elevation", raster("b.tif")) == 30


@pytest.mark.parametrize("job, change", [
    (lambda: [vrt(halves())], lambda: raster("east.tif")),
    (halves, lambda: raster("east.tif")),
    (lambda: [raster("a.asc")], lambda: Path("a.prj").unlink()),
    (lambda: [raster("a.tif", grid=None, crs=None)], lambda: text("a.tfw", "2\n0\n0\n-2\n500\n500\n")),
])
def test_sources_and_sidecars_count_towards_the_hash(job, change):
    tafoni(*TERRAIN, *job(), "-o", "a.toml")
    change()
    assert "has changed" in refusal("make", "a.toml")


def test_statistics_and_overviews_do_not():
    tafoni(*TERRAIN, raster("a.tif"), "-o", "a.toml")
    gdal.Open("a.tif").BuildOverviews("AVERAGE", [2])
    gdal.Info("a.tif", stats=True)
    assert Path("a.tif.ovr").exists() and Path("a.tif.aux.xml").exists()
    tafoni("make", "a.toml", "-o", "b.tif")


def test_no_output_replaces_a_tile():
    for words in halves(), [vrt(halves())]:
        assert "overwrite the input" in refusal(*TERRAIN, *words, "-o", "east.tif", status=2)


def old_recipe(generator, table, path):
    """As revision 1 saved it, with the hash of the one file."""
    settings = {"terrain": 'method = "fractal"\nsamples = 33', "planet": 'method = "fractal"\npixels = 64',
                "pile": "pixels = 0"}
    return text("old.toml", f'generator = "{generator}"\nrevision = 1\n{settings[generator]}\n'
                            f"[{table}]\npath = {json.dumps(path)}\nhash = {json.dumps(hash_of(path))}\n")


def hash_of(path):
    return "xxh3:" + xxhash.xxh3_128_hexdigest(Path(path).read_bytes())


def with_world_file():
    text("a.tfw", "2\n0\n0\n-2\n500\n500\n")
    return raster("a.tif", grid=None, crs=None)


def survey(make, why):
    return "terrain", "elevation", make, why


@pytest.mark.parametrize("generator, table, make, why", [
    survey(lambda: raster("a.tif", HILL / FOOT, FEET, "EPSG:6529+6360"), "98.425 x 98.425 m"),
    survey(lambda: raster("a.tif", HILL / FOOT, crs="EPSG:26913+6360"), "units of 0.3048006 m"),
    survey(lambda: raster("a.asc", HILL / FOOT, FEET, "EPSG:6529"), "they are 30 x 30 m"),
    survey(with_world_file, "by its sidecar they are 2 x 2 m"),
    survey(lambda: raster("a.tif", **MERCATOR), "World Mercator"),
    survey(lambda: raster("a.tif", grid=(20, 0.01, 0, 0.2, 0, -0.01), crs="+proj=longlat +R=1737400"), "303.23"),
    survey(lambda: raster("a.tif", np.where(VOID, -32767, HILL)), "voids of -32767"),
    survey(lambda: raster("a.tif", np.where(VOID, -999, HILL), edit=as_points_with_nan), "voids of -999"),
    survey(lambda: raster("a.tif", encoded("terrain-rgb")), "Terrain-RGB"),
    survey(lambda: text("a.csv", "a,1,2\nb,5,3\nc,2,2\nTotal,8,7"), "totals"),
    survey(lambda: text("a.csv", '"a\nb",4,7,1\nb,5,3,3\nc,2,2,8'), "line break"),
    survey(lambda: text("a.txt", "\n".join(f"{x} {y} {HILL[y, x]} 2" for y in range(6) for x in range(6))),
           "list of points"),
    ("planet", "elevation", lambda: raster("a.tif", peak(NORTH, (180, 87)), NORTH, "EPSG:4326"), "stretched"),
    ("planet", "elevation", lambda: raster("a.asc", np.tile(HILL[:18, :18], 2), (0, 10, 0, 90, 0, -10), None), "-180"),
    ("pile", "path", lambda: vectors("a.geojson", "LINESTRING(1700000 1700000,1700020 1700000)", crs="EPSG:6529"),
     "ftUS"),
    ("pile", "path", lambda: text("a.csv", "Easting,Northing,Elevation\n0,0,850\n3,0,850\n3,2,850"),
     "east, north and up"),
    ("pile", "region.file", overlapping, "overlap"),
    ("pile", "region.file", lambda: cubes_obj((2, 0), (-1, 4)), "inwards"),
])
def test_a_misread_input_of_revision_1_opens_and_says_what_changed(generator, table, make, why):
    name = "a.obj" if generator == "pile" else "a.r32"
    recipe = old_recipe(generator, table, make())
    said = remarks(report("make", recipe, "-o", f"first/{name}", "-o", "first/new.toml"))
    assert re.search(f"world has changed, since Tafoni 0.1 misread the file: [^:]*{re.escape(why)}", said)
    assert "has changed" not in remarks(report("make", "first/new.toml", "-o", f"again/{name}"))
    assert files_in("first")[name] == files_in("again")[name]


def circle():
    ring = [(20 + 3 * np.cos(turn), 20 + 3 * np.sin(turn)) for turn in range(7)]
    return text("a.json", json.dumps({"type": "Polygon", "coordinates": [ring]}))


def beside_a_bad_prj():
    raster("a.asc")
    text("a.prj", "no system")
    return "a.asc"


def whole_mars():
    step = 2 * np.pi * 3396190 / 36
    grid = (-18 * step, step, 0, 9 * step, 0, -step)
    return raster("a.tif", np.tile(HILL[:18, :18], 2), grid, "+proj=eqc +R=3396190")


@pytest.mark.parametrize("generator, table, make", [
    ("pile", "region.file", circle), ("terrain", "elevation", beside_a_bad_prj), ("planet", "elevation", whole_mars),
    ("pile", "region.file", lambda: cubes_glb([{"mesh": 0, "scale": [-2, 2, 2]}], [0])),
    ("planet", "elevation", lambda: raster("a.tif", HILL[:24])),
    ("pile", "path", lambda: text("a.json", "[[0, 0], [4, 1]]")),
])
def test_an_input_that_revision_1_read_rightly_is_not_called_misread(generator, table, make):
    name = "a.obj" if generator == "pile" else "a.r32"
    assert "has changed" not in remarks(report("make", old_recipe(generator, table, make()), "-o", name))


def test_a_path_in_its_ground_s_system_follows_another_ground():
    vectors("a.shp", "LINESTRING(500800 5199400,500804 5199400)")
    tafoni(*PILE, "--path", "a.shp", "--ground", raster("a.tif"), "-o", "a.toml")
    tafoni("make", "a.toml", "--ground", halves()[1], "-o", "placements=a.csv")
    assert np.loadtxt("a.csv", delimiter=",", skiprows=1, usecols=2).mean() == pytest.approx(67, abs=0.5)


def test_an_ambiguous_input_of_revision_1_opens_as_it_did():
    recipe = old_recipe("pile", "path", text("a.csv", ",0\n1,0\n4,1"))
    said = remarks(report("make", recipe, "-o", "a.obj"))
    assert "Line 1" in said and "has changed" not in said
    tafoni("pile", "--pixels", 0, "--coping", 0, "--path", text("b.csv", "1,0\n4,1"), "-o", "b.obj")
    assert Path("a.obj").read_bytes() == Path("b.obj").read_bytes()


def test_a_null_coordinate_in_revision_1_opens_with_a_note():
    features = [{"type": "Feature", "geometry": {"type": "LineString", "coordinates": line}}
                for line in ([[0, 0], [4, 0]], [[4, 0], [4, None]])]
    path = text("a.json", json.dumps({"type": "FeatureCollection", "features": features}))
    assert "coordinates is null" in remarks(report("make", old_recipe("pile", "path", path), "-o", "a.obj"))
    tafoni("pile", "--pixels", 0, "--coping", 0, "--path", text("b.csv", "0,0\n4,0"), "-o", "b.obj")
    assert Path("a.obj").read_bytes() == Path("b.obj").read_bytes()


def test_the_hash_of_one_file_is_that_of_its_bytes():
    assert inspect(raster("a.tif"))["hash"] == hash_of("a.tif")
