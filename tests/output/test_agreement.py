"""The files of a run agree, and are what was asked for."""

import csv
import json
import struct
from pathlib import Path

import numpy as np
import pytest

from support.programs import remarks, report, tafoni

LIGHT = ["--set", "scatter.0.shapes=2", "--set", "scatter.0.triangles=20", "--set", "scatter.0.pixels=0"]
FIELD = ["terrain", "--preset", "alps", "--scatter", "boulders", *LIGHT, "--no-ground-detail", "--max-nodes", 500000]


def read_glb(path):
    """The ground's triangles, and the places of the stones, in the world."""
    data = Path(path).read_bytes()
    [length] = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[20:20 + length])

    def array(index, width):
        accessor = gltf["accessors"][index]
        start = 28 + length + gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(data, kind, accessor["count"] * width, start)

    [ground] = [node for node in gltf["nodes"] if node["name"] == "ground"]
    [primitive] = gltf["meshes"][ground["mesh"]]["primitives"]
    corners = array(primitive["attributes"]["POSITION"], 3).reshape(-1, 3)[array(primitive["indices"], 1)]
    stones = [node["translation"] for node in gltf["nodes"] if "rotation" in node]
    return corners.reshape(-1, 3, 3).astype(float), np.array(stones)


def height_on(triangles, x, z):
    near = triangles[(triangles[:, :, 0].min(1) <= x) & (triangles[:, :, 0].max(1) >= x)]
    a, b, c = (near[:, i] - [x, 0, z] for i in range(3))
    weights = np.stack([p[:, 2] * q[:, 0] - p[:, 0] * q[:, 2] for p, q in ((b, c), (c, a), (a, b))], 1)
    weights /= weights.sum(1, keepdims=True)
    best = weights.min(1).argmax()
    return weights[best] @ near[best, :, 1]


def listed_stones(path, origin):
    """Height and size, by the place within the window."""
    rows = csv.DictReader(Path(path).read_text().splitlines())
    return np.array([[float(row["x"]) - origin[0], float(row["y"]), float(row["z"]) - origin[1], float(row["scale"])]
                     for row in rows])


def matched(stones, listed):
    rows = [listed[np.abs(listed[:, [0, 2]] - stone[[0, 2]]).sum(1).argmin()] for stone in stones]
    assert len(rows) > 100
    return np.array(rows)


def test_stones_lie_as_listed_and_rest_on_a_mesh_of_few_triangles():
    words = [*FIELD, "--size", 64, "--samples", 129, "--min-stone", 0.6]
    origin = report(*words, "--max-error", 1, "-o", "few.glb", "-o", "few.csv")["facts"]["origin"]
    tafoni(*words, "-o", "all.glb", "-o", "all.csv")
    assert Path("few.csv").read_text() == Path("all.csv").read_text()
    (few, stones), (every, _) = read_glb("few.glb"), read_glb("all.glb")
    listed = matched(stones, listed_stones("few.csv", origin))
    assert stones == pytest.approx(listed[:, :3], abs=2e-3) and len(few) < len(every) / 4
    inner = listed[(np.abs(listed[:, [0, 2]] - 32) < 31).all(1)][::4]
    assert max(abs(height_on(few, x, z) - height_on(every, x, z)) / size for x, _, z, size in inner) < 0.4


def test_stones_lie_as_listed_on_the_usual_set_s_reduced_mesh():
    said = report(*FIELD, "--samples", "8193x131", "--spacing", 0.25, "--min-stone", 1, "-o", "o/")
    assert "mesh is reduced" in remarks(said)
    _, stones = read_glb("o/mesh.glb")
    listed = matched(stones[:300], listed_stones("o/scatter.csv", said["facts"]["origin"]))
    assert stones[:300] == pytest.approx(listed[:, :3], abs=2e-3)


def test_a_recipe_of_0_1_says_that_its_simplified_mesh_has_changed():
    tafoni(*FIELD, "--size", 16, "--samples", 17, "--max-error", 1, "-o", "a.toml")
    Path("old.toml").write_text(Path("a.toml").read_text().replace("revision = 2", "revision = 1"))
    said = [remarks(report("make", recipe, "-o", file))
            for recipe, file in [("old.toml", "a.glb"), ("old.toml", "a.csv"), ("a.toml", "a.glb")]]
    assert ["mesh has changed" in each for each in said] == [True, False, False]


def test_a_scatter_s_place_is_not_open_sea():
    tafoni("terrain", "--scatter", "riverbed", "--scatter", "boulders", "--size", 128, "--samples", 33, "-o", "a.r32")
    assert np.mean(np.fromfile("a.r32", "<f4") > 0) > 0.5


@pytest.mark.parametrize("generator", ["terrain", "planet", "rock", "plant", "pile", "fill", "belt"])
def test_a_seed_that_looks_like_a_range_is_remarked_on(generator):
    small = {"terrain": ["--samples", 9, "--method", "fractal"], "planet": ["--method", "fractal"],
             "pile": ["--triangles", 20], "fill": ["--count", 5]}.get(generator, [])
    assert "'1..12' is taken as one word" in remarks(report(generator, *small, "--seed", "1..12", "-o", "a.toml"))


@pytest.mark.parametrize("seed, is_remarked", [("1,2", True), ("-3", True), ("12", False), ("area 51", False)])
def test_so_are_lists_and_signed_numbers(seed, is_remarked):
    assert ("one word" in remarks(report("fill", "--count", 5, "--seed", seed, "-o", "a.toml"))) == is_remarked
