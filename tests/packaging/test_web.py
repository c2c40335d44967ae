"""The npm package's tarball, installed in a fresh project, where the tests of web/tests run, and the studio's site."""

import gzip
import json
import shutil

import pytest

from support.programs import run
from ways_in import PICTURES, ROOT, download


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    versions = json.loads((ROOT / "web/package.json").read_text())["devDependencies"]
    tools = [f"{name}@{versions[name]}" for name in ("playwright-core", "three", "typescript", "vite")]
    run("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts", download("tafoni-*.tgz"),
        *tools)
    shutil.copytree(ROOT / "web/tests", folder / "tests")
    PICTURES.mkdir(exist_ok=True)
    return folder


def test_the_download_is_small(project):
    files = [*project.glob("node_modules/tafoni/dist/**/*.js"), project / "node_modules/tafoni/dist/tafoni.wasm"]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 3e6


@pytest.mark.parametrize("suite", ["api", "promises", "browser", "generators", "studio"])
def test_it_passes(suite, project):
    run("env", "-C", project, f"TAFONI_CHECKOUT={ROOT}", "node", f"tests/{suite}.test.js")
