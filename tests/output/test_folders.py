"""A folder holds one world, and the user's own work is safe."""

import json
import os
import re
import time
from pathlib import Path

import pytest

from support.programs import files_in, refusal, remarks, report, tafoni

LAND = ["terrain", "--method", "fractal", "--origin", "0,0", "--spacing", 1, "--sea-level", "-3km", "--samples", 33]
STONES = ["--scatter", "boulders", "--set", "scatter.0.shapes=2", "--set", "scatter.0.triangles=20",
          "--set", "scatter.0.pixels=0"]
ROCKS = ["rock", "--triangles", 20, "--pixels", 0]
TILES = ["--target", "unity", "--tile-samples", 33, "--samples", 65]


def write(path, text="mine"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def refused_whole(*words):
    before = files_in(".")
    message = refusal(*words, status=2)
    assert files_in(".") == before
    return message


def as_fresh(*words):
    """Runs into o/ and into a new folder, which must end alike."""
    said = remarks(report(*words, "-o", "o/"))
    tafoni(*words, "-o", "fresh/")
    assert files_in("o") == files_in("fresh")
    assert [path.name for path in sorted(Path("o").iterdir())] == sorted(os.listdir("fresh"))
    return said


def as_0_1_left_it(folder):
    Path(folder, ".tafoni").unlink()
    recipe = Path(folder, "recipe.toml")
    if recipe.exists():
        write(recipe, re.sub("automatic = .*", "", recipe.read_text().replace("revision = 2", "revision = 1")))


@pytest.mark.parametrize("name", ["recipe.toml", "color.png", "biome.legend.json"])
@pytest.mark.parametrize("is_edit", [False, True])
def test_the_user_s_file_is_replaced_only_by_force(name, is_edit):
    if is_edit:
        tafoni(*LAND, "-o", "o/")
        write(f"o/{name}", Path("o", name).read_text("latin-1") + "\n# mine")
    else:
        write(f"o/{name}", 'generator = "terrain"')
    assert re.search(f"o/{name} .*--force", refused_whole(*LAND, "--seed", 2, "-o", "o/"))
    as_fresh(*LAND, "--seed", 2, "--force")


def test_a_named_file_is_replaced_but_never_a_hand_written_recipe():
    write("a.png")
    write("empty.toml", "")
    for _ in range(2):
        tafoni(*LAND, "-o", "a.png", "-o", "empty.toml")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG") and sorted(os.listdir()) == ["a.png", "empty.toml"]
    write("o/recipe.toml", 'generator = "rock"')
    assert "left as it is" in refused_whole(*LAND, "-o", "o/recipe.toml", "--force")
    assert "input" in refused_whole("make", "o/recipe.toml", "-o", "o/", "--force")


@pytest.mark.parametrize("first, second, gone", [
    (LAND + STONES + ["-o", "prototypes=o/", "-o", "flow=o/"], LAND, "flow.tif and 3 more"),
    (ROCKS + ["--count", 4], ROCKS + ["--count", 3], "colliders/rock_003.glb"),
    (ROCKS + ["--count", 2], LAND, "rock_000"),
    (ROCKS + ["--count", 3, "--target", "print"], ROCKS + ["--count", 2, "--target", "print"], "rock_002.stl"),
    (LAND + TILES, LAND + ["--target", "unity"], "color_0_0.png"),
])
@pytest.mark.parametrize("has_manifest", [True, False])
def test_an_earlier_run_s_files_go(first, second, gone, has_manifest):
    # With no manifest, only the usual set is known.
    tafoni(*(first if has_manifest else first[:(first + ["-o"]).index("-o")]), "-o", "o/")
    if not has_manifest:
        as_0_1_left_it("o")
    write("o/.tafoni-0123.part")
    write("o/.tafoni-4567.part/0.png")
    said = as_fresh(*second)
    assert "Removed from o/" in said and (gone in said or not has_manifest)


def test_what_the_user_added_changed_or_named_stays():
    tafoni(*LAND, *STONES, "-o", "o/", "-o", "o/first.r16")
    for name in ("o/scatter.csv", "o/color.png.meta", "o/art/notes.txt"):
        write(name)
    assert re.search("Kept in o/.*scatter.csv", remarks(report(*LAND, "--seed", 2, "-o", "o/", "--force")))
    assert {"scatter.csv", "color.png.meta", "art/notes.txt", "first.r16"} <= set(files_in("o"))
    assert "scatter.csv" in refused_whole(*LAND, *STONES, "-o", "o/")


def test_an_input_in_the_folder_is_not_stale():
    tafoni(*LAND, "-o", "o/", "-o", "flow=o/")
    tafoni("terrain", "o/flow.tif", "--method", "fractal", "--samples", 9, "-o", "o/")
    tafoni("make", "o/recipe.toml", "-o", "o/")


def test_a_file_written_by_name_is_still_tafoni_s():
    tafoni(*LAND, *STONES, "-o", "o/")
    tafoni(*LAND, *STONES, "--seed", 2, "-o", "o/scatter.csv", "-o", "o/recipe.toml")
    as_fresh(*LAND, *STONES)


def test_a_layer_joins_its_own_world_only():
    tafoni(*LAND, "-o", "o/")
    tafoni("make", "o/recipe.toml", "-o", "flow=o/")
    tafoni(*LAND, "-o", "weights=o/")
    tafoni(*LAND, "-o", "o/")
    assert {"flow.tif", "weights.png", "color.png"} <= set(files_in("o"))
    assert "another world" in refused_whole(*LAND, "--seed", 2, "-o", "flow=o/")
    assert "another world" in refused_whole(*ROCKS, "-o", "preview=o/")
    as_fresh(*LAND, "--seed", 2)


def test_a_kit_may_be_gathered_layer_by_layer():
    tafoni(*ROCKS, "--count", 3, "-o", "mesh=o/")
    tafoni(*ROCKS, "--name", "slab", "-o", "mesh=o/")
    tafoni(*ROCKS, "--count", 2, "-o", "mesh=o/")
    tafoni(*ROCKS, "--first", 1, "--seed", 2, "-o", "mesh=o/")
    assert set(files_in("o")) == {".tafoni", "rock_000.glb", "rock_001.glb", "slab_000.glb"}


def test_named_tiles_replace_all_of_an_earlier_export():
    tafoni(*LAND, *TILES, "-o", "t/a.raw", "-o", "t/b.raw")
    tafoni(*LAND, *TILES, "--samples", "65x33", "-o", "t/a.raw")
    assert [len(list(Path("t").glob(pattern))) for pattern in ("a*", "b*")] == [2, 4]


def test_a_recipe_whose_values_were_edited_is_made_again_in_its_folder():
    tafoni(*LAND, "-o", "o/")
    write("o/recipe.toml", Path("o/recipe.toml").read_text().replace('seed = "1"', "seed = 2"))
    assert "recipe.toml" in refused_whole("make", "o/recipe.toml", "--seed", 3, "-o", "o/")
    tafoni("make", "o/recipe.toml", "-o", "o/")
    assert 'seed = "2"' in Path("o/recipe.toml").read_text()
    write("o/recipe.toml", Path("o/recipe.toml").read_text() + "# my notes")
    assert "recipe.toml" in refused_whole("make", "o/recipe.toml", "-o", "o/")


def test_a_saved_recipe_alone_makes_no_file_beside_it_tafoni_s():
    write("o/color.png")
    tafoni(*LAND, "-o", "o/recipe.toml")
    assert "color.png" in refused_whole(*LAND, "-o", "o/")
    tafoni(*ROCKS, "-o", "o/")
    assert Path("o/color.png").read_text() == "mine"


def test_one_rock_is_made_again_without_the_rest_of_its_set_going():
    tafoni(*ROCKS, "--count", 2, "-o", "o/")
    before = files_in("o")
    tafoni(*ROCKS, "--first", 0, "-o", "mesh=o/")
    assert files_in("o") == before


def test_a_stored_input_outlives_its_recipe():
    write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4" cy="4" r="3"/></svg>')
    tafoni("fill", "--container", "a.svg", "--count", 5, "--pixels", 16, "-o", "o/")
    write("o/mine.toml", Path("o/recipe.toml").read_text())
    tafoni(*LAND, "-o", "o/")
    tafoni("make", "o/mine.toml", "-o", "a.csv")


def test_a_folder_of_0_1_takes_its_own_command_again_and_spares_the_rest():
    command = [*LAND, "-o", "o/", "-o", "flow=o/", "-o", "mesh=m/"]
    tafoni(*command)
    for folder in ("o", "m"):
        as_0_1_left_it(folder)
    write("o/scatter.csv")
    assert "scatter.csv" in refused_whole(*LAND, *STONES, "-o", "o/")
    assert "m/mesh.glb" in refused_whole(*LAND, "--seed", 2, "-o", "mesh=m/")
    assert "another world" in refused_whole(*LAND, "--seed", 2, "-o", "height=o/")
    for name, age in [("o/color.png", -3600), ("o/color.png", 3600), ("o/recipe.toml", -3600)]:
        os.utime(name, (0, time.time() - age))
        assert name in refused_whole(*LAND, "--seed", 2, "-o", "o/")
        os.utime(name)
    tafoni(*LAND, "-o", "mesh=m/")
    tafoni(*LAND, "--seed", 2, "-o", "o/")
    tafoni(*LAND, "--seed", 2, "-o", "flow=o/")
    assert Path("o/scatter.csv").read_text() == "mine"


def test_godot_s_own_import_settings_give_way_to_those_that_keep_a_table():
    write("o/placements.csv.import", 'importer="csv_translation"')
    as_fresh("fill", "--count", 5, "--pixels", 16, "--target", "godot")


def test_a_manifest_as_an_editor_saves_it_counts_and_a_damaged_one_owns_nothing():
    tafoni(*LAND, "-o", "o/")
    manifest = Path("o/.tafoni")
    manifest.write_bytes(b"\xef\xbb\xbf" + manifest.read_bytes().replace(b"\n", b"\r\n"))
    tafoni(*LAND, "--seed", 2, "-o", "o/")
    manifest.write_bytes(manifest.read_bytes()[:200])
    assert ".tafoni beside it is damaged" in refused_whole(*LAND, "-o", "o/")


def test_a_manifest_leads_to_no_file_elsewhere():
    tafoni(*LAND, "-o", "o/", "-o", "other/")
    Path("o/link").symlink_to("../other")
    manifest = json.loads(Path("o/.tafoni").read_text())
    for name in ("../other/color.png", "link/color.png", os.path.abspath("other/color.png")):
        manifest["files"][name] = manifest["files"]["color.png"]
    write("o/.tafoni", json.dumps(manifest))
    tafoni(*LAND, "--seed", 2, "-o", "o/")
    assert Path("other/color.png").exists()


def test_links_stay_links_and_the_folder_is_the_same_one():
    tafoni(*LAND, "-o", "real/")
    Path("o").symlink_to("real")
    Path("real/color.png").rename("elsewhere.png")
    Path("real/color.png").symlink_to("../elsewhere.png")
    inode = Path("real").stat().st_ino
    as_fresh(*LAND, "--seed", 2)
    assert Path("o").is_symlink() and Path("real/color.png").is_symlink() and Path("real").stat().st_ino == inode
    tafoni(*LAND, "-o", ".", cwd="real")
    assert sorted(os.listdir()) == ["elsewhere.png", "fresh", "o", "real"]
