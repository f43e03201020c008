"""The C API, as include/unprefab/unprefab.h declares it. ctypes releases the GIL for every call."""

from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char_p,
    c_float,
    c_int,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint16,
    c_uint32,
    c_void_p,
)
from pathlib import Path

Floats = POINTER(c_float)


class Object(Structure):
    _fields_ = (("file", c_char_p), ("id", c_int64), ("class_name", c_char_p), ("name", c_char_p))


class Image(Structure):
    _fields_ = (
        ("width", c_size_t),
        ("height", c_size_t),
        ("layers", c_size_t),
        ("bytes", POINTER(c_uint8)),
        ("floats", Floats),
    )


class Submesh(Structure):
    _fields_ = (("topology", c_char_p), ("index_count", c_size_t), ("indices", POINTER(c_uint32)))


class MorphTarget(Structure):
    _fields_ = (("name", c_char_p), ("vertex_count", c_size_t), ("vertices", POINTER(c_uint32)), ("offsets", Floats))


class Mesh(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("vertex_count", c_size_t),
        ("positions", Floats),
        ("normals", Floats),
        ("tangents", Floats),
        ("colors", Floats),
        ("uvs", Floats * 8),
        ("joints", POINTER(c_uint16)),
        ("weights", Floats),
        ("submesh_count", c_size_t),
        ("submeshes", POINTER(POINTER(Submesh))),
        ("morph_target_count", c_size_t),
        ("morph_targets", POINTER(POINTER(MorphTarget))),
    )


Progress = CFUNCTYPE(None, c_void_p, c_size_t, c_size_t)
UseText = CFUNCTYPE(None, c_void_p, c_void_p, c_size_t)
UseObject = CFUNCTYPE(None, c_void_p, POINTER(Object))
UseImage = CFUNCTYPE(None, c_void_p, POINTER(Image))
UseMesh = CFUNCTYPE(None, c_void_p, POINTER(Mesh))

HOOK_TYPES = {
    "rewrite_id": CFUNCTYPE(None, c_void_p, c_char_p, c_void_p),
    "choose_root": CFUNCTYPE(c_int, c_void_p, c_char_p, c_char_p, c_char_p, c_int),
    "map_shader": CFUNCTYPE(None, c_void_p, c_char_p, c_void_p),
    "map_script": CFUNCTYPE(None, c_void_p, c_char_p, c_char_p, c_void_p, c_void_p),
    "color_vertices": CFUNCTYPE(c_int, c_void_p, POINTER(Mesh), c_char_p, c_char_p, Floats),
    "decrypt_block": CFUNCTYPE(None, c_void_p, c_char_p, c_size_t, POINTER(c_uint8), c_size_t),
}


class Hooks(Structure):
    _fields_ = tuple(HOOK_TYPES.items())


library = CDLL(str(Path(__file__).with_name("libunprefab.so")))
for _name, _result, *_arguments in (
    ("new", c_void_p, c_void_p),
    ("free", None, c_void_p),
    ("set", c_int, c_void_p, c_char_p, c_char_p),
    ("set_progress", None, c_void_p, Progress),
    ("set_hooks", None, c_void_p, POINTER(Hooks)),
    ("answer_with", None, c_void_p, c_char_p),
    ("cancel", None, c_void_p),
    ("outcome", c_char_p, c_void_p),
    ("convert", c_int, c_void_p),
    ("extract", c_int, c_void_p),
    ("list_roots", c_int, c_void_p, UseText),
    ("open", c_int, c_void_p, POINTER(c_size_t)),
    ("read_object", c_int, c_void_p, c_size_t, UseObject),
    ("read_fields", c_int, c_void_p, c_size_t, UseText),
    ("read_texture", c_int, c_void_p, c_size_t, UseImage),
    ("read_mesh", c_int, c_void_p, c_size_t, UseMesh),
    ("version", c_char_p),
):
    _function = getattr(library, f"unprefab_{_name}")
    _function.restype, _function.argtypes = _result, _arguments


def text(utf8: bytes) -> str:
    return utf8.decode(errors="replace")


def version() -> str:
    return text(library.unprefab_version())
