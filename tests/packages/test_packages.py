"""Each way to install, tried outside the checkout. `make test-packages` builds the wheel and the .deb first."""

import os
import sys

import numpy as np
import pytest
from installed import DIST, SCENE, run
from program import ROOT
from test_animation import clip, line, rig
from test_terrain import TOP, add_terrain
from unity_project import Project


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("dpkg-deb", "--extract", *DIST.glob("*.deb"), folder)
    return folder / "usr"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_gives_the_command_and_the_module(tmp_path, sample_scene, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    run(programs / "pip", "install", *(DIST.glob("*-linux_*.whl") if source == "wheel" else [f"git+{ROOT.as_uri()}"]))
    run(programs / "unprefab", "convert", ROOT / "sample", "-o", "command", cwd=tmp_path)
    script = "import sys, unprefab; assert unprefab.convert(sys.argv[1], 'module').ok"
    run(programs / "python", "-c", script, ROOT / "sample", cwd=tmp_path)
    assert (tmp_path / "command" / SCENE).read_bytes() == (tmp_path / "module" / SCENE).read_bytes() == sample_scene
    assert list(tmp_path.glob("venv/lib/*/site-packages/unprefab/py.typed"))


def test_the_deb_gives_the_command_with_its_help(tmp_path, prefix, sample_scene):
    run(prefix / "bin/unprefab", "convert", ROOT / "sample", "-o", "out", cwd=tmp_path)
    assert (tmp_path / "out" / SCENE).read_bytes() == sample_scene
    needs = run("dpkg-deb", "--field", *DIST.glob("*.deb"), "Depends")
    assert "libdeflate0" in needs and "liblzma5" in needs and "libtiff" in needs
    assert "--select" in (prefix / "share/bash-completion/completions/unprefab").read_text()
    assert (prefix / "share/man/man1/unprefab.1").read_text().startswith(".TH UNPREFAB")


def built_example(name, prefix, folder):
    run("cmake", "-S", ROOT / "examples" / name, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return folder


def test_the_cpp_example(tmp_path, prefix, sample_scene):
    program = built_example("cpp", prefix, tmp_path / "build") / "convert_scenes"
    assert run(program, ROOT / "sample", tmp_path / "out").splitlines() == ["1 of 1", SCENE]
    assert (tmp_path / "out" / SCENE).read_bytes() == sample_scene


@pytest.mark.parametrize("finder", ["cmake", "pkg-config"])
def test_the_c_example(tmp_path, prefix, finder):
    program = tmp_path / "scene_summary"
    if finder == "cmake":
        program = built_example("c", prefix, tmp_path / "build") / program.name
    else:
        (described,) = prefix.rglob("unprefab.pc")
        flags = run("pkg-config", "--cflags", "--libs", described).split()
        source = ROOT / "examples/c/scene_summary.c"
        run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", source, *flags, "-o", program)
    project = Project(tmp_path / "Project")
    add_terrain(project, np.full((33, 33), TOP // 2, "<i2"), height=8.0)
    rig(project, clip(project, "Wave", m_PositionCurves=[line("Arm", (0, 0, 0), (1, 0, 0))]))
    environment = {**os.environ, "LD_LIBRARY_PATH": str(next(prefix.rglob("libunprefab.so")).parent)}
    lines = run(program, str(project), env=environment).splitlines()
    assert "  terrain Ground: 33 samples a side, up to 4.0 m" in lines
    assert lines[lines.index("Assets/Rig.prefab: 3 nodes, 12 triangles") + 1] == "  clip Wave: 1 tracks, 1.00 s"
