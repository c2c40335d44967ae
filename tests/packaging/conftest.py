"""Every way in, tried outside the checkout and held to build/dev's command line. scripts/test --full runs these."""

import os
import shutil
import subprocess

import pytest

from support.programs import run
from ways_in import BUILD, JOB_FLAGS, ROOT, usual_set_in


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch, tmp_path_factory):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "survey.csv").write_text("1,20,3,9\n40,90,60,8\n7,80,9,7\n5,6,7,8\n")
    # So that the library is compiled once, wherever pip puts a copy.
    monkeypatch.setenv("CMAKE_CXX_COMPILER_LAUNCHER", "ccache")
    monkeypatch.setenv("CCACHE_BASEDIR", str(tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("CXX", "c++")
    monkeypatch.setenv("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))


@pytest.fixture
def job_files():
    """Of the main job: a survey, refined to the usual set."""
    run(BUILD / "bin/tafoni", "terrain", *JOB_FLAGS, "-o", "expected/")
    return usual_set_in("expected")


@pytest.fixture
def heights():
    """What the consumer's programs must print."""
    run(BUILD / "bin/tafoni", *"terrain --seed driftwood --origin 0,0 --spacing 64 --samples 65 -o a.r32".split())
    with open("a.r32", "rb") as file:
        return file.read()


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git", "build"))
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in ("init -q -b main", "add -A", "commit -q --no-gpg-sign --no-verify -m Test"):
        run(*git, *step.split())
    return folder


@pytest.fixture(scope="session")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    return next(folder.glob("tafoni_*.deb"))


@pytest.fixture(scope="session")
def prefix(deb):
    """The package's /usr. It is unpacked elsewhere, since a test should not change the system."""
    run("dpkg-deb", "--extract", deb, deb.parent / "root")
    return deb.parent / "root/usr"


@pytest.fixture(scope="module")
def screen():
    """An X server, which DISPLAY names."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        yield
        server.terminate()
