"""The program's commands as functions."""

import json
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from ctypes import string_at
from dataclasses import dataclass, field
from typing import Unpack

from . import _native
from ._handle import Handle
from ._native import library
from ._options import ConvertOptions, InputOptions, Paths, StrPath, Texts
from ._outcome import Error, Outcome


@dataclass(frozen=True)
class Root:
    kind: str
    """One of "scene", "prefab" and "model"."""
    source: str
    name: str


@dataclass(frozen=True)
class Job:
    """The arguments of one `convert`."""

    inputs: Paths
    output: StrPath
    options: ConvertOptions = field(default_factory=ConvertOptions)


def convert(
    inputs: Paths,
    output: StrPath,
    *,
    progress: Callable[[int, int], object] | None = None,
    cancel: threading.Event | None = None,
    **options: Unpack[ConvertOptions],
) -> Outcome:
    """Writes every selected scene, prefab and model as glTF. Bad input does not raise: it is in the outcome.

    `progress` gets the outputs done and their total. Setting `cancel` ends the run with the error "cancelled".
    """
    handle = Handle({"input": inputs, "output": output, **options})
    return handle.run(library.unprefab_convert, progress=progress, cancel=cancel)


def extract(
    inputs: Paths,
    output: StrPath,
    *,
    type: Texts = (),
    raw: bool = False,
    progress: Callable[[int, int], object] | None = None,
    cancel: threading.Event | None = None,
    **options: Unpack[InputOptions],
) -> Outcome:
    """Writes single assets in everyday formats."""
    handle = Handle({"input": inputs, "output": output, "type": type, "raw": raw, **options})
    return handle.run(library.unprefab_extract, progress=progress, cancel=cancel)


def roots(inputs: Paths, **options: Unpack[InputOptions]) -> list[Root]:
    """What `convert` would write. Raises Error if there is nothing because of bad input."""
    handle = Handle({"input": inputs, **options})
    rows: list[dict[str, str]] = []
    collect = handle.callback(_native.UseText, lambda start, size: rows.extend(json.loads(string_at(start, size))))
    outcome = handle.run(library.unprefab_list_roots, collect)
    if not rows and not outcome.ok:
        raise Error(*outcome.errors)
    return [Root(row["kind"], row["source"], row["name"]) for row in rows]


def _convert_job(job: Job) -> Outcome:
    return convert(job.inputs, job.output, **job.options)


def convert_many(jobs: Iterable[Job], executor: Executor) -> list[Outcome]:
    """Runs each job on the executor, and returns their outcomes in the same order.

    Paths are those of the machine that runs the job. Each job needs an output folder of its own.
    """
    futures = [executor.submit(_convert_job, job) for job in jobs]
    try:
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
