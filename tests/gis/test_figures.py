"""Mirrored parts, open lines, and pictures that are turned by their tags."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from maps import inspect, pile_places, raster, refusal, samples, tafoni, text

CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)], np.float32)
SIDES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
FACES = np.array([face for p, q, r, s in SIDES for face in [(p, q, r), (p, r, s)]], np.uint16)


def cubes_glb(nodes, roots):
    data = struct.pack("<I4s", 168, b"BIN") + CORNERS.tobytes() + FACES.tobytes()
    scene = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": roots}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3",
                       "min": [0] * 3, "max": [1] * 3},
                      {"bufferView": 1, "componentType": 5123, "count": 36, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 72}],
        "buffers": [{"byteLength": 168}]}).encode()
    scene += b" " * (-len(scene) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(scene + data), len(scene), b"JSON")
    Path("a.glb").write_bytes(header + scene + data)
    return "a.glb"


def cubes_obj(*cubes):
    """Each is a scale and a shift."""
    lines = [f"v {x} {y} {z}" for scale, shift in cubes for x, y, z in CORNERS * scale + shift]
    lines += [f"f {a} {b} {c}" for i in range(len(cubes)) for a, b, c in FACES + 8 * i + 1]
    return text("a.obj", "\n".join(lines))


@pytest.mark.parametrize("nodes, roots, volume", [
    ([{"mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0, "scale": [-1, 1, 1], "translation": [5, 0, 0]}], [0, 1], 9),
    ([{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}], [0, 1], 2),
    ([{"mesh": 0, "scale": [1, -1, 1], "children": [1]},
      {"mesh": 0, "scale": [-2, 1, 1], "translation": [5, 0, 0]}], [0], 3),
])
def test_a_mirrored_node_is_solid(nodes, roots, volume):
    assert inspect(cubes_glb(nodes, roots))["volume"] == pytest.approx(volume)


@pytest.mark.parametrize("cubes, volume", [
    ([(2, 0), (-1, 5)], 9), ([(-2, 0), (1, 5)], 9), ([(1, 0), (-1, 5)], 2),
    ([(4, 0), (-1, 2)], 63), ([(-4, 4), (1, 2)], 63),
    ([(4, 0), (-3, 9), (1, 7)], 90),
], ids=["small", "large", "equal", "a cavity", "a cavity inside out", "a mirrored part with a cavity"])
def test_a_part_that_faces_inwards_is_solid_unless_it_is_a_cavity(cubes, volume):
    assert inspect(cubes_obj(*cubes))["volume"] == pytest.approx(volume)


@pytest.mark.parametrize("words", [[], ["--ground", "flat"]])
def test_a_pile_has_rocks_in_both_parts(words):
    places = pile_places("--region", cubes_obj((2, 0), ((-1.5, 1.5, 1.5), (5, 0, 0))), *words)
    assert (places[:, 0] < 2).sum() > 20 and (places[:, 0] > 3).sum() > 20


def test_a_pile_may_keep_to_its_largest_part():
    assert pile_places("--region", cubes_obj((2, 0), (1.5, 4)), "--no-every-part")[:, 0].max() < 2.1


def hairlines(body):
    return text("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">'
                         f'<g fill="none" stroke="#000" stroke-width="0.1">{body}</g></svg>')


@pytest.mark.parametrize("body", [
    '<path d="M5.4 5H95V45H5V5.4"/><circle cx="30" cy="25" r="10"/>',
    '<path d="M5 5H95V45H5Z"/><path d="M40 25A10 10 0 1 1 40 24"/>',
    '<path d="M8 5H45V45H5V5"/><circle cx="70" cy="25" r="10"/>',
])
def test_a_line_with_a_gap_is_named(body):
    assert "is open" in refusal("inspect", hairlines(body))


def test_a_stroke_that_was_never_a_loop_is_passed_over():
    answer = inspect(hairlines('<path d="M5 5H95V45H5Z"/><circle cx="30" cy="25" r="10"/><path d="M50 10L90 40"/>'))
    assert (answer["parts"], answer["holes"]) == (1, 1)


# What the EXIF standard says a viewer does with each orientation.
TURNS = {1: lambda a: a, 2: np.fliplr, 3: lambda a: np.rot90(a, 2), 4: np.flipud, 5: np.transpose,
         6: lambda a: np.rot90(a, -1), 7: lambda a: np.rot90(a, 2).T, 8: np.rot90}


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
@pytest.mark.parametrize("orientation", TURNS)
def test_a_picture_is_turned_by_its_exif_tag(name, orientation):
    picture = np.full((48, 96), 255, np.uint8)
    picture[8:24, 8:72] = picture[8:40, 8:24] = 0
    plain = Path(raster(name, picture, None, None, "JPEG" if name == "a.jpg" else "PNG")).read_bytes()
    exif = b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0)
    chunk = struct.pack(">I", len(exif)) + b"eXIf" + exif + struct.pack(">I", zlib.crc32(b"eXIf" + exif))
    segment = b"\xff\xe1" + struct.pack(">H", len(exif) + 8) + b"Exif\0\0" + exif
    Path(name).write_bytes(plain[:2] + segment + plain[2:] if name == "a.jpg" else plain[:33] + chunk + plain[33:])
    shown = TURNS[orientation](picture) == 0
    tafoni("fill", "--container", name, "--count", 1, "--pixels", 2 * shown.shape[1], "-o", "color=out.png")
    assert ((samples("out.png")[3, ::2, ::2] > 127) != shown).mean() < 0.03
