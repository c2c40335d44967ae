"""The Windows downloads, under Wine and in a folder with spaces and Japanese, against this machine's build."""

import os
import pty
import re
import shlex
import shutil
import signal
import subprocess
import termios
import time
import tomllib
import zipfile
from pathlib import Path

import pytest
from osgeo import gdal

from manual import make_stand_ins, shown_commands, try_command
from support.programs import files_in, run
from ways_in import BUILD, HERE, JOB_FLAGS, ROOT, check_contents, download, unpacked, usual_set_in

PREFIX = ROOT / "build/wine"
PROMISES = ROOT / "tests/promises"
LOOKS = tomllib.loads((PROMISES / "appearance.txt").read_text())
SAVED = {f"{shapes.parent.name}/{name}": sorted({*layers, *LOOKS[f"{shapes.parent.name}/{name}"]})
         for shapes in sorted(PROMISES.glob("revision-*/shape.txt"))
         for name, layers in tomllib.loads(shapes.read_text()).items()}
LONG_JOB = ["terrain", "--samples", "4097", "--threads", "1"]


@pytest.fixture(autouse=True)
def with_one_wine_server(in_own_folder, monkeypatch):
    """Wine finds its server in TMPDIR, which each test would have its own of."""
    monkeypatch.delenv("TMPDIR")


@pytest.fixture(scope="module")
def wine(screen):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}.items():
            patch.setenv(name, value)
        patch.delenv("TMPDIR", raising=False)
        PREFIX.mkdir(exist_ok=True)
        # Wine's own processes outlive the program that starts them, and would keep its pipes open.
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        yield
        run("wineserver", "--kill")


@pytest.fixture(scope="module")
def package(wine, tmp_path_factory):
    return unpacked(download("tafoni-*[0-9]-windows-x64.zip"), tmp_path_factory.mktemp("地形 を 作る"))


@pytest.fixture(scope="module")
def tafoni(package):
    """A command of that name, which runs the Windows program."""
    command = package.parent / "tafoni"
    command.write_text(f'#!/bin/sh\nexec wine {shlex.quote(str(package / "bin/tafoni.exe"))} "$@"\n')
    command.chmod(0o755)
    return command


@pytest.fixture(scope="module")
def stand_ins(tafoni, tmp_path_factory):
    return make_stand_ins(tafoni.parent, tmp_path_factory.mktemp("stand-ins"))


def compiled(source, package):
    """The command of a C program that links the DLL."""
    program = package / f"bin/{source.stem}.exe"
    run("x86_64-w64-mingw32-gcc-posix", "-std=c99", "-O2", source, "-I", package / "include", "-L", package / "lib",
        "-ltafoni", "-o", program)
    return ["wine", program]


@pytest.fixture(scope="module")
def hashers(package):
    """hash_layers for this machine, and for Windows."""
    native = package.parent / "native"
    run("cc", "-std=c99", "-O2", HERE / "hash_layers.c", "-I", ROOT / "include", BUILD / "lib/libtafoni.so",
        f"-Wl,-rpath,{BUILD}/lib", "-o", native)
    return [native], compiled(HERE / "hash_layers.c", package)


def hashes(program, recipe, layers):
    said = subprocess.run(program, input="\t".join([recipe, *layers]), capture_output=True, text=True)
    assert said.returncode == 0, said.stderr
    return dict(line.split() for line in said.stdout.splitlines())


def refusal(*command):
    said = subprocess.run(command, capture_output=True, text=True)
    assert said.returncode == 1, said.stderr
    return said.stderr


def test_the_archive_is_whole_and_needs_only_windows(package):
    check_contents(download("tafoni-*[0-9]-windows-x64.zip"), package)
    for name in ("tafoni.exe", "tafoni-view.exe", "tafoni.dll", "libtafoni-gdal-36.dll"):
        headers = run("x86_64-w64-mingw32-objdump", "-p", package / "bin" / name).decode()
        needed = set(re.findall(r"DLL Name: (\S+)\.dll", headers))
        assert "KERNEL32" in needed and needed <= {"ADVAPI32", "GDI32", "KERNEL32", "msvcrt", "SHELL32", "USER32"}
    exports = (package / "lib/tafoni.def").read_text().splitlines()[1:]
    assert exports and all(name.strip().startswith("tafoni_") for name in exports)


@pytest.mark.parametrize("pattern", ["tafoni-*-win_amd64.whl", "tafoni-*-blender-windows-x64.zip"])
def test_the_wheel_and_the_extension_hold_both_libraries(pattern):
    names = set(zipfile.ZipFile(download(pattern)).namelist())
    assert {"tafoni/_abi.py", "tafoni/tafoni.dll", "tafoni/libtafoni-gdal-36.dll"} <= names


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_recipe_has_the_same_bits(hashers, name):
    revision, stem = name.split("/")
    shutil.copytree(PROMISES / revision, "山 と 川")
    native, windows = (hashes(program, f"山 と 川/{stem}.toml", SAVED[name]) for program in hashers)
    assert windows == native and list(native) == SAVED[name]


def test_the_check_sees_another_seed(hashers):
    for seed in (1, 2):
        Path(f"{seed}.toml").write_text(f'generator = "terrain"\nsamples = 9\nseed = {seed}\n')
    first, second = (hashes(hashers[1], f"{seed}.toml", ["height", "mesh"]) for seed in (1, 2))
    assert not set(first.values()) & set(second.values())


def test_the_main_job_gives_the_same_files(tafoni, job_files):
    run(tafoni, "terrain", *JOB_FLAGS, "-o", "out\\")
    assert usual_set_in("out") == job_files


@pytest.mark.parametrize("command", shown_commands())
def test_a_command_of_the_manual_works(command, tafoni, stand_ins, tmp_path):
    try_command(command, tafoni.parent, stand_ins, tmp_path / "山 と 川")


def test_a_quiet_run_with_a_preview_prints_nothing(tafoni):
    said = subprocess.run([tafoni, "rock", "--pixels=0", "--quiet", "-o", "preview=a.png"], capture_output=True)
    assert (said.returncode, said.stdout, said.stderr) == (0, b"", b"")


def test_names_may_be_in_any_script(tafoni):
    run(tafoni, *"terrain --samples 33 --seed 山 -o 地形.tif -o 地形.png".split())
    run(tafoni, "rock", "--pixels", "64", "--name", "岩", "-o", "岩 Ж.obj")
    for name in ("地形.tif", "地形.png", "岩 Ж.obj"):
        assert name in run(tafoni, "inspect", name).decode()
    for _ in range(2):
        run(tafoni, "terrain", "地形.tif", "--samples", "33", "--seed", "山", "-o", "出力 é/")
    run(tafoni, "make", "出力 é/recipe.toml", "-o", "再び/")
    assert files_in("再び") == files_in("出力 é")
    assert "Did you mean '地形.tif'?" in refusal(tafoni, "terrain", "地形s.tif")


def test_it_expands_wildcards_as_windows_shells_do_not(tafoni):
    for east in (0, 256):
        run(tafoni, *f"terrain --method fractal --samples 65 --spacing 4 --origin {east},0 -o 区{east}.tif".split())
    assert run(tafoni, "inspect", "区*.tif") == run(tafoni, "inspect", "区0.tif", "区256.tif")


@pytest.mark.parametrize("device, place", [("q:", "Q:\\"), ("unc/server/share", "\\\\server\\share\\")])
def test_another_drive_or_a_network_share_is_written_and_named_whole(tafoni, device, place):
    link = PREFIX / "dosdevices" / device
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    Path("far").mkdir()
    link.symlink_to(Path("far").resolve())
    run(tafoni, "terrain", "--samples", "33", "-o", place + "a.tif")
    run(tafoni, "terrain", place + "a.tif", "-o", "near\\")
    saved = tomllib.loads(Path("near/recipe.toml").read_text())
    # Wine gives a share's folder on its own drive as the real place.
    assert saved["elevation"]["path"] == ("Q:/a.tif" if device == "q:" else "../far/a.tif")
    run(tafoni, "make", "near\\recipe.toml", "-o", place + "again\\")
    assert files_in("far/again")["height.tif"] == files_in("near")["height.tif"]


def test_an_input_is_not_overwritten_under_another_case(tafoni):
    run(tafoni, "terrain", "--samples", "33", "-o", "Valley.tif")
    before = files_in(".")
    said = subprocess.run([tafoni, "terrain", "Valley.tif", "-o", "VALLEY.TIF"], capture_output=True)
    assert said.returncode != 0 and files_in(".") == before


@pytest.mark.parametrize("outputs", [["con.png"], ["ab:c.png"], ["Ж.png", "normal=ж.PNG"]])
def test_names_that_windows_would_lose_are_refused(tafoni, outputs):
    said = subprocess.run([tafoni, "terrain", "--samples=33", *(f"--output={own}" for own in outputs)],
                          capture_output=True, text=True, timeout=60)
    assert said.returncode in (1, 2) and outputs[-1].removeprefix("normal=") in said.stderr
    assert list(files_in(".")) == ["survey.csv"]


@pytest.mark.parametrize("prefix", ["\\\\?\\", "\\\\.\\"])
def test_a_path_may_have_a_prefix(tafoni, prefix):
    run("timeout", 60, tafoni, "terrain", "--samples=33", "-o", prefix + "Z:" + f"{os.getcwd()}/a/".replace("/", "\\"))
    assert "height.tif" in files_in("a")


def test_a_file_that_is_open_elsewhere_leaves_the_old_set_whole(tafoni, package):
    job = [tafoni, "terrain", "--samples", "33", "-o", "out/"]
    run(*job)
    before = files_in("out")
    with subprocess.Popen([*compiled(HERE / "hold_open.c", package), "out/height.tif"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        assert "height.tif: It is open in another program" in refusal(*job, "--seed", "2")
        assert files_in("out") == before
    run(*job, "--seed", "2")
    assert files_in("out")["height.tif"] != before["height.tif"]


def start_on_terminal(*command):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    os.close(theirs)
    return process, ours


def test_a_console_shows_progress_and_ctrl_c_leaves_the_old_set(tafoni):
    run(tafoni, "terrain", "--samples", "33", "-o", "out/")
    before = files_in("out")
    process, terminal = start_on_terminal(tafoni, *LONG_JOB, "-o", "out/山.r32")
    shown = b""
    while not re.search(r"\d%.*山".encode(), shown):
        shown += os.read(terminal, 4096)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert files_in("out") == before and not [name for name in os.listdir("out") if name.endswith(".part")]


def test_a_second_run_into_a_busy_folder_is_refused(tafoni):
    with subprocess.Popen([tafoni, *LONG_JOB, "-o", "out/"], stderr=subprocess.DEVNULL) as first:
        while first.poll() is None and not list(Path("out").glob(".tafoni-*/lock")):
            time.sleep(0.01)
        assert "Another run" in refusal(tafoni, "terrain", "--samples", "33", "-o", "out/")
        first.send_signal(signal.SIGINT)


def test_the_viewer_records_what_this_machines_does(tafoni):
    pictures = []
    for index, program in enumerate((BUILD / "bin/tafoni", tafoni)):
        run(program, "view", "rock", "--seed", 'a "b" \\', "--record", f"絵 {index}/", "--frames", "1",
            "--window", "320x180")
        pictures.append(gdal.Open(f"絵 {index}/frame_0000.png").ReadAsArray().astype(float))
    assert pictures[0].std() > 10 and abs(pictures[0] - pictures[1]).mean() < 1


def test_the_viewer_opens_a_window_and_ends_on_ctrl_c(package):
    with subprocess.Popen(["wine", package / "bin/tafoni-view.exe", "rock", "--window", "640x360"]) as viewer:
        try:
            run("timeout", 60, "xdotool", "search", "--sync", "--onlyvisible", "--name", "Tafoni: rock")
        finally:
            viewer.send_signal(signal.SIGINT)
        assert viewer.wait(60) in (0, 130)
