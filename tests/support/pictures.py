"""For the tests in Python: reading a picture, with GDAL as the judge."""

import json

import numpy as np

from support.programs import run


def rgb_in(path):
    """Rows, columns, and red, green and blue."""
    width, height = json.loads(run("gdalinfo", "-json", path))["size"]
    run("gdal_translate", "-q", "-of", "ENVI", "-co", "INTERLEAVE=BIP", "-b", 1, "-b", 2, "-b", 3, path, "rgb.bin")
    return np.fromfile("rgb.bin", np.uint8).reshape(height, width, 3).astype(int)
