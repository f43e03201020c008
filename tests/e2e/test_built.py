"""What players, bundles and projects exported from games hold."""

import gzip
import json
import struct
import zlib
from pathlib import Path

import generated_game as made
import numpy as np
import pytest
from generated_game import listed, reference, text
from program import Output, Program
from pytest import approx
from test_renderers import triangle_mesh
from unity_project import AssetFile, Project, ref

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
GAME_OBJECT, TRANSFORM = 1, 4


def tree_less(objects: list[tuple[int, bytes]]) -> bytes:
    return made.serialized_file(objects, [], {id: struct.pack("<iBh16x", id, 0, -1) for id, _ in objects})


def lone_object(name: str) -> bytes:
    pose = struct.pack("<10f", 0, 0, 0, 1, 0, 0, 0, 1, 1, 1)
    game_object = listed(reference(2)) + bytes(4) + text(name) + b"\0\0\1"
    return tree_less([(GAME_OBJECT, game_object), (TRANSFORM, reference(1) + pose + listed() + reference(0))])


def old_web_build(folder: Path, packed: tuple[str, ...], cut: int = 0) -> Path:
    first, second = lone_object("Ball"), lone_object("Wall")
    data = (first + second)[: -cut or None]
    loader = (
        "var PACKAGE_NAME = 'My Game.data';\r\nfunction DataRequest(start, end, crunched, audio) {}\r\n"
        f"new DataRequest(0, {len(first)}, 0, 0).open('GET', '/sharedassets0.assets');\r\n"
        f"new DataRequest({len(first)}, {len(first + second)}, 0, 0).open('GET', '/../resources.assets');\r\n"
    ).encode()
    (folder / "Release").mkdir(parents=True)
    for name, content in (("My Game.data", data), ("fileloader.js", loader)):
        is_packed = name in packed
        (folder / "Release" / (name + "gz" * is_packed)).write_bytes(gzip.compress(content) if is_packed else content)
    return folder


@pytest.mark.parametrize("packed", [(), ("My Game.data",), ("My Game.data", "fileloader.js")])
def test_an_old_webgl_build_is_split_as_its_loader_says(
    unprefab: Program, tmp_path: Path, packed: tuple[str, ...]
) -> None:
    output = unprefab.convert(old_web_build(tmp_path / "web", packed))
    sources = sorted(row["source"] for row in output.manifest["outputs"])
    assert sources == ["resources.assets/Wall", "sharedassets0.assets/Ball"]


def test_an_old_webgl_build_that_is_cut_short_is_named(unprefab: Program, tmp_path: Path) -> None:
    output = unprefab.convert(old_web_build(tmp_path / "web", (), cut=8), status=1)
    assert any("Release/My Game.data" in entry["message"] for entry in output.entries("damaged"))


def skinned_triangle(project: Project, hashes: str) -> AssetFile:
    """Its first bone stands at y = 3, and its second at y = 1."""
    identity = {f"e{row}{column}": int(row == column) for row in range(4) for column in range(4)}
    weights = {f"weight[{i}]": int(i == 0) for i in range(4)} | {f"boneIndex[{i}]": 0 for i in range(4)}
    poses = [identity | {"e13": -3}, identity | {"e13": -1}]
    triangle_mesh(project, TRIANGLE, m_BindPose=poses, m_Skin=[weights] * 3, m_BoneNameHashes=hashes)
    return project.assets["Assets/Shape.asset"]


def path_hashes(*paths: str) -> str:
    return b"".join(struct.pack("<I", zlib.crc32(path.encode())) for path in paths).hex()


def extracted_skeleton(unprefab: Program, project: Project) -> tuple[dict[str, float], Output]:
    """The heights of the joints by their paths, which must leave the mesh as it is stored."""
    output = unprefab.write("extract", project, "--type", "mesh").validate()
    gltf = output.gltf("Shape")
    skin = gltf.json["skins"][gltf.node("Shape")["skin"]]
    for joint, inverse in zip(skin["joints"], gltf.accessor(skin["inverseBindMatrices"]), strict=True):
        assert gltf.world(joint) @ inverse.reshape(4, 4).T == approx(np.eye(4))
    return {gltf.path_of(joint): gltf.world(joint)[1, 3] for joint in skin["joints"]}, output


def test_an_extracted_mesh_has_the_bones_of_its_renderer(project: Project, unprefab: Program) -> None:
    asset = skinned_triangle(project, "")
    (mesh,) = asset.objects
    hips = asset.thing("Hips")
    head = asset.thing("Head", asset.thing("Unbound", hips))
    bones = [ref(head.transform), ref(hips.transform)]
    asset.component(asset.thing("Body"), "SkinnedMeshRenderer", m_Mesh=ref(mesh), m_Bones=bones)
    assert extracted_skeleton(unprefab, project)[0] == {"Shape/Hips/Head": 3, "Shape/Hips": 1}


def test_an_extracted_mesh_has_the_bones_of_an_avatar(project: Project, unprefab: Program) -> None:
    paths = ["Rig/Hips/Neck/Head", "Rig/Hips"]
    asset = skinned_triangle(project, path_hashes(*paths))
    asset.add("Avatar", {"m_TOS": {zlib.crc32(path.encode()): path for path in paths}}, class_id=90)
    assert extracted_skeleton(unprefab, project)[0] == {"Shape/Hips/Head": 3, "Shape/Hips": 1}


def test_an_extracted_skin_stands_as_its_bones_do(project: Project, unprefab: Program) -> None:
    asset = skinned_triangle(project, "")
    (mesh,) = asset.objects
    hips = asset.thing("Hips", asset.thing("Armature", rotation=(-0.7, 0.05, 0, 0.7)))
    asset.component(asset.thing("Body"), "SkinnedMeshRenderer", m_Mesh=ref(mesh), m_Bones=[ref(hips.transform)] * 2)
    gltf = unprefab.write("extract", project, "--type", "mesh").validate().gltf("Shape")
    assert gltf.world(gltf.index("Shape"))[:3, 2] == approx([0, 1, 0], abs=1e-6)


def test_a_skin_that_nothing_places_is_stood_up_by_its_outline(project: Project, unprefab: Program) -> None:
    identity = {f"e{row}{column}": int(row == column) for row in range(4) for column in range(4)}
    points = [(0, -0.1, 0), (0, 0.1, 0), (0, 0, 2)]
    triangle_mesh(project, points, m_BindPose=[identity], m_Skin=[{"weight[0]": 1, "boneIndex[0]": 0}] * 3)
    output = unprefab.write("extract", project, "--type", "mesh").validate()
    gltf = output.gltf("Shape")
    assert gltf.world(gltf.index("Shape"))[:3, 2] == approx([0, 1, 0], abs=1e-6)
    assert any("outline" in entry["message"] for entry in output.entries("approximated"))


def test_bones_that_nothing_names_are_numbered(project: Project, unprefab: Program) -> None:
    skinned_triangle(project, path_hashes("a", "b"))
    joints, output = extracted_skeleton(unprefab, project)
    assert joints == {"Shape/bone 0": 3, "Shape/bone 1": 1}
    assert "numbered" in output.entries("approximated")[0]["message"]


def test_the_negative_numbers_of_an_exported_project_are_read(project: Project, unprefab: Program) -> None:
    asset = skinned_triangle(project, "f02260)0ffffff/f")
    asset.add("Avatar", {"m_TOS": {0x906022F0: "Hips/Head", 0xFFFFFFFF: "Hips"}}, class_id=90)
    assert list(extracted_skeleton(unprefab, project)[0]) == ["Shape/Hips/Head", "Shape/Hips"]


@pytest.mark.parametrize("is_pointer", [False, True])
def test_the_streams_of_an_exported_project_are_found(project: Project, unprefab: Program, is_pointer: bool) -> None:
    sound = b"RIFF\0\0\0\0WAVE" + bytes(200)
    pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 212\n"
    project.file("Assets/AudioClip/Step.resS", pointer if is_pointer else sound)
    stream = {"m_Source": "Assets\\AudioClip\\Step.resS", "m_Offset": 0, "m_Size": len(sound)}
    project.asset("Assets/AudioClip/Step.asset").add("AudioClip", {"m_Name": "Step", "m_Resource": stream}, class_id=83)
    output = unprefab.write("extract", project, "--type", "audio")
    assert [output.files()[row["file"]] for row in output.manifest["outputs"]] == [sound] * (not is_pointer)
    assert len(output.entries("lfs-pointer")) == is_pointer


@pytest.mark.parametrize("field", ["m_AdditionalVertexStreams", "m_EnlightenVertexStream"])
def test_a_mesh_that_only_adds_channels_to_a_renderer_is_no_root(
    unprefab: Program, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, field: str
) -> None:
    mesh = 43
    monkeypatch.setitem(made.TREES, mesh, ("Mesh", "Base", [made.string("m_Name")]))
    monkeypatch.setitem(made.TREES, made.MESH_RENDERER, ("MeshRenderer", "Base", [made.pointer(field)]))
    for class_id in (mesh, made.MESH_RENDERER):
        monkeypatch.setitem(made.TYPES, class_id, made.type_record(class_id))
    objects = [(mesh, text("Channels")), (mesh, text("Unused")), (made.MESH_RENDERER, reference(1))]
    (tmp_path / "level.bundle").write_bytes(made.bundle_file("level", made.serialized_file(objects, [])))
    roots = json.loads(unprefab.run("list", tmp_path / "level.bundle", "--json").stdout)["roots"]
    assert [root["name"] for root in roots] == ["Unused"]


def test_a_character_controller_of_2022_is_read_without_a_tree(unprefab: Program, tmp_path: Path) -> None:
    flags = b"\0\1\0\0" + b"\1\0\0\0"  # no trigger, provides contacts; enabled
    fields = reference(0) * 2 + bytes(12) + flags + struct.pack("<9f", 1.75, 0.5, 45, 0.25, 0.125, 0, 0, 1, 0)
    (tmp_path / "level0").write_bytes(tree_less([(143, fields)]))
    result = unprefab.run("dump", tmp_path / "level0")
    read = json.loads(result.stdout)["fields"]
    assert (read["m_ProvidesContacts"], read["m_Enabled"], read["m_Height"], result.stderr) == (True, True, 1.75, "")


def test_a_bundle_that_cannot_be_told_is_named_and_other_files_are_not(unprefab: Program, tmp_path: Path) -> None:
    bundle = made.prefab_bundle("Door", "Assets/Door.prefab", "absent")
    (game := tmp_path / "game").mkdir()
    for name, content in (("door", bundle), ("Secret.BUNDLE", bytes(b ^ 90 for b in bundle)), ("notes", b"text")):
        (game / name).write_bytes(content)
    assert [entry["asset"] for entry in unprefab.convert(game).entries("unrecognised")] == ["Secret.BUNDLE"]
