"""Plants and users' own meshes, as they reach files."""

import csv
import json
import struct
from pathlib import Path

import numpy as np
import pytest

import tafoni as library
from support.programs import tafoni

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

FOREST = ["terrain", "--preset", "hills", "--origin", "-60160,-226816", "--size", 256, "--samples", 129]
QUICK = ["--set", "scatter.0.shapes=1", "--set", "scatter.0.plants.0.plant.pixels=64"]


def gltf_of(path):
    data = Path(path).read_bytes()
    return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])


def rows_of(*paths):
    return [row for path in paths for row in csv.DictReader(Path(path).read_text().splitlines())]


def test_a_tree_is_one_mesh_with_tiling_bark_and_cut_out_leaves():
    tafoni("plant", "--preset", "birch", "--pixels", 64, "-o", "a.glb")
    gltf = gltf_of("a.glb")
    (mesh,) = gltf["meshes"]
    bark, leaves = (gltf["materials"][primitive["material"]] for primitive in mesh["primitives"])
    assert (leaves["alphaMode"], leaves["doubleSided"]) == ("MASK", True)
    assert bark.get("alphaMode", "OPAQUE") == "OPAQUE"
    sampler = gltf["samplers"][gltf["textures"][bark["pbrMetallicRoughness"]["baseColorTexture"]["index"]]["sampler"]]
    assert sampler.get("wrapT", 10497) == 10497  # GL_REPEAT
    assert {"COLOR_0", "TEXCOORD_1"} <= set(mesh["primitives"][1]["attributes"])


def test_an_engine_gets_the_trunk_as_the_collider():
    tafoni(*FOREST, "--scatter", "oak", *QUICK, "--samples", 128, "--target", "unreal", "-o", "prototypes=a/")
    gltf = gltf_of("a/prototypes/oak_0_LOD0.glb")
    (collider,) = (mesh for mesh in gltf["meshes"] if mesh["name"].startswith("UCX_"))
    bounds = gltf["accessors"][collider["primitives"][0]["attributes"]["POSITION"]]
    assert 0 < bounds["max"][0] - bounds["min"][0] < 0.15


def test_a_scattered_mesh_keeps_its_uvs_and_materials():
    tafoni("plant", "--preset", "birch", "--pixels", 64, "--triangles", 500, "-o", "tree.glb")
    given = library.plant(preset="birch", pixels=64, triangles=500).mesh.nodes[0]
    kept = library.terrain(method="fractal", samples=9, origin=(0, 0), scatter="tree.glb").prototypes.nodes[0]
    assert kept.mesh.submesh_starts == given.mesh.submesh_starts
    assert np.allclose(kept.mesh.uvs[kept.mesh.triangles], given.mesh.uvs[given.mesh.triangles], atol=1e-5)
    assert len(kept.mesh.positions) <= len(given.mesh.positions)
    assert np.allclose(kept.mesh.wind[kept.mesh.triangles], given.mesh.wind[given.mesh.triangles], atol=1e-5)
    for own, original in ((kept.material, given.material), (*kept.material.submaterials, *given.material.submaterials)):
        assert (own.name, own.color, own.alpha_cutoff) == (original.name, original.color, original.alpha_cutoff)
        assert np.array_equal(own.albedo, original.albedo) and np.array_equal(own.normal, original.normal)


def test_a_scattered_obj_keeps_its_uvs_and_its_materials_names():
    Path("a.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 0.25\n"
                             "usemtl bark\nf 1/1 2/2 3/3\nusemtl leaf\nf 1/1 4/2 3/3\n")
    result = tafoni("terrain", "--method", "fractal", "--samples", 9, "--scatter", "a.obj", "-o", "prototypes=a.glb")
    assert [material["name"] for material in gltf_of("a.glb")["materials"]] == ["bark", "leaf"]
    assert "TEXCOORD_0" in gltf_of("a.glb")["meshes"][0]["primitives"][0]["attributes"]
    assert "give a GLB" in result.stderr


def test_a_recipe_of_revision_1_still_welds_its_mesh():
    tafoni("plant", "--preset", "fern", "--pixels", 64, "-o", "fern.glb")
    Path("a.toml").write_text('generator = "terrain"\nrevision = 1\nmethod = "fractal"\n[[scatter]]\nmesh = "fern.glb"')
    (node,) = library.make("a.toml").layer("prototypes").nodes
    assert node.mesh.uvs is None and node.material.albedo is None


def test_scenery_shows_in_the_preview_alone_and_not_for_revision_1():
    def files_of(*words):
        tafoni(*words, "-o", "preview=a.png", "-o", "a.glb", "--texture-pixels", 0)
        return Path("a.png").read_bytes(), Path("a.glb").read_bytes()

    shown, hidden = files_of(*FOREST), files_of(*FOREST, "--no-scenery")
    assert shown[0] != hidden[0] and shown[1] == hidden[1]
    assert library.Recipe.parse('generator = "terrain"\nrevision = 1').parameters["scenery"].text == "false"


def test_a_saved_recipe_grows_the_same_vegetation():
    tafoni(*FOREST, "--scatter", "vegetation", "--set", "scatter.0.shapes=1", "-o", "a.csv", "-o", "a.toml")
    tafoni("make", "a.toml", "-o", "b.csv")
    assert len(rows_of("a.csv")) > 1000 and rows_of("a.csv") == rows_of("b.csv")


def test_a_bake_s_finest_tiles_hold_the_window_s_trees():
    scatter = ["--scatter", "oak", *QUICK]
    tafoni(*FOREST, *scatter, "-o", "a.csv")
    tafoni("bake", *FOREST, *scatter, "--format", "csv", "--levels", "0..1", "-o", "tiles/")
    baked = rows_of(*Path("tiles/tiles/1").glob("*/*.csv"))
    assert len(baked) > 500 and sorted(row["id"] for row in baked) == sorted(row["id"] for row in rows_of("a.csv"))
    assert Path("tiles/prototypes/oak_0_LOD3.glb").exists()
    other = tafoni("bake", *FOREST, "--scatter", "birch", *QUICK, "--format", "csv", "-o", "tiles/", status=2)
    assert "another recipe" in other.stderr
    tile = max(Path("tiles/tiles/1").glob("*/*.csv"), key=lambda path: path.stat().st_size)
    whole = tile.read_bytes()
    tile.write_bytes(whole[:-9])
    tafoni("bake", *FOREST, *scatter, "--format", "csv", "--levels", "0..1", "-o", "tiles/")
    assert tile.read_bytes() == whole


def test_merged_plants_are_light():
    tafoni(*FOREST, "--scatter", "oak", *QUICK, "--max-nodes", 0, "--texture-pixels", 0, "-o", "a.glb")
    assert Path("a.glb").stat().st_size < 8e6


def test_an_obj_names_the_bark_and_the_foliage():
    tafoni("plant", "--preset", "oak", "--triangles", 100, "-o", "a.obj")
    assert [line for line in Path("a.obj").read_text().splitlines() if line.startswith("usemtl")] == [
        "usemtl oak_bark", "usemtl oak_foliage"]
