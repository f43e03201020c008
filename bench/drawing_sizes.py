"""Times a tilemap and a canvas beside ones of a tenth their size, on one core."""

import argparse
import os
import tempfile
from pathlib import Path

from generated_scenes import write_canvas, write_tilemap
from source import run

CASES = [("A tilemap of {:,} cells", write_tilemap, 1_000_000), ("A canvas of {:,} elements", write_canvas, 10_000)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    program = parser.parse_args().program
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| job | format | time | peak memory | times a tenth's time |\n|---|---|--:|--:|--:|")
    for title, write, count in CASES:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            write(scratch / "small", count // 10)
            write(scratch / "large", count)
            for output_format in ("glb", "godot"):
                convert = [program, "convert", "--jobs", "1", "--format", output_format, "-o", scratch / "out"]
                small, large = (run([*convert, scratch / size], scratch / "out") for size in ("small", "large"))
                assert small and large
                figures = f"{large[0]:.2f} s | {large[1]:.0f} MiB | {large[0] / small[0]:.1f}"
                print(f"| {title.format(count)} | `{output_format}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
