"""A folder holds one world, and the user's own work is safe."""

import json
import os
import re
import time
from pathlib import Path

import pytest

from support.programs import files_in, refusal, remarks, report, tafoni

LAND = ["terrain", "--method", "fractal", "--origin", "0,0", "--spacing", 1, "--sea-level", "-3km", "--samples", 33,
        "--texture-pixels", 64]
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


@pytest.mark.parametrize("added", ["# mine", "[[landmarks]]\nat = [5, 5]"])
def test_a_named_recipe_that_was_added_to_is_replaced_only_by_force(added):
    tafoni(*LAND, "-o", "r.toml")
    tafoni(*LAND, "--seed", 2, "-o", "r.toml")
    write("r.toml", Path("r.toml").read_text() + added)
    assert "were added" in refused_whole(*LAND, "-o", "r.toml")
    tafoni(*LAND, "-o", "r.toml", "--force")
    assert added not in Path("r.toml").read_text()


def test_a_forgotten_target_does_not_remove_an_engine_s_files():
    tafoni(*LAND, "--target", "unity", "-o", "o/")
    assert "--target" in refused_whole("make", "o/recipe.toml", "-o", "o/")
    as_fresh(*LAND, "--force")


@pytest.mark.parametrize("first, second, gone", [
    (LAND + STONES + ["-o", "prototypes=o/", "-o", "flow=o/"], LAND, "flow.tif and 3 more"),
    (ROCKS + ["--count", 4], ROCKS + ["--count", 3], "colliders/rock_003.glb"),
    (ROCKS + ["--count", 2], LAND, "rock_000"),
    (["plant", "--preset", "grass", "--pixels", 0, "--count", 2], LAND, "plant_000"),
    (["pile", "--size", 1, "--pixels", 0, "--triangles", "60,30"], LAND, "collider.glb and 4 more"),
    (ROCKS + ["--count", 3, "--target", "print"], ROCKS + ["--count", 2, "--target", "print"], "rock_002.stl"),
    (LAND + TILES, LAND + ["--target", "unity"], "canopy_0_0.png"),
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


GLOBE = ["planet", "--method", "fractal", "--pixels", 16]
SITE = ["planet", "--method", "fractal", "--samples", 9, "--spacing", 8, "--at", "10,20"]
FILLING = ["fill", "--count", 5, "--pixels", 16]


@pytest.mark.parametrize("first, second, cause", [
    (LAND, LAND + ["--seed", 2], "another world"),
    (LAND, LAND + ["--origin", "32,0"], "another window .*32 x 32 m from 0,0, not 32 x 32 m from 32,0"),
    (LAND, LAND + ["--spacing", 2], "another window"),
    (GLOBE, SITE, "another window .*the whole globe"),
    (SITE, SITE + ["--at", "10,21"], r"another window .*at 10\.0+,20\.0+.*at 10\.0+,21\.0+"),
    (FILLING, FILLING + ["--seed", 2], "another world"),
])
@pytest.mark.parametrize("output", ["o/", "height=o/"])
def test_a_layer_of_other_ground_is_refused(first, second, cause, output):
    tafoni(*first, "-o", output)
    assert re.search(f"{cause}.*--force", refused_whole(*second, "-o", "normal=o/"))


def test_a_default_set_of_0_1_keeps_to_its_window():
    tafoni(*LAND, "-o", "o/")
    as_0_1_left_it("o")
    assert "another window" in refused_whole(*LAND, "--origin", "32,0", "-o", "height=o/")
    tafoni(*LAND, "-o", "flow=o/")
    assert "another window" in refused_whole(*LAND, "--origin", "32,0", "-o", "height=o/")


@pytest.mark.parametrize("words, changes", [
    (LAND, STONES), (LAND, ["--max-error", 1]), (LAND, ["--output-range", "0..9"]), (LAND, ["--target", "unity"]),
    (LAND, ["--samples", 321, "--spacing", 0.1]), (GLOBE, ["--pixels", 32]), (FILLING, ["--pixels", 32]),
])
def test_layers_of_the_same_ground_gather(words, changes):
    tafoni(*words, "-o", "height=o/")
    assert "other parameters" not in remarks(report(*words, "-o", "color=o/"))
    assert re.search("other parameters: color.png and 1 more", remarks(report(*words, *changes, "-o", "normal=o/")))
    assert len(files_in("o")) == 4


@pytest.mark.parametrize("words", [["terrain"], ["planet"]])
def test_an_automatic_window_is_the_one_that_its_recipe_saved(words):
    words = [*words, "--method", "fractal", "--samples", 9, "--size", 64]
    tafoni(*words, "-o", "height=o/", "-o", "saved.toml")
    tafoni("make", "saved.toml", "-o", "color=o/")
    tafoni(*words, "-o", "normal=o/")
    assert len(files_in("o")) == 4


@pytest.mark.parametrize("change", [["--seed", 2], ["--origin", "32,0"]])
def test_a_script_that_is_run_again_for_other_ground_starts_afresh(change):
    for layer in ("height", "color", "normal"):
        tafoni(*LAND, "-o", f"{layer}=o/", "-o", "o/named.r16")
    write("o/normal.png")
    said = remarks(report(*LAND, *change, "-o", "height=o/"))
    assert re.search("Removed from o/ .*another (world|window .*): color.png.*Kept in o/.*normal.png", said)
    assert set(files_in("o")) == {".tafoni", "height.tif", "normal.png", "named.r16"}
    tafoni(*LAND, *change, "-o", "color=o/")


@pytest.mark.parametrize("output", ["o/", "height=o/"])
def test_force_mixes_worlds_with_a_note_and_removes_nothing(output):
    tafoni(*LAND, "-o", output, "-o", "flow=o/")
    before = files_in("o")
    assert "another world" in remarks(report(*LAND, "--seed", 2, "-o", "height=o/", "--force"))
    assert set(files_in("o")) == set(before)
    assert "another world" in refused_whole(*LAND, "-o", "weights=o/")
    tafoni(*LAND, "-o", "height=o/")
    assert files_in("o")["height.tif"] == before["height.tif"]
    tafoni(*LAND, "-o", "weights=o/")


def test_a_layer_may_lie_beside_its_input_and_ignores_what_was_deleted():
    tafoni(*LAND, "-o", "height=o/", "-o", "color=o/")
    Path("o/color.png").unlink()
    tafoni("terrain", "o/height.tif", "--method", "fractal", "--samples", 9, "-o", "normal=o/")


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
