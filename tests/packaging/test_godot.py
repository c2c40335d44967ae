"""The Godot add-on's zip in real Godot, where the scripts of godot/tests report what they find."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.programs import run
from ways_in import BUILD, PICTURES, ROOT, download

DRAWN = ("--rendering-driver", "opengl3", "--rendering-method", "gl_compatibility")
# The root has no certificates, and its display no vertical sync.
HARMLESS = "X509|V-Sync"
WOOD = 'generator = "terrain"\npreset = "hills"\nseed = 3\nlakes = 0\ntexture-pixels = 0\nscatter = ["oak", "boulders"]'


def godot(folder, *words, warns=False):
    """Gives what the script found. Godot must end cleanly, with no error and by default no warning."""
    done = subprocess.run([ROOT / "scripts/godot", *map(str, words)], cwd=folder, text=True, timeout=400,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    lines = [line for line in done.stdout.splitlines() if not re.search(f"^FOUND|\\[0m|{HARMLESS}", line)]
    is_faulty = any("ERROR" in line or ("WARNING" in line and not warns) for line in lines)
    assert done.returncode == 0 and not is_faulty, "\n".join(lines)
    return [json.loads(line) for line in re.findall(r"^FOUND (.*)", done.stdout, re.MULTILINE)]


def trial(project, script, *flags, warns=False, **options):
    found, = godot(project, *(flags or ["--headless"]), "-s", script, "--", *(f"{k}={v}" for k, v in options.items()),
                   warns=warns)
    return found


def tafoni(*words):
    return run(BUILD / "bin/tafoni", *words)


def new_project(folder, is_demo):
    shutil.unpack_archive(download("tafoni-*-godot.zip"), folder)
    (folder / "project.godot").write_text("config_version=5\n")
    if is_demo:
        shutil.copytree(ROOT / "godot/demo", folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "godot/bench", folder / "bench")
    shutil.copytree(ROOT / "godot/tests", folder / "tests", ignore=lambda *_: [] if is_demo else ["demo.gd"])
    # Godot crashes if it quits at once after finding any new extension, as it does with --import.
    godot(folder, "--headless", "--editor", "--quit-after", 300)
    return folder


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    return new_project(tmp_path_factory.mktemp("empty") / "my gäme", is_demo=False)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    PICTURES.mkdir(exist_ok=True)
    return new_project(tmp_path_factory.mktemp("demo"), is_demo=True)


def test_the_scripts_are_typed_and_draw_no_warning(demo):
    (demo / "override.cfg").write_text(
        '[debug]\ngdscript/warnings/untyped_declaration=1\ngdscript/warnings/directory_rules={"res://addons": 1}\n')
    (demo / "untyped.gd").write_text("var count = 1\n")
    with pytest.raises(AssertionError, match="no static type"):
        trial(demo, "tests/lint.gd", "--headless", "--debug")
    (demo / "untyped.gd").unlink()
    assert trial(demo, "tests/lint.gd", "--headless", "--debug") > 30
    (demo / "override.cfg").unlink()


def floats_in(text):
    return np.frombuffer(bytes.fromhex(text), "<f4")


def write_places(path, origin, spacing, side):
    path.write_text(json.dumps([[origin[0] + column * spacing, origin[1] + row * spacing]
                                for row in range(side) for column in range(side)]))


@pytest.mark.parametrize("origin, spacing", [((0, 0), 1), ((1_000_000, -1_000_000), 0.25), ((182_000, 56_000), 1000)])
def test_an_empty_project_has_the_command_lines_heights(origin, spacing, empty):
    (empty / "land.toml").write_bytes(b'\xef\xbb\xbfgenerator = "terrain"\r\npreset = "alps"\r\n')
    write_places(empty / "places.json", origin, spacing, 17)
    found = trial(empty, "tests/queries.gd", recipe="res://land.toml", places="res://places.json", spacing=spacing)
    tafoni("make", empty / "land.toml", f"--origin={origin[0]},{origin[1]}", "--spacing", spacing, "--samples", 17,
           "-o", "height.r32", "-o", "water=water.r32", "-o", "biome=biome.r32")
    assert floats_in(found["heights"]).tobytes() == Path("height.r32").read_bytes()
    np.testing.assert_allclose(floats_in(found["waters"]), np.fromfile("water.r32", "<f4"), atol=0.01)
    # Each name stands for one number.
    pairs = set(zip(found["biomes"], np.fromfile("biome.r32", "<f4")))
    assert len(pairs) == len(set(found["biomes"])) > (spacing == 1000)
    if spacing <= 1:
        south, east = (slope[1:-1, 1:-1] for slope in np.gradient(floats_in(found["heights"]).reshape(17, 17), spacing))
        normals = np.reshape(found["normals"], (17, 17, 3))[1:-1, 1:-1]
        np.testing.assert_allclose(-normals[..., [0, 2]] / normals[..., [1]], np.dstack([east, south]), atol=0.1)


def test_a_planet_has_the_heights_of_its_landing_sites(empty):
    (empty / "world.toml").write_text('generator = "planet"\nocean = 0.1')
    places = [[21, 164], [-50, -30]]
    (empty / "sites.json").write_text(json.dumps(places))
    found = trial(empty, "tests/queries.gd", planet=1, recipe="res://world.toml", places="res://sites.json", spacing=4)
    for (latitude, longitude), height in zip(places, floats_in(found["heights"])):
        tafoni("make", empty / "world.toml", f"--at={latitude},{longitude}", "--spacing", 4, "--samples", 3,
               "-o", "site.r32")
        assert height == pytest.approx(np.fromfile("site.r32", "<f4")[4], abs=0.05)


# The demo has Jolt. The empty project has Godot Physics, which lets the walker's thin capsule into a few stones near
# the origin, and holds it there.
@pytest.mark.parametrize("east, project", [(0, "demo"), (1_000_000, "demo"), (1_000_000, "empty")])
def test_a_character_walks_on_the_drawn_ground(east, project, request):
    folder, metres = request.getfixturevalue(project), 2000
    (folder / "walk.toml").write_text(WOOD)
    found = trial(folder, "tests/walk.gd", "--headless", "--fixed-fps", 60, recipe="res://walk.toml", a=east, b=0,
                  metres=metres)
    print(found)
    assert found["metres"] > metres and found["checks"] > 15_000 and found["farthest_local"] < 1100
    assert found["worst_gap"] < 0.05 and found["deepest"] < 0.05


def test_a_boulder_that_appears_round_a_character_lets_it_out_and_is_then_solid(empty):
    (empty / "spawn.toml").write_text(WOOD)
    found = trial(empty, "tests/spawn.gd", "--headless", "--fixed-fps", 60, recipe="res://spawn.toml")
    assert len(found["out"]) == 20 and min(found["out"]) > 1.4 and min(found["back"]) > 0.3


def test_a_character_walks_on_a_planet(demo):
    (demo / "moon.toml").write_text('generator = "planet"\npreset = "moon"\ntexture-pixels = 0')
    found = trial(demo, "tests/walk.gd", "--headless", "--fixed-fps", 60, planet=1, recipe="res://moon.toml", a=-30,
                  b=-120, metres=100)
    print(found)
    # A planet's colliders have other triangles than are drawn.
    assert found["checks"] > 600 and found["worst_gap"] < 0.1 and found["deepest"] < 0.1


def test_scripts_use_every_node(demo):
    found = trial(demo, "tests/nodes.gd", *DRAWN, warns=True)
    for name in ("TafoniRock", "TafoniPlant", "TafoniPile"):
        ranges, triangles = found[name]["ranges"], found[name]["triangles"]
        assert found[name]["is_hit"] and len(triangles) >= 3 and triangles == sorted(set(triangles), reverse=True)
        assert [near for near, _ in ranges] == [0, *sorted(far for _, far in ranges[:-1])] and ranges[-1][1] == 0

    Path("rock.toml").write_text(found["broken"]["recipe"])
    rock = json.loads(tafoni("make", "rock.toml", "-o", "rock.glb", "--json"))["facts"]
    assert found["broken"]["count"] == 7 and found["broken"]["share_again"] == pytest.approx(1, 1e-3)
    assert found["broken"]["mass"] == pytest.approx(rock["mass"], 1e-3)
    assert found["broken"]["centre"] == pytest.approx(rock["centre-of-mass"], abs=1e-3)

    assert found["accepted"] == [False] * 3 and "Did you mean 'relief'" in found["warnings"][1]
    assert found["keeps_last"] and found["follows_change"]
    assert all(word in error and is_nan for word, (error, is_nan) in zip(["missing", "rock", "TOML"], found["errors"]))
    assert found["is_stone_hit"] and found["is_ground_hit"] and found["stones_gone"] == 1 and found["stays_removed"]

    assert found["pad_height"] == 1234.5 and (demo / "saved.tscn").stat().st_size < 2 * len(found["saved_recipe"])


def test_freeing_and_quitting_in_mid_work_are_clean(demo):
    assert trial(demo, "tests/mid_work.gd", *DRAWN) == {"leaked_nodes": 0, "orphans": 0}


def test_a_flight_keeps_to_its_budget(demo):
    found = trial(demo, "bench/flight.gd", *DRAWN, budget=1024)
    print(found)
    assert 100e6 < found["tile_bytes"] < found["growth"] < 1024 * 2 ** 20 and found["farthest_local"] < 1100


def test_the_demo_and_a_recipes_files_run_from_an_exported_pack(demo):
    (demo / "maps").mkdir()
    shutil.copy(ROOT / "examples/level/layout.png", demo / "maps")
    tafoni("terrain", "--samples", 33, "-o", demo / "maps/dem.tif")
    for name in ("layout.png", "dem.tif"):
        (demo / f"{name}.toml").write_text(f'generator = "terrain"\nelevation = "maps/{name}"\ncell = 8')
    write_places(demo / "places.json", (64, 64), 2, 9)
    godot(demo, "--headless", "--export-pack", "Linux", "game.pck")
    game = Path("game").resolve()
    game.mkdir()
    shutil.move(demo / "game.pck", game)
    # Where an export with Godot's templates would have put them beside the program.
    shutil.copytree(demo / "addons/tafoni/bin/linux", game / "addons/tafoni/bin/linux")
    for name in ("layout.png", "dem.tif"):
        found = trial(game, "res://tests/queries.gd", "--headless", "--main-pack", "game.pck",
                      recipe=f"res://{name}.toml", places="res://places.json", spacing=2)
        tafoni("make", demo / f"{name}.toml", "--origin", "64,64", "--spacing", 2, "--samples", 9, "-o", "height.r32")
        assert floats_in(found["heights"]).tobytes() == Path("height.r32").read_bytes()

    found = trial(game, "res://tests/demo.gd", *DRAWN, "--main-pack", "game.pck", pictures=PICTURES)
    assert found["stands"] and found["fragments"] == [14, 18]
    east, south, heading = found["view"]
    tafoni("view", demo / "valley.toml", f"--camera={east},1.7,{south}", f"--look={heading},0", "--sun=240,35",
           "--clouds=0", "--quality=low", "--window=1152x648", "--frames=1", "--record=viewer")
    shutil.copy("viewer/frame_0000.png", PICTURES / "godot-valley-in-the-viewer.png")
    pictures = (Image.open(PICTURES / f"godot-{name}.png") for name in ("valley", "valley-in-the-viewer", "flight"))
    ours, viewers, other = (np.asarray(picture.convert("RGB").resize((32, 18)), float) for picture in pictures)
    assert np.corrcoef(ours.ravel(), viewers.ravel())[0, 1] > 0.85 > np.corrcoef(other.ravel(), viewers.ravel())[0, 1]


def test_the_editor_follows_the_inspector_and_saves_only_the_recipe(tmp_path):
    project = new_project(tmp_path / "edited", is_demo=True)
    (project / "tests/plugin.cfg").write_text(
        '[plugin]\nname="Trial"\ndescription=""\nauthor=""\nversion=""\nscript="editor.gd"\n')
    settings = project / "project.godot"
    settings.write_text(settings.read_text().replace('plugin.cfg"', 'plugin.cfg", "res://tests/plugin.cfg"'))
    (project / "edited.tscn").write_text(
        '[gd_scene format=3]\n[ext_resource type="Script" path="res://addons/tafoni/tafoni_terrain.gd" id="1"]\n'
        '[node name="Top" type="Node3D"]\n[node name="Land" type="Node3D" parent="."]\nscript = ExtResource("1")\n'
        'recipe = "res://alps.toml"\n')
    (project / "alps.toml").write_text('generator = "terrain"\npreset = "alps"\ntexture-pixels = 256')
    found, = godot(project, *DRAWN, "--editor", "--maximized", "--", "edit")
    shutil.copy(project / "editor.png", PICTURES / "godot-editor.png")
    assert found["has_moved"] and "high" in found["warnings"][0] and "parameters/World/seed" in found["properties"]
    saved = (project / "edited.tscn").read_text()
    assert "relief = 0.9" in saved and "sub_resource" not in saved and len(saved) < 20_000


def test_godots_importer_takes_the_targets_files(tmp_path):
    new_project(tmp_path, is_demo=False)
    jobs = {"land": ["terrain", "--preset", "lakeland", "--samples", 256, "--spacing", 1, "--texture-pixels", 64,
                     "--scatter", "boulders", "--max-nodes", 50],
            "rock": ["rock", "--count", 2, "--triangles", "2000,500", "--pixels", 128],
            "plant": ["plant", "--preset", "oak", "--pixels", 128],
            "pile": ["pile", "--preset", "arch", "--pixels", 128]}
    for name, words in jobs.items():
        tafoni(*words, "--target", "godot", "-o", f"{tmp_path / name}/")
    godot(tmp_path, "--headless", "--import")
    land, rock, plant, pile = (trial(tmp_path, "tests/imported.gd", folder=f"res://{name}") for name in jobs)
    tafoni("make", tmp_path / "land/recipe.toml", "-o", "height.r32")
    assert floats_in(land["height.exr"]).tobytes() == Path("height.r32").read_bytes() and land["color.png"] == 256
    assert land["mesh.glb"]["triangles"] >= 2 * 255 ** 2 and land["mesh.glb"]["textured"] > 0
    assert rock["rock_001_LOD0.glb"] == {"meshes": 1, "triangles": 2000, "textured": 1, "cut_out": 0, "hulls": 1}
    assert plant["mesh_LOD0.glb"]["cut_out"] == 1 and plant["mesh_LOD0.glb"]["hulls"] == 1
    assert pile["merged.glb"]["meshes"] == 1 and pile["merged.glb"]["hulls"] > 1
