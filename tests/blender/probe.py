"""Imports GLB files into Blender, and writes what it finds as JSON: probe.py OUT.json SECONDS FILE...

For each file: the objects' places at that time of the first clip, in glTF's axes, and their `unity` properties.
"""

import json
import sys
from pathlib import Path

import bpy


def plain(value):
    for method in ("to_dict", "to_list"):
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def probe(file, seconds):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=file)
    scene = bpy.context.scene
    frame = seconds * scene.render.fps
    scene.frame_set(int(frame), subframe=frame % 1)
    found = {}
    for thing in scene.objects:
        x, y, z = thing.matrix_world.translation
        found[thing.name] = {"position": [x, z, -y], "scale": list(thing.scale), "unity": plain(thing.get("unity"))}
    return found


out, time, *files = sys.argv[1:]
Path(out).write_text(json.dumps([probe(file, float(time)) for file in files], default=plain))
