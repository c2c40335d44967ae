import os
from pathlib import Path

import pytest

from support import programs


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs one of the build's programs, and gives the text that it prints."""
    return lambda name, *words: programs.run(Path(os.environ["TAFONI_PROGRAMS"], name), *words).decode()
