"""For the tests in Python: running a program, and comparing what it wrote."""

import hashlib
import json
import os
import subprocess
from pathlib import Path


def run(*command):
    """The bytes that it prints. If it fails, so does the test, with the end of what it said."""
    finished = subprocess.run([str(word) for word in command], capture_output=True)
    assert finished.returncode == 0, (finished.stdout[-3000:] + finished.stderr[-3000:]).decode(errors="replace")
    return finished.stdout


def tafoni_command(*words):
    return [str(Path(os.environ["TAFONI_PROGRAMS"], "tafoni")), *map(str, words)]


def tafoni(*words, status=0, **options):
    finished = subprocess.run(tafoni_command(*words), capture_output=True, text=True, **options)
    assert finished.returncode == status, finished.stderr
    return finished


def report(*words):
    return json.loads(tafoni(*words, "--json").stdout)


def remarks(answer):
    return " ".join(answer["remarks"])


def refusal(*words, status=1):
    return tafoni(*words, status=status).stderr


def files_in(folder):
    """The hash of each file below it, by its path from there."""
    files = {str(path.relative_to(folder)): hashlib.sha1(path.read_bytes()).hexdigest()
             for path in Path(folder).rglob("*") if path.is_file()}
    assert files, f"{folder} holds no file"
    return files
