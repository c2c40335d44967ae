import shutil
from pathlib import Path

import pytest

from support.programs import run
from ways_in import JOB, usual_set_in


@pytest.mark.parametrize("source, python, numpy", [("folder", "3.11", 1), ("git", "3.12", 2)])
def test_pip_installs_a_wheel_with_the_library_inside(source, python, numpy, repository, job_files):
    assert shutil.which("micromamba"), "Install micromamba, which makes an environment for each NumPy."
    run("micromamba", "create", "--yes", "--quiet", "--prefix", Path("env").resolve(), "--channel", "conda-forge",
        f"python={python}", f"numpy={numpy}", "pip", "scikit-build-core")
    where = shutil.copytree(repository, "./folder") if source == "folder" else f"git+{repository.as_uri()}"
    run("env/bin/python", "-m", "pip", "install", "--no-build-isolation", "--no-index", where)
    shutil.rmtree("folder", ignore_errors=True)

    run("env/bin/python", "-I", "-c", f"""if True:
        import numpy, pathlib, tafoni
        assert numpy.__version__.startswith("{numpy}.")
        assert pathlib.Path(tafoni.__file__).with_name("py.typed").exists()
        assert tafoni.terrain(seed=3, samples=257).height.shape == (257, 257)
        assert tafoni.terrain(numpy.eye(3), cell=numpy.float32(8), spacing=8).height[1, 1] == 1
        assert len(tafoni.break_mesh(tafoni.rock(pixels=0).mesh.nodes[0].mesh, 3)) == 3
        tafoni.terrain(**{JOB}).save("out/")
    """)
    assert usual_set_in("out") == job_files
