from pathlib import Path

from support.programs import files_in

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
