"""Times source content beside its peers: models against assimp, a package against tar, two sizes of scene, re-runs."""

import argparse
import io
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
CRATE = """--- !u!1 &1
GameObject: {m_Name: Crate, m_IsActive: 1}
--- !u!4 &2
Transform: {m_GameObject: {fileID: 1}}
--- !u!33 &3
MeshFilter: {m_GameObject: {fileID: 1}, m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000}}
--- !u!23 &4
MeshRenderer: {m_GameObject: {fileID: 1}, m_Materials: [{fileID: 10303, guid: 0000000000000000f000000000000000}]}
"""
MATERIAL = """--- !u!21 &10303
Material:
  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000}
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex: {m_Texture: {fileID: 2800000, guid: TEXTURE}}
"""
# What Unity overrides on every instance.
OVERRIDES = ["m_RootOrder", *(f"m_LocalPosition.{c}" for c in "xyz"), *(f"m_LocalRotation.{c}" for c in "xyzw")]

Command = Sequence[str | Path]


def run(command: Command, output: Path, repeats: int = 3) -> tuple[float, float] | None:
    """The least seconds, and the peak MiB, on one core; None if the command fails."""
    seconds = []
    for _ in range(repeats):
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir()
        start = time.perf_counter()
        result = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, check=False)
        seconds.append(time.perf_counter() - start)
        if result.returncode:
            return None
    return min(seconds), int(result.stderr.split()[-1]) / 1024


def compare_models(convert: Command, models: list[Path], scratch: Path) -> str:
    """Each file alone, without its project, since assimp reads none."""
    ours, theirs, compared, out = 0.0, 0.0, 0, scratch / "out"
    (scratch / "model").mkdir()
    (scratch / "models").mkdir()
    for number, model in enumerate(models):
        copy = Path(shutil.copyfile(model, scratch / "model/model.fbx"))
        own, peer = run([*convert, copy], out, 1), run(["assimp", "export", copy, out / "model.glb"], out, 1)
        if own and peer:
            ours, theirs, compared = ours + own[0], theirs + peer[0], compared + 1
            shutil.copyfile(model, scratch / f"models/{number}.fbx")
    together = run([*convert, scratch / "models"], out)
    assert together
    title = f"{compared} of {len(models)} FBX files to GLB"
    return "\n".join(
        f"| {title}, {way} | {seconds:.2f} s | `assimp export` {theirs:.2f} s | {theirs / seconds:.1f} times as fast |"
        for way, seconds in (("a run for each", ours), ("in one run", together[0]))
    )


def compare_largest_models(convert: Command, models: list[Path], scratch: Path) -> str:
    ours, theirs, out = 0.0, 0.0, scratch / "out"
    for model in sorted(models, key=lambda path: path.stat().st_size)[-8:]:
        copy = Path(shutil.copyfile(model, scratch / "model/model.fbx"))
        own, peer = run([*convert, copy], out, 9), run(["assimp", "export", copy, out / "model.glb"], out, 9)
        assert own and peer
        ours, theirs = ours + own[0], theirs + peer[0]
    title = "The 8 largest FBX files, a run for each"
    return f"| {title} | {ours:.3f} s | `assimp export` {theirs:.3f} s | {theirs / ours:.1f} times as fast |"


def add_asset(archive: tarfile.TarFile, guid: str, path: str, content: bytes, meta: str = "") -> None:
    meta = meta or f"fileFormatVersion: 2\nguid: {guid}\n"
    for name, data in (("asset", content), ("asset.meta", meta.encode()), ("pathname", path.encode())):
        member = tarfile.TarInfo(f"{guid}/{name}")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))


def write_package(file: Path, props: int) -> None:
    """Each prop is a prefab, a material and a noisy PNG of 1,024 pixels a side."""
    random = np.random.default_rng(0)
    with tarfile.open(file, "w:gz", compresslevel=6) as archive:
        for prop in range(props):
            prefab, material, texture = (f"{kind}{prop:031x}" for kind in "abc")
            picture = io.BytesIO()
            Image.fromarray(random.integers(96, 112, (1024, 1024, 3), np.uint8)).save(picture, "PNG", compress_level=1)
            assets = {
                prefab: ("prefab", (HEADER + CRATE.replace("0000000000000000f000000000000000", material)).encode()),
                material: ("mat", (HEADER + MATERIAL.replace("TEXTURE", texture)).encode()),
                texture: ("png", picture.getvalue()),
            }
            for guid, (extension, content) in assets.items():
                add_asset(archive, guid, f"Assets/Prop {prop}.{extension}", content)


def write_project_package(file: Path, project: Path) -> None:
    with tarfile.open(file, "w:gz", compresslevel=6) as archive:
        for meta in sorted((project / "Assets").rglob("*.meta")):
            asset, guid = meta.with_suffix(""), re.findall(r"guid: (\w+)", meta.read_text())[0]
            if asset.is_file():
                add_asset(archive, guid, asset.relative_to(project).as_posix(), asset.read_bytes(), meta.read_text())


def compare_package(convert: Command, package: Path, out: Path) -> str:
    own, peer = run([*convert, package], out, 9), run(["tar", "-xzf", package, "-C", out], out, 9)
    assert own and peer
    title = f"{package.stem} as a package of {package.stat().st_size / 1e6:.0f} MB"
    return f"| {title} | {own[0]:.3f} s | `tar -xzf` {peer[0]:.3f} s | {own[0] / peer[0]:.2f} times as long |"


def write_yard(assets: Path, count: int) -> None:
    assets.mkdir(parents=True)
    source = f"guid: {'a' * 32}, type: 3}}\n"
    changes = "".join(
        f"    - target: {{fileID: 2, {source}      propertyPath: {path}\n"
        "      value: NUMBER\n      objectReference: {fileID: 0}\n"
        for path in OVERRIDES
    )
    placement = (
        f"PrefabInstance:\n  m_Modification:\n    m_Modifications:\n{changes}  m_SourcePrefab: {{fileID: 1, {source}"
    )
    scene = "".join(f"--- !u!1001 &{i + 1}\n" + placement.replace("NUMBER", str(i)) for i in range(count))
    for name, guid, text in (("Crate.prefab", "a" * 32, CRATE), ("Yard.unity", "b" * 32, scene)):
        (assets / name).write_text(HEADER + text)
        (assets / f"{name}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n")


def compare_scenes(convert: Command, scratch: Path) -> str:
    figures = []
    for count in (10_000, 100_000):
        write_yard(scratch / f"{count}/Assets", count)
        figures.append(run([*convert, scratch / str(count)], scratch / "out"))
    small, large = figures
    assert small and large
    return (
        f"| A scene of 100,000 prefab instances | {large[0]:.2f} s, {large[1]:.0f} MiB "
        f"| 10,000 instances: {small[0]:.2f} s, {small[1]:.0f} MiB "
        f"| {large[0] / small[0]:.1f} times the time, {large[1] / small[1]:.1f} times the memory |"
    )


def compare_folders(convert: Command, scratch: Path) -> str:
    """Packs of downloaded models give the files of every folder the same names."""
    seconds = []
    for count in (150, 1500):
        for number in range(count):
            folder = scratch / f"{count} folders/{number}"
            folder.mkdir(parents=True)
            (folder / "model.obj").write_text("mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n")
            (folder / "model.mtl").write_text("newmtl Paint\nmap_Kd texture.png\n")
            Image.new("RGB", (4, 4), (number % 256, number // 256, 0)).save(folder / "texture.png")
        figures = run([*convert, scratch / f"{count} folders"], scratch / "out")
        assert figures
        seconds.append(figures[0])
    return (
        f"| 1,500 folders with files of the same names | {seconds[1]:.2f} s | 150 folders: {seconds[0]:.2f} s "
        f"| {seconds[1] / seconds[0]:.1f} times the time |"
    )


def compare_reruns(convert: Command, inputs: list[Path], scratch: Path) -> str:
    """Each input twice into one folder."""
    pairs = []
    for path in inputs:
        if first := run([*convert, path], scratch / "out", 1):
            start = time.perf_counter()
            subprocess.run([*convert, path], check=True)
            pairs.append((first[0], time.perf_counter() - start))
    firsts, seconds = (sum(times) for times in zip(*pairs, strict=True))
    over = [first for first, second in pairs if second > first / 10]
    return (
        f"| {len(pairs)} inputs again, unchanged | {seconds:.2f} s | first runs: {firsts:.2f} s "
        f"| {seconds / firsts:.1%}; over 10% for {len(over)}, first done in up to {max(over, default=0):.2f} s |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="a folder that holds FBX files, at any depth")
    parser.add_argument("--project", type=Path, help="a real project, to be packed and converted")
    parser.add_argument("--again", type=Path, nargs="+", help="inputs to convert twice")
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    models = sorted(path for path in arguments.models.rglob("*") if path.suffix.lower() == ".fbx")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        convert = [arguments.program, "convert", "--jobs", "1", "--quiet", "-o", scratch / "out"]
        print("| job | unprefab | beside | ratio |\n|---|---|---|---|")
        print(compare_models(convert, models, scratch), flush=True)
        print(compare_largest_models(convert, models, scratch), flush=True)
        write_package(scratch / "Props.unitypackage", 60)
        if arguments.project:
            write_project_package(scratch / f"{arguments.project.name}.unitypackage", arguments.project)
        for package in sorted(scratch.glob("*.unitypackage")):
            print(compare_package(convert, package, scratch / "out"), flush=True)
        print(compare_scenes(convert, scratch), flush=True)
        print(compare_folders(convert, scratch), flush=True)
        if arguments.again:
            print(compare_reruns(convert, arguments.again, scratch))


if __name__ == "__main__":
    main()
