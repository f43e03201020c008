"""Measures whole games: listing many bundles, converting one key, and resolving a key in a large catalog.

Linux only. For the comparison, --python names a Python (3.12 or later) that has `addressablestools`.
"""

import argparse
import ctypes
import os
import resource
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from generated_game import address, write_catalogs, write_game

FULL_BUNDLES = 22_000
FULL_ENTRIES = 200_000
DEFAULT_OPEN_FILES = 1024
RUNS = 3

# It times itself, so Python's start and the import do not count against it.
RIVAL = """
import sys, time, pathlib, addressablestools
path, key, backend = pathlib.Path(sys.argv[1]), sys.argv[2], sys.argv[3]
start = time.process_time()
catalog = addressablestools.parse(path.read_text() if path.suffix == ".json" else path.read_bytes(), backend=backend)
assert catalog.resources[key][0].internal_id.endswith(key)
print(time.process_time() - start)
"""


@dataclass(order=True)
class Usage:
    cpu_seconds: float
    peak_mib: float
    open_files: int


def run(command: Sequence[str | Path]) -> Usage:
    """Open files are sampled each millisecond."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    open_files = 0
    while True:
        ended, status, usage = os.wait4(process.pid, os.WNOHANG)
        if ended:
            break
        with suppress(OSError):
            open_files = max(open_files, len(os.listdir(f"/proc/{process.pid}/fd")))
        time.sleep(0.001)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, open_files)


def best_run(command: Sequence[str | Path]) -> Usage:
    return min(run(command) for _ in range(RUNS))


def files_opened(folder: Path, command: Sequence[str | Path]) -> set[bytes]:
    """Asks the kernel, through inotify."""
    in_open, event_size = 0x20, 16
    libc = ctypes.CDLL(None)
    watcher = libc.inotify_init1(os.O_NONBLOCK)
    libc.inotify_add_watch(watcher, bytes(folder), in_open)
    run(command)
    events, names = os.read(watcher, 1 << 24), set()
    os.close(watcher)
    at = 0
    while at < len(events):
        (size,) = struct.unpack_from("<I", events, at + event_size - 4)
        at += event_size + size
        names.add(events[at - size : at].rstrip(b"\0"))
    return names - {b""}


def measure_games(program: Path, games: dict[int, Path]) -> None:
    print("| bundles | `list`, CPU | against the smaller | peak memory | open files | one key, CPU | bundles opened |")
    print("|---|---|---|---|---|---|---|")
    first = 0.0
    for bundles, game in games.items():
        listing = best_run([program, "list", game, "--json"])
        first = first or listing.cpu_seconds
        convert: list[str | Path] = [program, "convert", game, "--select", address(bundles // 2), "--quiet"]
        convert += ["--force", "-o", f"{game}-out"]
        opened = files_opened(game / "Game_Data/StreamingAssets/aa/StandaloneWindows64", convert)
        print(
            f"| {bundles:,} | {listing.cpu_seconds:.2f} s | {listing.cpu_seconds / first:.1f}x "
            f"| {listing.peak_mib:.0f} MiB | {listing.open_files} | {best_run(convert).cpu_seconds:.2f} s "
            f"| {len(opened)} |"
        )


def measure_catalogs(program: Path, python: str, folder: Path, entries: int) -> None:
    print(f"| catalog of {entries:,} entries | unprefab, CPU | addressablestools, Python | with its Rust core |")
    print("|---|---|---|---|")
    key = address(entries // 2)
    for path in (folder / "catalog.json", folder / "catalog.bin"):
        ours = best_run([program, "catalog", path, key]).cpu_seconds
        cells = [f"{path.name}, {path.stat().st_size / 2**20:.0f} MiB", f"{ours * 1000:.0f} ms"]
        for backend in ("python", "rust"):
            theirs = min(float(subprocess.check_output([python, "-c", RIVAL, path, key, backend])) for _ in range(RUNS))
            cells.append(f"{theirs * 1000:.0f} ms ({theirs / ours:.0f}x)")
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=FULL_BUNDLES, help="bundles in the larger game; all else scales")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build/release/unprefab")
    parser.add_argument("--python", default=sys.executable)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (DEFAULT_OPEN_FILES, DEFAULT_OPEN_FILES))
    entries = options.size * FULL_ENTRIES // FULL_BUNDLES
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        games = {bundles: folder / str(bundles) for bundles in (options.size // 10, options.size)}
        # In another process, since a child's peak memory starts at its parent's.
        with ProcessPoolExecutor(1) as writer:
            for bundles, game in games.items():
                writer.submit(write_game, game, bundles).result()
            writer.submit(write_catalogs, folder / "catalogs", entries).result()
        measure_games(options.program, games)
        print()
        measure_catalogs(options.program, options.python, folder / "catalogs", entries)


if __name__ == "__main__":
    main()
