import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support.programs import run
from ways_in import BUILD, HERE, PICTURES, ROOT

CESIUM = ROOT / "build/node-full/node_modules/cesium"
RADIUS = 300_000
# Latitude, longitude, height, pitch, and the pixels of error allowed. More of those bring the borders between levels
# nearer, and widen any crack.
VIEWS = {"orbit": (28, 20, 600_000, -90), "high": (28, 20, 160_000, -90), "low": (28, 5, 120_000, -56),
         "pole": (89, 0, 160_000, -90), "coarse": (28, 5, 120_000, -56, 32)}
CHROMIUM = ["chromium", "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--user-data-dir=profile", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *(["--no-sandbox"] if os.getuid() == 0 else [])]


@contextlib.contextmanager
def served(posts):
    """The current folder, at the address given. What the page posts goes to the queue."""
    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            posts.put((Path(self.path).name, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def shown_from(views):
    Path("views.json").write_text(json.dumps({"radius": RADIUS, "views": views}))
    PICTURES.mkdir(exist_ok=True)
    posts = queue.Queue()
    with served(posts) as address:
        browser = subprocess.Popen([*CHROMIUM, f"{address}/page.html"], start_new_session=True)
        try:
            while (post := posts.get(timeout=300))[0] != "shown.json":
                (PICTURES / f"cesium-{post[0]}").write_bytes(post[1])
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
    shown = json.loads(post[1])
    assert "error" not in shown, shown
    return shown


def cut_off_skirts():
    with_skirt, without = (b'"count":%6d' % (6 * 128 * rows) for rows in (132, 128))
    for tile in Path("tiles").rglob("*.glb"):
        tile.write_bytes(tile.read_bytes().replace(with_skirt, without, 1))


def test_cesium_refines_a_planet_without_cracks():
    run(BUILD / "bin/tafoni", "bake", "planet", "--seed", "driftwood", "--radius", RADIUS, "-o", "tiles/")
    Path("cesium").symlink_to(CESIUM / "Build/Cesium")
    Path("page.html").symlink_to(HERE / "cesium.html")

    shown = shown_from(VIEWS)
    assert not shown["low"]["failures"]
    assert shown["orbit"]["levels"] == [0] and max(shown["low"]["levels"]) == 2
    assert min(view["ground"] for view in shown.values()) > 800 * 600 / 4
    assert len(shown["coarse"]["levels"]) > 1
    assert [shown[name]["cracks"] for name in ("high", "low", "pole", "coarse")] == [0] * 4

    cut_off_skirts()
    assert shown_from({"without-skirts": VIEWS["coarse"]})["without-skirts"]["cracks"] > 0


def moved_by(code):
    return json.loads(run("node", HERE / "move_in_cesium.js", CESIUM, Path("tiles/tileset.json").resolve(), code))


def test_the_manual_moves_a_terrain_to_its_place_on_the_earth():
    run(BUILD / "bin/tafoni", *"bake terrain --method fractal --samples 257 --spacing 10 -o tiles/".split())
    blocks = re.findall(r"```js\n(.*?)```", (ROOT / "docs/baking.md").read_text(), re.DOTALL)
    (advice,) = [block for block in blocks if "modelMatrix" in block]
    moved = moved_by(advice)
    assert moved["middle"] == pytest.approx([7.66, 45.98, 0], abs=1e-6)
    assert moved["east"][0] > 7.67 and moved["east"][1] == pytest.approx(45.98, abs=1e-5)
    assert moved["north"][1] > 45.988 and moved["north"][0] == pytest.approx(7.66, abs=1e-5)
    assert moved_by(advice + "tileset.modelMatrix = place;")["middle"][2] > 2e6
