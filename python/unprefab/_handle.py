"""One job of the C API, with the Python objects that it calls back."""

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from . import _native
from ._hooks import ADAPTERS, Hooks
from ._native import library
from ._outcome import Error, Outcome, read_outcome

CANCEL_POLL_SECONDS = 0.02


def _words(value: object) -> list[bytes]:
    if isinstance(value, bool):
        return [b"true" if value else b"false"]
    if isinstance(value, str | os.PathLike):
        return [os.fsencode(value)]
    if isinstance(value, Iterable):
        return [word for item in value for word in _words(item)]
    return [str(value).encode()]


class Handle:
    def __init__(self, options: Mapping[str, Any]) -> None:
        """Raises ValueError for a wrong option."""
        self.job: int = library.unprefab_new(None)
        if not self.job:
            raise MemoryError
        self.free = weakref.finalize(self, library.unprefab_free, self.job)
        self._raised: list[BaseException] = []
        self._kept: list[Any] = []
        for name, value in options.items():
            if value is None:
                continue
            if name == "hooks":
                self._set_hooks(value)
                continue
            for word in _words(value):
                if b"\0" in word:
                    raise ValueError(f"{name}: the text holds a null character")
                if library.unprefab_set(self.job, name.replace("_", "-").encode(), word):
                    raise ValueError(f"{name}: {self._outcome().errors[0].message}")

    def callback(self, kind: Any, function: Callable[..., Any], ends_job: bool = True) -> Any:
        """ctypes would only print an exception, so it is kept for when the call returns."""
        job, raised = self.job, self._raised

        def guarded(_user: int, *arguments: Any) -> Any:
            try:
                return function(*arguments)
            except BaseException as exception:
                raised.append(exception)
                if ends_job:
                    library.unprefab_cancel(job)
                return 0

        return kind(guarded)

    def _set_hooks(self, hooks: Hooks) -> None:
        given = {name: hook for name in ADAPTERS if (hook := getattr(hooks, name))}
        table = _native.Hooks(
            **{name: self.callback(_native.HOOK_TYPES[name], partial(ADAPTERS[name], given[name])) for name in given}
        )
        self._kept.append(table)
        library.unprefab_set_hooks(self.job, table)

    def _outcome(self) -> Outcome:
        if self._raised:
            first = self._raised[0]
            self._raised.clear()
            raise first
        return read_outcome(library.unprefab_outcome(self.job))

    def call(self, function: Callable[..., int], *arguments: Any) -> None:
        """For a short call. Raises Error if it fails."""
        if function(self.job, *arguments) or self._raised:
            raise Error(*self._outcome().errors)

    def run(
        self,
        function: Callable[..., int],
        *arguments: Any,
        progress: Callable[[int, int], object] | None = None,
        cancel: threading.Event | None = None,
    ) -> Outcome:
        """For a long call, which runs on a thread of its own so that this one can take Ctrl-C."""
        job = self.job

        def pass_on_cancel() -> None:
            if cancel and cancel.is_set():
                library.unprefab_cancel(job)

        def report(done: int, total: int) -> None:
            if progress:
                progress(done, total)
            pass_on_cancel()

        self._kept.append(self.callback(_native.Progress, report))
        library.unprefab_set_progress(job, self._kept[-1])
        pass_on_cancel()
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(function, job, *arguments)
            try:
                while not wait([running], CANCEL_POLL_SECONDS).done:
                    pass_on_cancel()
            except BaseException:
                library.unprefab_cancel(job)
                raise
        return self._outcome()
