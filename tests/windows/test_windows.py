"""Runs build/windows/unprefab.exe under Wine, beside the native program."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from program import PROGRAM, ROOT
from unity_project import Project

EXE = ROOT / "build/windows/unprefab.exe"
AWKWARD = "Mes pièces 模型"

pytestmark = pytest.mark.skipif(not EXE.exists() or not shutil.which("wine"), reason="`make test-windows` runs these")


@pytest.fixture(scope="module")
def windows():
    settings = {"WINEPREFIX": str(ROOT / "build/wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}

    def run(*arguments, status=0, **variables):
        words = ["Z:" + str(word).replace("/", "\\") if isinstance(word, Path) else word for word in arguments]
        environment = {**os.environ, **settings, "LC_ALL": "C.UTF-8", **variables}
        # Wine's server would hold pipes open for seconds after the program has ended.
        with open(EXE.parent / "out", "w+b") as out, open(EXE.parent / "errors", "w+b") as errors:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": errors}
            result = subprocess.run(["wine", EXE, *words], env=environment, timeout=300, check=False, **streams)
            out.seek(0), errors.seek(0)
            result.stdout, result.stderr = out.read(), errors.read().decode()
        assert result.returncode == status, result.stderr
        return result

    return run


def native(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, check=True).stdout


def files_of(folder):
    files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}
    assert any(path.suffix == ".glb" for path in files)
    return files


@pytest.fixture
def package(tmp_path):
    (tmp_path / AWKWARD).mkdir()
    renamed = {"Assets/Prefabs/Tree.prefab": "Assets/Prefabs/Érable 楓.prefab"}
    return Project(ROOT / "sample").package(tmp_path / AWKWARD / "Hameau été.unitypackage", renamed)


@pytest.fixture
def expected(package, tmp_path):
    native("convert", package, "-o", tmp_path / "native")
    return files_of(tmp_path / "native")


def test_a_package_at_an_awkward_path_gives_the_native_bytes(windows, package, expected):
    output = package.parent / "Résultat 出力"
    assert "Résultat 出力" in windows("convert", package, "-o", output).stderr
    assert files_of(output) == expected


def test_a_second_run_replaces_its_files_and_spills_to_a_temporary_file(windows, package, expected, tmp_path):
    windows("convert", package, "--mirror", "z", "-o", tmp_path / "out")
    windows("convert", package, "--memory", "1KB", "-o", tmp_path / "out")
    assert files_of(tmp_path / "out") == expected


def test_a_dropped_package_goes_into_a_new_folder_beside_it(windows, package, expected):
    earlier = package.parent / "Hameau été converted"
    earlier.mkdir()
    (earlier / "manifest.json").write_text("someone's own")
    windows(package)
    assert files_of(package.parent / "Hameau été converted 2") == expected
    assert [path.read_text() for path in earlier.iterdir()] == ["someone's own"]


def test_a_project_beyond_260_characters(windows, tmp_path):
    deep = tmp_path.joinpath(*["a long name " * 6 + "é"] * 4)
    scene = shutil.copytree(ROOT / "sample", deep / "Project") / "Assets/Scenes/Hamlet.unity"
    windows("convert", scene, "-o", deep / "out")
    native("convert", scene, "-o", tmp_path / "native")
    assert files_of(deep / "out") == files_of(tmp_path / "native")


def test_results_are_printed_unchanged_and_patterns_are_not_expanded(windows, package):
    arguments = ("list", package, "--json", "--select", "*")
    assert windows(*arguments).stdout == native(*arguments)
    roots = json.loads(windows("list", package, "--json", "--select", "*/[g-i]ouse.p?efab").stdout)["roots"]
    assert [root["name"] for root in roots] == ["House"]


def test_a_damaged_package_is_an_error(windows, package, tmp_path):
    package.write_bytes(package.read_bytes()[:900])
    assert "Hameau été.unitypackage" in windows("convert", package, "-o", tmp_path / "out", status=1).stderr


def test_it_needs_only_the_systems_libraries():
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", EXE], text=True)
    libraries = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
    assert {"kernel32.dll"} <= libraries <= {"kernel32.dll", "msvcrt.dll", "shell32.dll", "ws2_32.dll"}
