"""The Linux downloads, in roots that have nothing else, against this machine's build."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.programs import report, run
from ways_in import BUILD, HERE, JOB, JOB_FLAGS, PICTURES, ROOT, check_contents, download, in_debian, unpacked
from ways_in import usual_set_in

ARCHIVE = "tafoni-*-linux-x64.tar.gz"
BLENDER = "blender,python3-numpy,xvfb,xauth,libgl1-mesa-dri,libegl1,libegl-mesa0,python3-cattr,python3-requests"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return unpacked(download(ARCHIVE), tmp_path_factory.mktemp("archive"))


@pytest.fixture
def packaged_programs(package, monkeypatch):
    monkeypatch.setenv("TAFONI_PROGRAMS", str(package / "bin"))
    monkeypatch.setenv("TAFONI_LIBRARY", str(package / "lib/libtafoni.so"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))


def test_the_archive_is_whole_and_needs_only_an_old_glibc(package):
    check_contents(download(ARCHIVE), package)
    for binary in [*package.glob("bin/*"), *package.glob("lib/*")]:
        headers = run("objdump", "-p", binary).decode()
        needed = set(re.findall(r"NEEDED +([\w-]+)", headers))
        assert needed <= {"ld-linux-x86-64", "libc", "libdl", "libm", "libpthread", "librt"}
        assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 28
        assert all(folder.startswith("$ORIGIN") for folder in re.findall(r"R\w*PATH +(\S+)", headers))


@pytest.mark.parametrize("release", [12, 13])
def test_the_archive_runs_the_main_job_in_a_bare_root(release, package, job_files):
    tafoni = shutil.copytree(package, "地形 を 作る", symlinks=True) + "/bin/tafoni"
    in_debian(release, "bare", tafoni, "terrain", *JOB_FLAGS, "-o", "out/")
    assert usual_set_in("out") == job_files
    recipe = ROOT / "tests/promises/revision-1/terrain-degrees.toml"
    in_debian(release, "bare", tafoni, "make", recipe, "-o", "there.r32")
    run(BUILD / "bin/tafoni", "make", recipe, "-o", "here.r32")
    assert Path("there.r32").read_bytes() == Path("here.r32").read_bytes()


@pytest.mark.parametrize("release", [12, 13])
def test_the_wheel_runs_the_main_job_with_only_python_and_numpy(release, job_files):
    def python(*words):
        return in_debian(release, "python3-numpy,python3-pip", "PYTHONPATH=site", "python3", *words)

    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", "site", download("tafoni-*-manylinux*.whl"))
    python("-c", f"import tafoni; tafoni.terrain(**{JOB}).save('out/'); tafoni.terrain('out/height.tif').height")
    assert usual_set_in("out") == job_files


def test_the_saved_recipes_and_the_readers_pass_their_own_tests(packaged_programs):
    suites = [ROOT / "tests/promises/test_saved_recipes.py", *sorted(ROOT.glob("tests/gis/test_*.py"))]
    # The last looks for GDAL by Debian's name.
    run(sys.executable, "-m", "pytest", "-q", *suites, "-k", "not (netcdf or a.nc or gdal_is_loaded_only)")


def test_netcdf_is_missing_by_name(package):
    run("gdal_translate", "-q", ROOT / "tests/promises/revision-1/utm.tif", "a.nc")
    said = subprocess.run([package / "bin/tafoni", "inspect", "a.nc"], capture_output=True, text=True)
    assert said.returncode == 1 and "does not read netCDF" in said.stderr


def test_a_missing_compression_is_named(package):
    run("gdal_translate", "-q", "-co", "COMPRESS=LZMA", ROOT / "tests/promises/revision-1/utm.tif", "a.tif")
    said = subprocess.run([package / "bin/tafoni", "inspect", "a.tif"], capture_output=True, text=True)
    assert "does not read its compression" in said.stderr and "LZMA" in said.stderr


def test_another_programs_proj_database_is_not_read(package):
    Path("proj.db").write_text("Of another version.")
    command = [package / "bin/tafoni", "inspect", ROOT / "tests/promises/revision-1/utm.tif"]
    assert run("env", f"PROJ_LIB={os.getcwd()}", f"PROJ_DATA={os.getcwd()}", *command) == run(*command)


def svg_of(body):
    """A body may start with the attributes of the page, and a bar."""
    page, _, body = body.rpartition("|")
    page = page or 'viewBox="0 0 100 80"'
    Path("a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{body}</svg>')
    return "a.svg"


DISC = '<circle cx="50" cy="40" r="30"/>'


@pytest.mark.parametrize("body", [
    '<path fill-rule="evenodd" d="M10 10H90V70H10ZM30 30H50V50H30Z" transform="rotate(5)"/>',
    '<defs><style>.a,.b{fill:none}.b{stroke:navy;stroke-width:8px}</style></defs>'
    '<circle class="b" fill="red" cx="50" cy="40" r="30"/>',
    '<g style="display:none"><text>Draft</text></g><rect x="9" y="9" width="40" height="30" fill="currentColor"/>',
    '<clipPath id="unused"><rect width="99" height="79"/></clipPath><ellipse cx="50" cy="40" rx="30" ry="10"/>',
    'height="24" viewBox="0 0 100 80"|' + DISC,
    'width="300" height="100" viewBox="-10 -10 100 100"|' + DISC,
    'width="30mm" height="1in"|' + DISC,
    '<rect width="99" height="79" fill="transparent"/><a fill="inherit" style="/* none */">' + DISC + "</a>",
    '<g opacity="0.2"><rect width="9" height="9" opacity="1"/></g>' + DISC,
    '<g clip-path="url(#c)">' + DISC + '</g><defs><clipPath id="c"><rect width="100" height="80"/></clipPath></defs>',
    '<circle cx="50" cy="40" r="30" fill="none" stroke="black" stroke-width="0.008"/>',
])
def test_an_svg_has_the_outline_that_librsvg_gives(body, package, monkeypatch):
    facts = []
    for programs in (BUILD / "bin", package / "bin"):
        monkeypatch.setenv("TAFONI_PROGRAMS", str(programs))
        facts.append(report("inspect", svg_of(body)))
    for name in ("parts", "holes", "area", "size"):
        assert facts[1][name] == pytest.approx(facts[0][name], rel=0.003)


@pytest.mark.parametrize("body, name", [
    ("<text>Hello</text>", "<text>"), ('<use href="#a"/>', "<use>"), ('<g style="clip-path:url(#a)"/>', "clip-path"),
    ("<style>g path{fill:none}</style>", "g path"), ("<g>" * 200 + "</g>" * 200, "nest"), ("<g>", "not a valid SVG"),
    ('<g fill="rgba(0,0,0,0)"/>', "rgba"), ('<path d="M0 9H9" stroke="red" transform="scale(5 1)"/>', "stretched"),
])
def test_what_nanosvg_would_skip_is_refused_by_name(body, name, package):
    command = [package / "bin/tafoni", "inspect", svg_of(body + '<rect x="9" y="9" width="9" height="9"/>')]
    said = subprocess.run(command, capture_output=True, text=True)
    assert said.returncode == 1 and name in said.stderr


def test_the_viewer_records_and_opens_a_window(package, screen):
    run(package / "bin/tafoni", *"view rock --record frames/ --frames 1 --window 320x180".split())
    assert Path("frames/frame_0000.png").stat().st_size > 10_000
    with subprocess.Popen([package / "bin/tafoni", "view", "rock", "--window", "640x360"]) as viewer:
        try:
            run("timeout", 60, "xdotool", "search", "--sync", "--onlyvisible", "--name", "Tafoni: rock")
        finally:
            viewer.terminate()


@pytest.mark.parametrize("release", [13, "unstable"])
def test_the_extension_works_in_a_window_without_a_warning(release):
    run(BUILD / "bin/tafoni", *"rock --preset granite --seed 5 --roundness 0.7 --pixels 512 -o rock.glb".split())
    PICTURES.mkdir(exist_ok=True)
    blender = [f"HOME={os.getcwd()}", "xvfb-run", "-a", "--server-args=-screen 0 1400x900x24 -fbdir .", "blender"]
    extension = download("tafoni-*-blender-linux-x64.zip")
    in_debian(release, BLENDER, *blender, "--command", "extension", "validate", extension)
    in_debian(release, BLENDER, *blender, "--command", "extension", "install-file", "--repo=user_default",
              "--enable", extension)
    for script in ("in_blender.py", "in_blender_window.py"):
        said = in_debian(release, BLENDER, "sh", "-c", 'exec env "$@" 2>&1', "sh", *blender,
                         *(["--background"] if script == "in_blender.py" else []), "--python-exit-code", 1,
                         "--python", HERE / script, "--", "bl_ext.user_default.tafoni",
                         PICTURES / f"{Path(script).stem}-{release}.png").decode()
        assert not re.search(r"Warning|Traceback|Error|WARNING (?!Could not get a list of mounted)", said), said
