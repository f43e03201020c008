"""Textures whose pixels lie in an unusual order or container, against Pillow and UnityPy."""

import io
import struct

import numpy as np
import pytest
from old_binary import serialized_file
from PIL import Image

SWITCH, PS4 = 38, 31


def noise(*shape):
    return np.random.default_rng(1).integers(0, 256, shape, np.uint8)


def extracted(output):
    (row,) = output.manifest["outputs"]
    return np.array(Image.open(output.folder / row["file"]).convert("RGBA"))


def through_a_material(project, unprefab, name, content):
    material = project.material("Wall", textures={"_MainTex": project.file(f"Assets/{name}", content)})
    mesh = {"fileID": 10202, "guid": "0000000000000000e000000000000000"}
    project.asset("Assets/Wall.prefab").thing("Wall", mesh=mesh, materials=[material])
    return unprefab.convert(project)


def colour_map(output):
    glb = output.gltf("Wall")
    return np.array(Image.open(io.BytesIO(glb.beside(glb.json["images"][0]["uri"]))).convert("RGB"))


@pytest.mark.parametrize("origin", [0x00, 0x10, 0x20, 0x30])
def test_a_tga_may_start_in_any_corner(project, unprefab, origin):
    tga = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 3, 2, 24, origin) + noise(2, 3, 3).tobytes()
    expected = np.array(Image.open(io.BytesIO(tga)))
    assert (colour_map(through_a_material(project, unprefab, "a.tga", tga)) == expected).all()


@pytest.mark.parametrize(
    ("mode", "pixel_format"), [("RGB", None), ("RGBA", None), ("RGB", "DXT1"), ("RGBA", "DXT5"), ("RGBA", "BC3")]
)
def test_a_dds_has_its_first_row_at_the_bottom(project, unprefab, mode, pixel_format):
    Image.fromarray(noise(8, 12, len(mode))).save(dds := io.BytesIO(), "dds", pixel_format=pixel_format)
    expected = np.array(Image.open(dds).convert("RGB"), int)[::-1]
    assert abs(colour_map(through_a_material(project, unprefab, "a.dds", dds.getvalue())) - expected).max() <= 1


@pytest.mark.parametrize(("four_cc", "size", "code"), [(b"YUY2", 999, "unsupported"), (b"DXT1", 130, "damaged")])
def test_a_dds_that_cannot_be_read_is_named(project, unprefab, four_cc, size, code):
    Image.fromarray(noise(8, 8, 3)).save(dds := io.BytesIO(), "dds", pixel_format="DXT1")
    output = through_a_material(project, unprefab, "a.dds", dds.getvalue().replace(b"DXT1", four_cc)[:size])
    assert [entry["asset"] for entry in output.entries(code)] == ["Assets/a.dds"]


def console_texture(file, platform, texture_format, size, log2_gobs, data):
    fields = {"m_Name": "Wall", "m_Width": size[0], "m_Height": size[1], "m_TextureFormat": texture_format}
    fields |= {"m_PlatformBlob": struct.pack("<8xI", log2_gobs), "image data": data}
    file.write_bytes(serialized_file({1: (28, fields)}, platform=platform))
    return file


@pytest.mark.parametrize(("texture_format", "log2_gobs"), [(4, 1), (4, 3), (3, 2), (10, 1), (12, 2)])
def test_a_switch_texture_is_untiled(unprefab, tmp_path, texture_format, log2_gobs):
    converter = pytest.importorskip("UnityPy.export.Texture2DConverter")
    size, data = (72, 132), noise(1 << 16).tobytes()
    blob = list(struct.pack("<8xI", log2_gobs))
    expected = converter.parse_image_data(data, *size, texture_format, (2021, 3, 0, 0), SWITCH, blob).convert("RGB")
    file = console_texture(tmp_path / "a.assets", SWITCH, texture_format, size, log2_gobs, data)
    pixels = extracted(unprefab.write("extract", file, "--type", "texture", "--strict"))
    assert abs(pixels[..., :3] - np.array(expected, int)).max() <= 1


def test_another_consoles_order_gets_a_warning(unprefab, tmp_path):
    file = console_texture(tmp_path / "a.assets", PS4, 4, (2, 2), 1, bytes(16))
    (entry,) = unprefab.write("extract", file, "--type", "texture").entries("unsupported")
    assert entry["level"] == "warning" and "scrambled" in entry["message"]


def test_a_dds_is_extracted(project, unprefab):
    Image.new("RGB", (4, 4), (9, 99, 199)).save(dds := io.BytesIO(), "dds")
    project.file("Assets/a.dds", dds.getvalue())
    assert extracted(unprefab.write("extract", project, "--type", "texture"))[0, 0].tolist() == [9, 99, 199, 255]
