"""Models that are neither FBX nor OBJ."""

import base64
import json
import shutil
import struct
import subprocess

import numpy as np
import pytest
import xxhash
from drawings import corners
from pytest import approx
from test_animation import messages
from unity_project import ref

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 2, 3)]
GLTFAST = {"ScriptedImporter": {"script": ref(11500000, "715df9372183c47e389bb6e19fbc3b52")}}
COLLADA = """<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g" name="Sail"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 2 3</float_array><technique_common>
<accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s">
<node id="n1" name="Sail"><instance_geometry url="#g"/></node><node id="n2" name="Mast"/>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>"""


def hashed_id(class_name, identifier):
    return int.from_bytes(xxhash.xxh64_digest(f"Type:{class_name}->{identifier}0".encode()), "big", signed=True)


def points_of(gltf, path):
    """In glTF's axes, sorted."""
    return np.array(sorted((corners(gltf, path) * [-1, 1, 1]).round(4).tolist()))


def gltf_text():
    data = base64.b64encode(np.array(TRIANGLE, np.float32).tobytes()).decode()
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"name": "Scene", "nodes": [0, 1]}],
        "nodes": [{"name": "Sail", "mesh": 0, "translation": [5, 0, 0]}, {"name": "Mast"}],
        "meshes": [{"name": "Cloth", "primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "Dye", "pbrMetallicRoughness": {"baseColorFactor": [0.25, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": f"data:application/octet-stream;base64,{data}", "byteLength": 36}],
    }
    return json.dumps(document)


def test_a_gltf_model_comes_out_as_it_went_in(project, unprefab):
    guid = project.file("Assets/Boat.gltf", gltf_text(), GLTFAST)
    project.asset("Assets/Flag.prefab").thing("Flag", mesh=ref(hashed_id("Mesh", "meshes/Cloth"), guid))
    output = unprefab.convert(project, "--select", "Boat.gltf", "--select", "Flag").validate()
    boat = output.gltf("Boat")
    assert points_of(boat, "Boat/Sail") == approx(np.array(sorted(TRIANGLE)) + [5, 0, 0])
    assert boat.materials("Boat/Sail")[0]["pbrMetallicRoughness"]["baseColorFactor"] == approx(
        [0.25, 0, 0, 1], abs=1e-4
    )
    assert points_of(output.gltf("Flag"), "Flag") == approx(np.array(sorted(TRIANGLE)))


def test_collada_gets_unitys_axes_units_and_ids(project, unprefab):
    guid = project.file("Assets/Boat.dae", COLLADA, {"ModelImporter": {"meshes": {"useFileScale": 1}}})
    project.asset("Assets/Flag.prefab").thing("Flag", mesh=ref(hashed_id("Mesh", "Sail"), guid))
    output = unprefab.convert(project, "--select", "Boat.dae", "--select", "Flag").validate()
    assert points_of(output.gltf("Boat"), "Boat/Sail") == approx(np.array([[0, 0, 0], [0, 1.5, -1], [0.5, 0, 0]]))
    assert output.gltf("Flag").drawn() == ["Flag"]


def test_3ds_and_dxf_are_read(project, unprefab):
    def chunk(kind, *parts):
        return struct.pack("<HI", kind, 6 + sum(map(len, parts))) + b"".join(parts)

    vertices = chunk(0x4110, struct.pack("<H", 3), np.array(TRIANGLE, np.float32).tobytes())
    mesh = chunk(0x4100, vertices, chunk(0x4120, struct.pack("<5H", 1, 0, 1, 2, 0)))
    project.file("Assets/Old.3ds", chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, b"Sail\0", mesh))))
    face = [(10 * axis + 10 + corner, TRIANGLE[min(corner, 2)][axis]) for corner in range(4) for axis in range(3)]
    pairs = [(0, "SECTION"), (2, "ENTITIES"), (0, "3DFACE"), (8, "Sail"), *face, (0, "ENDSEC"), (0, "EOF")]
    project.file("Assets/Plan.dxf", "".join(f"{code}\n{value}\n" for code, value in pairs))
    output = unprefab.convert(project).validate()
    for name in ("Old", "Plan"):
        extent = np.ptp(points_of(output.gltf(name), name), axis=0)
        assert extent / extent[0] == approx([1, 3, 2], abs=1e-3)


@pytest.mark.parametrize(("name", "text"), [("Boat.dae", COLLADA[:600]), ("Boat.gltf", gltf_text()[:-90])])
def test_a_model_that_is_cut_short_is_named(project, unprefab, name, text):
    project.file(f"Assets/{name}", text)
    assert [entry["asset"] for entry in unprefab.convert(project, status=1).entries("damaged")] == [f"Assets/{name}"]


def test_a_blend_file_asks_for_blender(project, unprefab):
    project.file("Assets/Boat.blend", b"BLENDER-v304")
    project.asset("Assets/Empty.prefab").thing("Empty")
    assert "--blender" in messages(unprefab.convert(project), "unsupported")


@pytest.mark.skipif(not shutil.which("blender"), reason="there is no Blender")
def test_blender_exports_once_and_runs_no_script_of_the_file(project, unprefab, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    marker, file, log = tmp_path / "ran", tmp_path / "saved.blend", tmp_path / "starts"
    making = f"""
import bpy
bpy.data.objects["Cube"].location = (1, 2, 3)
text = bpy.data.texts.new("start.py")
text.write("open({str(marker)!r}, 'w')")
text.use_module = True
bpy.ops.wm.save_as_mainfile(filepath={str(file)!r})"""
    subprocess.run(["blender", "-b", "--factory-startup", "--python-expr", making], check=True, capture_output=True)
    counting = tmp_path / "my $(blender)"
    counting.write_text(f'#!/bin/sh\necho start >>"{log}"\nexec blender "$@"\n')
    counting.chmod(0o755)
    project.file("Assets/Boat; 1.blend", file.read_bytes(), {"ModelImporter": {"meshes": {"fileIdsGeneration": 2}}})
    for _ in range(2):
        gltf = unprefab.convert(project, "--blender", counting).gltf("Boat; 1")
        assert points_of(gltf, "Boat; 1/Cube").mean(0) == approx([1, 3, -2], abs=1e-3)
    assert (log.read_text(), marker.exists()) == ("start\n", False)
