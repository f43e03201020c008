"""Gets 3D content out of Unity's files, with no Unity installed. docs/libraries.md is the manual."""

from ._commands import Job, Root, convert, convert_many, extract, roots
from ._content import Content, Object, open
from ._hooks import Entity, Hooks
from ._mesh import Mesh, Submesh
from ._native import version as _version
from ._options import ConvertOptions, InputOptions
from ._outcome import Error, Outcome, Problem

__version__ = _version()
__all__ = [
    "Content",
    "ConvertOptions",
    "Entity",
    "Error",
    "Hooks",
    "InputOptions",
    "Job",
    "Mesh",
    "Object",
    "Outcome",
    "Problem",
    "Root",
    "Submesh",
    "convert",
    "convert_many",
    "extract",
    "open",
    "roots",
]
