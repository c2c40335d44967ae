import pickle
from pathlib import Path

import numpy as np
import pytest

import tafoni
from tafoni import Recipe


@pytest.mark.parametrize("generator", tafoni.generators())
def test_every_value_of_every_preset_can_be_given_back(generator):
    for preset in tafoni.presets(generator):
        recipe = Recipe(generator, preset)
        for own in recipe.parameters.values():
            if own.kind not in ("group", "list"):
                for value in (own.value, own.text):
                    assert recipe.replace(**{own.path: value}).text() == recipe.text(), own.path
        assert pickle.loads(pickle.dumps(recipe)).parameters == recipe.parameters


@pytest.mark.parametrize("generator, name, values", [
    ("terrain", "origin", ["-5km,300", (-5000, 300), ["-5km", 300], np.array([-5e3, 3e2])]),
    ("terrain", "samples", ["33x65", (33, 65)]),
    ("terrain", "sea_level", ["20m", 20, 20.0, np.float32(20)]),
    ("terrain", "seed", ["7", 7, np.uint64(7)]),
    ("rock", "size", ["50cm..2", (0.5, 2), ("50cm", "2m")]),
    ("rock", "axes", ["3:2:1", (3, 2, 1)]),
    ("fill", "shape", [["star", "square:2"], ("star", "square:2")]),
])
def test_a_value_has_many_forms(generator, name, values):
    texts = {Recipe(generator, **{name: value}).text() for value in values}
    assert len(texts) == 1 and Recipe(generator).text() not in texts


def test_lists_take_dicts():
    layers = [{"name": "big", "density": 0.1}, {"name": "small"}]
    parameters = Recipe("terrain", scatter=layers).parameters
    assert (parameters["scatter.0.density"].value, parameters["scatter.1.name"].value) == (0.1, "small")


@pytest.mark.parametrize("call, error, words", [
    (lambda: tafoni.rock(rundness=1), tafoni.BadValue, "roundness"),
    (lambda: tafoni.rock(roundness=7), ValueError, "roundness"),
    (lambda: tafoni.rock(preset="granit"), tafoni.BadValue, "granite"),
    (lambda: tafoni.rock(size=object()), tafoni.BadValue, "size"),
    (lambda: tafoni.rock(seed="a\0b"), tafoni.BadValue, "zero byte"),
    (lambda: tafoni.rock(threads=-2), tafoni.BadValue, "threads"),
    (lambda: tafoni.belt("field.csv"), tafoni.BadValue, "keywords"),
    (lambda: tafoni.terrain("absent.tif"), tafoni.BadInput, "absent.tif"),
    (lambda: tafoni.terrain(np.zeros(9)), tafoni.BadValue, "rows and columns"),
    (lambda: tafoni.terrain(np.full((4, 4), np.nan)), tafoni.BadValue, "NaN"),
    (lambda: tafoni.terrain(np.ma.masked_equal(np.eye(4), 1)), tafoni.BadValue, "masked"),
    (lambda: tafoni.fill(count=3).layer("hieght"), tafoni.BadValue, "height"),
    (lambda: tafoni.fill(count=3).save("/proc/a.csv"), OSError, "/proc/a.csv"),
    (lambda: tafoni.presets("volcano"), tafoni.BadValue, "terrain"),
    (lambda: Recipe.parse("generator = "), tafoni.BadInput, "1"),
])
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_pickled_recipe_keeps_its_inputs(monkeypatch):
    heights = np.arange(16.0).reshape(4, 4) ** 2
    np.savetxt("in.csv", heights, "%d", ",")
    Path("elsewhere").mkdir()
    recipes = [Recipe("terrain", elevation=given, spacing=8).replace(elevation={"cell": 8})
               for given in (heights, heights.tolist(), "in.csv")]
    monkeypatch.chdir("elsewhere")
    for recipe in recipes:
        assert np.array_equal(tafoni.make(pickle.loads(pickle.dumps(recipe))).height, heights)


SLOPE = np.add.outer(np.arange(40.0) * 9, np.sin(np.arange(50.0)) * 30)


@pytest.mark.parametrize("options", [{"south_first": True}, {"sketch": 8}, {"south_first": True, "sketch": 8}])
def test_an_array_is_read_as_its_file_would_be(options):
    np.savetxt("slope.csv", SLOPE.astype(np.float32), delimiter=",")
    made = [tafoni.terrain(source, cell=30, samples=33, method="fractal", **own)
            for source, own in [(SLOPE, options), ("slope.csv", options), (SLOPE, {})]]
    assert np.array_equal(made[0].height, made[1].height) and not np.array_equal(made[0].height, made[2].height)
    made[0].save("again.toml")
    assert np.array_equal(tafoni.make("again.toml").height, made[0].height)


def test_a_planet_s_array_may_be_south_first():
    north, south = (tafoni.planet(rows, method="fractal", pixels=64, south_first=flipped).height
                    for rows, flipped in [(SLOPE, False), (SLOPE[::-1], True)])
    assert np.array_equal(north, south)


@pytest.mark.parametrize("generator, options", [("terrain", {"encoding": "terrarium"}), ("planet", {"sketch": 8})])
def test_an_option_that_means_nothing_for_an_array_is_refused(generator, options):
    with pytest.raises(tafoni.BadValue, match=next(iter(options))):
        getattr(tafoni, generator)(SLOPE, method="fractal", **options)


@pytest.mark.filterwarnings("ignore:Chosen again")
def test_a_result_s_recipe_chooses_again_for_other_heights():
    settled = tafoni.terrain(SLOPE, cell=30, spacing=30, method="fractal").recipe
    other = tafoni.make(pickle.loads(pickle.dumps(settled)), elevation=SLOPE[:20] + 5000)
    assert other.height.shape == (20, 50) and other.save("a.r16")[0].range[0] > 4000
    kept = settled.parameters["output-range"].value
    assert tafoni.make(settled, seed=2, output_range=kept).recipe.parameters["output-range"].value == kept


@pytest.mark.filterwarnings("ignore:Chosen again")
def test_a_pickled_recipe_of_revision_1_chooses_again():
    text = tafoni.terrain(method="fractal", samples=9, origin=(0, 0), sea_level=-3000).recipe.text()
    old = Recipe.parse(text.replace("revision = 2", "revision = 1").replace("automatic = ", "# "))
    ranges = [tafoni.make(recipe, seed=2).recipe.parameters["output-range"].value
              for recipe in (old, pickle.loads(pickle.dumps(old)))]
    assert ranges[0] == ranges[1] != old.parameters["output-range"].value


def test_saving_spares_the_user_s_files_unless_it_is_forced():
    Path("color.png").write_text("mine")
    land = tafoni.terrain(method="fractal", samples=9)
    with pytest.raises(tafoni.BadValue, match="color.png"):
        land.save(".")
    land.save(".", force=True)
    assert Path("color.png").read_bytes().startswith(b"\x89PNG")
