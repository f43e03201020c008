"""Finding one thing among many with `list`, and taking it out with `--object`."""

import json

import godot
import numpy as np
import pytest
from doll import Doll
from drawings import corners
from playback import Playback
from program import checked
from pytest import approx
from scaled_rig import scaled_rig
from test_animation import ANIMATION, clip, line
from unity_project import CUBE

BOAT = "g Boat_Hull\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


@pytest.fixture
def harbour(project):
    scene = project.asset("Assets/Harbour.unity")
    scene.instance(project.file("Assets/Props.obj", BOAT))
    scene.thing("Rowing boat", mesh=CUBE)
    project.file("Assets/Boat song.txt", "la " * 1000)
    return project


def found(unprefab, *arguments):
    listing = checked(json.loads(unprefab.run("list", *arguments, "--json").stdout), "list")
    return sorted((row.get("class", "file"), row["name"], row["source"]) for row in listing["objects"])


def test_list_finds_assets_and_objects_by_name_class_and_size(harbour, unprefab):
    assert found(unprefab, harbour, "--select", "*boat*") == [
        ("GameObject", "Boat_Hull", "Assets/Props.obj"),
        ("GameObject", "Rowing boat", "Assets/Harbour.unity"),
        ("Material", "Boat_HullMat", "Assets/Props.obj"),
        ("Mesh", "Boat_Hull", "Assets/Props.obj"),
        ("file", "Boat song", "Assets/Boat song.txt"),
    ]
    assert found(unprefab, harbour, "--class", "mesh") == [("Mesh", "Boat_Hull", "Assets/Props.obj")]
    assert found(unprefab, harbour, "--min-size", "2900") == [("file", "Boat song", "Assets/Boat song.txt")]
    assert unprefab.run("list", harbour, "--class", "model").stdout == "model   Assets/Props.obj\n"
    assert "nothing matches" in unprefab.run("list", harbour, "--select", "*ship*", status=1).stderr


def test_list_counts_only_what_it_selected(harbour, unprefab):
    lines = unprefab.run("list", harbour, "--select", "rowing*").stdout.splitlines()
    assert lines[0].endswith("Rowing boat  in Assets/Harbour.unity")
    assert [text.split() for text in lines[1:-1]] == [["1", "GameObject"]]


def test_a_handle_selects_one_of_the_roots_that_share_a_source(corpus, unprefab):
    both = corpus / "pairs/jotunn-stone"
    roots = json.loads(unprefab.run("list", both, "--json").stdout)["roots"]
    assert len({root["source"].lower() for root in roots}) < len(roots)
    for root in roots:
        (row,) = unprefab.convert(both, "--select", root["handle"]).manifest["outputs"]
        assert row["source"] == root["source"]


@pytest.fixture
def yard(project):
    """Two guards stand on a wall that is turned, doubled in size, and switched off."""
    scene = project.asset("Assets/Yard.unity")
    wall = scene.thing("Wall", position=(50, 0, 0), rotation=(0, 1, 0, 0), scale=(2, 2, 2), active=False, mesh=CUBE)
    step = clip(project, "Step", m_PositionCurves=[line("", (3, 0, 0), (3, 0, 1))])
    for parent in (wall, scene.thing("Tower", wall)):
        guard = scene.thing("Guard", parent, (3, 0, 0))
        scene.thing("Spear", guard, (1, 0, 0), mesh=CUBE)
        scene.component(guard, "Animation", ANIMATION, m_Animations=[step])
    scene.thing("Well", mesh=CUBE)
    return project


def test_an_object_comes_out_at_the_origin_with_its_size_and_clips(yard, unprefab):
    output = unprefab.convert(yard, "--object", "tower/guard").validate()
    (row,) = output.manifest["outputs"]
    assert (row["kind"], row["name"], row["file"]) == ("prefab", "Guard", "Assets/Yard/Guard.glb")
    gltf = output.gltf("Guard")
    assert gltf.paths() == ["Guard", "Guard/Spear"]
    assert gltf.unity_position("Guard/Spear") == approx([-2, 0, 0], abs=1e-5)
    assert Playback(gltf, "Step").unity_position("Guard", 1) == approx([0, 0, -2], abs=1e-5)
    assert output.report["entries"] == []


def test_objects_go_by_name_or_id_and_stay_in_the_manifest(yard, unprefab):
    whole = unprefab.convert(yard)
    well = whole.gltf("Yard").node("Well")["extras"]["unity"]["id"]
    unprefab.convert(yard, "--object", "Guard", "--object", well.upper(), into=whole.folder)
    names = [row["name"] for row in unprefab.convert(yard, "--prune", into=whole.folder).manifest["outputs"]]
    assert sorted(names) == ["Guard", "Guard", "Well", "Yard"]
    assert "--object Cook" in unprefab.convert(yard, "--object", "Cook", status=1).stderr


def test_a_skin_brings_its_rig_and_clips_but_no_other_mesh(project, unprefab):
    scaled_rig(project)
    gltf = unprefab.convert(project, "--object", "Body").validate().gltf("Body")
    assert gltf.drawn() == ["Guy/Body"]
    assert Playback(gltf, "Bow").value("Guy/Armature/Hips", "translation", 1) == approx([-0.02, 0, 0.005])


def test_an_object_becomes_a_godot_scene_or_an_avatar(yard, unprefab):
    body = 'return open("Assets/Yard/Guard.tscn").get_node("Spear").global_position'
    assert godot.run(unprefab.convert(yard, "--object", "Wall/Guard", "--format", "godot"), body) == approx(
        [2, 0, 0], abs=1e-5
    )
    Doll(yard)
    yard.asset("Assets/Yard.unity").instance(yard.asset("Assets/Doll.prefab").guid)
    output = unprefab.convert(yard, "--select", "Yard", "--object", "Doll", "--format", "vrm").validate()
    assert [row["file"] for row in output.manifest["outputs"]] == ["Assets/Yard/Doll.vrm"]


def test_a_grid_keeps_combined_prefabs_apart(project, unprefab):
    for size in range(1, 6):
        prefab = project.asset(f"Assets/Box{size}.prefab")
        prefab.thing("Lid", prefab.thing("Box"), position=(size, 0, 0), scale=(size, 1, size), mesh=CUBE)
    gltf = unprefab.convert(project, "--combine", "All", "--grid").validate().gltf("All")
    boxes = [corners(gltf, f"Box{size}")[:, ::2] for size in range(1, 6)]
    for index, box in enumerate(boxes):
        assert all(((box.min(0) > other.max(0)) | (box.max(0) < other.min(0))).any() for other in boxes[:index])
    assert np.ptp(np.vstack(boxes), axis=0).max() < 25
    assert "--combine" in unprefab.convert(project, "--grid", status=2).stderr
