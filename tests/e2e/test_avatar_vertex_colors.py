"""Vertex colours, which a VRM has only in its maps."""

import io
import struct

import numpy as np
import pytest
from doll import Doll
from PIL import Image
from pytest import approx
from unity_project import ref, vector

RED, GREEN, BLUE, WHITE = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)
OVERLAPPING = [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9)] * 2
APART = [(0.1, 0.1), (0.4, 0.1), (0.1, 0.9), (0.6, 0.1), (0.9, 0.1), (0.6, 0.9)]


def painted_doll(project, colors, uvs, material):
    """It has two triangles, and a blend shape that lifts the last corner."""
    doll, asset = Doll(project), project.asset("Assets/Body.asset")
    rows = [(i, i % 3 == 2, 0, *colors[i], 1, *(uvs[i] if uvs else ())) for i in range(6)]
    layout = {0: (0, 3), 3: (12, 4), 4: (28, 2 * bool(uvs))}
    channels = [
        dict(zip(("offset", "dimension"), layout.get(i, (0, 0)), strict=True), stream=0, format=0) for i in range(14)
    ]
    data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows).hex()
    fields = {
        "serializedVersion": 10,
        "m_SubMeshes": [{"firstByte": 0, "indexCount": 6, "topology": 0}],
        "m_IndexBuffer": struct.pack("<6H", *range(6)).hex(),
        "m_VertexData": {"m_VertexCount": 6, "m_Channels": channels, "_typelessdata": data},
        "m_Shapes": {
            "vertices": [{"vertex": vector(0, 1, 0), "index": 5}],
            "shapes": [{"firstVertex": 0, "vertexCount": 1}],
            "channels": [{"name": "Lift", "frameIndex": 0, "frameCount": 1}],
            "fullWeights": [100],
        },
    }
    mesh = ref(asset.add("Mesh", fields), asset.guid)
    doll.prefab.component(
        doll.prefab.thing("Body", doll.top), "SkinnedMeshRenderer", m_Mesh=mesh, m_Materials=[material]
    )
    return doll


def toon_lit(project, textured):
    """VRChat's Toon Lit multiplies its map by the vertex colours. The map's upper half is black."""
    image, file = Image.new("RGB", (64, 64), "white"), io.BytesIO()
    image.paste("black", (0, 0, 64, 32))
    image.save(file, "PNG")
    textures = {"_MainTex": project.file("Assets/Map.png", file.getvalue())} if textured else {}
    material = project.material("Paint", textures=textures)
    shader = project.file(
        "Assets/Toon.shader", 'Shader "VRChat/Mobile/Toon Lit" { Properties { _MainTex ("", 2D) = "white" {} } }'
    )
    project.asset("Assets/Materials/Paint.mat").fields(material["fileID"])["m_Shader"] = ref(4800000, shader)
    return material


def color_at(gltf, shares):
    """Linear, at the point that has these shares of the vertices, which are known by their x."""
    (primitive,), (material,) = gltf.primitives("Doll/Body"), gltf.materials("Doll/Body")
    assert "COLOR_0" not in primitive["attributes"]
    numbers = np.abs(gltf.accessor(primitive["attributes"]["POSITION"])[:, 0]).round().astype(int)
    uv = np.array([shares.get(number, 0) for number in numbers]) @ gltf.accessor(primitive["attributes"]["TEXCOORD_0"])
    texture = gltf.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
    image = Image.open(io.BytesIO(gltf.view(gltf.json["images"][texture["source"]]["bufferView"]).tobytes()))
    stored = np.asarray(image.convert("RGB")) / 255
    pixels = np.where(stored > 0.04045, ((stored + 0.055) / 1.055) ** 2.4, stored / 12.92)
    at = uv * image.size - 0.5
    (x, y), (right, down) = at.astype(int), at % 1
    return np.einsum("i,j,ijk", [1 - down, down], [1 - right, right], pixels[y : y + 2, x : x + 2])


@pytest.mark.parametrize("version", ["vrm", "vrm0"])
@pytest.mark.parametrize(("uvs", "textured"), [(None, False), (OVERLAPPING, True), (APART, True)])
def test_vertex_colours_are_baked_whatever_the_uvs(project, unprefab, version, uvs, textured):
    doll = painted_doll(project, [RED, RED, RED, GREEN, BLUE, WHITE], uvs, toon_lit(project, textured))
    gltf = doll.convert(unprefab, version=version)
    assert color_at(gltf, {0: 0.4, 1: 0.4, 2: 0.2}) == approx(RED, abs=0.02)
    assert color_at(gltf, {3: 0.5, 4: 0.3, 5: 0.2}) == approx([0.2, 0.7, 0.5], abs=0.03)
    assert color_at(gltf, {3: 0.1, 4: 0.1, 5: 0.8}) == approx([0, 0, 0] if textured else [0.8, 0.9, 0.9], abs=0.03)
    assert doll.says("got new UVs") == (uvs != APART)
    (primitive,) = gltf.primitives("Doll/Body")
    lifted = gltf.accessor(primitive["targets"][0]["POSITION"])[:, 1] > 0.5
    assert np.abs(gltf.accessor(primitive["attributes"]["POSITION"])[lifted, 0]) == approx([5])


def test_the_vertex_colours_of_a_project_in_gamma_space_are_srgb(project, unprefab):
    project.asset("ProjectSettings/ProjectSettings.asset").add("PlayerSettings", {"m_ActiveColorSpace": 0}, 129)
    doll = painted_doll(project, [(0.5, 0.5, 0.5)] * 3 + [BLUE] * 3, None, toon_lit(project, textured=False))
    assert color_at(doll.convert(unprefab), {0: 0.4, 1: 0.3, 2: 0.3}) == approx([0.214] * 3, abs=0.01)


def test_a_missing_material_shows_the_vertex_colours_and_a_standard_one_does_not(project, unprefab):
    doll = painted_doll(project, [RED] * 3 + [BLUE] * 3, None, ref(2100000, "f" * 32))
    assert color_at(doll.convert(unprefab), {3: 0.4, 4: 0.3, 5: 0.3}) == approx(BLUE, abs=0.01)
    assert doll.says("no colours of its own")
    *_, renderer = doll.prefab.objects
    doll.prefab.fields(renderer)["m_Materials"] = [project.material("Plain")]
    assert "images" not in doll.convert(unprefab).json
