"""The ctypes declarations of the C API in tafoni.h, and the loaded library.

Each structure mirrors the C struct of its name, field for field: `Grid` is `tafoni_grid`, and so on. The package copies
or wraps these in the public classes, and users never see them.
"""

import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_float, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any


class Entry(ctypes.Structure):
    """A generator, preset or output layer in the library's catalogue."""

    _fields_ = [("name", c_char_p), ("help", c_char_p)]


class Grid(ctypes.Structure):
    """A raster. `type` is a `tafoni_type`, and `origin` the X and Z of the north-west sample."""

    _fields_ = [
        ("name", c_char_p), ("type", c_int), ("width", c_int), ("height", c_int), ("channels", c_int),
        ("samples", c_void_p), ("origin", c_double * 2), ("spacing", c_double), ("in_degrees", c_bool),
    ]


class Mesh(ctypes.Structure):
    _fields_ = [
        ("vertex_count", c_size_t), ("triangle_count", c_size_t), ("positions", c_void_p), ("normals", c_void_p),
        ("uvs", c_void_p), ("tangents", c_void_p), ("triangles", c_void_p),
    ]


class Material(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p), ("color", c_float * 4), ("roughness", c_float), ("metalness", c_float),
        ("albedo", POINTER(Grid)), ("normal", POINTER(Grid)), ("orm", POINTER(Grid)), ("wraps", c_bool),
        ("is_tileable", c_bool), ("is_two_sided", c_bool), ("alpha_cutoff", c_float), ("translucency", c_float),
        ("submaterial_count", c_size_t), ("submaterials", POINTER(c_void_p)),
    ]


class Node(ctypes.Structure):
    _fields_ = [
        ("name", c_char_p), ("mesh", POINTER(Mesh)), ("material", POINTER(Material)),
        ("translation", c_double * 3), ("rotation", c_double * 4), ("scale", c_double), ("colors", c_void_p),
        ("wind", c_void_p), ("submesh_start_count", c_size_t), ("submesh_starts", POINTER(ctypes.c_uint32)),
    ]


class Placements(ctypes.Structure):
    """Instances of a few prototype meshes, as parallel arrays."""

    _fields_ = [
        ("count", c_size_t), ("positions", c_void_p), ("rotations", c_void_p), ("scales", c_void_p),
        ("prototypes", c_void_p), ("ids", c_void_p), ("prototype_count", c_size_t),
        ("prototype_names", POINTER(c_char_p)),
    ]


class Column(ctypes.Structure):
    """One column of a table."""

    _fields_ = [("name", c_char_p), ("type", c_int), ("count", c_size_t), ("values", c_void_p)]


class Line(ctypes.Structure):
    _fields_ = [("count", c_size_t), ("points", c_void_p)]


class Value(ctypes.Structure):
    """A tagged value. `kind` is a `tafoni_value_kind`."""

    _fields_ = [("kind", c_int), ("text", c_char_p), ("numbers", POINTER(c_double)), ("count", c_size_t)]


class Fact(ctypes.Structure):
    """A named statistic, such as a rock's mass. `item` is 0 for the whole result, and counts its items from 1."""

    _fields_ = [("name", c_char_p), ("value", POINTER(Value)), ("item", c_size_t)]


class Parameter(ctypes.Structure):
    """The description and current value of one of a generator's parameters."""

    _fields_ = [
        ("path", c_char_p), ("flag", c_char_p), ("help", c_char_p), ("section", c_char_p), ("kind", c_char_p),
        ("unit", c_char_p), ("form", c_char_p), ("value", POINTER(Value)), ("low", c_double), ("high", c_double),
        ("components", c_int), ("is_whole", c_bool), ("is_optional", c_bool), ("is_main_input", c_bool),
        ("choice_count", c_size_t), ("choices", POINTER(c_char_p)),
    ]


class Setting(ctypes.Structure):
    """A value to assign to a parameter: `text` as it would be typed or, if that is NULL, `numbers`."""

    _fields_ = [("name", c_char_p), ("text", c_char_p), ("numbers", POINTER(c_double)), ("count", c_size_t)]


class GroundInfo(ctypes.Structure):
    """The dimensions of a terrain's or planet's tile pyramid."""

    _fields_ = [
        ("radius", c_double), ("root_tiles", c_int), ("finest_level", c_int), ("spacing", c_double),
        ("place", c_double * 3), ("model_count", c_size_t),
    ]


# The callbacks' arguments are (user pointer, stage name, fraction done) and (user pointer, warning).
ProgressCallback = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_double)
RemarkCallback = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)

# Shorthands for the signatures. A handle is an opaque pointer, and _OUT receives a new one. _SETTINGS is an array and
# its length, and _TILE is a level, X and Z.
_STATUS = c_int
_HANDLE = c_void_p
_OUT = POINTER(c_void_p)
_SETTINGS = (POINTER(Setting), c_size_t)
_VECTOR = c_double * 3
_TILE = (c_int, c_int64, c_int64)

# The return type and then the argument types of each function, by its name without the prefix "tafoni_".
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "last_error": (c_char_p,),
    "version": (c_char_p,),
    "context_new": (_STATUS, _OUT),
    "context_free": (None, _HANDLE),
    "context_set": (_STATUS, _HANDLE, c_char_p, c_char_p),
    "context_on_progress": (None, _HANDLE, ProgressCallback, c_void_p),
    "context_on_remark": (None, _HANDLE, RemarkCallback, c_void_p),
    "context_cancel": (None, _HANDLE),
    "data_free": (None, _HANDLE),
    "data_kind": (c_char_p, _HANDLE),
    "data_grid": (POINTER(Grid), _HANDLE, c_size_t),
    "data_node": (POINTER(Node), _HANDLE, c_size_t),
    "data_origin": (POINTER(c_double), _HANDLE),
    "data_placements": (POINTER(Placements), _HANDLE),
    "data_column": (POINTER(Column), _HANDLE, c_size_t),
    "data_line": (POINTER(Line), _HANDLE, c_size_t),
    "data_fact": (POINTER(Fact), _HANDLE, c_size_t),
    "data_parameter": (POINTER(Parameter), _HANDLE, c_size_t),
    "data_text": (c_char_p, _HANDLE),
    "generator_at": (POINTER(Entry), c_size_t),
    "preset_at": (POINTER(Entry), c_char_p, c_size_t),
    "layer_at": (POINTER(Entry), c_char_p, c_size_t),
    "recipe_new": (_STATUS, c_char_p, c_char_p, _OUT),
    "recipe_load": (_STATUS, c_char_p, _OUT),
    "recipe_parse": (_STATUS, c_char_p, c_char_p, _OUT),
    "recipe_copy": (_STATUS, _HANDLE, _OUT),
    "recipe_free": (None, _HANDLE),
    "recipe_generator": (c_char_p, _HANDLE),
    "recipe_apply": (_STATUS, _HANDLE, *_SETTINGS),
    "recipe_set_heights": (_STATUS, _HANDLE, c_void_p, c_int, c_int),
    "recipe_describe": (_STATUS, _HANDLE, _OUT),
    "recipe_text": (_STATUS, _HANDLE, c_char_p, _OUT),
    "make": (_STATUS, _HANDLE, _HANDLE, _OUT),
    "result_free": (None, _HANDLE),
    "result_layer": (_STATUS, _HANDLE, c_char_p, c_char_p, _HANDLE, _OUT),
    "result_part_at": (c_char_p, _HANDLE, c_char_p, c_size_t),
    "result_facts": (_STATUS, _HANDLE, _HANDLE, _OUT),
    "result_recipe": (_STATUS, _HANDLE, _HANDLE, _OUT),
    "result_save": (_STATUS, _HANDLE, POINTER(c_char_p), c_size_t, _HANDLE, _OUT),
    "result_force_save": (_STATUS, _HANDLE, POINTER(c_char_p), c_size_t, _HANDLE, _OUT),
    "result_asteroids": (_STATUS, _HANDLE, _VECTOR, _VECTOR, c_double, c_double, _HANDLE, _OUT),
    "result_asteroid": (_STATUS, _HANDLE, c_int64, _HANDLE, _OUT),
    "result_ground": (_STATUS, _HANDLE, _OUT),
    "break_mesh": (_STATUS, POINTER(Mesh), *_SETTINGS, _HANDLE, _OUT),
    "bake": (_STATUS, _HANDLE, c_char_p, *_SETTINGS, _HANDLE, _OUT),
    "ground_free": (None, _HANDLE),
    "ground_describe": (POINTER(GroundInfo), _HANDLE),
    "ground_sample": (_STATUS, _HANDLE, c_void_p, c_size_t, c_double, _HANDLE, c_void_p, c_void_p),
    "ground_tile": (_STATUS, _HANDLE, *_TILE, _OUT),
    "ground_stones": (_STATUS, _HANDLE, _VECTOR, c_double, c_double, c_double, _HANDLE, _OUT),
    "ground_model": (_STATUS, _HANDLE, c_size_t, _HANDLE, _OUT),
}


def _load() -> ctypes.CDLL:
    name = "tafoni.dll" if os.name == "nt" else "libtafoni.so"
    path = os.environ.get("TAFONI_LIBRARY") or str(Path(__file__).with_name(name))
    try:
        loaded = ctypes.CDLL(path)
    except OSError as error:
        raise ImportError(
            f"Tafoni's library did not load: {error}\nInstall the wheel for this system, or set TAFONI_LIBRARY to "
            f"a {name}."
        ) from error
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(loaded, f"tafoni_{name}")
        function.restype, function.argtypes = result, arguments
    return loaded


library = _load()
