import hashlib
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build/dev"
# Pictures to look at.
PICTURES = BUILD / "pictures"
JOB = {"elevation": "survey.csv", "cell": 200, "spacing": 5}


def run(*command):
    finished = subprocess.run([str(word) for word in command], capture_output=True)
    assert finished.returncode == 0, (finished.stdout[-3000:] + finished.stderr[-3000:]).decode(errors="replace")
    return finished.stdout


def files_in(folder):
    """Previews may vary between builds."""
    assert Path(folder, "preview.png").exists()
    return {path.name: hashlib.sha1(path.read_bytes()).hexdigest()
            for path in Path(folder).iterdir() if path.name != "preview.png"}
