"""Inputs that stay open, and their objects."""

import json
import threading
from collections.abc import Callable, Iterator
from ctypes import c_size_t, string_at
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._handle import Handle
from ._mesh import Mesh, copied, read_mesh
from ._native import library, text
from ._options import InputOptions, Paths
from ._outcome import Error, Problem

T = TypeVar("T")


def _pixels(pointer: Any) -> NDArray[Any]:
    image = pointer.contents
    layers = copied(image.bytes or image.floats, image.layers, image.height, image.width, 4)
    return layers[0] if image.layers == 1 else layers


@dataclass(frozen=True)
class Object:
    """Its methods read anew on each call, and raise Error for an object that is damaged or of another class."""

    file: str
    """The asset's path in its project, or the name of the SerializedFile."""
    id: int
    class_name: str
    name: str
    _content: "Content" = field(repr=False, compare=False)
    _index: int = field(repr=False, compare=False)

    def fields(self) -> dict[str, Any]:
        """As `unprefab dump` prints them: 64-bit integers are decimal strings, and bytes hex digits."""
        stored = self._content._read(library.unprefab_read_fields, self._index, _native.UseText, string_at)
        result: dict[str, Any] = json.loads(stored)
        return result

    def texture(self) -> NDArray[np.uint8] | NDArray[np.float32]:
        """RGBA as (height, width, 4), top row first; floats if it is HDR. A cube or array has its layers first."""
        return self._content._read(library.unprefab_read_texture, self._index, _native.UseImage, _pixels)

    def mesh(self) -> Mesh:
        return self._content._read(
            library.unprefab_read_mesh, self._index, _native.UseMesh, lambda view: read_mesh(view.contents)
        )


class Content:
    """What `open` returns. Iterate over it for the objects."""

    errors: list[Problem]
    """The inputs that could not be read."""
    warnings: list[Problem]

    def __init__(self, inputs: Paths, options: InputOptions) -> None:
        self._handle = Handle({"input": inputs, **options})
        self._lock = threading.Lock()
        count = c_size_t()
        outcome = self._handle.run(library.unprefab_open, count)
        self._count, self.errors, self.warnings = count.value, outcome.errors, outcome.warnings
        if self.errors and not self._count:
            raise Error(*self.errors)

    def _read(self, function: Callable[..., int], index: int, kind: Any, use: Callable[..., T]) -> T:
        results: list[T] = []
        keep = self._handle.callback(kind, lambda *view: results.append(use(*view)), ends_job=False)
        with self._lock:
            if not self._handle.free.alive:
                raise ValueError("the content is closed")
            self._handle.call(function, index, keep)
        return results[0]

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Object:
        index = range(self._count)[index]

        def describe(pointer: Any) -> Object:
            view = pointer.contents
            return Object(text(view.file), view.id, text(view.class_name), text(view.name), self, index)

        return self._read(library.unprefab_read_object, index, _native.UseObject, describe)

    def __iter__(self) -> Iterator[Object]:
        return (self[index] for index in range(self._count))

    def close(self) -> None:
        with self._lock:
            self._handle.free()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(inputs: Paths, **options: Unpack[InputOptions]) -> Content:
    """Opens the inputs. Raises Error if bad input leaves no object to read."""
    return Content(inputs, options)
