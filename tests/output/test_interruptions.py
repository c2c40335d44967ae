"""Whenever a run is stopped, killed or fails, its folder holds one whole world."""

import ctypes
import itertools
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support.programs import files_in, refusal, tafoni, tafoni_command
from test_folders import LAND, STONES, write

BAKE = ["bake", *LAND, "--format", "tif"]
KIT = [*LAND, *STONES, "--target", "blender", "--samples", 9, "--texture-pixels", 0]
RERUNS = [(LAND, LAND + ["--seed", 2]), (KIT, KIT + ["--set", "scatter.0.shapes=1", "--seed", 2])]


def tripping(action="", at=0):
    tripwire = Path(os.environ["TAFONI_PROGRAMS"], "libtripwire.so")
    return {**os.environ, "LD_PRELOAD": str(tripwire), "TRIP": action, "TRIP_AT": str(at),
            "ASAN_OPTIONS": "verify_asan_link_order=0"}


def start(*words, **options):
    return subprocess.Popen(tafoni_command(*words), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)


def paused(*words, at=1):
    process = start(*words, env=tripping("pause", at))
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    return process


def resumed(process):
    process.send_signal(signal.SIGCONT)
    return process.wait()


def visible(folder):
    return {name: own for name, own in files_in(folder).items() if not name.startswith(".")}


def old_and_new(first, second, extra="notes.txt"):
    for folder, words in (("old", first), ("new", second)):
        write(f"{folder}/{extra}")
        tafoni(*words, "-o", f"{folder}/")
    return visible("old"), visible("new")


def reset():
    shutil.rmtree("o", ignore_errors=True)
    shutil.copytree("old", "o")


def assert_that_a_rerun_cleans_up(words):
    tafoni(*words, "-o", "o/")
    assert files_in("o") == files_in("new") and sorted(os.listdir()) == ["new", "o", "old"]


def can_swap_folders():
    here, exchange = -100, 2
    return all(ctypes.CDLL(None).renameat2(here, b"old", here, b"new", exchange) == 0 for _ in range(2))


def cut_at_each_rename(action, words):
    """Yields after each run that was cut short."""
    for at in itertools.count(1):
        reset()
        done = subprocess.run(tafoni_command(*words, "-o", "o/"), env=tripping(action, at), capture_output=True)
        if done.stderr.count(b"rename /") < at:
            assert done.returncode == 0 and at > 10
            return
        yield done.returncode


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_killed_at_random_leaves_one_whole_world(number):
    first, second = (words + ["--samples", 257] for words in RERUNS[0])
    began = time.monotonic()
    worlds = old_and_new(first, second)
    length, chance = (time.monotonic() - began) / 2, random.Random(number)
    for _ in range(25):
        reset()
        process = start(*second, "-o", "o/")
        time.sleep(chance.uniform(0, 1.2 * length))
        process.send_signal(number)
        assert process.wait() in (0, -number, 128 + number)
        assert visible("o") in worlds
        assert number == signal.SIGKILL or files_in("o") in (files_in("old"), files_in("new"))
    assert_that_a_rerun_cleans_up(second)


@pytest.mark.parametrize("first, second", RERUNS)
def test_a_run_that_is_killed_at_any_rename_leaves_one_whole_world(first, second):
    worlds, seen = old_and_new(first, second), set()
    if not can_swap_folders():
        pytest.skip("This file system cannot swap two folders, so only the next test's promise holds on it.")
    for _ in cut_at_each_rename("kill", second):
        seen.add(worlds.index(visible("o")))
        assert_that_a_rerun_cleans_up(second)
    assert seen == {0, 1}


def test_beside_a_user_s_subfolder_a_kill_leaves_no_mixture_and_a_recipe_only_with_its_whole_set():
    worlds = old_and_new(*RERUNS[0], extra="art/notes.txt")
    for _ in cut_at_each_rename("kill", RERUNS[0][1]):
        left = visible("o")
        assert left in worlds or "recipe.toml" not in left and any(left.items() <= own.items() for own in worlds)
        assert_that_a_rerun_cleans_up(RERUNS[0][1])


def test_a_rename_that_fails_leaves_the_old_world():
    old, new = old_and_new(*RERUNS[0])
    for status in cut_at_each_rename("fail", RERUNS[0][1]):
        assert visible("o") == (old if status else new)


def test_a_second_writer_is_refused_and_a_named_file_is_not():
    first = paused(*LAND, "-o", "o/")
    try:
        assert "Another run is writing" in refusal(*LAND, "--seed", 2, "-o", "o/")
        assert "Another run is writing" in refusal(*BAKE, "-o", "o/")
        tafoni(*LAND, "-o", "o/named.r16")
    finally:
        assert resumed(first) == 0
    tafoni(*LAND, "-o", "alone/", "-o", "alone/named.r16")
    assert visible("o") == visible("alone")


def test_a_file_that_is_edited_during_the_run_is_spared():
    tafoni(*LAND, "-o", "o/")
    run = paused(*LAND, "--seed", 2, "-o", "o/")
    write("o/color.png")
    before = visible("o")
    assert resumed(run) == 2 and visible("o") == before


def test_a_file_that_is_saved_at_any_moment_of_a_run_is_kept():
    old_and_new(*RERUNS[0])
    renames = tafoni(*RERUNS[0][1], "-o", "new/", env=tripping()).stderr.count("rename /")
    for at in range(1, renames + 1, 2):
        reset()
        run = paused(*RERUNS[0][1], "-o", "o/", at=at)
        write("o/meanwhile.txt")
        assert resumed(run) == 0 and Path("o/meanwhile.txt").exists()


def test_a_file_that_is_saved_in_the_real_folder_after_a_kill_is_kept():
    old_and_new(*RERUNS[0])
    for _ in cut_at_each_rename("kill", RERUNS[0][1]):
        if Path(".o.tafoni-twin").exists():
            time.sleep(0.05)
            write(".o.tafoni-twin/later.txt")
            break
    tafoni(*RERUNS[0][1], "-o", "o/")
    assert Path("o/later.txt").exists()


def test_of_two_bakes_of_different_worlds_one_is_refused():
    first = paused(*BAKE, "-o", "o/")
    second = start(*BAKE, "--seed", 2, "-o", "o/")
    with pytest.raises(subprocess.TimeoutExpired):
        try:
            second.wait(1)
        finally:
            assert resumed(first) == 0
    assert second.wait() == 2
    tafoni(*BAKE, "-o", "alone/")
    assert files_in("o") == files_in("alone")


@pytest.mark.parametrize("words", [LAND, BAKE])
def test_each_file_is_synced_before_it_gets_its_name(words):
    synced, renamed = set(), 0
    for call, *paths in map(str.split, tafoni(*words, "-q", "-o", "o/", env=tripping()).stderr.splitlines()):
        # The folder that holds the hidden files may itself be renamed meanwhile.
        source, target = Path(paths[0]).parts[-2:], Path(paths[-1]).parts[-2:]
        if call == "sync" or source in synced:
            synced.add(target)
        if call != "sync" and ".part" in "".join(source) and ".part" not in "".join(target):
            renamed += 1
            assert source in synced
    assert renamed == len(files_in("o"))
