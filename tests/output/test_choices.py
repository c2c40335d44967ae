"""What Tafoni chose for one world or input is chosen again for another, and what the user typed stays."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

from support.programs import refusal, remarks, report, tafoni

LAND = ["terrain", "--method", "fractal", "--samples", 65, "--spacing", 8, "--origin", "0,0"]
SITE = ["planet", "--method", "fractal", "--at", "10,10", "--samples", 65, "--spacing", 8]
WINDOW = ("samples", "spacing", "origin", "output-range")


@pytest.fixture(params=[2, 1], ids=["saved now", "saved by 0.1"])
def save(request):
    def saving(*words):
        tafoni(*words, "-o", "site.toml")
        if request.param == 1:
            text = Path("site.toml").read_text().replace("revision = 2", "revision = 1")
            Path("site.toml").write_text(re.sub("automatic = .*", "", text))
    return saving


def settled(*words, keys=WINDOW):
    tafoni(*words, "-o", "settled.toml")
    recipe = tomllib.loads(Path("settled.toml").read_text())
    return [recipe[key] for key in keys]


def steps(*words):
    tafoni(*words, "-o", "steps.r16")
    return np.fromfile("steps.r16", "<u2")


def hill(name, columns, base):
    heights = base + 7.3 * np.add.outer(np.sin(np.arange(9)), np.arange(columns))
    np.savetxt(name, heights, header=f"ncols {columns}\nnrows 9\nxllcorner 0\nyllcorner 0\ncellsize {columns}",
               comments="")
    return name


@pytest.mark.parametrize("words, change", [(LAND, ["--seed", 2]), (LAND, ["--relief", 2]), (SITE, ["--seed", 2])])
def test_an_automatic_range_follows_the_world(save, words, change):
    save(*words)
    again = steps("make", "site.toml", *change)
    assert np.array_equal(again, steps(*words, *change)) and (again.min(), again.max()) == (0, 65535)


def test_it_follows_an_edit_of_the_recipe_and_lasts_through_saving():
    tafoni(*LAND, "-o", "first.toml")
    tafoni("make", "first.toml", "-o", "site.toml")
    assert Path("site.toml").read_text() == Path("first.toml").read_text()
    Path("site.toml").write_text(Path("site.toml").read_text().replace('seed = "1"', 'seed = "2"'))
    assert np.array_equal(steps("make", "site.toml"), steps(*LAND, "--seed", 2))


def test_a_typed_range_stays_and_may_clip(save):
    save(*LAND, "--output-range", "0..1")
    assert "clipped" in remarks(report("make", "site.toml", "--seed", 2, "-o", "a.r16"))
    save(*LAND)
    [chosen] = settled("make", "site.toml", keys=["output-range"])
    typed = ["--output-range", "{!r}..{!r}".format(*chosen)]
    assert settled("make", "site.toml", "--seed", 2, *typed, keys=["output-range"]) == [chosen]


def test_a_range_that_is_edited_in_the_recipe_is_the_user_s():
    tafoni(*LAND, "-o", "site.toml")
    Path("site.toml").write_text(re.sub("output-range = .*", "output-range = [0, 1]", Path("site.toml").read_text()))
    assert settled("make", "site.toml", "--seed", 2, keys=["output-range"]) == [[0, 1]]


@pytest.mark.parametrize("typed", [["--spacing", 4], ["--samples", 33], ["--samples", 17, "--spacing", 2]])
def test_an_automatic_window_follows_the_input(save, typed):
    words = ["--method", "fractal", *typed]
    save("terrain", hill("a.asc", 10, 100), *words)
    other = hill("b.asc", 14, 900)
    assert settled("make", "site.toml", "--elevation", other) == settled("terrain", other, *words)


def test_a_scenic_window_gives_way_to_an_input_and_not_to_a_seed(save):
    save("terrain", "--method", "fractal", "--samples", 33)
    assert settled("make", "site.toml", "--seed", 2)[:3] == settled("make", "site.toml")[:3]
    other = hill("b.asc", 14, 900)
    assert settled("make", "site.toml", "--elevation", other) == settled("terrain", other, "--method", "fractal",
                                                                         "--samples", 33)


def test_a_neighbour_keeps_the_range_or_names_the_one_to_give(save):
    save(*LAND)
    saved = settled("make", "site.toml")[-1]
    for inner in (["--origin", "80,80", "--samples", 33], ["--samples", 129, "--spacing", 4]):
        assert report("make", "site.toml", *inner, "-o", "a.r16")["files"][0]["range"] == saved
    far = ["make", "site.toml", "--origin", "40km,0"]
    [wider] = re.findall(r"--output-range (\S+\.\.\S+)\.", refusal(*far, "-o", "b.r16", "-o", "b.tif", status=2))
    assert not list(Path().glob("b.*"))
    tafoni(*far, "-o", "b.tif")
    for words in (far, far[:2]):
        assert "clipped" not in remarks(report(*words, "--output-range", wider, "-o", "b.r16"))


def test_a_neighbour_that_0_1_saved_gives_its_clipped_file_again_unless_it_is_mostly_flat():
    tafoni(*LAND, "-o", "first.toml")
    for name, origin in [("near", "128,128"), ("far", "40km,0")]:
        tafoni("make", "first.toml", "--origin", origin, "-o", "site.toml")
        text = Path("site.toml").read_text().replace("revision = 2", "revision = 1")
        Path(f"{name}.toml").write_text(re.sub("automatic = .*", "", text))
    assert "clipped" in remarks(report("make", "near.toml", "-o", "a.r16"))
    assert "--output-range" in refusal("make", "far.toml", "-o", "a.r16", status=2)


def test_a_range_of_whole_numbers_follows_the_input(save):
    for name, base in [("a.csv", 100), ("b.csv", 900)]:
        np.savetxt(name, base + np.arange(16).reshape(4, 4), delimiter=",")
    save("terrain", "a.csv", "--method", "fractal", "--cell", 10, "--spacing", 10)
    assert settled("make", "site.toml", "--elevation", "b.csv", "--cell", 10)[-1] == [900, 915]


def test_the_least_stone_follows_the_window_s_size():
    stony = [*LAND[:5], "--origin", "0,0", "--scatter", "boulders", "--set", "scatter.0.shapes=1"]
    tafoni(*stony, "-o", "site.toml")
    closer = ["--size", 64]
    assert settled("make", "site.toml", *closer, keys=["min-stone"]) == settled(*stony, *closer, keys=["min-stone"])


def test_a_filling_s_choices_follow_its_shapes():
    keys = ("dim", "exponent", "first-index")
    tafoni("fill", "--count", 20, "-o", "fill.toml")
    assert settled("make", "fill.toml", "--shape", "sphere", keys=keys) == settled("fill", "--count", 20, "--shape",
                                                                                   "sphere", keys=keys)


def test_a_damaged_list_of_choices_is_named():
    Path("a.toml").write_text('generator = "terrain"\nautomatic = ["samples"]')
    assert "automatic is not as Tafoni saved it" in refusal("make", "a.toml")
