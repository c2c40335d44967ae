"""No row of a table is silently added or dropped."""

import random

import numpy as np
import pytest

from maps import HILL, heights_of, inspect, pile_places, refusal, remarks, report, text

GRID = np.round(HILL[:4, :5].astype(float), 2)
LABELS = ["north", "upper", "lower", "south"]


def table(rows, labels=None):
    lines = [",".join(f"{value:.2f}" for value in row) for row in rows]
    return "\n".join(f"{label},{line}" for label, line in zip(labels, lines)) if labels else "\n".join(lines)


@pytest.mark.parametrize("content, place", [
    (table([*GRID, GRID.sum(0)], LABELS + ["Total"]), "Line 5"),
    (table([*GRID, GRID.sum(0)], LABELS + ["Summe"]), "Line 5"),
    ("a,b,c,d,e\n" + table([*GRID, GRID.sum(0)]), "Line 6"),
    (table([*GRID, GRID.mean(0)], LABELS + ["Mean:"]), "Line 5"),
    (table([GRID.max(0), *GRID], ["Max"] + LABELS), "Line 1"),
    (table(np.c_[GRID, GRID.sum(1)]), "Field 6"),
    ("a,b,c,d,e,Average\n" + table(np.c_[GRID, GRID.mean(1)]), "Field 6"),
])
def test_totals_are_refused_by_their_place(content, place):
    assert f"{place} sums up" in refusal("inspect", text("a.csv", content))


def test_a_row_of_coordinates_is_refused():
    assert "Line 1 looks like" in refusal("inspect", text("a.csv", table([np.arange(0, 50, 10), *GRID])))


def test_a_labelled_row_that_rises_evenly_is_kept():
    assert inspect(text("a.csv", "row,a,b,c\nn,10,20,30\nm,12,21,37\ns,11,25,31"))["file-samples"] == [3, 3]


@pytest.mark.parametrize("header, height", [("X,Y,Z", ",850"), ("x,y", "")])
def test_degrees_under_x_and_y_are_questioned(header, height):
    rows = [header, f"9.00788,46.94812{height}", f"9.00804,46.94812{height}"]
    assert "look like degrees" in refusal("pile", "--path", text("a.csv", "\n".join(rows)))


@pytest.mark.parametrize("content", [
    "1,1,1\n2,2,2\n3,3,3", "0,0\n0,0\n0,0\n0,0", "0,0\n0,0\n5,6\n5,6", "1,2\n2,4\n3,6\n4,8",
])
def test_a_ramp_or_a_plain_is_no_total(content):
    assert inspect(text("a.csv", content))["file-samples"][1] == content.count("\n") + 1


@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize("label", ['"two\nlines"', '"a ""b"",\n\nc"', '"two\r\nlines"'])
def test_a_label_may_hold_line_breaks(row, label):
    labels = LABELS[:row] + [label] + LABELS[row + 1:]
    assert heights_of(text("a.csv", "row,a,b,c,d,e\n" + table(GRID, labels))) == pytest.approx(GRID)


def test_a_stray_quote_joins_no_lines():
    assert inspect(text("a.csv", '5,2,9,6" pipe\n7,1,4,"\n3,8,6,"\n4,4,1,'))["file-samples"] == [3, 4]


@pytest.mark.parametrize("name, header, row", [
    ("a.txt", "", "{} {} {} 2"), ("a.csv", "x,y,z", "{},{},{}"), ("a.txt", "", "{}\t{}\t{}\t90\t120\t60"),
    ("a.xyz", "", "{};{};{}"), ("a.csv", "id,North,East,Height", "7,{1},{0},{2}"),
])
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_a_list_of_points_gives_its_grid_or_says_what_it_is(name, header, row, is_shuffled):
    lines = [row.format(40 * x, 400 - 40 * y, HILL[y, x]) for y in range(10) for x in range(12)]
    if is_shuffled:
        random.Random(1).shuffle(lines)
    text(name, "\n".join([header] + lines))
    assert heights_of(name) == pytest.approx(HILL[:10, :12]) and inspect(name)["spacing"] == 40


@pytest.mark.parametrize("header, row", [("x,y,z\nm,m,m", "{},{},{}"), ("id,x,y,z,class", "1,{},{},{},2")])
def test_a_short_list_of_points_is_known_by_its_header(header, row):
    lines = [row.format(10 * x, -10 * y, GRID[y, x]) for y in range(2) for x in range(3)]
    assert heights_of(text("a.csv", "\n".join([header] + lines))) == pytest.approx(GRID[:2, :3])


def test_scattered_points_are_refused():
    dice = random.Random(1)
    content = table([(dice.uniform(0, 99), dice.uniform(0, 99), dice.uniform(800, 810), 2) for _ in range(99)])
    for name in "a.txt", "a.xyz":
        assert "list of points" in refusal("inspect", text(name, content))


def test_a_point_that_is_missing_is_a_void_and_one_that_is_mistyped_is_refused():
    assert inspect(text("a.xyz", "0 0 5\n1 0 5\n0 1 5\n"))["heights"] == pytest.approx([5, 5], abs=0.01)
    assert "Line 2" in refusal("inspect", text("a.xyz", "0 0 5\n1 0 x\n0 1 5\n1 1 5"))
    assert "line 3" in refusal("inspect", text("a.xyz", "0 0 5\n1 0 5\n0 0 6\n1 1 5"))


def test_a_narrow_strip_is_no_list_of_points():
    assert inspect(text("a.csv", table(HILL[:, :5])))["file-samples"] == [5, 40]


@pytest.mark.parametrize("first", [",-15", "12,", "#REF!,-15", "NA,-15"])
def test_a_first_point_that_is_broken_is_refused(first):
    assert "Line 1" in refusal("fill", "--path", text("a.csv", first + "\n13,-15\n15,-17\n17,-18"))


def test_a_path_s_totals_are_refused():
    assert "Line 4" in refusal("fill", "--path", text("a.csv", "name,x,z\na,1,2\nb,5,2\nTotal,6,4"))


def test_a_path_that_could_be_either_way_up_says_so():
    rows = "\n0,0,850\n12,0,850.2\n12,8,850.4"
    said = refusal("pile", "--path", text("a.csv", "X,Y,Z" + rows))
    assert "Either Y or Z could be up" in said and "line 4" in said
    assert np.ptp(pile_places("--path", text("a.csv", "x,up,z" + rows))[:, 2]) < 2
    assert np.ptp(pile_places("--path", text("a.csv", "Easting,Northing,Elevation" + rows))[:, 2]) > 8
    assert "Y was taken" in remarks(report("pile", "--path", text("a.csv", "0,0,0\n9,2,0"), "-o", "b.csv"))
