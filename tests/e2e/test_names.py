"""Names in legacy encodings, with accents, spaces and control characters."""

import io
import os
import struct
import unicodedata
import zipfile
import zlib

import pytest
from humanoid_model import fbx
from PIL import Image

TRIANGLES = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl {}\nf 1 2 3\nusemtl {}\nf 3 2 1\n"
RED_AND_BLUE = "newmtl {}\nKd 1 0 0\nnewmtl {}\nKd 0 0 1\n"
# In Shift JIS the first ends in a backslash's byte, and the others differ as A and a do.
JAPANESE = ["表", "ア", "ヂ"]


def png():
    Image.new("RGB", (2, 2), (9, 99, 199)).save(file := io.BytesIO(), "png")
    return file.getvalue()


def colours(glb):
    return [row["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4)[:3] for row in glb.json["materials"]]


def sources(output):
    return sorted(row["source"] for row in output.manifest["outputs"])


def legacy_zip(file, names, extra=lambda name: b""):
    """Of one OBJ for each name. Python would write UTF-8, so the bytes replace ASCII stand-ins afterwards."""
    stand_ins = {name: f"#{number}".ljust(len(name), "#") for number, name in enumerate(names)}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, stand_in in stand_ins.items():
            entry = zipfile.ZipInfo(stand_in)
            entry.extra = extra(name)
            archive.writestr(entry, TRIANGLES)
    for name, stand_in in stand_ins.items():
        file.write_bytes(file.read_bytes().replace(stand_in.encode(), name))
    return file


def test_a_zips_legacy_names_stay_whole_and_distinct(unprefab, tmp_path):
    file = legacy_zip(tmp_path / "Pack.zip", [f"a/{name}.obj".encode("shift_jis") for name in JAPANESE])
    unknown = unprefab.convert(file)
    assert sources(unknown) == ["a/%83%41.obj", "a/%83%61.obj", "a/%95%5C.obj"]
    (entry,) = unknown.entries("repaired")
    assert (entry["level"], entry["asset"]) == ("warning", "Pack.zip") and "--name-encoding" in entry["message"]
    known = unprefab.convert(file, "--name-encoding", "shift_jis", "--strict")
    assert sources(known) == sorted(f"a/{name}.obj" for name in JAPANESE)
    assert "neither Unicode nor ascii" in unprefab.run("list", file, "--name-encoding", "ascii").stderr
    assert "klingon is not known" in unprefab.run("list", file, "--name-encoding", "klingon", status=2).stderr


@pytest.mark.parametrize(("is_current", "expected"), [(True, "表.obj"), (False, "%95%5C.obj")])
def test_a_zips_unicode_field_wins_while_it_is_current(unprefab, tmp_path, is_current, expected):
    def extra(name):
        field = struct.pack("<BI", 1, zlib.crc32(name) if is_current else 0) + "表.obj".encode()
        return struct.pack("<HH", 0x7075, len(field)) + field

    assert sources(unprefab.convert(legacy_zip(tmp_path / "a.zip", [b"\x95\x5c.obj"], extra))) == [expected]


def test_legacy_names_on_disk_are_decoded(project, unprefab):
    project.file("Assets/x.obj", TRIANGLES)
    for file in list((project.folder / "Assets").iterdir()):
        file.rename(file.with_name(os.fsdecode("Дом".encode("cp1251")) + file.name[1:]))
    assert sources(unprefab.convert(project, "--name-encoding", "cp1251")) == ["Assets/Дом.obj"]


@pytest.mark.parametrize(
    ("options", "names"), [([], ["%95%5C", "%83%41"]), (["--name-encoding", "shift_jis"], JAPANESE[:2])]
)
def test_legacy_names_in_models_stay_distinct(project, unprefab, options, names):
    project.file("Assets/Sign.obj", ("mtllib Sign.mtl\n" + TRIANGLES.format(*JAPANESE)).encode("shift_jis"))
    project.file("Assets/Sign.mtl", RED_AND_BLUE.format(*JAPANESE).encode("shift_jis"))
    project.file("Assets/Post.fbx", fbx([(name, None, (0, 0, 0)) for name in JAPANESE[:2]]).encode("shift_jis"))
    output = unprefab.convert(project, *options)
    assert [row["name"] for row in output.gltf("Sign").json["materials"]] == names
    assert colours(output.gltf("Sign")) == [[1, 0, 0], [0, 0, 1]]
    assert {f"Post/{name}" for name in names} <= set(output.gltf("Post").paths())
    assert len(output.entries("repaired")) == (0 if options else 2)


@pytest.mark.parametrize(
    ("mtllib", "mtl", "written", "image"),
    [
        (b"mtllib old wall.mtl", "old wall.mtl", b"red brick.png", "red brick.png"),
        (b'  mtllib "old wall.mtl"', "old wall.mtl", b'"red brick.png"', "red brick.png"),
        (b"mtllib no such.mtl old wall.mtl", "old wall.mtl", b"-s 2 2 1 red  brick.png", "red  brick.png"),
        (b"mtllib w.mtl", "w.mtl", b"-clamp on -bm 1 01 - brick #2.png # old", "01 - brick #2.png"),
        (b"mtllib none.mtl\nmtllib C:\\My Art\\old wall.mtl", "old wall.mtl", b"C:\\My Art\\a b.png", "Art/a b.png"),
        ("mtllib e\u0301.mtl".encode(), "é.mtl", "Bois doré.png".encode(), "Art/bois dore\u0301.png"),
        (b"# \xb4\xb4\nmtllib w.mtl", "w.mtl", b"C:\\Jos\xe9s\\brick.png", "brick.png"),
        (b"mtllib w.mtl", "w.mtl", b"C:\\Jos\xe9\\brick.png", "brick.png"),
    ],
)
def test_a_model_finds_the_files_that_it_names(project, unprefab, mtllib, mtl, written, image):
    project.file("Assets/Hut.obj", mtllib + b"\n" + TRIANGLES.format("my wall", "my wall").encode())
    project.file(f"Assets/{mtl}", b"newmtl my wall\nmap_Kd " + written + b"\n")
    project.file(f"Assets/{image}", png())
    output = unprefab.convert(project)
    (material,) = output.gltf("Hut").json["materials"]
    assert material["name"] == "my wall" and "baseColorTexture" in material["pbrMetallicRoughness"]
    assert not output.entries("repaired") or b"\xe9\\" in written


def test_a_number_sign_is_part_of_a_materials_name(project, unprefab):
    names = ["Material #25", "Material #26"]
    project.file("Assets/Hut.obj", "mtllib Hut.mtl\n" + TRIANGLES.format(*names))
    project.file("Assets/Hut.mtl", RED_AND_BLUE.format(*names))
    glb = unprefab.convert(project).gltf("Hut")
    assert [row["name"] for row in glb.json["materials"]] == names and colours(glb) == [[1, 0, 0], [0, 0, 1]]


def test_an_mtl_that_is_absent_or_utf16_is_named(project, unprefab):
    project.file("Assets/Hut.obj", "mtllib Hut.mtl\n" + TRIANGLES.format("a", "b"))
    assert "Hut.mtl" in unprefab.convert(project).entries("missing-asset")[0]["message"]
    project.file("Assets/Hut.mtl", RED_AND_BLUE.format("a", "b").encode("utf-16"))
    (entry,) = unprefab.convert(project).entries("unsupported")
    assert entry["asset"] == "Assets/Hut.mtl" and "UTF-16" in entry["message"]
    project.file("Assets/Hut.obj", TRIANGLES.encode("utf-16"))
    assert "UTF-16" in unprefab.convert(project, status=1).stderr


@pytest.mark.parametrize(("saved", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
@pytest.mark.parametrize("pattern", ["Élève", "élève.obj", "*/Él*"])
def test_select_matches_composed_and_decomposed_accents(project, unprefab, saved, typed, pattern):
    source = unicodedata.normalize(saved, "Assets/Élève.obj")
    project.file(source, TRIANGLES)
    project.file("Assets/Eleve.obj", TRIANGLES)
    assert sources(unprefab.convert(project, "--select", unicodedata.normalize(typed, pattern))) == [source]


def test_list_and_ids_print_no_control_characters(project, unprefab):
    project.file("Assets/é\x1b[2J\x9b.obj", "g a\x1b[0m\n" + TRIANGLES)
    project.file("Assets/b.\x07", "")
    listed = unprefab.run("list", project).stdout
    assert "Assets/é?[2J?.obj" in listed and "*.?" in listed
    assert "a?[0m" in unprefab.run("ids", project).stdout
