"""Recipes as each revision saved them, and never saved again. They keep their shape in every release, and their
appearance within one."""

import re
import tomllib
from pathlib import Path

import pytest

import tafoni
from hashes import APPEARANCE, HERE, RECIPES, SHAPE, appearance_of, hash_of, name_of

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")
HOW_TO_UPDATE = ("If looks have improved, run: PYTHONPATH=python TAFONI_LIBRARY=build/dev/lib/libtafoni.so "
                 "python3 tests/promises/hashes.py appearance > tests/promises/appearance.txt")


def promised_shape(recipe):
    return tomllib.loads((recipe.parent / "shape.txt").read_text())[recipe.stem]


def released_appearance(recipe):
    return tomllib.loads((HERE / "appearance.txt").read_text())[name_of(recipe)]


def values_in(table, path=""):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield from values_in(value, f"{path}{key}.") if isinstance(value, (dict, list)) else [(f"{path}{key}", value)]


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_it_opens_whole(recipe):
    saved = tomllib.loads(recipe.read_text())
    opened = tomllib.loads(tafoni.Recipe.load(recipe).text(recipe.parent))
    assert recipe.parent.name == f"revision-{saved.pop('revision')}"
    assert set(values_in(saved)) <= set(values_in(opened))


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_it_keeps_its_shape_and_has_this_releases_appearance(recipe):
    result, shape = tafoni.make(recipe), promised_shape(recipe)
    assert shape and {layer: hash_of(result, layer, SHAPE) for layer in shape} == shape, "A promise is broken."
    assert appearance_of(result) == released_appearance(recipe), HOW_TO_UPDATE


@pytest.mark.parametrize("name, mark", [
    ("mercator", "8c22c4d1f302c1b7"), ("degrees", "03dbb7795da07c3e"), ("sidecar", "e18b2e13fb63cafd"),
])
def test_a_bake_that_revision_1_began_goes_on(name, mark):
    Path("bake.txt").write_text(f"Tafoni tif {mark}\n")
    tafoni.bake(HERE / f"revision-1/terrain-{name}.toml", ".", format="tif", levels=(0, 0))
    assert list(Path("tiles/0").rglob("*.tif"))


@pytest.mark.parametrize("generator", tafoni.generators())
def test_the_current_revision_has_every_method(generator):
    current = tafoni.Recipe(generator)
    revision = re.search(r"^revision = (\d+)", current.text(), re.MULTILINE)[1]
    recipes = [tafoni.Recipe.load(path) for path in HERE.glob(f"revision-{revision}/{generator}*.toml")]
    assert recipes
    for name in {"method", "skin"} & current.parameters.keys():
        assert {recipe.parameters[name].text for recipe in recipes} == set(current.parameters[name].choices)


def test_the_check_sees_the_least_change():
    recipe = HERE / "revision-1/terrain-fractal.toml"
    assert hash_of(tafoni.make(recipe, relief=1.000001), "height", SHAPE) != promised_shape(recipe)["height"]


def test_a_new_colour_changes_the_appearance_and_not_the_shape():
    recipe = HERE / "revision-1/rock-chipped.toml"
    result = tafoni.make(recipe, color="#ff0000")
    assert hash_of(result, "mesh", SHAPE) == promised_shape(recipe)["mesh"]
    assert hash_of(result, "mesh", APPEARANCE) != released_appearance(recipe)["mesh"]
