"""Measures what large generated inputs must not cost: maps encoded again, meshes written again, and memory."""

import argparse
import os
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path

import numpy as np
from animation import object_text
from generated_scenes import component, guid_of, write_asset, write_levels, write_meta
from godot_output import megabytes
from PIL import Image
from source import CRATE, HEADER, MATERIAL, Command, add_asset, run

CUBE = "  m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000}\n"


def write_foundry(project: Path, maps: int) -> None:
    """Each cube's material has a metallic map of 1,024 pixels a side, which glTF packs another way."""
    random, objects = np.random.default_rng(0), []
    for number in range(maps):
        image, material, thing = f"Metal {number}.png", f"Metal {number}.mat", 10 * (number + 1)
        Image.fromarray(random.integers(96, 112, (1024, 1024, 4), np.uint8)).save(write_meta(project, image))
        text = MATERIAL.replace("_MainTex", "_MetallicGlossMap").replace("TEXTURE", guid_of(image))
        write_asset(project, material, [text, "  m_ShaderKeywords: _METALLICGLOSSMAP\n"])
        materials = f"  m_Materials:\n  - {{fileID: 10303, guid: {guid_of(material)}}}\n"
        objects += [
            object_text(thing, f"Cube {number}", 0),
            component("MeshFilter", 33, thing + 2, thing, CUBE),
            component("MeshRenderer", 23, thing + 3, thing, materials),
        ]
    write_asset(project, "Foundry.unity", objects)


def measure_edit(convert: Command, scratch: Path) -> str:
    project, out = scratch / "Foundry", scratch / "out"
    write_foundry(project, 40)
    first = run([*convert, project], out, 1)
    assert first
    times = {file: file.stat().st_mtime_ns for file in out.glob("textures/*")}
    scene = project / "Assets/Foundry.unity"
    scene.write_text(scene.read_text().replace("  m_Father", "  m_LocalPosition: {x: 5, y: 0, z: 0}\n  m_Father", 1))
    start = time.perf_counter()
    subprocess.run([*convert, project], check=True)
    seconds = time.perf_counter() - start
    written = sum(file.stat().st_mtime_ns != times.get(file) for file in out.glob("textures/*"))
    return (
        f"| Moving one object in a scene with {len(times)} packed maps | {seconds:.2f} s, {written} maps written "
        f"| the first run: {first[0]:.2f} s |"
    )


def measure_sharing(convert: Command, scratch: Path) -> str:
    project, out, sizes = scratch / "Levels", scratch / "out", []
    write_levels(project, 50, 10)
    for options in (["--share"], []):
        assert run([*convert, project, "--format", "gltf", *options], out, 1)
        sizes.append(megabytes(out))
    return f"| 50 scenes with the same 10 meshes, with `--share` | {sizes[0]:.1f} MB | without: {sizes[1]:.0f} MB |"


def measure_sounds(convert: Command, scratch: Path) -> str:
    package, noise = scratch / "Sounds.unitypackage", np.random.default_rng(0)
    with tarfile.open(package, "w:gz", compresslevel=1) as archive:
        add_asset(archive, "a" * 32, "Assets/Crate.prefab", (HEADER + CRATE).encode())
        for number in range(60):
            add_asset(archive, f"{number:032x}", f"Assets/{number}.wav", noise.bytes(10_000_000))
    usual, capped = (run([*convert, package, *cap], scratch / "out") for cap in ([], ["--memory", "64"]))
    assert usual and capped
    return (
        f"| A package with one cube and 600 MB of sounds | {usual[0]:.2f} s, {usual[1]:.0f} MiB "
        f"| with `--memory 64`: {capped[0]:.2f} s, {capped[1]:.0f} MiB |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    program = parser.parse_args().program
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| job | unprefab | beside |\n|---|---|---|")
    for measure in (measure_edit, measure_sharing, measure_sounds):
        with tempfile.TemporaryDirectory() as folder:
            convert = [program, "convert", "--jobs", "1", "--quiet", "-o", Path(folder, "out")]
            print(measure(convert, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
