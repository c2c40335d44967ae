"""Tafoni 0.1 lined rivers with berms. Its recipes lose them, and change nowhere else."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import tafoni
from hashes import HERE

RECIPE = HERE / "revision-1/terrain-river.toml"
OLD_HEIGHTS = np.fromfile(HERE / "revision-1/river-with-berms.r32", "<f4").reshape(76, 76)


def around(values, radius):
    """Each sample's square of neighbours, in the last two axes."""
    return sliding_window_view(np.pad(values, radius, "edge"), (2 * radius + 1,) * 2)


def highest_berm(heights, is_wet):
    """How far any bank stands above the land's morphological opening."""
    opened = around(around(np.where(is_wet, np.inf, heights), 3).min((2, 3)), 3).max((2, 3))
    return (heights - opened)[around(is_wet, 2).any((2, 3)) & ~is_wet].max()


@pytest.fixture(name="land")
def mended_land():
    with pytest.warns(tafoni.Remark, match="berms"):
        return tafoni.make(RECIPE)


def test_the_berms_are_gone(land):
    assert highest_berm(OLD_HEIGHTS, np.isfinite(land.water)) > 1.5
    assert highest_berm(land.height, np.isfinite(land.water)) < 0.6


def test_only_the_banks_change(land):
    change = land.height - OLD_HEIGHTS
    assert -2.5 < change.min() and change.max() < 0.3
    assert not change[~around(np.isfinite(land.water), 10).any((2, 3))].any()


def test_land_without_rivers_gets_no_note(recwarn):
    tafoni.make(RECIPE, method="fractal")
    assert not any("berms" in str(note.message) for note in recwarn)
