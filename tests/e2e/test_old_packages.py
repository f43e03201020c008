"""Packages of Unity 4 and older, whose assets have a `metaData` file and no .meta."""

import io
import json
import struct
import tarfile

import numpy as np
import pytest
from humanoid_model import fbx
from old_binary import pointer, serialized_file
from PIL import Image
from unity_project import CUBE, guid_of, ref, vector

OLD_BUILT_IN = "0000000000000000e000000000000000"
MODEL_IMPORTER, TEXTURE_IMPORTER, MESH_ID = 1041, 1006, 4300000
CORNERS = [(0.0, 0.0, 0.0), (0.0, 2.0, 0.0), (3.0, 0.0, 0.0)]
INDICES = {"m_IndexBuffer": struct.pack("<3H", 0, 1, 2)}
VERTICES = np.array(CORNERS, "<f4").tobytes()
UNUSED_STREAM = {"channelMask": 0, "offset": 0, "stride": 0}
MESHES = {
    "3.0.0f5": {
        "m_SubMeshes": [{"firstByte": 0, "indexCount": 3, "isTriStrip": 2}],
        "m_Vertices": [vector(*corner) for corner in CORNERS],
    },
    "3.5.7f6": {
        "m_SubMeshes": [{"firstByte": 0, "indexCount": 3, "isTriStrip": 0}],
        "m_VertexData": {
            "m_VertexCount": 3,
            "m_Streams[0]": UNUSED_STREAM,
            "m_Streams[1]": {"channelMask": 1, "offset": 4, "stride": 12},
            "m_DataSize": bytes(4) + VERTICES,
        },
    },
    "4.7.2f1": {
        "m_SubMeshes": [{"firstByte": 0, "indexCount": 3, "topology": 0}],
        "m_VertexData": {
            "m_VertexCount": 3,
            "m_Channels": [{"stream": 0, "offset": 0, "format": 0, "dimension": 3}],
            "m_DataSize": VERTICES,
        },
    },
}


def old_package(file, assets):
    """`assets` gives (content, metaData) for each path."""
    with tarfile.open(file, "w:gz") as archive:
        for path, (content, meta_data) in assets.items():
            for name, data in {"asset": content, "metaData": meta_data, "pathname": path.encode()}.items():
                member = tarfile.TarInfo(f"{guid_of(path)}/{name}")
                member.size = len(data)
                archive.addfile(member, io.BytesIO(data))
    return file


def imported_model(version="4.7.2f1", format=9, is_active=True):
    owner = {"m_GameObject": pointer(100000)}
    objects = {
        3: (MODEL_IMPORTER, {"m_GlobalScale": 1.0}),
        100000: (1, {"m_Name": "Sail", "m_IsActive": is_active}),
        400000: (4, {**owner, "m_Father": pointer()}),
        100002: (1, {"m_Name": "Flag", "m_IsActive": is_active}),
        400002: (4, {"m_GameObject": pointer(100002), "m_Father": pointer(400000)}),
        2300000: (23, {**owner, "m_Materials": [pointer(10302, 1)]}),
        3300000: (33, {**owner, "m_Mesh": pointer(MESH_ID)}),
        MESH_ID: (43, {"m_Name": "Sail", **INDICES, **MESHES[version]}),
    }
    return serialized_file(objects, [OLD_BUILT_IN], format, version)


def prefab_of(project, **fields):
    prefab = project.asset("Assets/Boat.prefab")
    prefab.thing("Boat", **fields)
    return {"Assets/Boat.prefab": (prefab.text().encode(), serialized_file({}))}


@pytest.mark.parametrize("model", ["Assets/Sail.fbx", "Assets/Sail.blend"])
@pytest.mark.parametrize(
    ("version", "format"), [*(("3.0.0f5", format) for format in range(5, 9)), ("3.5.7f6", 9), ("4.7.2f1", 9)]
)
def test_a_mesh_is_the_one_that_unity_imported(project, unprefab, tmp_path, model, version, format):
    assets = prefab_of(project, mesh=ref(MESH_ID, guid_of(model)), materials=[ref(10302, OLD_BUILT_IN)])
    assets[model] = (fbx([]).encode() if model.endswith("fbx") else b"BLENDER", imported_model(version, format))
    glb = unprefab.convert(old_package(tmp_path / "Old.unitypackage", assets)).validate().gltf("Boat")
    (primitive,) = glb.json["meshes"][0]["primitives"]
    corners = glb.accessor(primitive["attributes"]["POSITION"])[glb.accessor(primitive["indices"])[:, 0]]
    assert sorted(corners.tolist()) == [[-3, 0, 0], [0, 0, 0], [0, 2, 0]]
    assert glb.materials("Boat")[0]["name"] == "Default-Diffuse"


def test_ids_are_those_that_unity_gave(unprefab, tmp_path):
    package = old_package(tmp_path / "Old.unitypackage", {"Assets/Sail.fbx": (fbx([]).encode(), imported_model())})
    rows = json.loads(unprefab.run("ids", package, "--json").stdout)["objects"]
    assert {"file_id": "3300000", "class": "MeshFilter", "identifier": "Sail"} in rows and len(rows) == 7


def test_without_imported_objects_the_settings_and_ids_still_count(project, unprefab, tmp_path):
    importer = {"m_GlobalScale": 0.5, "m_FileIDToRecycleName": [{"first": 4300006, "second": "default"}]}
    obj = b"v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n"
    assets = prefab_of(project, mesh=ref(4300006, guid_of("Assets/Sail.obj")))
    assets["Assets/Sail.obj"] = (obj, serialized_file({3: (MODEL_IMPORTER, importer)}))
    glb = unprefab.convert(old_package(tmp_path / "Old.unitypackage", assets)).gltf("Boat")
    assert glb.accessor(glb.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"]).max() == 2


def test_a_damaged_meta_data_is_named(unprefab, tmp_path):
    assets = {"Assets/Sail.fbx": (fbx([]).encode(), imported_model()[:60])}
    (entry,) = unprefab.convert(old_package(tmp_path / "Old.unitypackage", assets)).entries("damaged")
    assert entry["asset"] == "Assets/Sail.fbx" and "metaData" in entry["message"]


def test_a_texture_and_a_shader_keep_their_settings(project, unprefab, tmp_path):
    material = project.material("Cloth", textures={"_MainTex": guid_of("Assets/Cloth.png")})
    saved = project.asset("Assets/Materials/Cloth.mat")
    saved.fields(material["fileID"])["m_Shader"] = ref(30, OLD_BUILT_IN)
    Image.new("L", (8, 8), 100).save(png := io.BytesIO(), "png")
    importer = {"m_GrayScaleToAlpha": 1, "m_MaxTextureSize": 4, "m_TextureSettings": {"m_WrapMode": 1}}
    assets = prefab_of(project, mesh=CUBE, materials=[material])
    assets["Assets/Materials/Cloth.mat"] = (saved.text().encode(), serialized_file({}))
    assets["Assets/Cloth.png"] = (png.getvalue(), serialized_file({3: (TEXTURE_IMPORTER, importer)}))
    output = unprefab.convert(old_package(tmp_path / "Old.unitypackage", assets))
    glb = output.gltf("Boat")
    assert glb.materials("Boat")[0]["extras"]["unity"]["shader"] == "Legacy Shaders/Transparent/Diffuse"
    image = Image.open(io.BytesIO(glb.beside(glb.json["images"][0]["uri"])))
    assert (image.size, image.convert("RGBA").getpixel((0, 0))) == ((4, 4), (100, 100, 100, 100))
    assert glb.json["samplers"][0]["wrapS"] == 33071


@pytest.mark.parametrize(("version", "paths"), [("3.5.7f6", ["Sail", "Sail/Flag"]), ("4.7.2f1", ["Sail"])])
def test_a_model_of_unity_3_is_saved_inactive_yet_drawn(unprefab, tmp_path, version, paths):
    assets = {"Assets/Sail.blend": (b"BLENDER", imported_model(version, is_active=False))}
    assert unprefab.convert(old_package(tmp_path / "Old.unitypackage", assets)).gltf("Sail").paths() == paths


@pytest.mark.parametrize(("version", "in_prefab"), [(3, ["Boat", "Boat/Oar"]), (4, ["Boat"])])
def test_a_text_prefab_of_unity_3_is_active_and_its_scene_stays_as_saved(project, unprefab, version, in_prefab):
    for path in ("Assets/Boat.prefab", "Assets/Lake.unity"):
        file = project.asset(path)
        oar = file.thing("Oar", file.thing("Boat", mesh=CUBE), active=False, mesh=CUBE)
        file.fields(oar.id)["serializedVersion"] = version
    output = unprefab.convert(project)
    assert (output.gltf("Boat").drawn(), output.gltf("Lake").drawn()) == (in_prefab, ["Boat"])
