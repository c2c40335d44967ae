"""Paths, outlines and grounds share one frame."""

import json
from pathlib import Path

import numpy as np
import pytest

from maps import (FOOT, UTM, inspect, listed, moved, pile_places, raster, refusal, remarks, report, tafoni, text,
                  vectors)

# 12 m east and then 8 m north. On the hill it runs from X 585, Z 585.
ELL = np.array([(500600, 5199400), (500612, 5199400), (500612, 5199408)])
LOCAL_FEET = "+proj=tmerc +lon_0=9 +lat_0=46 +units=ft +datum=WGS84"
FILES = [("a.geojson", UTM), ("a.geojson", "EPSG:4326"), ("a.geojson", "EPSG:3857"), ("a.shp", LOCAL_FEET),
         ("a.shp", "EPSG:4326"), ("a.gpkg", "EPSG:3395"), ("a.gpkg", UTM), ("a.kml", "EPSG:4326")]


def wall(name, crs):
    return vectors(name, "LINESTRING" + listed(moved(ELL, UTM, crs)), crs=crs)


def square(west, south, side):
    return listed(side * np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) + (west, south))


def assert_is_the_ell(places, start=None):
    ground = places[:, [0, 2]]
    low, high = ground.min(axis=0), ground.max(axis=0)
    assert high - low == pytest.approx((12.3, 8.3), abs=0.35)
    # Its bend is in the south-east.
    assert np.all((ground[:, 0] > high[0] - 1) | (ground[:, 1] > high[1] - 1))
    assert start is None or (low[0], high[1] - 0.3) == pytest.approx(start, abs=0.3)


@pytest.mark.parametrize("name, crs", FILES)
def test_a_path_is_in_true_metres(name, crs):
    assert_is_the_ell(pile_places("--path", wall(name, crs)))


@pytest.mark.parametrize("name, crs", FILES)
def test_a_path_lands_where_it_belongs_on_a_survey(name, crs):
    assert_is_the_ell(pile_places("--path", wall(name, crs), "--ground", raster("hill.tif")), (585, 585))


def test_the_check_sees_a_mirrored_wall():
    with pytest.raises(AssertionError):
        assert_is_the_ell(pile_places("--path", text("a.csv", "0,0\n12,0\n12,8")))


@pytest.mark.parametrize("crs, step", [("EPSG:4326", 1e-4), (LOCAL_FEET, 10 / FOOT), ("EPSG:3857", 15)])
def test_a_survey_may_be_in_another_system(crs, step):
    (x, y), = moved(ELL[:1], UTM, crs)
    ground = raster("hill.tif", grid=(x - 10.5 * step, step, 0, y + 20.5 * step, 0, -step), crs=crs)
    start = np.array(inspect(ground)["file-cell"]) * (10, 20)
    assert_is_the_ell(pile_places("--path", wall("a.geojson", UTM), "--ground", ground), start)


@pytest.mark.parametrize("crs", ["EPSG:4326", UTM])
def test_geojson_need_not_name_its_system(crs):
    text("a.json", json.dumps({"type": "LineString", "coordinates": moved(ELL, UTM, crs).tolist()}))
    assert_is_the_ell(pile_places("--path", "a.json"))
    assert_is_the_ell(pile_places("--path", "a.json", "--ground", raster("hill.tif")), (585, 585))


@pytest.mark.parametrize("header, crs, row", [
    ("X,Y,Z,id,", UTM, '{!r},{!r},850,"0"'), ("X,Y", UTM, "{!r},{!r}"), ("", UTM, "{!r} {!r} 850"),
    ("Point;Northing;Easting;Elevation", UTM, "7;{1!r};{0!r};850"), ("lat,lon", "EPSG:4326", "{1!r},{0!r}"),
])
def test_a_table_may_have_a_map_s_axes(header, crs, row):
    text("a.csv", "\n".join([header] + [row.format(*point) for point in moved(ELL, UTM, crs).tolist()]))
    assert_is_the_ell(pile_places("--path", "a.csv"))
    assert_is_the_ell(pile_places("--path", "a.csv", "--ground", raster("hill.tif")), (585, 585))


def test_a_path_in_the_world_s_axes_stays_in_them():
    text("a.csv", "x,z\n100,200\n112,200\n112,192")
    assert_is_the_ell(pile_places("--path", "a.csv", "--ground", raster("hill.tif")), (100, 200))


def test_an_outline_lands_where_it_belongs():
    corners = moved([(500600, 5199400), (500604, 5199400), (500604, 5199403), (500600, 5199403)], UTM, "EPSG:4326")
    vectors("a.kml", f"POLYGON({listed([*corners, corners[0]])})", crs="EPSG:4326")
    places = pile_places("--region", "a.kml", "--ground", raster("hill.tif"))[:, [0, 2]]
    assert np.r_[places.min(axis=0), places.max(axis=0)] == pytest.approx([585, 582, 589, 585], abs=0.2)


@pytest.mark.parametrize("name, survey", [("a.tif", False), ("a.asc", False), ("a.exr", False), ("a.tif", True)])
def test_a_pile_stands_at_its_world_coordinates_on_an_exported_window(name, survey):
    world = ["terrain", *[raster("hill.tif")] * survey, "--method", "fractal", "--spacing", 1]
    tafoni(*world, "--origin", "500,300", "--samples", 65, "-o", name)
    tafoni(*world, "--origin", "520,340", "--samples", 2, "-o", "foot.r32")
    places = pile_places("--ground", name, "--at", "520,340", "--region", "box", "--size", "2x0.5x2")
    assert places.mean(axis=0) == pytest.approx([520, np.fromfile("foot.r32", "<f4")[0] + 0.25, 340], abs=0.3)
    from_corner = pile_places("--ground", name, "--set", "ground.origin=0,0", "--size", 2)
    assert from_corner[:, 0].mean() == pytest.approx(32, abs=2)


def test_a_path_of_another_place_is_refused():
    vectors("far.geojson", "LINESTRING(10 50,10.001 50)", crs="EPSG:4326")
    assert "off the ground" in refusal("pile", "--path", "far.geojson", "--ground", raster("hill.tif"), status=2)


@pytest.mark.parametrize("name, crs", FILES[1:])
def test_a_square_kilometre_is_square(name, crs):
    corners = [(500000, 6650000), (501000, 6650000), (501000, 6651000), (500000, 6651000), (500000, 6650000)]
    plane = UTM if crs != LOCAL_FEET else LOCAL_FEET.replace("+units=ft", "+x_0=500000 +y_0=6650000")
    answer = inspect(vectors(name, f"POLYGON({listed(moved(corners, plane, crs))})", crs=crs))
    assert answer["size"] == pytest.approx([1000, 1000], rel=0.003)


@pytest.mark.parametrize("name", ["a.geojson", "a.shp", "a.gpkg"])
@pytest.mark.parametrize("shapes, area, parts, holes", [
    ([f"POLYGON({square(0, 0, 10)})", f"POLYGON({square(5, 5, 10)})"], 175, 1, 0),
    ([f"POLYGON({square(0, 0, 10)})", f"POLYGON({square(10, 0, 10)})"], 200, 1, 0),
    ([f"POLYGON({square(0, 0, 10)})"] * 2, 100, 1, 0),
    ([f"POLYGON({square(0, 0, 10)})", f"POLYGON({square(2, 2, 3)})"], 100, 1, 0),
    ([f"POLYGON({square(0, 0, 10)},{square(2, 2, 6)})", f"POLYGON({square(4, 4, 2)})"], 68, 2, 1),
    (["POLYGON((0 0,10 10,10 0,0 10,0 0))"], 50, 2, 0),
    ([f"LINESTRING{square(0, 0, 10)}", f"LINESTRING{square(2, 2, 3)}"], 91, 1, 1),
])
def test_polygons_give_their_union(name, shapes, area, parts, holes):
    answer = inspect(vectors(name, *shapes))
    assert (answer["area"], answer["parts"], answer["holes"]) == (area, parts, holes)


def test_a_figure_is_whole_across_the_date_line():
    halves = [f"POLYGON({square(west, 0, 0.1)})" for west in (179.9, -180)]
    assert inspect(vectors("a.geojson", *halves, crs="EPSG:4326"))["size"] == pytest.approx([22264, 11057], rel=0.001)


@pytest.mark.parametrize("header", ["X,Y", ""])
def test_two_columns_that_fall_on_the_ground_s_map_are_on_it(header):
    ground = raster("hill.tif", grid=(530000, 30, 0, 180600, 0, -30), crs="EPSG:27700")
    text("a.csv", header + "\n530600,180000\n530612,180000\n530612,180008")
    assert_is_the_ell(pile_places("--path", "a.csv", "--ground", ground), (585, 585))


def test_geojson_typed_in_metres_stays_in_them():
    answer = inspect(text("a.json", '{"type": "Polygon", "coordinates": [[[40, 50], [46, 50], [46, 53.5]]]}'))
    assert answer["size"] == [6, 3.5] and "as metres" in remarks(answer)


@pytest.mark.parametrize("name", ["a.shp", "a.gpkg", "a.kml"])
def test_a_damaged_file_is_refused_by_name(name):
    vectors(name, *[f"LINESTRING(9 {i},9.1 {i},9 {i + 1})" for i in range(9)], crs="EPSG:4326")
    report("fill", "--count", 3, "--path", name, "-o", "a.csv")
    with open(name, "r+b") as file:
        file.truncate(len(file.read()) // 2)
    assert name in refusal("fill", "--path", name)


@pytest.mark.parametrize("pieces", [[(0, 1), (1, 2)], [(1, 2), (0, 1)], [(0, 1), (2, 1)], [(1, 2), (1, 0)]])
def test_a_path_in_pieces_is_joined(pieces):
    lines = ",".join(listed(ELL[list(piece)]) for piece in pieces)
    whole = pile_places("--path", wall("whole.geojson", UTM))
    assert np.array_equal(pile_places("--path", vectors("a.geojson", f"MULTILINESTRING({lines})", crs=UTM)), whole)


def test_a_null_coordinate_is_refused_but_a_null_property_is_not():
    def collection(last):
        lines = {"type": "MultiLineString", "coordinates": [[[0, 0], [4, 0]], [[4, 0], [4, last]]]}
        feature = {"type": "Feature", "properties": {"coordinates": [None]}, "geometry": lines, "id": None}
        Path("a.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": [feature]}))
        return "a.geojson"
    assert len(pile_places("--path", collection(3))) > 10
    assert "coordinates is null" in refusal("pile", "--path", collection(None))


def test_lines_that_do_not_join_are_refused():
    apart = vectors("a.geojson", f"MULTILINESTRING({listed(ELL)},{listed(ELL + 50)})", crs=UTM)
    assert "do not join" in refusal("pile", "--path", apart)
