"""The forms that input comes in, whole and damaged."""

import hashlib
import random
import shutil
import zipfile

import pytest
from unity_project import CUBE, Project


@pytest.fixture
def yard(project):
    crate = project.asset("Assets/Props/Crate.prefab")
    crate.thing("Crate", mesh=CUBE, materials=[project.material("Bois doré", (0.6, 0.4, 0.2))])
    project.asset("Assets/Scenes/Yard.unity").instance(crate.guid)
    project.save()
    return project


def models(output):
    return {name: content for name, content in output.files().items() if name.endswith(".glb")}


@pytest.mark.parametrize("is_package_repository", [False, True])
def test_every_form_of_a_project_gives_the_same_files(yard, unprefab, tmp_path, is_package_repository):
    expected = models(unprefab.convert(yard))
    assert sorted(expected) == ["Assets/Props/Crate.glb", "Assets/Scenes/Yard.glb"]
    (tmp_path / "download/inner").mkdir(parents=True)
    package = yard.package(tmp_path / "download/inner/no extension")
    if is_package_repository:
        (yard.folder / "Assets.meta").write_text(f"fileFormatVersion: 2\nguid: {'9' * 32}\n")
    windows = shutil.copytree(yard.folder, tmp_path / "Modèles 模型")
    for path in (path for path in windows.rglob("*") if path.is_file()):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    zipped_project = shutil.make_archive(tmp_path / "project", "zip", tmp_path, "Project")
    zipped_package = shutil.make_archive(tmp_path / "package", "zip", tmp_path / "download")
    for form in (package, windows, zipped_project, zipped_package, yard.folder / "Assets"):
        assert models(unprefab.convert(form)) == expected, form


@pytest.mark.parametrize("part", ["Assets/Scenes", "Assets/Scenes/Yard.unity"])
def test_a_part_of_a_project_draws_on_the_rest(yard, unprefab, part):
    output = unprefab.convert(yard.folder / part)
    assert [row["source"] for row in output.manifest["outputs"]] == ["Assets/Scenes/Yard.unity"]
    assert output.gltf("Yard").materials("Crate")[0]["name"] == "Bois doré"


def test_the_package_cache_supplies_assets_but_no_roots(project, unprefab):
    cached = project.asset("Library/PackageCache/com.example@1/Box.prefab")
    cached.thing("Box", mesh=CUBE)
    project.asset("Assets/Main.unity").instance(cached.guid)
    output = unprefab.convert(project)
    assert [row["name"] for row in output.manifest["outputs"]] == ["Main"]
    assert output.gltf("Main").drawn() == ["Box"]


def test_several_inputs_are_one_namespace(yard, unprefab, tmp_path):
    addon = Project(tmp_path / "Addon")
    addon.asset("Assets/Dock.unity").instance(yard.asset("Assets/Props/Crate.prefab").guid)
    package = addon.package(tmp_path / "Addon.unitypackage")
    assert unprefab.convert(package).gltf("Dock").drawn() == []
    output = unprefab.convert(package, yard)
    assert output.gltf("Dock").drawn() == ["Crate"]
    assert {"name": package.name, "sha256": hashlib.sha256(package.read_bytes()).hexdigest()} in output.manifest[
        "sources"
    ]


@pytest.mark.parametrize(
    ("content", "code", "way_out"),
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "lfs-pointer", "git lfs pull"),
        ("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n<<<<<<< HEAD\n=======\n>>>>>>> b\n", "merge-conflict", "line 3"),
        ("", "damaged", "empty"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_converts(yard, unprefab, content, code, way_out):
    yard.file("Assets/Bad.prefab", content)
    output = unprefab.convert(yard, status=1)
    (entry,) = output.entries(code)
    assert entry["asset"] == "Assets/Bad.prefab" and way_out in entry["message"]
    assert "Assets/Bad.prefab" in output.stderr
    assert len(output.manifest["outputs"]) == 2


def test_a_package_that_is_cut_short_gives_what_is_whole(yard, unprefab, tmp_path):
    yard.file("Assets/Zzz.bytes", random.Random(1).randbytes(200_000))
    package = yard.package(tmp_path / "Cut.unitypackage")
    package.write_bytes(package.read_bytes()[:100_000])
    output = unprefab.convert(package, status=1)
    assert "Cut.unitypackage" in output.stderr
    assert output.gltf("Yard").drawn() == ["Crate"]


@pytest.mark.parametrize(
    "pathname", ["../../Crate.prefab", "/tmp/Crate.prefab", "C:\\Crate.prefab", "Assets/CON/a:b?.prefab"]
)
def test_no_package_entry_leaves_the_output_folder(yard, unprefab, tmp_path, pathname):
    package = yard.package(tmp_path / "Odd.unitypackage", {"Assets/Props/Crate.prefab": pathname})
    output = unprefab.convert(package, into=tmp_path / "a/b/out")
    assert len(models(output)) == 2 == len(list(tmp_path.rglob("*.glb")))
    assert not any(set(name) & set(":?\\") or "/CON/" in name for name in models(output))


def test_what_is_not_unity_content_is_refused_by_name(unprefab, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    assert "notes.txt" in unprefab.convert(tmp_path / "notes.txt", status=1).stderr
    assert "absent" in unprefab.convert(tmp_path / "absent", status=1).stderr


def test_a_build_inside_a_project_is_left_to_a_run_of_its_own(yard, unprefab, corpus):
    shutil.copytree(corpus / "built/player-2019", yard.folder / "Build", copy_function=shutil.copyfile)
    output = unprefab.convert(yard)
    assert [row["name"] for row in output.manifest["outputs"]] == ["Crate", "Yard"]
    assert "input of its own" in output.entries("not-converted")[0]["message"]
    assert [row["kind"] for row in unprefab.convert(yard.folder / "Build").manifest["outputs"]] == ["scene"]


def test_a_lone_bundle_finds_the_one_beside_it(unprefab, corpus):
    folder = corpus / "pairs/nomai-buttons/built"
    together = models(unprefab.convert(folder))
    for bundle in (path for path in folder.iterdir() if path.read_bytes().startswith(b"UnityFS")):
        output = unprefab.convert(bundle)
        assert not output.entries("missing-asset")
        assert 0 < len(models(output)) < len(together) and models(output).items() <= together.items()


def edition(folder, rgb, prefabs=("Crate",)):
    """A package whose material has that colour, and whose assets have the GUIDs of every other edition's."""
    project = Project(folder)
    paint = project.material("Paint", rgb)
    for name in prefabs:
        project.asset(f"Assets/{name}.prefab").thing(name, mesh=CUBE, materials=[paint])
    return project.package(folder.with_suffix(".unitypackage"))


def paint_of(output, name):
    return output.gltf(name).materials(name)[0]["pbrMetallicRoughness"]["baseColorFactor"][:3]


def test_of_two_editions_in_a_zip_the_report_names_the_winner(unprefab, tmp_path):
    with zipfile.ZipFile(tmp_path / "Pack.zip", "w") as archive:
        for name, rgb in {"BuiltIn": (1, 0, 0), "Copy": (1, 0, 0), "URP": (0, 0, 1)}.items():
            archive.write(edition(tmp_path / name, rgb), f"{name}.unitypackage")
    output = unprefab.convert(tmp_path / "Pack.zip", "--strict", status=1)
    (entry,) = output.entries("duplicate-guid")
    assert (entry["asset"], entry["object"]) == ("Pack.zip/URP.unitypackage", "Assets/Materials/Paint.mat")
    assert entry["message"].startswith("Pack.zip/BuiltIn.unitypackage") and "first input" in entry["message"]
    assert paint_of(output, "Crate") == [1, 0, 0]


@pytest.mark.parametrize("prefabs", [["Crate"], []], ids=["edition", "patch"])
def test_the_first_input_wins(unprefab, tmp_path, prefabs):
    base, urp = edition(tmp_path / "Base", (1, 0, 0)), edition(tmp_path / "URP", (0, 0, 1), prefabs)
    output = unprefab.convert(base, urp)
    assert paint_of(output, "Crate") == [1, 0, 0]
    assert paint_of(unprefab.convert(urp, base, into=output.folder), "Crate") == [0, 0, 1]


def test_packs_that_share_a_base_keep_their_own_version_of_it(unprefab, tmp_path):
    output = unprefab.convert(edition(tmp_path / "A", (1, 0, 0)), edition(tmp_path / "B", (0, 0, 1), ["Barrel"]))
    assert (paint_of(output, "Crate"), paint_of(output, "Barrel")) == ([1, 0, 0], [0, 0, 1])


@pytest.mark.parametrize(
    ("name", "signature"),
    [("a.7z", b"7z\xbc\xaf\x27\x1c"), ("a.rar", b"Rar!\x1a\x07\x01"), ("a.tar.gz", "gztar"), ("a.tar.xz", "xztar")],
)
def test_other_archives_are_to_be_unpacked_first(yard, unprefab, tmp_path, name, signature):
    file = tmp_path / "Downloads" / name
    file.parent.mkdir()
    if isinstance(signature, str):
        shutil.make_archive(file.parent / "a", signature, yard.folder)
    else:
        file.write_bytes(signature + bytes(100))
    assert "unpack it first" in unprefab.convert(file, status=1).stderr
    yard.package(file.parent / "Yard.unitypackage")
    (entry,) = unprefab.convert(file.parent).entries("unsupported")
    assert entry["asset"] == name and "unpack it first" in entry["message"]
