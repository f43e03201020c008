"""Runs `unprefab view` for the length of a test."""

import subprocess
from contextlib import contextmanager

from program import PROGRAM


@contextmanager
def viewing(path, *options, opens_browser=False, **process_options):
    """Gives the address that it prints."""
    command = [PROGRAM, "view", path, *map(str, options), *([] if opens_browser else ["--no-browser"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **process_options) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            yield address
            assert server.poll() is None
        finally:
            server.terminate()
