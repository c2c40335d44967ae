"""The same view of a world from the ray tracer and from the viewer, as arrays of red, green and blue."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np

from support.programs import run, tafoni

BARE = ["--no-scenery", "--texture-pixels", 0]
CANYON = ["terrain", "--preset", "canyons", *BARE, "--origin", "0,0", "--camera", "-255400,30,-78800", "--look", "70,8"]


def rgb_in(path):
    """Rows, columns, and red, green and blue."""
    width, height = json.loads(run("gdalinfo", "-json", path))["size"]
    run("gdal_translate", "-q", "-of", "ENVI", "-co", "INTERLEAVE=BIP", "-b", 1, "-b", 2, "-b", 3, path, "rgb.bin")
    return np.fromfile("rgb.bin", np.uint8).reshape(height, width, 3).astype(int)


def still(*words, size=(160, 90)):
    tafoni(*words, "--picture-size", "{}x{}".format(*size), "-o", "eye=eye.png")
    return rgb_in("eye.png")


def record(*words, size=(160, 90), frames=1, **environment):
    """Returns the frames, and what the viewer printed. Mesa keeps memory to the end, so leaks are not sought."""
    command = [Path(os.environ["TAFONI_PROGRAMS"], "tafoni"), "view", *words, "--window", "{}x{}".format(*size),
               "--record", ".", "--frames", frames]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False,
                          env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0", **environment})
    assert done.returncode == 0, done.stderr
    return [rgb_in(f"frame_{i:04}.png") for i in range(frames)], done.stdout


def viewed(*words, **more):
    return record(*words, **more)[0][0]
