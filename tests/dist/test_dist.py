"""The downloads, as `make dist` leaves them. `make test-dist` also runs some end-to-end tests on the static program."""

import os
import shutil
import sys
import zipfile

import pytest
from installed import DIST, SCENE, run
from program import ROOT


def download(pattern):
    (path,) = DIST.glob(pattern)
    return path


def test_each_download_has_its_checksum():
    assert run("sha256sum", "--check", "SHA256SUMS", cwd=DIST).count(": OK") == 5


def test_the_program_loads_no_library():
    assert "no dynamic section" in run("readelf", "--dynamic", download("*-linux-x86_64"), env={"LC_ALL": "C"})


@pytest.mark.skipif(os.geteuid() != 0, reason="chroot needs root")
def test_the_program_runs_where_there_is_no_other_file(tmp_path, sample_scene):
    shutil.copy(download("*-linux-x86_64"), tmp_path / "unprefab")
    shutil.copytree(ROOT / "sample", tmp_path / "sample")
    run("chroot", tmp_path, "/unprefab", "convert", "/sample", "-o", "/out")
    assert (tmp_path / "out" / SCENE).read_bytes() == sample_scene


def test_the_wheel_needs_only_an_old_c_library(tmp_path, sample_scene):
    wheel = download("*manylinux_2_28_x86_64.whl")
    assert "requires no external shared libraries" in run(sys.executable, "-m", "auditwheel", "-v", "show", wheel)
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path, wheel)
    script = "import sys, unprefab; assert unprefab.convert(sys.argv[1], 'module').ok; print(unprefab.__file__)"
    assert run(sys.executable, "-c", script, ROOT / "sample", cwd=tmp_path).startswith(str(tmp_path))
    run(tmp_path / "bin/unprefab", "convert", ROOT / "sample", "-o", tmp_path / "command")
    assert (tmp_path / "module" / SCENE).read_bytes() == (tmp_path / "command" / SCENE).read_bytes() == sample_scene


@pytest.mark.parametrize(
    ("pattern", "content"),
    [
        ("*-windows-x86_64.zip", {"unprefab.exe"}),
        ("*-web.zip", {"index.html", "core.wasm", "worker.js"}),
        ("*manylinux*.whl", {"libunprefab.so"}),
    ],
)
def test_an_archive_has_its_program_and_the_licenses(pattern, content):
    with zipfile.ZipFile(download(pattern)) as archive:
        members = {name.rsplit("/", 1)[1]: name for name in archive.namelist()}
        licenses = archive.read(members["THIRD-PARTY-LICENSES.txt"]).decode()
    assert content | {"LICENSE"} <= members.keys()
    for holder in ("Yann Collet", "Eric Biggers", "three.js authors", "SIL OPEN FONT LICENSE"):
        assert holder.lower() in licenses.lower()
