"""Times unprefab beside unity-rs on AssetBundles as they were built, in CPU time on one core. Needs Linux."""

import argparse
import os
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from unity_rs import UnityRs

TEXTURE_2D, MESH = 28, 43


def list_object(_studio: Any, item: Any, _stem: str) -> object:
    return item.path_id, item.class_id, item.name, item.byte_size


def read_fields(studio: Any, item: Any, _stem: str) -> object:
    return studio.read_type_tree_json(item.file_index, item.path_id)


def save_texture(studio: Any, item: Any, stem: str) -> None:
    Path(stem + ".png").write_bytes(studio.read_texture(item.file_index, item.path_id).encode("png"))


def save_mesh(studio: Any, item: Any, stem: str) -> None:
    Path(stem + ".obj").write_bytes(studio.read_mesh_obj(item.file_index, item.path_id))


@dataclass(frozen=True)
class Job:
    title: str
    target: float
    arguments: list[str]
    peer: Callable[[Any, Any, str], object]
    class_id: int | None = None


JOBS = [
    Job("List all objects", 1.5, ["list", "--json"], list_object),
    Job("Every object's fields", 2.5, ["dump"], read_fields),
    Job("Textures to PNG", 4, ["extract", "--type", "texture", "--raw"], save_texture, TEXTURE_2D),
    Job("Meshes", 3.5, ["extract", "--type", "mesh"], save_mesh, MESH),
]


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    written: str
    refused: int = 0


def take_written(out: Path) -> str:
    sizes = [path.stat().st_size for path in out.rglob("*") if path.suffix in (".png", ".obj", ".glb")]
    shutil.rmtree(out)
    return f"{len(sizes)}, {sum(sizes) / 1e6:.1f} MB" if sizes else ""


def time_peer(job: Job, sets: list[Path], out: Path, unity_version: str | None) -> Timing:
    """In this process, so neither Python's start nor the import counts."""
    out.mkdir()
    start, refused = time.process_time(), 0
    for index, bundles in enumerate(sets):
        studio = UnityRs(bundles, unity_version=unity_version)
        for number, item in enumerate(studio.objects()):
            if job.class_id in (None, item.class_id):
                try:
                    job.peer(studio, item, f"{out}/{index}-{number}")
                except (ValueError, RuntimeError):
                    refused += 1
    return Timing(time.process_time() - start, take_written(out), refused)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_unprefab(program: Path, job: Job, sets: list[Path], out: Path) -> Timing:
    """The whole process."""
    out.mkdir()
    output = ["-o", str(out)] if job.arguments[0] == "extract" else []
    start = children_seconds()
    command = [str(program), *job.arguments, "--quiet", "--jobs", "1", *map(str, sets), *output]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return Timing(children_seconds() - start, take_written(out))


def files_of(bundles: Path) -> list[Path]:
    return [path for path in bundles.rglob("*") if path.is_file()] if bundles.is_dir() else [bundles]


def compare(job: Job, options: argparse.Namespace, out: Path) -> str:
    pairs = [
        (
            time_unprefab(options.program, job, options.sets, out),
            time_peer(job, options.sets, out, options.unity_version),
        )
        for _ in range(options.rounds)
    ]
    ours, theirs = (min(timings) for timings in zip(*pairs, strict=True))
    times = f"{theirs.seconds * 1000:,.0f} ms | {ours.seconds * 1000:,.0f} ms | {theirs.seconds / ours.seconds:.1f}"
    return f"| {job.title} | {times} | {job.target:g} | {theirs.written} | {ours.written} | {theirs.refused} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path, help="each is a bundle, or a folder of bundles")
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    parser.add_argument("--unity-version", help="unity-rs needs it for bundles that do not say theirs")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    size = sum(file.stat().st_size for bundles in arguments.sets for file in files_of(bundles))
    print(f"{len(arguments.sets)} sets of {size / 1e6:.1f} MB in all; unity-rs {version('unity-rs')}.\n")
    print("| job | unity-rs | unprefab | times as fast | target | its files | ours | objects that it refused |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for job in JOBS:
            print(compare(job, arguments, Path(folder, "out")), flush=True)


if __name__ == "__main__":
    main()
