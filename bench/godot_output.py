"""Compares `--format godot` with `--format glb`: time, bytes, and Godot's time to import the output."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from generated_scenes import write_levels, write_robots
from source import run


def megabytes(folder: Path, pattern: str = "[!.]*") -> float:
    return sum(file.stat().st_size for file in folder.rglob(pattern) if file.is_file()) / 1e6


def import_seconds(godot: Path, folder: Path) -> float:
    (folder / "project.godot").touch()
    start = time.perf_counter()
    subprocess.run([godot, "--headless", "--path", folder, "--import"], capture_output=True, check=True)
    return time.perf_counter() - start


def compare(program: Path, source: Path, out: Path, godot: Path | None) -> str:
    seconds, sizes, imports = [], [], []
    for output_format in ("godot", "glb"):
        figures = run([program, "convert", source, "--format", output_format, "-o", out], out)
        assert figures
        seconds.append(figures[0])
        sizes.append(f"{megabytes(out):.1f} MB")
        if output_format == "godot":
            sizes[0] += f", {megabytes(out, '*.tscn'):.1f} of it scenes"
        imports.append(f"{import_seconds(godot, out):.0f} s" if godot else "")
    cells = [source.name, *(f"{each:.2f} s" for each in seconds), f"{seconds[0] / seconds[1]:.2f}", *sizes, *imports]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="*", help="real projects, packages or games")
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    parser.add_argument("--godot", type=Path, help="also times the first import of the real inputs")
    arguments = parser.parse_args()
    print("| input | `godot` | `glb` | ratio | bytes, `godot` | `glb` | first import, `godot` | `glb` |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for source in arguments.inputs:
            print(compare(arguments.program, source, scratch / "out", arguments.godot), flush=True)
        robots, levels = scratch / "300 prefabs with 200 shared clips", scratch / "50 scenes with 10 shared meshes"
        write_robots(robots, 300, 200)
        write_levels(levels, 50, 10)
        for source in (robots, levels):
            print(compare(arguments.program, source, scratch / "out", None), flush=True)


if __name__ == "__main__":
    main()
