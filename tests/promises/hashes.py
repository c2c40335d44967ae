"""Hashes of a result's shape and of its appearance. Run it to print appearance.txt, or a revision's shape.txt."""

import hashlib
import sys
import warnings
from pathlib import Path

import numpy as np

import tafoni

HERE = Path(__file__).parent
RECIPES = sorted(HERE.glob("revision-*/*.toml"))

# Every other layer is shape, but for its materials.
APPEARANCE_LAYERS = {"color", "weights", "materials", "textures", "normal", "orm", "occlusion", "roughness", "bark",
                     "foliage"}
# These may differ between systems, or exist only as files.
UNHASHED_LAYERS = {"preview", "perspective", "eye", "overview", "collider", "drawing"}
# What makes up a layer. A member that is added later stays out of the shape, so that its hashes hold.
SHAPE = {
    tafoni.Grid: ("samples", "origin", "spacing"),
    tafoni.Scene: ("nodes", "origin"),
    tafoni.Node: ("mesh", "translation", "rotation", "scale"),
    tafoni.Mesh: ("positions", "triangles", "normals", "uvs"),
    tafoni.Placements: ("positions", "rotations", "scales", "prototypes", "ids"),
    tafoni.Lines: ("points", "attributes"),
}
APPEARANCE = {
    tafoni.Grid: ("samples", "origin", "spacing"),
    tafoni.Scene: ("nodes",),
    tafoni.Node: ("material",),
    tafoni.Material: ("color", "albedo", "normal", "orm"),
}


def arrays_in(value, members):
    if type(value) in members:
        value = [getattr(value, member) for member in members[type(value)]]
    if isinstance(value, (list, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(part, members)
    elif value is not None:
        yield np.asarray(value)


def hash_of(result, layer, members):
    digest = hashlib.sha1()
    for array in arrays_in([result.layer(layer, part) for part in (None, *result.parts(layer))], members):
        # Processors differ in the sign that they give a NaN.
        digest.update((np.where(np.isnan(array), np.nan, array) if array.dtype.kind == "f" else array).tobytes())
    return digest.hexdigest()[:16]


def is_appearance(result, layer):
    # The ground's occlusion is a mask, which scatter rules read.
    return layer in APPEARANCE_LAYERS and (layer != "occlusion" or result.recipe.generator == "fill")


def is_hashed(result, layer):
    # The ground's textures are slow, and so are hashed only where they are small.
    return layer not in UNHASHED_LAYERS and (
        layer != "textures" or result.recipe.parameters["texture-pixels"].text == "64")


def layers_in(result):
    for layer in tafoni.layers(result.recipe.generator):
        try:
            if is_hashed(result, layer):
                yield layer, result.layer(layer)
        except tafoni.BadValue:
            continue  # These parameters give no such layer.


def shape_of(result):
    return {layer: hash_of(result, layer, SHAPE) for layer, _ in layers_in(result) if not is_appearance(result, layer)}


def appearance_of(result):
    return {layer: hash_of(result, layer, APPEARANCE) for layer, value in layers_in(result)
            if is_appearance(result, layer) or isinstance(value, tafoni.Scene)}


def name_of(recipe):
    return f"{recipe.parent.name}/{recipe.stem}"


def print_table(title, hashes):
    print(f"\n[{title}]", *(f'{layer} = "{value}"' for layer, value in hashes.items()), sep="\n")


if __name__ == "__main__":
    warnings.simplefilter("ignore", tafoni.Remark)
    if sys.argv[1:] == ["appearance"]:
        print("# How each saved recipe looks in this release. Rewrite it when looks improve: hashes.py appearance")
        for path in RECIPES:
            print_table(f'"{name_of(path)}"', appearance_of(tafoni.make(path)))
    else:
        print("# The shape of each recipe here. Once its revision is released, only a mended fault changes one.")
        for path in sorted(HERE.glob(f"{sys.argv[1]}/*.toml")):
            print_table(path.stem, shape_of(tafoni.make(path)))
