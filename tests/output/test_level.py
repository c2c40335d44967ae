"""A level's masks, materials, textures and water, checked with GDAL and NumPy."""

import csv
import json
import struct
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from support.programs import refusal, remarks, report, run, tafoni

gdal.UseExceptions()
MASKS = {"slope": (0, 90), "curvature": (0, 1), "occlusion": (0, 1), "sediment": (0, 1), "wetness": (0, 1),
         "shore": (-64, 64), "streams": (0, 1), "canopy": (0, 1)}
MATERIALS = ["rock", "scree", "gravel", "sand", "soil", "grass", "forest-floor", "snow", "road"]
ALPS = ["terrain", "--preset", "alps", "--seed", 77]
# Crags, talus, woods, a river and the sea.
CORNER = np.array([252304, 49396])
PLACE = [*ALPS, "--origin", "252304,49396"]
SMALL_TEXTURES = ["--texture-pixels", 64]
LIGHT_STONES = ["--set", "scatter.0.shapes=2", "--set", "scatter.0.triangles=20", "--set", "scatter.0.pixels=0"]


def read(path):
    return gdal.Open(str(path)).ReadAsArray().astype(float)


def layers(words, *names):
    tafoni(*words, *(word for name in names for word in ("-o", f"{name}={name}.tif")))
    return [read(f"{name}.tif") for name in names]


def weights_in(folder):
    return np.stack([read(f"{folder}/materials_{name}.png") for name in MATERIALS])


def table(path):
    return np.genfromtxt(path, delimiter=",", names=True)


class Glb:
    def __init__(self, path):
        self.data = Path(path).read_bytes()
        [length] = struct.unpack_from("<I", self.data, 12)
        self.gltf, self.start = json.loads(self.data[20:20 + length]), 28 + length
        self.names = [node["name"] for node in self.gltf.get("nodes", [])]

    def array(self, index, width):
        accessor = self.gltf["accessors"][index]
        start = self.start + self.gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self.data, kind, accessor["count"] * width, start).reshape(-1, width)

    def primitives(self, name):
        return self.gltf["meshes"][self.gltf["nodes"][self.names.index(name)]["mesh"]]["primitives"]

    def triangles(self, name):
        return np.concatenate([self.array(part["attributes"]["POSITION"], 3)[self.array(part["indices"], 1)[:, 0]]
                               for part in self.primitives(name)]).reshape(-1, 3, 3).astype(float)


def covered(triangles, points):
    """Which of the points X,Z lie under a triangle that faces up."""
    a, b, c = (triangles[:, i, ::2][:, None] - points for i in range(3))
    return ((np.cross(a, b) <= 1e-6) & (np.cross(b, c) <= 1e-6) & (np.cross(c, a) <= 1e-6)).any(0)


def test_slope_is_gdal_s():
    _, slope = layers([*PLACE, "--samples", 129, "--spacing", 2], "height", "slope")
    run("gdaldem", "slope", "-q", "height.tif", "gdal.tif")
    assert slope.max() > 60 and np.abs(slope - read("gdal.tif"))[1:-1, 1:-1].max() < 0.02


def test_curvature_and_occlusion_follow_the_heights():
    words = [*PLACE, "--samples", 160, "--spacing", 2]
    height, curvature, occlusion = layers(words, "height", "curvature", "occlusion")

    def rise(x, z):
        return (np.roll(height, (-z, -x), (0, 1)) - height)[32:-32, 32:-32] / (2 * np.hypot(x, z))

    bending = -sum(rise(x * lag, z * lag) for lag in (1, 3) for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))) / 2
    assert np.abs(0.5 + 0.5 * bending / (np.abs(bending) + 0.25) - curvature[32:-32, 32:-32]).max() < 1e-3
    # Many more rays and steps than the mask has.
    horizons = [np.max([rise(round(d * np.cos(angle)), round(d * np.sin(angle))) for d in range(1, 31)], 0).clip(0)
                for angle in np.arange(32) * np.pi / 16]
    sky = np.mean(1 / (1 + np.square(horizons)), 0)
    assert sky.std() > 0.03 and np.abs(sky - occlusion[32:-32, 32:-32]).mean() < 0.015


@pytest.mark.parametrize("spacing, origin, tolerance", [(4, "252304,49396", 1e-4), (1, "252700,49830", 1e-4),
                                                        (0.5, "252720,49900", 1)])
def test_shore_is_the_distance_to_the_water_s_edge(spacing, origin, tolerance):
    water, shore = layers([*ALPS, "--origin", origin, "--samples", 400, "--spacing", spacing], "water", "shore")
    is_wet, border = np.isfinite(water), int(64 / spacing)
    expected, found = [], []
    for z, x in np.random.default_rng(1).integers(border, 400 - border, (200, 2)):
        others = np.argwhere(is_wet != is_wet[z, x])
        distance = (np.hypot(*(others - (z, x)).T).min() - 0.5) * spacing
        expected.append(min(distance, 64) * (-1 if is_wet[z, x] else 1))
        found.append(shore[z, x])
    errors = np.abs(np.subtract(expected, found))[np.abs(expected) != 64]
    assert len(errors) > 20 and min(expected) < 0 and np.quantile(errors, 0.98) <= tolerance


@pytest.mark.parametrize("spacing", [0.25, 3, 32])
def test_masks_and_materials_join_across_windows_whatever_the_memory(spacing):
    def made(offset, *words):
        origin = ",".join(map(str, (np.array([252720, 49920]) // spacing + offset) * spacing))
        return layers([*ALPS, "--origin", origin, "--samples", 90, "--spacing", spacing, *words], *MASKS, "materials")

    for first, second in zip(made(0), made(37, "--memory", "100MB", "--threads", 2)):
        assert np.array_equal(first[37:, 37:], second[:-37, :-37])


def test_each_mask_is_a_usable_png_over_its_fixed_range():
    words = [*PLACE, "--samples", 257, "--spacing", 2]
    values = layers(words, *MASKS)
    tafoni(*words, *(word for name in MASKS for word in ("-o", f"{name}=out/")))
    for exact, (name, (low, high)) in zip(values, MASKS.items()):
        shades = read(f"out/{name}.png") / 65535
        assert np.abs(shades - (exact - low) / (high - low)).max() < 1e-4, name
        assert np.ptp(np.quantile(shades, [0.005, 0.995])) > 0.3, name


def test_streams_and_wetness_follow_the_flow():
    flow, water, streams, wetness = layers([*PLACE, "--samples", 257, "--spacing", 2],
                                           "flow", "water", "streams", "wetness")
    dry = np.isnan(water)
    assert np.all(np.diff(streams[dry][np.argsort(flow[dry])]) >= 0)
    assert wetness[dry & (flow > 10000)].mean() > 2 * wetness[dry & (flow < 20)].mean()
    assert np.median(wetness[~dry]) == 1


@pytest.mark.parametrize("world", [[*PLACE, "--spacing", 2], ["terrain", "--preset", "desert", "--spacing", 8],
                                   ["terrain", "--preset", "alps", "--spacing", 128],
                                   ["planet", "--method", "fractal", "--spacing", 16]])
def test_materials_sum_to_255_and_the_other_layers_agree(world):
    biome, grouped = layers([*world, "--samples", 257, "-o", "materials=out/"], "biome", "weights")
    weights = weights_in("out")
    assert np.all(weights.sum(0) == 255)
    assert np.array_equal(grouped, [weights[group].sum(0) for group in ([0, 1], [5, 6], [2, 3, 4, 8], [7])])
    biomes_of = {0: [12], 1: [12], 2: [4], 3: [4, 5], 4: [5, 11], 5: [3, 6, 7, 11], 6: [8, 9, 10], 7: [13]}
    for material, biomes in biomes_of.items():
        on_land = (weights[material] > 200) & (biome > 3) & (biome < 14)
        assert np.isin(biome[on_land], biomes).all(), MATERIALS[material]


def test_materials_follow_the_landforms():
    slope, shore, biome = layers([*PLACE, "--samples", 513, "--spacing", 1, "-o", "materials=out/"],
                                 "slope", "shore", "biome")
    rock, scree, gravel = weights_in("out")[:3] > 128
    assert np.median(slope[rock]) > 40 > np.median(slope[scree]) > 25
    assert gravel[biome == 2].mean() > 0.8 and np.median(shore[gravel]) < 2
    biome, shore = layers(["terrain", "--preset", "islands", "--seed", 9, "--origin", "-1144,123656", "--samples", 129,
                           "--spacing", 2, "-o", "materials=beach/"], "biome", "shore")
    is_sand = (weights_in("beach")[3] > 128) & (shore > 0)
    assert is_sand.mean() > 0.02 and np.median(shore[is_sand]) < 30


@pytest.mark.parametrize("world", [["terrain", "--preset", "alps", "--place", "scenic"],
                                   ["planet", "--method", "fractal"]])
def test_the_snow_line_moves_the_snow_alone(world):
    words = [*world, "--samples", 129, "--spacing", 64, "-o", "materials=out/"]
    height, slope = layers(words, "height", "slope")
    before, line = weights_in("out"), round(np.quantile(height[height > 0], 0.5))
    assert np.array_equal(layers([*words, "--snow-line", line, "--force"], "height")[0], height)
    after, below = weights_in("out"), height < line - 250
    assert np.median(after[7][(height > line + 100) & (slope < 25)]) == 255
    thawed = below & (before[7] == 0)
    assert not after[7][below].any() and np.array_equal(after[:, thawed], before[:, thawed])


def test_scree_lies_on_talus_and_not_on_grass():
    tafoni(*PLACE, "--samples", 513, "--spacing", 1, "--scatter", "scree", *LIGHT_STONES, "--min-stone", 0.5,
           "-o", "materials=out/", "-o", "scatter=stones.csv")
    stones = table("stones.csv")
    under = weights_in("out")[:, *(np.rint(stones[axis] - CORNER[i]).astype(int) for i, axis in ((1, "z"), (0, "x")))]
    assert len(stones) > 500 and (under[1] > 128).mean() > 0.8 and (under[5:7].sum(0) > 128).mean() < 0.03


@pytest.mark.parametrize("mask, low", [("curvature", 0.6), ("occlusion", 0.9), ("wetness", 0.4), ("streams", 0.3),
                                       ("canopy", 0.5)])
def test_a_scatter_rule_reads_a_mask(mask, low):
    [values] = layers([*PLACE, "--samples", 129, "--spacing", 2, "--scatter", "boulders", *LIGHT_STONES, "--set",
                       "scatter.0.slope=0..90", "--set", "scatter.0.size=0.2..0.3", "--set", "scatter.0.density=3000",
                       "--set", "scatter.0.reference-size=auto", "--set", f"scatter.0.{mask}={low}..1",
                       "--min-stone", 0, "-o", "scatter=stones.csv"], mask)
    stones = table("stones.csv")
    under = values[*(np.rint((stones[axis] - CORNER[i]) / 2).astype(int) for i, axis in ((1, "z"), (0, "x")))]
    assert len(stones) > 50 and (under < low).mean() < (values < low).mean() / 3


def test_textures_tile_in_the_colours_of_their_world():
    means = {}
    for preset in ("hills", "canyons"):
        tafoni("terrain", "--preset", preset, "--texture-pixels", 128, "-o", f"textures={preset}/")
        [sizes] = csv.DictReader(open(f"{preset}/textures/tile_sizes.csv"))
        assert list(sizes) == MATERIALS
        for path in Path(preset, "textures").glob("*.png"):
            image = read(path).reshape(-1, 128, 128)
            means[preset, path.stem] = image.mean((1, 2))
            for axis in (1, 2):
                steps = np.abs(image - np.roll(image, 1, axis)).mean(0).mean(2 - axis)
                assert steps[0] <= 1.3 * steps[1:].max(), path
    assert len(means) == 2 * 9 * 4
    (red, green, blue), (dry_red, dry_green, _) = means["hills", "grass_color"], means["canyons", "grass_color"]
    assert green > red > blue and dry_red > dry_green
    assert np.ptp(means["hills", "rock_color"]) < 15 < 40 < np.ptp(means["canyons", "rock_color"])


def test_textures_that_cannot_be_made_are_refused():
    assert "--texture-pixels" in refusal("terrain", "--texture-pixels", 0, "-o", "textures=out/", status=2)
    assert "at least 64" in refusal("terrain", "--texture-pixels", 10, "-o", "a.tif", status=2)
    assert "landing site" in refusal("planet", "--method", "fractal", "-o", "slope=a.tif", status=2)


def test_water_meshes_are_light_and_cover_the_water():
    words = ["terrain", "--preset", "lakeland", "--samples", 257, "--spacing", 16]
    biome, water = layers([*words, "-o", "lake-mesh=lake-mesh.glb", "-o", "mesh.glb"], "biome", "water")
    lakes = Glb("lake-mesh.glb")
    triangles = np.concatenate([lakes.triangles(name) for name in lakes.names])
    assert len(triangles) < len(Glb("mesh.glb").triangles("water")) / 2
    points = np.argwhere(np.ones_like(biome))[::23]
    is_covered, is_still = covered(triangles, points[:, ::-1] * 16.0), biome[*points.T] <= 1
    assert is_still.mean() > 0.03 and is_covered[is_still].mean() > 0.99 and is_covered[~is_still].mean() < 0.1
    assert set(triangles[:, :, 1].ravel()) <= set(water[biome <= 1])


def test_splines_and_ribbons_follow_the_rivers():
    biome, water, height = layers([*PLACE, "--samples", 513, "--spacing", 1, "-o", "splines=splines.csv",
                                   "-o", "river-mesh=rivers.glb"], "biome", "water", "height")
    points = table("splines.csv")
    points = points[np.all([np.abs(points[axis] - CORNER[i] - 256) <= 256 for i, axis in enumerate("xz")], 0)]
    at = tuple(np.rint(points[axis] - CORNER[i]).astype(int) for i, axis in ((1, "z"), (0, "x")))
    assert np.nanmedian(np.abs(water[at] - points["y"])) < 0.1 and np.isfinite(water[at]).mean() > 0.95
    assert 0.7 < np.nanmedian((water - height)[at] / points["depth"]) < 1.3
    assert np.all(np.diff(points["y"])[np.diff(points["spline"]) == 0] <= 0)
    ribbons, river = Glb("rivers.glb").triangles("rivers"), np.argwhere(biome == 2)[:, ::-1].astype(float)
    assert len(ribbons) < len(river) / 4 and covered(ribbons, river).mean() > 0.9


def test_a_river_beside_the_window_is_meshed_and_one_with_no_bed_is_not():
    [biome] = layers(["terrain", "--preset", "hills", "--samples", 129, "--spacing", 0.5, "--origin", "-66969,-224889",
                      "-o", "river-mesh=beside.glb"], "biome")
    river = np.argwhere(biome == 2)[:, ::-1] / 2
    assert len(river) > 200 and covered(Glb("beside.glb").triangles("rivers"), river).mean() > 0.95
    tafoni(*PLACE, "--samples", 65, "--spacing", 32, "-o", "river-mesh=narrow.glb", "-o", "splines=narrow.csv")
    assert len(table("narrow.csv")) > 2 and list(Glb("narrow.glb").names) == ["empty"]


def rough_valley(side):
    """A DEM whose valley runs north, with a floor so uneven that it dams the river."""
    z, x = np.mgrid[:side, :side]
    heights = 200 + 0.1 * z + 0.5 * abs(x - side // 2) + 6 * np.random.default_rng(1).random((side, side))
    heights.astype("<f4").tofile("valley.r32")
    return ["terrain", "valley.r32", "--cell", 30, "--rainfall", 4000, "--origin", f"{(side // 2 - 60) * 30},600"]


@pytest.mark.parametrize("side", [1000, 1600])
def test_no_water_hangs_over_a_dem_at_its_own_spacing(side):
    valley = rough_valley(side)
    [water] = layers([*valley, "--spacing", 30, "--samples", 121, "-o", "splines=own.csv", "-o", "river-mesh=own.glb"],
                     "water")
    points = table("own.csv")
    nodes = np.rint([points["z"] / 30 - 20, points["x"] / 30 - (side // 2 - 60)]).astype(int)
    is_inside = np.all((nodes >= 0) & (nodes <= 120), 0)
    assert is_inside.sum() > 50 and points["width"].max() > 1.2 * 30
    assert np.abs(points["y"][is_inside] - water[*nodes[:, is_inside]]).max() < 0.01
    assert list(Glb("own.glb").names) == ["empty"]
    tafoni(*valley, "--spacing", 15, "--samples", 241, "-o", "river-mesh=finer.glb")
    assert list(Glb("finer.glb").names) == ["rivers"]


def test_a_dem_s_sea_of_no_depth_is_meshed():
    np.savetxt("coast.csv", np.tile(2 * (np.arange(65) - 30).clip(0), (65, 1)), delimiter=",")
    [biome] = layers(["terrain", "coast.csv", "--cell", 30, "--spacing", 30, "-o", "lake-mesh=sea.glb"], "biome")
    sea = np.argwhere(biome == 0)[:, ::-1] * 30.0
    assert len(sea) > 1000 and covered(Glb("sea.glb").triangles("sea"), sea).all()


def test_coarse_lakes_do_not_hang_over_lower_ground():
    height, water = layers(["terrain", "--preset", "lakeland", "--samples", 129, "--spacing", 200,
                            "-o", "lake-mesh=a.glb"],
                           "height", "water")
    lakes, visible = Glb("a.glb"), np.fmax(height, water)
    assert len(lakes.names) > 5
    for name in lakes.names:
        triangles = lakes.triangles(name)
        assert not covered(triangles, np.argwhere(visible < triangles[0, 0, 1] - 1)[:, ::-1] * 200.0).any(), name


def for_engine(engine, samples):
    words = [*PLACE, "--samples", samples, "--spacing", 2, *SMALL_TEXTURES]
    tafoni(*words, "-o", "materials=plain/", "-o", "textures=plain/", "-o", "splines=plain/", "-o", "slope=plain/")
    tafoni(*words, "--target", engine, "-o", "out/")
    assert "tile-forest-floor" in Path("out/IMPORT.txt").read_text()
    assert all(Path("out", name).exists() for name in ["lake-mesh.glb", "river-mesh.glb", *(f"{m}.png" for m in MASKS)])
    assert np.array_equal(read("out/slope.png"), read("plain/slope.png"))
    return weights_in("plain"), {kind: read(f"plain/textures/rock_{kind}.png") for kind in ("normal", "orm", "height")}


def test_unreal_gets_grey_weights_green_down_and_centimetres():
    weights, rock = for_engine("unreal", 127)
    assert np.array_equal(weights_in("out"), weights)
    assert np.array_equal(read("out/textures/rock_normal.png")[1], 255 - rock["normal"][1])
    ours, theirs = table("plain/splines.csv"), table("out/splines.csv")
    assert np.allclose(theirs["width"], 100 * ours["width"]) and np.allclose(theirs["z"], 100 * ours["y"])


def test_unity_gets_three_splat_maps_and_mask_maps():
    weights, rock = for_engine("unity", 129)
    packed = np.concatenate([read(f"out/materials_{i}.png") for i in range(3)])
    nearest = np.rint(np.arange(128) * 128 / 127).astype(int)
    assert np.array_equal(packed[:9], weights[:, nearest][:, :, nearest]) and np.all(packed.sum(0) == 255)
    expected = [0 * rock["height"], rock["orm"][0], rock["height"] / 257, 255 - rock["orm"][1]]
    assert np.abs(read("out/textures/rock_mask.png") - expected).max() <= 1


def test_terrain3d_gets_its_control_map_and_packed_textures():
    weights, rock = for_engine("godot", 256)
    # An uncompressed EXR ends with its rows: two words, and then the channels B, G and R.
    rows = np.frombuffer(Path("out/control.exr").read_bytes()[-256 * 770 * 4:], "<u4").reshape(256, 770)
    control = rows[:, -256:].astype(int)
    base, overlay = (np.take_along_axis(weights, (control >> shift & 31)[None], 0)[0] for shift in (27, 22))
    second, first = np.sort(weights, 0)[-2:]
    assert np.array_equal(base, first) and np.array_equal(overlay[second > 0], second[second > 0])
    assert np.abs((control >> 14 & 255) - 255 * second / (first + second)).max() <= 0.5 and not (control & 0x3fff).any()
    assert np.abs(read("out/textures/rock_color.png")[3] - rock["height"] / 257).max() <= 1
    assert np.array_equal(read("out/textures/rock_normal.png")[3], rock["orm"][1])


def test_a_fine_glb_has_the_same_ground_in_its_materials():
    words = [*PLACE, "--samples", 129, "--spacing", 2, *SMALL_TEXTURES]
    tafoni(*words, "-o", "detailed.glb")
    tafoni(*words, "--no-ground-detail", "-o", "plain.glb")
    detailed, plain = Glb("detailed.glb"), Glb("plain.glb")
    assert len(plain.primitives("ground")) == 1
    assert np.array_equal(*(np.unique(glb.triangles("ground"), axis=0) for glb in (detailed, plain)))
    names = {detailed.gltf["materials"][part["material"]]["name"] for part in detailed.primitives("ground")}
    assert {"rock", "scree", "forest-floor"} <= names <= set(MATERIALS)


def test_small_stones_are_merged_and_none_is_lost():
    words = [*PLACE, "--samples", 65, "--spacing", 2, "--scatter", "boulders", *LIGHT_STONES, "--no-ground-detail"]
    count = report(*words, "--max-nodes", 10, "-o", "few.glb")["facts"]["stones"]
    few = Glb("few.glb")
    merged = [name for name in few.names if name.startswith("small_stones")]
    assert count > 100 and sum(name.startswith("boulders") for name in few.names) == 10
    assert sum(len(few.triangles(name)) for name in merged) == 20 * (count - 10)
    assert "leaves out" not in remarks(report(*words, "--max-nodes", 10, "--target", "web", "-o", "web.glb"))
    assert not any(name.startswith("small_stones") for name in Glb("web.glb").names)
