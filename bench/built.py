#!/usr/bin/env python3
"""Times unprefab beside UnityPy on generated LZ4 bundles, and prints Markdown tables. Needs Linux."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import UnityPy
from bundles import read_bundles, write_large, write_many

MB = 1_000_000
MIB = 2**20
# A child starts with its parent's peak memory, so a small process starts the one that is measured.
PRINT_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def list_object(item: Any, _stem: Path) -> object:
    return item.path_id, item.type.name, item.peek_name(), item.byte_size


def read_fields(item: Any, _stem: Path) -> object:
    return item.read_typetree()


def save_texture(item: Any, stem: Path) -> None:
    if item.type.name == "Texture2D" and (texture := item.read()).m_Width:
        texture.image.save(stem.with_suffix(".png"))


def save_mesh(item: Any, stem: Path) -> None:
    if item.type.name == "Mesh":
        stem.with_suffix(".obj").write_text(item.read().export() or "", encoding="utf-8")


@dataclass(frozen=True)
class Job:
    title: str
    target: int
    arguments: list[str]
    unitypy: Callable[[Any, Path], object]


JOBS = {
    "list": Job("list all objects", 50, ["list", "--json"], list_object),
    "fields": Job("read every object's fields", 10, ["dump"], read_fields),
    "textures": Job("textures to PNG", 10, ["extract", "--type", "texture", "--raw"], save_texture),
    "meshes": Job("meshes out", 30, ["extract", "--type", "mesh"], save_mesh),
}


def use_cores(count: int, cores: list[int]) -> None:
    os.sched_setaffinity(0, cores[:count])


def time_unitypy(job: Job, inputs: Path, out: Path) -> float:
    out.mkdir()
    start = time.perf_counter()
    for path in sorted(inputs.iterdir()):
        for number, item in enumerate(UnityPy.load(str(path)).objects):
            job.unitypy(item, out / f"{path.stem}-{number}" if job.arguments[0] == "extract" else out)
    return time.perf_counter() - start


def time_unprefab(program: Path, job: Job, inputs: Path, out: Path, threads: int, copies: int = 1) -> float:
    """Of so many copies of the program side by side, from their start to the last exit."""
    command = [str(program), *job.arguments, "--quiet", "--jobs", str(threads), str(inputs)]
    outputs = [["-o", str(out / str(copy))] if job.arguments[0] == "extract" else [] for copy in range(copies)]
    shutil.rmtree(out, ignore_errors=True)
    os.sync()
    start = time.perf_counter()
    runs = [subprocess.Popen(command + output, stdout=subprocess.DEVNULL) for output in outputs]
    if any([run.wait() for run in runs]):
        raise SystemExit(f"{job.title}: unprefab failed")
    return time.perf_counter() - start


def time_on_cores(program: Path, job: Job, inputs: Path, out: Path, cores: list[int]) -> list[float]:
    """The best times of two one-core runs side by side, of a run on two cores, and of a run on one."""
    rounds: list[list[float]] = []
    while len(rounds) < 3 or sum(map(sum, rounds)) < 20:
        use_cores(2, cores)
        pair, two = time_unprefab(program, job, inputs, out, 1, copies=2), time_unprefab(program, job, inputs, out, 2)
        use_cores(1, cores)
        rounds.append([pair, two, time_unprefab(program, job, inputs, out, 1)])
    return [min(times) for times in zip(*rounds, strict=True)]


def png_sizes(folder: Path) -> list[int]:
    return [path.stat().st_size for path in folder.rglob("*.png")]


def print_speeds(program: Path, jobs: list[Job], inputs: Path) -> None:
    cores = sorted(os.sched_getaffinity(0))
    ours, theirs = inputs.parent / "ours", inputs.parent / "theirs"
    notes = []
    print("| job | UnityPy | unprefab | times as fast | target | two cores against one | two runs at once |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    for job in jobs:
        use_cores(1, cores)
        reference = time_unitypy(job, inputs, theirs)
        pair, two, one = time_on_cores(program, job, inputs, ours, cores)
        times = f"{reference:.2f} s | {one:.3f} s | {reference / one:.1f}"
        print(f"| {job.title} | {times} | {job.target} | {one / two:.2f} | {2 * one / pair:.2f} |", flush=True)
        if sizes := png_sizes(theirs):
            own = png_sizes(ours)
            ratio = sum(own) / sum(sizes)
            notes.append(
                f"{len(own)} PNG files take {ratio:.2f} times the bytes of UnityPy's {len(sizes)} (at most 1.3)."
            )
        shutil.rmtree(theirs)
        shutil.rmtree(ours, ignore_errors=True)
    print("", *notes, sep="\n")


def print_memory(program: Path, bundle: Path, objects: int, texture: str) -> None:
    runs = [
        ("list it", 100, ["list", "--json"]),
        (
            "take one texture",
            300,
            ["extract", "--type", "texture", "--select", texture, "-o", str(bundle.parent / "one")],
        ),
    ]
    print(f"\n| one bundle of {bundle.stat().st_size / MIB:,.0f} MiB and {objects:,} objects | peak memory | limit |")
    print("|---|---:|---:|")
    for title, limit, arguments in runs:
        command = [sys.executable, "-S", "-c", PRINT_PEAK, str(program), *arguments, "--quiet", str(bundle)]
        peak_kib = int(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        print(f"| {title} | {peak_kib / 1024:.0f} MiB | {limit} MiB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bundles", nargs="+", type=Path, help="real AssetBundles, or folders of them, to make copies of"
    )
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[1] / "build/release/unprefab")
    parser.add_argument("--size", type=float, default=200, help="MB of bundles to time (default: 200)")
    parser.add_argument(
        "--large", type=float, help="MiB of the one large bundle (default: 4096 for each 200 of --size)"
    )
    parser.add_argument("--job", action="append", choices=JOBS, help="only this job (repeatable)")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # UnityPy warns of each stripped version

    bundles = read_bundles(options.bundles)
    if not any(bundle.texture_names for bundle in bundles):
        parser.error("give at least one UnityFS bundle that has textures and is not a scene")
    with tempfile.TemporaryDirectory(prefix="unprefab-bench-") as folder:
        inputs, large = Path(folder) / "bundles", Path(folder) / "large.bundle"
        size = write_many(inputs, bundles, int(options.size * MB))
        print(
            f"{size / MB:.0f} MB of LZ4 bundles, copies of {len(bundles)} real ones; UnityPy {UnityPy.__version__}.\n"
        )
        print_speeds(options.program, [JOBS[name] for name in options.job or JOBS], inputs)
        shutil.rmtree(inputs)
        large_mib = 4096 * options.size / 200 if options.large is None else options.large
        print_memory(options.program, large, *write_large(large, bundles, int(large_mib * MIB)))


if __name__ == "__main__":
    main()
