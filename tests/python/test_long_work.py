"""Long work reports its progress, stops at the next report, and keeps to its memory budget."""

import hashlib
import struct
import subprocess
import sys
import threading
import zlib
from pathlib import Path

import numpy as np
import pytest

import tafoni
from support.programs import tafoni_command

pytestmark = pytest.mark.filterwarnings("ignore::tafoni.Remark")

SMALL_WINDOW = {"origin": (0, 0), "samples": 9}
PROGRAM_MB = 20


class Stopped(Exception):
    pass


class Log:
    """Keeps the reports of one stage, and stops the work at the first that reaches `stop_at`."""

    def __init__(self, stage, stop_at=2.0):
        self.stage, self.stop_at = stage, stop_at
        self.shares = []
        self.threads = set()

    def __call__(self, stage, done):
        if stage != self.stage:
            return
        self.threads.add(threading.get_ident())
        self.shares.append(done)
        if done >= self.stop_at:
            raise Stopped


def stops_midway(stage, work):
    log = Log(stage, stop_at=0.01)
    with pytest.raises(Stopped):
        work(log)
    assert sum(done >= log.stop_at for done in log.shares) == 1 and log.shares[-1] < 1
    assert len(log.threads) == 1


def hills(width, height):
    """Whole metres from whole numbers, with hollows, a sea in the west and a level lake in the middle."""
    row, column = np.mgrid[:height, :width]
    ridges = abs((3 * column + row) % 140 - 70) + abs((column - 4 * row) % 190 - 95)
    heights = ridges + (7919 * column * row + 31 * column) % 7 + np.minimum(column - 100, 20)
    heights[height // 4:3 * height // 4, width // 2:width // 2 + 40] = 15
    return heights.astype(np.float32)


def write_png(name, width, rows, bits=8):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, len(rows), bits, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(row) for row in rows), 1)
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))
    return name


def write_mask(width):
    return write_png("mask.png", width, [b"\xff" * (width // 32) + b"\0" * (3 * width // 32)] * (width // 2), bits=1)


def write_zeros(name, count):
    with open(name, "wb") as file:
        file.truncate(count)
    return name


def measure(*words):
    """The program's exit status, what it complained of, and its peak of memory in MB."""
    # A child starts with its parent's peak, so a small parent comes between.
    script = ("import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]);"
              "print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)")
    command = [sys.executable, "-S", "-c", script, *tafoni_command(*words, "--threads", 2, "-q")]
    finished = subprocess.run(command, capture_output=True, text=True)
    status, peak = map(int, finished.stdout.split())
    return status, finished.stderr, peak


def assert_refused_at_once(*words, megabytes):
    status, complaint, peak = measure(*words, "--memory", f"{megabytes}MB")
    assert status == 2 and f"the budget is {megabytes} MB" in complaint
    assert peak < 0.75 * megabytes


def test_draining_reports_its_progress_and_stops():
    log = Log("draining")
    tafoni.terrain(hills(200, 150), cell=30, progress=log, **SMALL_WINDOW)
    assert log.shares == sorted(log.shares) and log.shares[0] == 0 and log.shares[-1] == 1
    assert max(np.diff(log.shares)) < 0.35
    stops_midway("draining", lambda log: tafoni.terrain(hills(200, 150), cell=30, progress=log, **SMALL_WINDOW))


@pytest.mark.parametrize("threads", [1, 2])
def test_an_input_drained_in_bands_has_the_bits_of_one_drained_whole(threads):
    land = tafoni.terrain(hills(500, 420), cell=30, spacing=15, threads=threads,
                          soil=0, gullies=0, crags=0, talus=0, meanders=0, beaches=0)
    layers = b"".join(layer.tobytes() for layer in (land.height, np.nan_to_num(land.water), land.flow))
    assert hashlib.sha1(layers).hexdigest() == "a67b46430aec6175daf68d1f09a385ad73f77aea"


def test_an_srtm_tile_at_60_north_is_drained_under_the_defaults():
    tile = write_zeros("N60E010.hgt", 2 * 3601 * 3601)
    with pytest.raises(Stopped):
        tafoni.terrain(tile, progress=Log("draining", stop_at=0), threads=2)


def test_a_large_input_is_drained_within_the_budget():
    hills(1600, 1600).tofile("hills.r32")
    status, complaint, peak = measure("terrain", "hills.r32", "--samples", 9, "--memory", "280MB", "-o", "a.r32")
    assert status == 0, complaint
    assert peak <= 280 + PROGRAM_MB


def pads(count, apart):
    return [{"at": (i % 32 * apart, i // 32 * apart), "size": 20} for i in range(count)]


def test_only_the_pads_in_a_window_are_placed():
    log = Log("placing landmarks")
    window = {"origin": (-100, -100), "samples": 9, "spacing": 25, "threads": 1}
    among_many = tafoni.terrain(landmarks=pads(1000, 6000), progress=log, **window).height
    assert log.shares == [0]
    assert np.array_equal(among_many, tafoni.terrain(landmarks=pads(1, 6000), **window).height)


def test_pads_far_outside_a_window_take_no_memory():
    Path("pads.toml").write_text(tafoni.Recipe("terrain", landmarks=pads(1000, 6000), **SMALL_WINDOW).text())
    status, _, peak = measure("make", "pads.toml", "-o", "a.r32")
    assert status == 0 and peak < 100


def test_placing_landmarks_stops():
    stops_midway("placing landmarks",
                 lambda log: tafoni.terrain(landmarks=pads(64, 5), progress=log, threads=1, **SMALL_WINDOW))


def test_simplifying_a_mesh_stops():
    window = {"method": "fractal", "origin": (0, 0), "samples": 257, "max_error": 0.1}
    stops_midway("simplifying the mesh", lambda log: tafoni.terrain(progress=log, **window).mesh)


@pytest.mark.parametrize("megabytes", [200, 500])
def test_a_mesh_that_cannot_fit_is_refused_before_it_is_made(megabytes):
    assert_refused_at_once("terrain", "--samples", 4097, "--max-error", 0.5, "-o", "a.glb", megabytes=megabytes)


def test_meshing_a_globe_stops():
    stops_midway("meshing the globe", lambda log: tafoni.planet(method="fractal", subdivisions=8, progress=log).mesh)


@pytest.mark.parametrize("stage", ["reading the input", "preparing the input", "shaping continents"])
def test_a_land_mask_stops_at_each_stage(stage):
    stops_midway(stage, lambda log: tafoni.planet(write_mask(2048), method="fractal", progress=log))


def test_a_land_mask_that_cannot_fit_is_refused_unread():
    assert_refused_at_once("planet", write_mask(16384), "-o", "a.r32", megabytes=150)


def write_grid(name):
    """Large enough to be read in several steps."""
    side = 600
    heights = hills(side, side)
    if name.endswith(".png"):
        return write_png(name, side, heights.astype(np.uint8))
    if name.endswith(".csv"):
        Path(name).write_text((",".join(map(str, heights[0])) + "\n") * side)
    elif name.endswith(".xyz"):
        Path(name).write_text("".join(f"{x} {y} 5\n" for y in range(side) for x in range(side)))
    else:
        tafoni.terrain(method="fractal", origin=(0, 0), samples=side).save(name)
    return name


@pytest.mark.parametrize("extension", ["tif", "png", "exr", "r16", "r32", "asc", "csv", "xyz"])
def test_each_reader_of_grids_stops_and_keeps_to_the_budget(extension):
    name = write_grid(f"grid.{extension}")
    stops_midway("reading the input", lambda log: tafoni.terrain(name, method="fractal", progress=log))
    with pytest.raises(tafoni.BadValue, match=f"Cannot read .*{name}: It needs about"):
        tafoni.terrain(name, method="fractal", memory="1MB")


def test_a_grid_that_cannot_fit_is_refused_unread():
    grid = write_zeros("grid.r32", 4 * 8192 * 8192)
    assert_refused_at_once("terrain", grid, "--method", "fractal", "-o", "a.r32", megabytes=100)


def test_a_raw_grid_is_held_only_once():
    grid = write_zeros("grid.r32", 4 * 4096 * 4096)
    status, _, peak = measure("terrain", grid, "--method", "fractal", "--samples", 9, "--spacing", 30,
                              "--memory", "80MB", "-o", "a.r32")
    assert status == 0 and peak <= 80 + PROGRAM_MB


def test_inputs_share_one_budget():
    grid = write_zeros("grid.r32", 4 * 1024 * 1024)
    with pytest.raises(tafoni.BadValue, match="It needs about 12 MB"):
        tafoni.terrain(grid, method="fractal", landmarks=[{"patch": grid}] * 2, memory="10MB")


def test_filling_voids_stops_and_keeps_to_the_budget():
    heights = hills(512, 512)
    heights[100:400, 100:400] = np.nan
    heights.tofile("voids.r32")
    stops_midway("filling voids", lambda log: tafoni.terrain("voids.r32", method="fractal", progress=log))
    with pytest.raises(tafoni.BadValue, match="It needs about 6 MB"):
        tafoni.terrain("voids.r32", method="fractal", memory="3MB")


@pytest.mark.parametrize("stage", ["tracing the picture", "measuring the container"])
def test_a_container_from_a_picture_stops_at_each_stage(stage):
    row, column = np.mgrid[-32:32, -32:32]
    disc = write_png("disc.png", 64, 255 * (np.hypot(row, column) < 25).astype(np.uint8))
    stops_midway(stage, lambda log: tafoni.fill(container=disc, count=10, progress=log))
