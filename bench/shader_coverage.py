#!/usr/bin/env python3
"""Counts how many of the shaders in some folders are read and not guessed, and whether Godot compiles them.

Each .shader and .shadergraph gets one material with its default values, on a quad. Each folder is converted by itself.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

SHADERS = {".shader", ".shadergraph"}
CODE = SHADERS | {".shadersubgraph", ".cginc", ".hlsl", ".cg"}
HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
QUAD = """--- !u!1 &{0}1
GameObject:
  m_Name: {0}
  m_IsActive: 1
  m_Component: [{{component: {{fileID: {0}2}}}}, {{component: {{fileID: {0}3}}}}, {{component: {{fileID: {0}4}}}}]
--- !u!4 &{0}2
Transform:
  m_GameObject: {{fileID: {0}1}}
--- !u!33 &{0}3
MeshFilter:
  m_GameObject: {{fileID: {0}1}}
  m_Mesh: {{fileID: 10210, guid: 0000000000000000e000000000000000, type: 0}}
--- !u!23 &{0}4
MeshRenderer:
  m_GameObject: {{fileID: {0}1}}
  m_Enabled: 1
  m_Materials: [{{fileID: 2100000, guid: {1}, type: 2}}]
"""
COMPILE_ALL = """extends SceneTree
func _init():
    for path in FileAccess.get_file_as_string("res://shaders.txt").split("\\n", false):
        printerr("FILE ", path)
        load("res://" + path).get_shader_uniform_list()
    quit()
"""
NOT_UNDERSTOOD = re.compile("is not known|could not be read|is not followed|no input holds|not among the inputs")


def guid_of(file: Path) -> str:
    """That of its .meta, which it is given if it has none."""
    meta = file.with_name(file.name + ".meta")
    found = re.search(r"guid: (\w{32})", meta.read_text(errors="replace")) if meta.exists() else None
    if found:
        return found[1]
    guid = hashlib.md5(bytes(file)).hexdigest()
    meta.write_text(f"fileFormatVersion: 2\nguid: {guid}\n")
    return guid


def make_project(source: Path, project: Path, seen: set[bytes]) -> dict[str, Path]:
    """The shaders by their materials' names. One with the same bytes as an earlier one is left out."""
    for file in source.rglob("*"):
        if file.is_file() and Path(file.name.removesuffix(".meta")).suffix.lower() in CODE:
            copy = project / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    shaders: dict[str, Path] = {}
    scene = HEADER
    for file in sorted(project.rglob("*")):
        if file.suffix.lower() not in SHADERS or not file.is_file() or file.read_bytes() in seen:
            continue
        seen.add(file.read_bytes())
        name = str(len(shaders) + 1)
        material = project / f"{name}.mat"
        shader = f"{{fileID: 4800000, guid: {guid_of(file)}, type: 3}}"
        material.write_text(f"{HEADER}--- !u!21 &2100000\nMaterial:\n  m_Name: {name}\n  m_Shader: {shader}\n")
        scene += QUAD.format(name, guid_of(material))
        shaders[material.name] = file.relative_to(project)
    if shaders:
        (project / "All.unity").write_text(scene)
        guid_of(project / "All.unity")
    return shaders


def outcome_of(entries: list[dict[str, str]]) -> str:
    if any(entry["code"] == "guessed-shader" for entry in entries):
        return "guessed"
    return "read in part" if any(NOT_UNDERSTOOD.search(entry["message"]) for entry in entries) else "read"


def failing_in_godot(godot: str, project: Path) -> tuple[int, list[str]]:
    """How many .gdshader files the project has, and the first error of each that does not compile."""
    files = sorted(file.relative_to(project).as_posix() for file in project.rglob("*.gdshader"))
    (project / "shaders.txt").write_text("\n".join(files))
    (project / "compile.gd").write_text(COMPILE_ALL)
    (project / "project.godot").write_text("config_version=5\n")
    command = [godot, "--headless", "--path", str(project), "--script", "compile.gd"]
    parts = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split("FILE ")[1:]
    if len(parts) != len(files):
        raise SystemExit(f"Godot loaded {len(parts)} of {len(files)} shaders")
    return len(files), [" ".join(part.splitlines()[:2]) for part in parts if "ERROR" in part]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--godot", help="Godot 4, to compile the shaders with")
    parser.add_argument("--keep", type=Path, help="a folder to keep the output in")
    parser.add_argument("--verbose", action="store_true", help="print each shader's outcome and report lines")
    options = parser.parse_args()

    counts: Counter[tuple[str, str]] = Counter()
    seen: set[bytes] = set()
    with tempfile.TemporaryDirectory() as scratch:
        outputs = options.keep or Path(scratch, "out")
        for number, folder in enumerate(options.folders):
            project, output = Path(scratch, str(number)), outputs / folder.name
            if not (shaders := make_project(folder, project, seen)):
                continue
            command = [options.program, "convert", project, "-o", output, "--format", "godot"]
            subprocess.run(command, capture_output=True, check=False)
            (output / "project.godot").unlink()
            entries = json.loads((output / "report.json").read_text(encoding="utf-8"))["entries"]
            for material, shader in shaders.items():
                own = [entry for entry in entries if entry.get("asset") == material]
                counts[shader.suffix.lower(), outcome_of(own)] += 1
                if options.verbose:
                    print(outcome_of(own), f"{folder.name}/{shader}", *(entry["message"] for entry in own), sep="\t")
        for (kind, outcome), count in sorted(counts.items()):
            print(f"{count:5} {kind} {outcome}")
        if options.godot:
            total, failures = failing_in_godot(options.godot, outputs)
            print(*failures, f"{total - len(failures)} of {total} .gdshader files compile", sep="\n")


if __name__ == "__main__":
    main()
