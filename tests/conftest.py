import hashlib
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs one of the build's programs."""
    def run_program(name, *words):
        program = Path(os.environ["TAFONI_PROGRAMS"], name)
        return subprocess.run([program, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout
    return run_program


@pytest.fixture
def files_in():
    def hashes(folder):
        files = {str(path.relative_to(folder)): hashlib.sha1(path.read_bytes()).hexdigest()
                 for path in Path(folder).rglob("*") if path.is_file()}
        assert files
        return files
    return hashes
