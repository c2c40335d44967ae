from pathlib import Path

from support.programs import run
from ways_in import BUILD, HERE, PICTURES


def test_the_add_on_installs_and_makes_what_the_command_line_does(prefix, monkeypatch):
    monkeypatch.setenv("BLENDER_USER_RESOURCES", str(Path("blender").resolve()))
    monkeypatch.setenv("BLENDER_USER_SCRIPTS", str(Path("blender/scripts").resolve()))
    Path("blender/scripts").mkdir(parents=True)
    run(BUILD / "bin/tafoni", *"rock --preset granite --seed 5 --roundness 0.7 --pixels 512 -o rock.glb".split())
    PICTURES.mkdir(exist_ok=True)
    run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python", HERE / "in_blender.py",
        "--", prefix / "share/tafoni/tafoni_blender.zip", PICTURES / "blender.png")
