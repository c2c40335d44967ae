from pathlib import Path

from support.programs import run
from ways_in import HERE, JOB, JOB_FLAGS, usual_set_in

CONSUMER = HERE / "consumer"


def build_consumer(*definitions):
    run("cmake", "-S", CONSUMER, "-B", "build", "-G", "Ninja", *definitions)
    run("cmake", "--build", "build")


def test_the_deb_runs_and_names_what_it_needs(deb, prefix, job_files):
    run(prefix / "bin/tafoni", "terrain", *JOB_FLAGS, "-o", "out/")
    assert usual_set_in("out") == job_files
    assert b"--record" in run(prefix / "bin/tafoni", "view", "planet", "--help")
    depends = run("dpkg-deb", "--field", deb, "Depends")
    assert b"libembree" in depends and b"libgdal" in depends


def test_cmake_finds_the_package(prefix, job_files, heights):
    build_consumer(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run("build/game") == run("build/engine") == heights
    run("build/with_files", "expected/recipe.toml", "out/")
    assert usual_set_in("out") == job_files


def test_pkg_config_finds_it_for_c_and_cpp(prefix, job_files, heights, monkeypatch):
    package, = prefix.rglob("tafoni.pc")
    monkeypatch.setenv("PKG_CONFIG_PATH", str(package.parent))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(package.parents[1]))

    def build(compiler, source, name):
        run(*compiler.split(), source, "-o", name, *run("pkg-config", "--cflags", "--libs", name).decode().split())
        return f"./{name}"

    from_c = build("cc -std=c99", prefix / "share/doc/tafoni/examples/from_c.c", "tafoni-c")
    run(from_c, "terrain", "c/", *[word for pair in JOB.items() for word in pair])
    run(build("c++ -std=c++20", CONSUMER / "with_files.cpp", "tafoni-io"), "expected/recipe.toml", "cpp/")
    assert usual_set_in("c") == usual_set_in("cpp") == job_files
    assert run(build("c++ -std=c++20", CONSUMER / "game.cpp", "tafoni")) == heights


def test_a_game_fetches_it_without_the_heavy_libraries(repository, heights):
    build_consumer(f"-DREPOSITORY={repository.as_uri()}")
    assert run("build/game") == run("build/engine") == heights
    searched = Path("build/CMakeCache.txt").read_text().lower()
    assert "qhull" in searched
    assert not [name for name in ("embree", "tiff", "assimp", "gdal", "glfw", "rsvg") if name in searched]
