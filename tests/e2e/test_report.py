"""A warning means that something was lost, and each entry leads to its outputs and objects."""

import pytest
from PIL import Image
from unity_project import CUBE, guid_of, ref

CLASSES = {
    "AudioListener": 81,
    "Cloth": 183,
    "Projector": 119,
    "FlareLayer": 124,
    "HingeJoint": 59,
    "LightProbeGroup": 220,
    "LineRenderer": 120,
    "NavMeshAgent": 195,
    "ParticleSystemRenderer": 199,
    "WheelCollider": 146,
}


def add(asset, thing, name, **fields):
    asset.component(thing, name, CLASSES[name], **fields)


@pytest.mark.parametrize(
    ("name", "options", "fields", "levels"),
    [
        ("Cloth", (), {}, ["warning"]),
        ("HingeJoint", (), {}, ["warning"]),
        ("NavMeshAgent", (), {}, ["warning"]),
        ("WheelCollider", (), {}, ["warning"]),
        ("HingeJoint", ("--no-colliders",), {}, []),
        ("LineRenderer", (), {"m_Enabled": 0}, ["info"]),
        ("LightProbeGroup", (), {}, ["info"]),
        ("AudioListener", (), {}, []),
        ("FlareLayer", (), {}, []),
    ],
)
def test_a_component_is_a_warning_if_something_is_lost_with_it(unprefab, project, name, options, fields, levels):
    prefab = project.asset("Assets/Thing.prefab")
    add(prefab, prefab.thing("Thing", mesh=CUBE), name, **fields)
    output = unprefab.convert(project, "--strict", *options, status=int("warning" in levels))
    assert [entry["level"] for entry in output.report["entries"]] == levels


def test_a_baked_navigation_mesh_is_a_warning(unprefab, project):
    for name, data in (("Baked", ref(23800000, guid_of("NavMesh"))), ("Plain", ref(0))):
        scene = project.asset(f"Assets/{name}.unity")
        scene.add("NavMeshSettings", {"m_NavMeshData": data}, 196)
        scene.thing("Floor", mesh=CUBE)
    (entry,) = unprefab.convert(project).report["entries"]
    assert (entry["level"], entry["files"]) == ("warning", ["Assets/Baked.glb"])


def test_the_totals_count_every_kind_of_renderer(unprefab, project):
    scene = project.asset("Assets/Level.unity")
    scene.thing("Floor", mesh=CUBE)
    for name in ("LineRenderer", "Projector", "ParticleSystemRenderer"):
        add(scene, scene.thing(name), name)
    add(scene, scene.thing("Hidden", active=False), "LineRenderer")
    assert unprefab.convert(project).report["totals"]["renderers"] == {"seen": 5, "converted": 2, "left_out": 3}


def test_a_selection_is_not_blamed_for_files_that_it_does_not_use(unprefab, project):
    project.file("Assets/Chair.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    project.file("Assets/Props/Table.blend", "BLENDER")
    project.asset("Assets/Props/Lamp.prefab").thing("Lamp", mesh=CUBE)
    project.asset("Assets/Room.prefab").thing("Room", mesh=ref(4300000, guid_of("Assets/Props/Table.blend")))
    project.file("Assets/Notes.txt", "")
    (project.folder / "Assets/Notes.txt.meta").write_text("no GUID")
    assert unprefab.convert(project, "--select", "chair.obj", "--strict").report["entries"] == []
    unprefab.run("list", project, "--select", "chair.obj", "--strict")
    for selection in (("--select", "Room"), ("--select", "Assets/Props/*"), ()):
        assert "Table.blend" in unprefab.convert(project, *selection, "--strict", status=1).stderr


def test_an_entry_names_its_outputs_and_the_ids_of_its_objects(unprefab, project):
    material = project.material("Paint", textures={"_MainTex": guid_of("gone")})
    project.asset("Assets/Plain.prefab").thing("Plain", mesh=CUBE)
    for name in ("Door", "Gate"):
        prefab = project.asset(f"Assets/{name}.prefab")
        frame = prefab.thing(name, mesh=CUBE, materials=[material])
        for wing in ("Left", "Right"):
            add(prefab, prefab.thing(wing, frame, position=(float("nan"), 0, 0)), "Cloth")
    output = unprefab.convert(project, "--name-id", "Door/Left=left")
    ids = sorted(output.gltf("Door").node(f"Door/{wing}")["extras"]["unity"]["id"] for wing in ("Left", "Right"))
    for code in ("not-converted", "repaired"):
        door, gate = output.entries(code)
        assert (door["files"], door["ids"], door["object"], door["count"]) == (["Assets/Door.glb"], ids, "Door/Left", 2)
        assert "Assets/Gate.glb\tGate/" in unprefab.run("find", output.folder, gate["ids"][0]).stdout
    (texture,) = output.entries("missing-asset")
    assert texture["files"] == ["Assets/Door.glb", "Assets/Gate.glb"]
    assert ids[0] in (output.folder / "report.html").read_text()


def test_a_well_known_missing_asset_is_named(unprefab, project):
    font = ref(2180264, "8f586378b4e144a9851e7b34d9b748ee")
    project.asset("Assets/Sign.prefab").thing("Sign", mesh=CUBE, materials=[font])
    output = unprefab.convert(project, "--strict", status=1)
    for message in (output.stderr, output.entries("missing-asset")[0]["message"]):
        assert message.count("(TextMesh Pro's font LiberationSans SDF, from TMP Essential Resources)") == 1


def test_a_lone_image_is_extracted_without_an_error(unprefab, tmp_path):
    Image.new("RGB", (2, 2), "red").save(tmp_path / "Brick.tga")
    (tmp_path / "notes.xyz").write_text("nothing")
    output = unprefab.write("extract", tmp_path / "Brick.tga")
    assert output.report["entries"] == []
    assert Image.open(output.folder / "texture/Brick.png").getpixel((0, 0))[:3] == (255, 0, 0)
    assert unprefab.write("extract", tmp_path / "notes.xyz", status=1).entries("unrecognised")
