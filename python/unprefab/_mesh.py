"""Meshes as NumPy arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

FloatArray = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Submesh:
    topology: str
    """One of "triangles", "lines", "line_strip" and "points"."""
    indices: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Mesh:
    """In glTF's space. Each array has a row for each vertex, and is None if the mesh lacks it."""

    name: str
    positions: FloatArray
    normals: FloatArray | None
    tangents: FloatArray | None
    colors: FloatArray | None
    uvs: dict[int, FloatArray]
    """By the number of the set."""
    joints: NDArray[np.uint16] | None
    weights: FloatArray | None
    submeshes: list[Submesh]
    morph_targets: list[tuple[str, NDArray[np.uint32], FloatArray]]
    """Each has a name, the vertices that move, and how far."""


def copied(pointer: Any, *shape: int) -> NDArray[Any]:
    """The library's memory is valid only during a callback."""
    return np.ctypeslib.as_array(pointer, shape).copy() if pointer else np.zeros(shape, pointer._type_)


def read_mesh(view: _native.Mesh) -> Mesh:
    def rows(pointer: Any, width: int) -> NDArray[Any] | None:
        return copied(pointer, view.vertex_count, width) if pointer else None

    submeshes = [view.submeshes[i].contents for i in range(view.submesh_count)]
    targets = [view.morph_targets[i].contents for i in range(view.morph_target_count)]
    return Mesh(
        _native.text(view.name),
        copied(view.positions, view.vertex_count, 3),
        rows(view.normals, 3),
        rows(view.tangents, 4),
        rows(view.colors, 4),
        {number: copied(uvs, view.vertex_count, 2) for number, uvs in enumerate(view.uvs) if uvs},
        rows(view.joints, 4),
        rows(view.weights, 4),
        [Submesh(_native.text(part.topology), copied(part.indices, part.index_count)) for part in submeshes],
        [
            (_native.text(to.name), copied(to.vertices, to.vertex_count), copied(to.offsets, to.vertex_count, 3))
            for to in targets
        ],
    )
