"""Fixtures of the tests that write a small project, run the program, and read what it wrote.

The program is $UNPREFAB, or else the release build.
"""

import signal

import pytest
from installed import SCENE, run
from program import CORPUS, PROGRAM, ROOT, Program
from unity_project import Project

# A job in the background starts with Ctrl-C ignored, and would hand that on to the program.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "Project")


@pytest.fixture
def unprefab(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("there is no corpus beside the checkout")
    return CORPUS


@pytest.fixture(scope="module")
def sample_scene(tmp_path_factory):
    """The sample's scene, as the program in the build folder writes it."""
    out = tmp_path_factory.mktemp("built")
    run(PROGRAM, "convert", ROOT / "sample", "-o", out)
    return (out / SCENE).read_bytes()
