"""The converter in the page's worker, beside the native program. It needs `make web`."""

import pytest
from program import ROOT
from unity_project import CUBE, Project, guid_of

from web import digests_of, web_core


@pytest.fixture(scope="module")
def core(browser):
    with browser.new_context() as context, web_core(context, ROOT / "build/web") as core:
        yield core


def assert_as_native(core, unprefab, path, format="glb", status=0):
    expected = digests_of(unprefab.convert(path, "--format", format, status=status).folder)
    result = core.convert(path, format)
    assert (result["failure"], result["files"]) == (None, expected)
    assert any(name.endswith(".glb") for name in expected)


@pytest.mark.parametrize("format", ["glb", "entities"])
def test_a_folder_gives_the_native_bytes(core, unprefab, format):
    assert_as_native(core, unprefab, ROOT / "sample", format)


def test_a_package_gives_the_native_bytes(core, unprefab, tmp_path):
    assert_as_native(core, unprefab, Project(ROOT / "sample").package(tmp_path / "Hameau été.unitypackage"))


def test_a_package_that_unpacks_to_more_than_the_budget(core, unprefab, project, tmp_path):
    # The package is sorted by path, so the prefab lies behind the filler.
    project.file("Assets/Filler.bytes", bytes(400 << 20))
    project.asset("Assets/Last.prefab").thing("Box", mesh=CUBE)
    package = project.package(tmp_path / "Large.unitypackage")
    (project.folder / "Assets/Filler.bytes").unlink()
    assert_as_native(core, unprefab, package)


def test_the_stack_holds_all_that_the_limits_allow(core, unprefab, project, tmp_path):
    scene, parent = project.asset("Assets/Deep.unity"), 0
    for _ in range(4096):
        parent = scene.thing("Step", parent)
    for level in range(64):
        prefab = project.asset(f"Assets/Level{level}.prefab")
        root = prefab.thing("Root")
        if level:
            prefab.instance(guid_of(f"Assets/Level{level - 1}.prefab"), parent=root)
    project.file("Assets/Beyond.prefab", "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_Name: " + "[" * 999 + "]" * 999)
    assert_as_native(core, unprefab, project.package(tmp_path / "Deep.unitypackage"), status=1)
