"""--seeds: a contact sheet, whose cells show what --seed would."""

import os
import signal
from pathlib import Path

import numpy as np
import pytest

from support.pictures import rgb_in
from support.programs import files_in, refusal, report, tafoni
from test_interruptions import paused, resumed

GUTTER, CAPTION = 8, 32
LAND = ["terrain", "--method", "fractal", "--no-scenery", "--samples", 257]
SMALL = {
    "terrain": LAND[1:],
    "planet": ["--method", "fractal", "--pixels", 256],
    "rock": ["--triangles", 200, "--pixels", 64],
    "plant": ["--triangles", 500, "--pixels", 64],
    "pile": ["--triangles", 20, "--size", 1, "--pixels", 64],
    "fill": ["--count", 50, "--pixels", 128],
    "belt": ["--size", "2km", "--triangles", 80, "--pixels", 64],
}


def cells_in(path, columns, rows=1):
    """The picture and the caption of each."""
    sheet = rgb_in(path)[GUTTER:, GUTTER:]
    cells = [cell[:, :-GUTTER] for row in np.split(sheet, rows) for cell in np.split(row, columns, axis=1)]
    return [(cell[:-CAPTION], cell[-CAPTION:]) for cell in cells]


def single(*words, layer="preview"):
    tafoni(*words, "-o", f"{layer}=one.png")
    return rgb_in("one.png")


def blurred(picture, side=16):
    return np.array([[block.mean(axis=(0, 1)) for block in np.array_split(band, side, axis=1)]
                     for band in np.array_split(picture, side)])


def test_every_generator_has_a_small_case():
    commands = tafoni("--help").stdout.split("Commands:")[1].split("\n  make ")[0]
    assert {line.split()[0] for line in commands.splitlines() if line[2:3].isalpha()} == set(SMALL)


@pytest.mark.parametrize("generator", SMALL)
def test_each_cell_shows_its_own_seed(generator):
    words = [generator, *SMALL[generator]]
    tafoni(*words, "--seeds", "2,driftwood", "-o", "sheet.png")
    own = single(*words, "--seed", "driftwood")
    # A picture keeps its proportions, and stands in the lower left corner of its cell.
    height, width = (round(side * min(640 / max(own.shape), 1)) for side in own.shape[:2])
    other, same = (np.abs(blurred(cell[-height:, :width]) - blurred(own)).mean()
                   for cell, _ in cells_in("sheet.png", 2))
    assert same < 1.5 and same < other / 4


@pytest.mark.parametrize("layer, more", [
    ("preview", []), ("color", []), ("preview", ["--scatter", "boulders", "--size", 64, "--set", "scatter.0.shapes=1"]),
    ("eye", ["--picture-size", "96x54", "--texture-pixels", 0]),
])
def test_a_cell_that_needs_no_shrinking_is_the_picture_itself(layer, more):
    tafoni(*LAND, *more, "--seeds", "3..4,x,9", "-o", f"{layer}=sheet.png")
    cells = cells_in("sheet.png", 2, 2)
    for index, seed in ((1, 4), (2, "x")):
        assert np.array_equal(cells[index][0], single(*LAND, *more, "--seed", seed, layer=layer))


@pytest.mark.parametrize("words, layer", [
    ([*LAND, "--samples", 2049], "preview"), (["planet", "--method", "fractal"], "overview"),
    ([*LAND, "--texture-pixels", 0, "--picture-size", "800x200"], "perspective"),
])
def test_a_shrunk_cell_shows_the_same_place(words, layer):
    tafoni(*words, "--seeds", 5, "-o", f"{layer}=sheet.png")
    (cell, _), = cells_in("sheet.png", 1)
    assert cell.shape[1] == 640
    assert np.abs(blurred(cell, 8) - blurred(single(*words, "--seed", 5, layer=layer), 8)).mean() < 3


def test_a_caption_depends_on_the_seed_alone():
    tafoni(*LAND, "--seeds", "7,8,7", "-o", "sheet.png")
    first, second, third = (caption for _, caption in cells_in("sheet.png", 3))
    assert np.array_equal(first, third) and not np.array_equal(first, second) and first.max() > 200


@pytest.mark.parametrize("more", [[], ["--origin", "auto"], ["--place", "coast"]])
def test_a_saved_recipe_s_automatic_values_fare_as_with_one_seed(more):
    tafoni("terrain", "--method", "fractal", "--no-scenery", "-o", "a.toml")
    sheet = report("make", "a.toml", *more, "--seeds", "4..5", "-o", "sheet.png")
    alone = report("make", "a.toml", *more, "--seed", 5, "-o", "preview=one.png")
    assert sheet["items"][1] == {"name": "5", **alone["facts"]}
    assert sheet["remarks"][0] == alone["remarks"][0] and "Chosen again" in alone["remarks"][0]


def test_a_target_sizes_each_seed_s_window():
    answer = report("terrain", "--method", "fractal", "--target", "unreal", "--seeds", "1..2", "-o", "sheet.png")
    assert [item["samples"] for item in answer["items"]] == [[1009, 1009]] * 2 and answer["import"] is None


def test_with_no_output_it_writes_a_new_file():
    Path("terrain-seeds.png").write_text("mine")
    answer = report(*LAND, "--seeds", "18446744073709551614..18446744073709551615")
    assert [(file["layer"], file["path"]) for file in answer["files"]] == [("preview", "terrain-seeds-2.png")]
    assert answer["facts"] == {"seeds": 2} and Path("terrain-seeds.png").read_text() == "mine"


def test_a_note_names_its_seeds_unless_it_holds_for_all():
    words = [*LAND, "--sea-level", 9000, "--origin", "0,0", "--seeds", "1,2-3", "-o", "a.png"]
    sea, word = report(*words)["remarks"]
    assert sea.startswith("The window seems to be all sea") and word.startswith("Seed 2-3: ")
    finished = tafoni(*words, "--quiet")
    assert finished.stdout + finished.stderr == ""


def test_a_filling_that_runs_out_of_room_is_shown_and_reported():
    words = ["fill", "--exponent", 1.9, "--first-index", 1, "--count", 2000, "--pixels", 64]
    assert "Seed 1: " in refusal(*words, "--seeds", "1..2", "-o", "a.png", status=3)
    assert len(cells_in("a.png", 2)) == 2


@pytest.mark.parametrize("words, message", [
    (["--seeds", "12..1"], "Give 1..12"),
    (["--seeds", "1..x"], "not a range"),
    (["--seeds", "-3..3"], "not a range"),
    (["--seeds", "1.."], "not a range"),
    (["--seeds", "1..99999999999999999999"], "not a range"),
    (["--seeds", "1,,2"], "empty seed"),
    (["--seeds", "1..100,x"], "at most 100"),
    (["--seeds", "0..18446744073709551615"], "at most 100"),
    (["--seeds", "1..2", "--seed", 3], "not both"),
    (["--seeds", "1..2", "--set", "seed=3"], "not both"),
    (["--seeds", "1..2", "-o", "a.glb"], "-o sheet.png"),
    (["--seeds", "1..2", "-o", "out/"], "-o sheet.png"),
    (["--seeds", "1..2", "-o", "height=a.png"], "'height' is not one"),
    (["--seeds", "1..2", "-o", "recipe=a.png"], "'recipe' is not one"),
    (["--seeds", "1..2", "-o", "eey=a.png"], "'eye'"),
    (["--seeds", "1..2", "-o", "a.png", "-o", "color=a.png"], "Two outputs"),
])
def test_a_mistake_is_refused_before_anything_is_written(words, message):
    assert message in refusal(*LAND, *words, status=2)
    assert os.listdir() == []


def test_a_sheet_never_replaces_the_input():
    tafoni(*LAND, "-o", "height=dem.tif")
    assert "overwrite the input" in refusal("terrain", "dem.tif", "--seeds", "1..2", "-o", "dem.tif", status=2)


def test_ctrl_c_leaves_the_old_sheet():
    tafoni(*LAND, "--seeds", "1..2", "-o", "sheet.png")
    before = files_in(".")
    process = paused(*LAND, "--seeds", "3..9", "-o", "sheet.png")
    process.send_signal(signal.SIGINT)
    assert resumed(process) == 130 and files_in(".") == before
