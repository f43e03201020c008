"""A full disk, a read-only folder, Ctrl-C and a kill: no partial file, and earlier output stays."""

import os
import resource
import signal
import subprocess
import time

import pytest
from program import PROGRAM, Output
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


def interrupted(crates, out, number):
    """Sends the signal once a few outputs are there. Returns the exit status and standard error."""
    with subprocess.Popen([PROGRAM, "convert", crates, "-o", out, "-j1"], stderr=subprocess.PIPE, text=True) as process:
        # It runs only in short turns, so that it cannot finish before the signal however slow this test is.
        while True:
            process.send_signal(signal.SIGSTOP)
            if len(list(out.glob("Assets/*.glb"))) >= 3:
                break
            assert process.poll() is None
            process.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        return process.wait(60), process.stderr.read()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_whole_files_and_is_resumed(crates, unprefab, tmp_path, number):
    whole, out = unprefab.convert(crates).files(), tmp_path / "out"
    status, stderr = interrupted(crates, out, number)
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
