import re
import shutil
from pathlib import Path

from support.programs import files_in, run

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build/dev"
# Pictures to look at.
PICTURES = BUILD / "pictures"
JOB = {"elevation": "survey.csv", "cell": 200, "spacing": 5}
JOB_FLAGS = [f"--{name}={value}" for name, value in JOB.items()]


def usual_set_in(folder):
    """It must have a preview, which is left out since it may vary between builds."""
    files = files_in(folder)
    del files["preview.png"]
    return files


def download(pattern):
    """The newest file of scripts/package that matches."""
    return max(ROOT.glob(f"build/packages/{pattern}"), key=lambda file: file.stat().st_mtime)


def unpacked(archive, folder):
    """The one folder that an archive holds."""
    shutil.unpack_archive(archive, folder)
    inside, = folder.iterdir()
    return inside


def check_contents(archive, folder):
    assert archive.stat().st_size < 60e6
    assert all((folder / name).is_file() for name in ("README.md", "LICENSE", "docs/terrain.md", "include/tafoni.h"))
    recipe = "".join(file.read_text() for file in ROOT.glob("cmake/libraries/*.cmake") if file.stem != "web")
    inside = {"gcc", *re.findall(r"^library\(([^ )]+)", recipe, re.MULTILINE)}
    assert len(inside) > 30 and inside <= {notice.stem for notice in folder.glob("licenses/*.txt")}


def in_debian(release, packages, *command):
    """Runs a command in a root that has only those packages."""
    return run(ROOT / "scripts/debian-root", release, packages, *command)
