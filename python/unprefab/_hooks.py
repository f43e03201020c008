"""Python callables as the library's hooks."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._mesh import Mesh, read_mesh
from ._native import library, text


@dataclass(frozen=True)
class Entity:
    type: str
    data: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Hooks:
    """For what a recipe cannot say as data; docs/recipes.md describes them.

    They may be called from several threads. One that returns None leaves things as they would be without it. An
    exception from one ends the run, and is raised again by the function that started it.
    """

    rewrite_id: Callable[[str], str | None] | None = None
    """A bundle's internal id -> its path."""
    choose_root: Callable[[str, str, str, bool], bool | None] | None = None
    """(kind, source, name, whether it would be chosen) -> whether it is."""
    map_shader: Callable[[str], str | None] | None = None
    """A shader's name -> its family in the shader table."""
    map_script: Callable[[str, dict[str, Any]], Entity | None] | None = None
    """(class, fields) -> its entity."""
    color_vertices: Callable[[Mesh, str, str], ArrayLike | None] | None = None
    """(mesh, material, shader) -> linear RGBA for each vertex."""
    decrypt_block: Callable[[str, int, bytes], bytes | None] | None = None
    """(bundle, the block's index, its bytes) -> as many bytes."""


# Each of these takes the user's hook, and then what the C API passes.


def _answer_with_text(hook: Callable[[str], str | None], question: bytes, answer: int) -> None:
    if (result := hook(text(question))) is not None:
        library.unprefab_answer_with(answer, result.encode())


def _choose_root(hook: Callable[..., bool | None], kind: bytes, source: bytes, name: bytes, is_chosen: int) -> bool:
    result = hook(text(kind), text(source), text(name), bool(is_chosen))
    return bool(is_chosen if result is None else result)


def _map_script(hook: Callable[..., Entity | None], script: bytes, fields: bytes, kind: int, data: int) -> None:
    if (entity := hook(text(script), json.loads(fields))) is not None:
        library.unprefab_answer_with(kind, entity.type.encode())
        library.unprefab_answer_with(data, json.dumps(entity.data).encode())


def _color_vertices(hook: Callable[..., Any], view: Any, material: bytes, shader: bytes, colors: Any) -> bool:
    mesh = read_mesh(view.contents)
    if len(mesh.positions) == 0 or (result := hook(mesh, text(material), text(shader))) is None:
        return False
    np.ctypeslib.as_array(colors, (len(mesh.positions), 4))[:] = result
    return True


def _decrypt_block(hook: Callable[..., bytes | None], bundle: bytes, index: int, block: Any, size: int) -> None:
    stored = np.ctypeslib.as_array(block, (size,)).data.cast("B")
    if (result := hook(text(bundle), index, bytes(stored))) is not None:
        stored[:] = result


ADAPTERS: dict[str, Callable[..., bool | None]] = {
    "rewrite_id": _answer_with_text,
    "choose_root": _choose_root,
    "map_shader": _answer_with_text,
    "map_script": _map_script,
    "color_vertices": _color_vertices,
    "decrypt_block": _decrypt_block,
}
