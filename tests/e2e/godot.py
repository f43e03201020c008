"""Runs GDScript on an output folder in Godot 4: the program that $GODOT names, or `godot` on the PATH."""

import json
import os
import re
import shutil
import subprocess
import textwrap

import numpy as np
import pytest
from PIL import Image

PROGRAM = os.environ.get("GODOT") or shutil.which("godot")

PRELUDE = """
extends SceneTree

func _initialize():
    await process_frame
    var result = await run()
    print("RESULT ", JSON.stringify(plain(result)))
    quit()

func plain(value):
    if value is Array:
        return value.map(plain)
    if value is Vector3:
        return [value.x, value.y, value.z]
    if value is Color:
        return [value.r, value.g, value.b, value.a]
    return value

func open(path):
    var scene = load("res://" + path).instantiate()
    root.add_child(scene)
    return scene

func wait(seconds):
    for frame in roundi(seconds * 60):
        await process_frame

func run():
"""


def start(folder, *arguments, on_screen=False):
    if not PROGRAM or (on_screen and not shutil.which("xvfb-run")):
        pytest.skip("there is no Godot 4, or no screen for it")
    screen = ["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy", "--resolution", "64x64"]
    command = ["xvfb-run", "--auto-servernum", PROGRAM, *screen] if on_screen else [PROGRAM, "--headless"]
    # Its settings and caches stay with the test.
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(folder.parent / "godot"))
    done = subprocess.run(
        [*command, "--path", folder, *arguments],
        env=os.environ | homes,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert done.returncode == 0 and not re.search("ERROR: ", done.stderr), done.stderr
    return done.stdout


def run(folder, body, on_screen=False):
    """What the body of a function returns. It may await, and Godot must report no error."""
    folder = getattr(folder, "folder", folder)
    if any(folder.rglob("*.import")):
        start(folder, "--import")
    script = folder.parent / "check.gd"
    script.write_text(PRELUDE + textwrap.indent(textwrap.dedent(body), "    "), encoding="utf-8")
    # A script that fails never quits.
    printed = start(folder, "--fixed-fps", "60", "--quit-after", "5000", "--script", script, on_screen=on_screen)
    return json.loads(re.search("^RESULT (.*)$", printed, re.MULTILINE)[1], strict=False)


def pictures(output, *scenes):
    """What the camera of each scene sees, as 64 by 64 sRGB pixels."""
    body = f"""
        var paths = {json.dumps(scenes)}
        for index in paths.size():
            var scene = open(paths[index])
            await wait(0.1)
            root.get_texture().get_image().save_png("res://../%d.png" % index)
            scene.free()
    """
    run(output, body.replace("res://..", output.folder.parent.as_posix()), on_screen=True)
    return [
        np.array(Image.open(output.folder.parent / f"{index}.png").convert("RGB"), int) for index in range(len(scenes))
    ]


def nodes(output, file):
    """The sections of a .tscn by the paths of their nodes: the heading, and the lines below it."""
    sections = {}
    for heading, lines in re.findall(
        r"^\[node (.*)\]\n((?:.+\n)*)", (output.folder / file).read_text("utf-8"), re.MULTILINE
    ):
        name, parent = re.match('name="(.*?)"', heading)[1], re.search(' parent="(.*?)"', heading)
        path = f"{parent[1]}/{name}".removeprefix("./") if parent else "."
        sections[path] = {"heading": heading} | dict(line.split(" = ", 1) for line in lines.splitlines())
    return sections
