"""Measures clips: how time grows with curves and keys, and what a crowd that shares one clip costs."""

import argparse
import json
import math
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
CLIP_GUID = "c" * 32
RUNS = 3


@dataclass(frozen=True)
class Case:
    bones: int
    keys: int
    characters: int = 1


CASES = [Case(50, 300), Case(200, 300), Case(800, 300), Case(50, 1200), Case(50, 4800), Case(50, 1200, 100)]


def rotation_key(bone: int, frame: int) -> str:
    angle, speed = 0.4 * math.sin(frame / 9 + bone), 0.4 * 30 / 9 * math.cos(frame / 9 + bone)
    value = f"{{x: {math.sin(angle):.7f}, y: 0, z: 0, w: {math.cos(angle):.7f}}}"
    slope = f"{{x: {speed * math.cos(angle):.7f}, y: 0, z: 0, w: {-speed * math.sin(angle):.7f}}}"
    return (
        f"      - time: {frame / 30:.7f}\n        value: {value}\n        inSlope: {slope}\n        outSlope: {slope}\n"
    )


def clip_text(case: Case) -> str:
    parts = [HEADER, "--- !u!74 &7400000\nAnimationClip:\n  m_Name: Sway\n  m_SampleRate: 30\n  m_RotationCurves:\n"]
    for bone in range(case.bones):
        keys = (rotation_key(bone, frame) for frame in range(case.keys))
        parts += ["  - curve:\n      m_Curve:\n", *keys, f"    path: Bone{bone}\n"]
    return "".join(parts)


def object_text(file_id: int, name: str, parent: int) -> str:
    """A GameObject with that id, and its Transform with the next."""
    return (
        f"--- !u!1 &{file_id}\nGameObject:\n  m_Name: {name}\n--- !u!4 &{file_id + 1}\nTransform:\n"
        f"  m_GameObject: {{fileID: {file_id}}}\n  m_Father: {{fileID: {parent}}}\n"
    )


def scene_text(case: Case) -> str:
    parts = [HEADER]
    for character in range(case.characters):
        top = (character + 1) * 100_000
        parts += [object_text(top, "Character", 0), f"--- !u!111 &{top + 2}\nAnimation:\n"]
        parts += [f"  m_GameObject: {{fileID: {top}}}\n  m_Animation: {{fileID: 7400000, guid: {CLIP_GUID}}}\n"]
        parts += [object_text(top + 4 + 2 * bone, f"Bone{bone}", top + 1) for bone in range(case.bones)]
    return "".join(parts)


def cpu_seconds(command: list[str | Path]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(program: Path, case: Case, folder: Path) -> str:
    assets, output = folder / "Assets", folder / "out"
    assets.mkdir()
    (assets / "Sway.anim").write_text(clip_text(case))
    (assets / "Sway.anim.meta").write_text(f"guid: {CLIP_GUID}\n")
    (assets / "Crowd.unity").write_text(scene_text(case))
    seconds = min(cpu_seconds([program, "convert", "--force", assets, "-o", output, "--quiet"]) for _ in range(RUNS))
    decoded = json.loads((output / "report.json").read_text())["totals"]["decoded clips"]["seen"]
    size = next(output.rglob("*.glb")).stat().st_size
    per_key = seconds / (case.bones * case.keys) * 1e6
    return (
        f"| {case.bones} | {case.keys} | {case.characters} | {seconds:.3f} | {per_key:.1f} | {decoded} "
        f"| {size / 1024:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parents[1] / "build/release/unprefab")
    program = parser.parse_args().program
    print("| rotation curves | keys in each | characters | CPU seconds | µs for a key | clips decoded | GLB, KiB |")
    print("|---:|---:|---:|---:|---:|---:|---:|")
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(program, case, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
