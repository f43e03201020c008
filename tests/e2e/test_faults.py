"""A full disk, a read-only folder, too little memory, Ctrl-C and a kill: no partial file, and earlier output stays."""

import io
import os
import resource
import signal
import struct
import subprocess
import zlib

import pytest
from PIL import Image
from program import PROGRAM, Output, interrupted
from unity_project import CUBE, SPHERE

COUNT = 400


@pytest.fixture
def crates(project):
    for number in range(COUNT):
        prefab = project.asset(f"Assets/Crate{number:03}.prefab")
        prefab.thing("Lid", prefab.thing("Crate", mesh=CUBE), mesh=SPHERE)
    return project.save()


def named_files(folder):
    return {name: data for name, data in Output(folder, "").files().items() if ".unprefab-" not in name}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_whole_files_and_is_resumed(crates, unprefab, tmp_path, number):
    whole, out = unprefab.convert(crates).files(), tmp_path / "out"
    status, stderr = interrupted([crates], out, number)
    models = {name: data for name, data in named_files(out).items() if name.endswith(".glb")}
    assert status == -number and len(models) < COUNT
    assert models.items() <= whole.items()
    if number != signal.SIGKILL:
        assert "cancelled" in stderr
        assert sorted(row["file"] for row in Output(out, "").manifest["outputs"]) == sorted(models)

    resumed = unprefab.convert(crates, into=out)
    assert resumed.files() == whole
    assert any(f"; {kept} up to date" in resumed.stderr for kept in (len(models), len(models) - 1))


def test_a_full_disk_is_named_and_earlier_output_stays(crates, unprefab):
    earlier = unprefab.convert(crates, "--select", "Crate00*")
    before = earlier.files()

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    arguments = ("convert", crates, "--select", "Crate0[01]*", "--mirror", "z", "-o", earlier.folder)
    stderr = unprefab.run(*arguments, status=1, preexec_fn=leave_little_room).stderr
    assert "cannot write: File too large" in stderr
    assert named_files(earlier.folder) == before
    assert not list(earlier.folder.rglob("*.tmp"))


def test_a_read_only_folder_is_named_and_earlier_output_stays(crates, unprefab):
    earlier = unprefab.convert(crates, "--select", "Crate000")
    before = earlier.files()
    for folder in (earlier.folder, earlier.folder / "Assets"):
        folder.chmod(0o555)
    # Root may write anywhere unless it gives that up.
    plain_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    command = [*plain_user, PROGRAM, "convert", crates, "--select", "Crate00[01]", "--force", "-o", earlier.folder]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "Permission denied" in result.stderr
    assert earlier.files() == before


def test_a_file_in_place_of_the_output_folder_is_left_alone(crates, unprefab, tmp_path):
    (tmp_path / "out").write_text("mine")
    assert (
        "cannot write into" in unprefab.convert(crates, "--select", "Crate000", into=tmp_path / "out", status=1).stderr
    )
    assert (tmp_path / "out").read_text() == "mine"


def blank_exr(side):
    """One channel of half floats, in ZIP blocks of 16 rows."""
    window = struct.pack("<4i", 0, 0, side - 1, side - 1)
    attributes = [
        (b"channels", b"chlist", b"Y\0" + struct.pack("<4i", 1, 0, 1, 1) + b"\0"),
        (b"compression", b"compression", b"\3"),
        (b"dataWindow", b"box2i", window),
        (b"displayWindow", b"box2i", window),
        (b"lineOrder", b"lineOrder", b"\0"),
        (b"pixelAspectRatio", b"float", struct.pack("<f", 1)),
        (b"screenWindowCenter", b"v2f", bytes(8)),
        (b"screenWindowWidth", b"float", struct.pack("<f", 1)),
    ]
    rows = (b"%s\0%s\0%s%s" % (name, kind, struct.pack("<i", len(data)), data) for name, kind, data in attributes)
    header = b"v/1\1\2\0\0\0" + b"".join(rows) + b"\0"
    block, count = zlib.compress(b"\0" + b"\x80" * (32 * side - 1)), side // 16
    offsets = (struct.pack("<Q", len(header) + 8 * count + i * (8 + len(block))) for i in range(count))
    return header + b"".join(offsets) + b"".join(struct.pack("<ii", 16 * i, len(block)) + block for i in range(count))


def blank_tiff(side):
    """With a palette and in one strip, for which libtiff takes memory of its own."""
    file = io.BytesIO()
    Image.new("P", (side, side)).save(file, "TIFF", compression="tiff_lzw", strip_size=side * side)
    return file.getvalue()


@pytest.mark.parametrize(("name", "image"), [("Wall.exr", blank_exr), ("Wall.tif", blank_tiff)])
def test_running_out_of_memory_in_an_image_is_no_damage(project, unprefab, tmp_path, name, image):
    material = project.material("Wall", textures={"_MainTex": project.file(f"Assets/{name}", image(2048))})
    project.asset("Assets/Barn.prefab").thing("Barn", mesh=CUBE, materials=[material])
    out, failures = tmp_path / "out", 0
    command = [PROGRAM, "convert", project.save(), "-j1", "--max-texture-size", "16", "-o", out]
    for megabytes in range(20, 400, 3):
        limit = ["prlimit", f"--as={megabytes << 20}"]
        if subprocess.run([*limit, PROGRAM, "--version"], capture_output=True, check=False).returncode != 0:
            continue
        result = subprocess.run([*limit, *command], capture_output=True, check=False)
        if result.returncode == 0:
            break
        assert result.returncode == 1 and b"ran out of memory" in result.stderr
        failures += 1
    else:
        pytest.skip("this build needs more address space, as one with sanitizers does")
    assert failures > 0 and Output(out, "").report["entries"] == []
    assert Output(out, "").gltf("Barn").json["images"]
