"""The command line, a C program and Python, on the same recipes. tests/capi holds C to C++."""

import numpy as np
import pytest

import tafoni
from support.programs import files_in

RECIPES = {
    "terrain": {"seed": "driftwood", "samples": 65, "spacing": 0.7, "scatter": "boulders", "min_stone": 1},
    "planet": {"seed": 2**64 - 1, "method": "fractal", "pixels": 64, "subdivisions": 3},
    "rock": {"count": 2, "roundness": 0.35, "pixels": 64, "triangles": 300},
    "pile": {"size": "1x0.5x1", "pixels": 64},
    "fill": {"count": 200, "shape": "star", "pixels": 64},
    "plant": {"triangles": 300, "pixels": 64},
    "belt": {"size": 2000, "shapes": 2, "triangles": 60, "pixels": 64},
}


def words(keywords, prefix=""):
    return [word for name, value in keywords.items() for word in (prefix + name.replace("_", "-"), value)]


@pytest.mark.parametrize("generator", tafoni.generators())
def test_every_file_is_the_same(generator, run):
    keywords = RECIPES[generator]
    # The others' usual sets have a ray-traced preview, which is slow.
    file = "" if generator in ("terrain", "fill") else "a.glb"
    run("tafoni", generator, *words(keywords, "--"), "-q", "-o", f"cli/{file}")
    run("from_c", generator, f"c/{file}", *words(keywords))
    getattr(tafoni, generator)(**keywords).save(f"python/{file}")
    assert files_in("c") == files_in("cli")
    assert files_in("python") == files_in("cli")


def test_arrays_hold_the_command_lines_numbers(run):
    run("tafoni", "terrain", "--seed", 3, "--samples", "257x129", "-q", "-o", "a.r32", "-o", "a.toml")
    expected = np.fromfile("a.r32", "<f4").reshape(129, 257)
    assert np.array_equal(tafoni.terrain(seed=3, samples=(257, 129)).height, expected)
    assert np.array_equal(tafoni.make("a.toml", threads=1).height, expected)
    assert not np.array_equal(tafoni.make("a.toml", seed=4).height, expected)

    run("tafoni", "fill", "--dim", 3, "--shape", "cube", "--count", 50, "-q", "-o", "a.csv")
    placed = tafoni.fill(dim=3, shape="cube", count=50).placements
    assert np.array_equal(np.column_stack([placed.positions, placed.scales, placed.rotations]),
                          np.loadtxt("a.csv", delimiter=",", skiprows=1, usecols=range(2, 10)))


def test_an_array_of_heights_is_as_its_file_and_is_saved_with_the_recipe(run):
    heights = np.random.default_rng(1).integers(10, 200, (9, 12))
    np.savetxt("in.csv", heights, "%d", ",")
    run("tafoni", "terrain", "in.csv", "--cell", 40, "--spacing", 10, "-q", "-o", "a.r32")
    result = tafoni.terrain(np.asfortranarray(heights), cell=40, spacing=10)
    assert np.array_equal(result.height[::4, ::4], heights)
    assert result.height.tobytes() == np.fromfile("a.r32", "<f4").tobytes()
    result.save("kept/recipe.toml")
    run("tafoni", "make", "kept/recipe.toml", "-q", "-o", "b.r32")
    assert result.height.tobytes() == np.fromfile("b.r32", "<f4").tobytes()
