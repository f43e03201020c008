"""Unit scale for rigs, and clips that many objects play."""

import numpy as np
import pytest
from doll import corners
from playback import Playback
from pytest import approx
from scaled_rig import scaled_rig
from test_animation import clip, line, rig, slides


@pytest.mark.parametrize(("scale", "stays"), [((100, 100, 100), []), ((-16, 30, 30), ["Armature"])])
def test_apply_scale_moves_nothing_in_the_world(project, unprefab, scale, stays):
    scaled_rig(project, scale)
    output = unprefab.convert(project, "--select", "Guy", "--apply-scale").validate()
    before, after = unprefab.convert(project, "--select", "Guy").gltf("Guy"), output.gltf("Guy")
    assert [node["name"] for node in after.nodes if "scale" in node and node["name"] != "Hat"] == stays
    assert [entry["object"] for entry in output.entries("approximated")] == [f"Guy/{name}" for name in stays]
    assert corners(after, "Guy/Body") == approx(corners(before, "Guy/Body"), abs=1e-4)

    def vertices(gltf, path, time):
        points = gltf.accessor(gltf.primitives(path)[0]["attributes"]["POSITION"])
        return np.c_[points, np.ones(len(points))] @ Playback(gltf, "Bow").world(gltf.index(path), time).T

    for path in ("Guy/Armature/Hips", "Guy/Armature/Hips/Head/Hat"):
        for time in (0, 0.4, 1):
            assert vertices(after, path, time) == approx(vertices(before, path, time), rel=1e-5, abs=1e-4)


@pytest.mark.parametrize("combined", [False, True])
def test_animations_once_writes_a_clip_for_its_first_player(project, unprefab, combined):
    walk, run = slides(project, "Walk", "Run")
    prefabs = [
        rig(project, *clips, path=f"Assets/{name}.prefab", name=name)[0]
        for name, clips in [("A", [walk]), ("B", [walk, run])]
    ]
    for prefab in prefabs:
        project.asset("Assets/Town.unity").instance(prefab.guid)
    options = ["--select", "*.prefab", "--combine", "Town"] if combined else ["--select", "Town"]
    assert len(unprefab.convert(project, *options).gltf("Town").json["animations"]) == 3
    output = unprefab.convert(project, *options, "--animations", "once").validate()
    gltf = output.gltf("Town")
    players = {row["name"]: gltf.path_of(row["channels"][0]["target"]["node"])[0] for row in gltf.json["animations"]}
    assert players == {"Walk": "A", "Run": "B"}
    assert any("--animations once" in entry["message"] for entry in output.entries("not-converted"))


def test_many_repeated_clips_get_a_warning_that_names_the_option(project, unprefab):
    bones = [f"Bone{i}" for i in range(21)]
    curves = [line(bone, (0, 0, 0), (1, 0, 0)) for bone in bones]
    prefab, top = rig(project, *(clip(project, f"Clip{i}", m_PositionCurves=curves) for i in range(100)))
    for bone in bones:
        prefab.thing(bone, top)
    for _ in range(100):
        project.asset("Assets/Town.unity").instance(prefab.guid)
    (entry,) = unprefab.convert(project, "--select", "Town").entries("limit-exceeded")
    assert "--animations once" in entry["message"]
    assert unprefab.convert(project, "--select", "Town", "--animations", "once").entries("limit-exceeded") == []
