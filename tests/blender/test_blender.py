"""Outputs in Blender. $BLENDER_PYTHON is a Python that has the package bpy; `make test-blender` sets one up."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playback import Playback
from program import ROOT
from pytest import approx
from scaled_rig import scaled_rig
from unity_project import ref

pytestmark = pytest.mark.skipif("BLENDER_PYTHON" not in os.environ, reason="BLENDER_PYTHON is not set")


def in_blender(seconds, *gltfs):
    out = gltfs[0].path.with_suffix(".found")
    command = [os.environ["BLENDER_PYTHON"], Path(__file__).with_name("probe.py"), out, str(seconds)]
    subprocess.run([*command, *(gltf.path for gltf in gltfs)], check=True, capture_output=True, timeout=300)
    return json.loads(out.read_text())


def test_a_prop_stays_on_its_bone_with_apply_scale(project, unprefab):
    scaled_rig(project)
    gltf = unprefab.convert(project, "--select", "Guy", "--apply-scale").gltf("Guy")
    (found,) = in_blender(0.5, gltf)
    wanted = Playback(gltf, "Bow").world(gltf.index("Guy/Armature/Hips/Head/Hat"), 0.5)[:3, 3]
    assert found["Hat"]["position"] == approx(wanted, abs=1e-3)


def test_a_scripts_fields_stay_a_dictionary(project, unprefab):
    prefab = project.asset("Assets/Door.prefab")
    top = prefab.thing("Door")
    prefab.component(top, "MonoBehaviour", mask={"m_Bits": 4294967295}, sizes=[1, -(2**40)])
    odd = {"slots": [ref(0), ref(top.id)], "words": ["one", 2], "long" * 20: 1}
    prefab.component(prefab.thing("Lock", top), "MonoBehaviour", **odd)
    gltfs = [unprefab.convert(project, *options).gltf("Door") for options in ([], ["--blender-extras"])]
    usual, fitted = in_blender(0, *gltfs)
    assert usual["Door"]["unity"]["components"][0]["fields"] == {"mask": {"m_Bits": 4294967295}, "sizes": [1, -(2**40)]}
    assert gltfs[0].node("Door/Lock")["extras"]["unity"]["components"][0]["fields"]["slots"][0] is None
    fields = fitted["Lock"]["unity"]["components"][0]["fields"]
    assert (fields["slots"][0], fields["slots"][1]["name"], fields["words"]) == ({}, "Door", ["one", "2"])
    assert [value for key, value in fields.items() if key.startswith("longlong")] == [1]


def test_an_output_goes_through_blender_to_fbx(project, unprefab, tmp_path):
    scaled_rig(project)
    gltf, fbx = unprefab.convert(project, "--select", "Guy", "--apply-scale").gltf("Guy"), tmp_path / "Guy.fbx"
    command = [os.environ["BLENDER_PYTHON"], ROOT / "scripts/to_fbx.py", "--", gltf.path, fbx]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    again = unprefab.convert(fbx).gltf("Guy")
    assert len(again.drawn()) == len(gltf.drawn()) and len(again.json["skins"]) == len(gltf.json["skins"])
    assert any("Bow" in animation["name"] for animation in again.json["animations"])
