"""Fixtures of the tests that write a small project, run the program, and read what it wrote.

The program is $UNPREFAB, or else the release build.
"""

import pytest
from program import CORPUS, Program
from unity_project import Project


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
