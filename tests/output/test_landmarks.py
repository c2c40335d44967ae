"""Landmarks in recipes, files and Python, and the example level."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import tafoni as library
from support.programs import tafoni

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

EXAMPLE = Path(__file__).parents[2] / "examples/level/level.toml"
PLAIN = 'generator = "terrain"\nmethod = "fractal"\nrelief = 0.1\nsea-level = -900\norigin = [0, 0]\nsize = 256\n' \
        'spacing = 2\n[[landmarks]]\nkind = "road"\n'


def splines(path):
    with open(path) as file:
        rows = list(csv.DictReader(file))
    return {key: np.array([float(row[key]) for row in rows]) for key in rows[0]}


def test_the_example_level_has_all_its_parts():
    assert len(EXAMPLE.read_text().splitlines()) < 40
    level = library.make(library.Recipe.load(EXAMPLE).replace(spacing=2, scatter=[]))
    numbers, height, water, line = level.landmarks, level.height, level.water, level.splines
    assert np.ptp(height[numbers == 1]) == 0 and np.all(water[numbers == 4] == 1385)
    assert np.isfinite(water[numbers == 3]).mean() > 0.97 and np.mean(level.materials[numbers == 2] == 8) > 0.95
    assert np.mean(level.biome == 12) > 0.1 and np.mean(level.canopy > 0.5) > 0.1

    road, river = line["landmark"] == 2, line["landmark"] == 3
    runs = np.hypot(np.diff(line["x"][road]), np.diff(line["z"][road]))
    assert runs.sum() > 1300 and np.max(np.abs(np.diff(line["y"][road])) / runs) <= 0.12
    assert np.all(line["depth"][road] == 0) and np.all(np.diff(line["y"][river]) <= 0)
    assert np.any(line["landmark"] == 4), "The lake has no outlet."


def test_points_are_the_same_in_a_recipe_a_flag_a_file_and_python():
    Path("road.toml").write_text(PLAIN + 'points = [[20, 30], ["0.2km", 220]]\n')
    report = json.loads(tafoni("make", "road.toml", "-o", "a.r32", "-o", "recipe=saved.toml", "--json").stdout)
    assert [(item["name"], item["kind"]) for item in report["items"]] == [("landmarks.0", "road")]
    assert 14 <= report["items"][0]["margin"] <= 60
    assert "points = [[20.0, 30.0], [200.0, 220.0]]" in Path("saved.toml").read_text()

    Path("bare.toml").write_text(PLAIN)
    Path("road.csv").write_text("x,z\n20,30\n200,220\n")
    Path("road.geojson").write_text('{"type": "LineString", "coordinates": [[20, -30], [200, -220]]}')
    tafoni("make", "saved.toml", "-o", "b.r32")
    tafoni("make", "bare.toml", "--set", "landmarks.0.points=20,30,200,220", "-o", "c.r32")
    tafoni("make", "bare.toml", "--set", "landmarks.0.path=road.csv", "-o", "d.r32")
    tafoni("make", "bare.toml", "--set", "landmarks.0.path=road.geojson", "-o", "e.r32")
    assert len({Path(f"{name}.r32").read_bytes() for name in "abcde"}) == 1
    for points in [(20, 30), (200, 220)], np.array([[20, 30], [200, 220]]):
        made = library.make(library.Recipe.load("bare.toml").replace(landmarks=[{"kind": "road", "points": points}]))
        assert made.height.tobytes() == Path("a.r32").read_bytes()


@pytest.mark.parametrize("points", ["[20, 30, 200, 220]", "[[20, 5, 30], [200, 5, 220]]", "[[20, 30], [200]]"])
def test_points_that_are_not_pairs_are_refused(points):
    Path("road.toml").write_text(PLAIN + f"points = {points}\n")
    assert "two numbers each" in tafoni("make", "road.toml", "-o", "a.r32", status=2).stderr
    with pytest.raises(library.BadValue, match="two numbers each"):
        library.terrain(landmarks=[{"kind": "road", "points": [(20, 5, 30), (200, 5, 220)]}])


def test_an_engine_gets_the_road_as_a_spline_in_its_own_units():
    Path("road.toml").write_text(PLAIN + "points = [[20, 30], [200, 220]]\n")
    tafoni("make", "road.toml", "--samples", 505, "--spacing", 1, "--texture-pixels", 0, "--target", "unreal",
           "-o", "out/")
    line = splines("out/splines.csv")
    assert (line["x"][0], line["y"][0], line["width"][0], line["landmark"][-1]) == (2000, 3000, 600, 1)
    assert Path("out/landmarks.png").exists()


def test_stones_and_plants_keep_off_a_road():
    level = library.terrain(seed=4, relief=0.4, place="plain", size=200, spacing=1, scatter=["vegetation", "boulders"])
    origin = np.array(level.recipe.parameters["origin"].value)
    paved = library.make(level.recipe.replace(landmarks=[{"kind": "road", "points": [origin + 10, origin + 190]}]))

    def count_on_road(result):
        x, z = np.clip(np.rint(result.scatter.positions[:, ::2] - origin), 0, 200).astype(int).T
        return np.count_nonzero(paved.landmarks[z, x])

    assert count_on_road(paved) == 0 < count_on_road(level)


@pytest.mark.parametrize("keys, note", [
    ("points = [[20, 30], [200, 220]]\nsize = 30\n", "no use of its size"),
    ("points = [[20, 30], [200, 220]]\nheight = 90\n", "no use of its height"),
    ("points = [[9020, 30], [9200, 220]]\n", "No landmark shows in the window"),
])
def test_a_likely_mistake_gets_a_note(keys, note):
    Path("road.toml").write_text(PLAIN + keys)
    assert note in tafoni("make", "road.toml", "-o", "a.r32").stderr


def test_a_lake_in_the_sea_is_refused():
    with pytest.raises(library.BadValue, match=r"landmarks.0 \(lake\) lies in the sea"):
        library.terrain(seed=7, scale=0.25, origin=(-43500, -25300), size=512, spacing=4,
                        landmarks=[{"kind": "lake", "at": (-43218, -25062), "size": 300}])
