"""Input past each stated limit is refused by name, under a cap on memory and processor time, and the rest converts."""

import gzip
import io
import resource
import struct
import tarfile
import zipfile
import zlib

import generated_game as made
import pytest
from program import PROGRAM, Output
from unity_project import CUBE, guid_of, ref

MEBIBYTE = 1 << 20
# The sanitizers reserve terabytes of addresses, and are many times slower.
IS_PLAIN_BUILD = PROGRAM.parent.name in ("release", "develop")


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10) if IS_PLAIN_BUILD else (200, 200))
    if IS_PLAIN_BUILD:
        resource.setrlimit(resource.RLIMIT_AS, (400 * MEBIBYTE, 400 * MEBIBYTE))


@pytest.fixture
def refusal(project, unprefab, tmp_path):
    """Converts the project and further inputs, checks that a good prefab came through, and returns the report."""
    project.asset("Assets/Good.prefab").thing("Good", mesh=CUBE)

    def convert(*arguments, status=1):
        out = tmp_path / "out"
        unprefab.run("convert", project, *arguments, "--jobs", 1, "-o", out, status=status, preexec_fn=cap)
        assert Output(out, "").gltf("Good").drawn() == ["Good"]
        text = "\n".join(f"{entry['code']}: {entry['message']}" for entry in Output(out, "").report["entries"])
        assert "out of memory" not in text
        return text

    return convert


def test_nesting_in_yaml(project, refusal):
    head = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &1\nGameObject:\n  m_Name: "
    project.file("Assets/Deep.prefab", head + "[" * 100_000 + "]" * 100_000)
    assert "256 levels" in refusal()


def test_nesting_in_json(project, refusal):
    graph = project.file("Assets/Deep.shadergraph", '{"m_Nodes": ' + "[" * 100_000 + "]" * 100_000 + "}")
    wall = project.material("Wall")
    project.asset("Assets/Materials/Wall.mat").fields(wall["fileID"])["m_Shader"] = ref(4800000, graph)
    project.asset("Assets/Wall.prefab").thing("Wall", mesh=CUBE, materials=[wall])
    assert "256 levels" in refusal(status=0)


def test_nesting_in_fbx(project, refusal):
    project.file("Assets/Deep.fbx", "; FBX 7.4.0 project file\n" + "Objects: {\n" * 100_000)
    assert "32 levels" in refusal()


def test_nesting_in_a_type_tree(refusal, tmp_path):
    """Only format 11 and those before it can say so: later ones keep a node's level in one byte."""
    nodes = (b"Nest\0inner\0" + struct.pack("<6i", -1, 0, 0, 1, 0, 1)) * 100_000
    tables = b"5.0.0f4\0" + struct.pack("<3i", 5, 1, 1) + nodes + bytes(64)
    header = struct.pack(">4I4x", len(tables), 20 + len(tables), 11, 20 + len(tables))
    (tmp_path / "deep.assets").write_bytes(header + tables)
    assert "256 levels" in refusal(tmp_path / "deep.assets")


@pytest.mark.parametrize(("levels", "copies", "limit"), [(70, 1, "64 levels"), (30, 2, "10000000")])
def test_prefabs_inside_prefabs(project, refusal, levels, copies, limit):
    for level in range(levels):
        prefab = project.asset(f"Assets/Level{level}.prefab")
        root = prefab.thing("Root")
        for _ in range(copies if level else 0):
            prefab.instance(guid_of(f"Assets/Level{level - 1}.prefab"), parent=root)
    assert limit in refusal("--select", f"Level{levels - 1}", "--select", "Good")


def test_archives_inside_archives(refusal, tmp_path):
    content = b"text"
    for _ in range(6):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("inner.zip", content)
        content = file.getvalue()
    (tmp_path / "outer.zip").write_bytes(content)
    assert "4 levels" in refusal(tmp_path / "outer.zip")


def test_the_depth_of_a_hierarchy(project, refusal):
    scene, parent = project.asset("Assets/Deep.unity"), 0
    for _ in range(4097):
        parent = scene.thing("Step", parent)
    assert "4096 levels" in refusal()


def test_the_side_of_a_texture(project, refusal):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 16385, 16385, 8, 6, 0, 0, 0))
    image = project.file("Assets/Vast.png", b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"") + chunk(b"IEND", b""))
    wall = project.material("Wall", textures={"_MainTex": image})
    project.asset("Assets/Wall.prefab").thing("Wall", mesh=CUBE, materials=[wall])
    assert "16384" in refusal(status=0).replace(",", "")


def test_a_count_that_the_file_cannot_hold(refusal, tmp_path):
    components = struct.pack("<i", 2**31 - 1) + bytes(16)
    objects = [
        made.manifest("a", "Assets/Many.prefab"),
        (made.GAME_OBJECT, components),
        (made.TRANSFORM, made.reference(2) + bytes(56)),
    ]
    (tmp_path / "many.bundle").write_bytes(made.bundle_file("many", made.serialized_file(objects, [])))
    assert "damaged: offset" in refusal(tmp_path / "many.bundle")


def test_unpacked_data_past_the_memory_budget_goes_to_disk(project, refusal, tmp_path):
    """The package unpacks to more than the cap allows in memory."""
    size = 512 * MEBIBYTE if IS_PLAIN_BUILD else 64 * MEBIBYTE
    members = {"pathname": b"Assets/Zeros.bytes", "asset.meta": b"guid: " + b"a" * 32 + b"\n", "asset": b""}
    start = b""
    for name, content in members.items():
        member = tarfile.TarInfo(f"{'a' * 32}/{name}")
        member.size = len(content) or size
        start += member.tobuf() + content + bytes(-len(content) % 512)
    zeros = gzip.compress(bytes(MEBIBYTE)) * (size // MEBIBYTE + 1)
    (tmp_path / "Zeros.unitypackage").write_bytes(gzip.compress(start) + zeros)
    assert refusal(tmp_path / "Zeros.unitypackage", "--memory", "16MB", status=0) == ""


@pytest.mark.skipif(not IS_PLAIN_BUILD, reason="memory cannot be capped")
def test_an_image_too_large_for_the_memory_is_not_called_damaged(project, unprefab, tmp_path):
    side = 12_000
    runs = b"\xff\x10\x20\x30" * (side * side // 128)
    project.file("Assets/Vast.tga", struct.pack("<3B5x4H2B", 0, 0, 10, 0, 0, side, side, 24, 0) + runs)
    result = unprefab.run("extract", project, "--jobs", 1, "-o", tmp_path / "out", status=1, preexec_fn=cap)
    assert "out of memory" in result.stderr and "damaged" not in (tmp_path / "out/report.json").read_text()
