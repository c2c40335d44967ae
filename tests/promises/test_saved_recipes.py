"""Recipes as each revision saved them, with a hash of every layer that is promised. They are never saved again."""

import hashlib
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

import tafoni

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

HERE = Path(__file__).parent
RECIPES = sorted(HERE.glob("revision-*/*.toml"))
# What makes up a layer. A member that is added later stays out, so that the hashes hold.
MEMBERS = {
    tafoni.Grid: ("samples", "origin", "spacing"),
    tafoni.Scene: ("nodes", "origin"),
    tafoni.Node: ("mesh", "material", "translation", "rotation", "scale"),
    tafoni.Mesh: ("positions", "triangles", "normals", "uvs"),
    tafoni.Material: ("color", "albedo", "normal", "orm"),
    tafoni.Placements: ("positions", "rotations", "scales", "prototypes", "ids"),
    tafoni.Lines: ("points", "attributes"),
}


def arrays_in(value):
    if type(value) in MEMBERS:
        value = [getattr(value, member) for member in MEMBERS[type(value)]]
    if isinstance(value, (list, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(part)
    elif value is not None:
        yield np.asarray(value)


def hash_of(result, layer):
    digest = hashlib.sha1()
    for array in arrays_in([result.layer(layer, part) for part in (None, *result.parts(layer))]):
        # Processors differ in the sign that they give a NaN.
        digest.update((np.where(np.isnan(array), np.nan, array) if array.dtype.kind == "f" else array).tobytes())
    return digest.hexdigest()[:16]


def hashes_of(recipe):
    return tomllib.loads((recipe.parent / "hashes.txt").read_text())[recipe.stem]


def values_in(table, path=""):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield from values_in(value, f"{path}{key}.") if isinstance(value, (dict, list)) else [(f"{path}{key}", value)]


def name_of(recipe):
    return f"{recipe.parent.name}/{recipe.stem}"


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_it_opens_whole(recipe):
    saved = tomllib.loads(recipe.read_text())
    opened = tomllib.loads(tafoni.Recipe.load(recipe).text(recipe.parent))
    assert recipe.parent.name == f"revision-{saved.pop('revision')}"
    assert set(values_in(saved)) <= set(values_in(opened))


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_it_gives_the_same_world(recipe):
    result, expected = tafoni.make(recipe), hashes_of(recipe)
    assert expected and {layer: hash_of(result, layer) for layer in expected} == expected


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
    assert hash_of(tafoni.make(recipe, relief=1.000001), "height") != hashes_of(recipe)["height"]
