"""The command line, the output folder, and the commands that only print."""

import json
import signal

import pytest
from program import ROOT, checked, interrupted
from unity_project import CUBE, ref

TRIANGLE = "g Wedge\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


@pytest.fixture
def shelf(project):
    for name in ("Jar [old].prefab", "Jar o.prefab", "Box.prefab", "box.unity"):
        project.asset(f"Assets/{name}").thing("<script>", mesh=CUBE, materials=[ref(1, "d" * 32)])
    return project


def written(output):
    return [row["file"] for row in output.manifest["outputs"]]


def test_an_exact_name_wins_over_a_pattern(shelf, unprefab):
    assert written(unprefab.convert(shelf, "--select", "JAR [old]")) == ["Assets/Jar [old].glb"]
    assert len(written(unprefab.convert(shelf, "--select", "assets/jar*"))) == 2
    assert "Assets/Box.prefab" in unprefab.convert(shelf, "--select", "Boxx", status=1).stderr


def test_names_do_not_collide_or_depend_on_the_selection_and_runs_add_up(shelf, unprefab):
    everything = unprefab.convert(shelf)
    assert len({name.lower() for name in written(everything)}) == 4
    first = unprefab.convert(shelf, "--select", "Assets/Box.prefab")
    unprefab.convert(shelf, "--select", "*", into=first.folder)
    assert first.files() == everything.files()
    unprefab.convert(shelf, "--select", "nothing", into=first.folder, status=1)
    assert first.files() == everything.files()


def test_a_manifest_of_something_else_is_left_alone(shelf, unprefab, tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "my web app"}')
    assert "manifest.json" in unprefab.convert(shelf, into=tmp_path, status=1).stderr
    assert "my web app" in (tmp_path / "manifest.json").read_text()


def test_exit_statuses(shelf, unprefab):
    assert unprefab.convert(shelf, "--quiet").stderr == ""
    assert "d" * 32 in unprefab.convert(shelf, "--strict", status=1).stderr
    unprefab.convert(shelf, "--format", "fbx", status=2)
    unprefab.run("convert", shelf, status=2)


def test_names_stay_text_in_the_report_page(shelf, unprefab):
    page = (unprefab.convert(shelf).folder / "report.html").read_text()
    assert page.count("<script>") == 1 and "&#60;script&#62;" in page


def test_a_model_is_a_root_only_if_nothing_uses_it(project, unprefab):
    project.file("Assets/Spare.obj", TRIANGLE)
    project.asset("Assets/Main.unity").instance(project.file("Assets/Used.obj", TRIANGLE))
    listing = checked(json.loads(unprefab.run("list", project, "--json").stdout), "list")
    assert [(root["kind"], root["name"]) for root in listing["roots"]] == [("scene", "Main"), ("model", "Spare")]
    assert len(listing["objects"]) == 3
    assert written(unprefab.convert(project, "--select", "Used.obj")) == ["Assets/Used.glb"]
    ids = checked(json.loads(unprefab.run("ids", project.folder / "Assets/Used.obj", "--json").stdout), "ids")
    assert "Mesh" in {row["class"] for row in ids["objects"]}


def test_dump_prints_the_fields_of_the_objects_asked_for(shelf, unprefab):
    (line,) = unprefab.run("dump", shelf, "--select", "box.unity", "--class", "GameObject").stdout.splitlines()
    row = checked(json.loads(line), "dump")
    assert (row["source"], row["fields"]["m_Name"]) == ("Assets/box.unity", "<script>")
    assert unprefab.run("dump", shelf, "--id", row["file_id"]).stdout == line + "\n"


@pytest.mark.parametrize("options", [[], ["--embed"], ["--format", "gltf"], ["--format", "gltf", "--embed"]])
def test_the_sample_converts_without_a_warning_on_any_number_of_threads(unprefab, options):
    output = unprefab.convert(ROOT / "sample", "--strict", "--jobs", 4, *options).validate()
    assert len(output.gltf("Hamlet").drawn()) > 50
    assert (output.folder / "textures").is_dir() == ("--embed" not in options)
    assert output.files() == unprefab.convert(ROOT / "sample", "--jobs", 1, *options).files()


def test_paths_alone_are_converted_into_a_new_folder_beside_the_first(shelf, unprefab, tmp_path):
    package = shelf.package(tmp_path / "Shelf 1.2.unitypackage")
    (tmp_path / "Shelf 1.2 converted").write_text("someone's own")
    unprefab.run(package)
    assert (tmp_path / "Shelf 1.2 converted").read_text() == "someone's own"
    assert (tmp_path / "Shelf 1.2 converted 2/manifest.json").exists()
    unprefab.run(".", cwd=shelf.folder)
    assert (tmp_path / "Project converted/manifest.json").exists()
    unprefab.run(package, tmp_path / "absent", status=2)


def test_a_command_wins_over_a_file_of_its_name(unprefab, tmp_path):
    (tmp_path / "recipes").mkdir()
    assert "ultrakill" in unprefab.run("recipes", cwd=tmp_path).stdout


def test_find_takes_many_objects_of_one_name_and_a_loop(unprefab, tmp_path):
    count = 200_000
    nodes = [{"name": "Cube", "extras": {"unity": {"id": str(number)}}} for number in range(count)]
    nodes[0]["children"] = [0, 1]
    (tmp_path / "a.gltf").write_text(json.dumps({"nodes": nodes}))
    (tmp_path / "manifest.json").write_text(json.dumps({"outputs": [{"kind": "scene", "file": "a.gltf"}]}))
    assert len(unprefab.run("find", tmp_path, "Cube").stdout.splitlines()) == count


def test_ctrl_c_removes_the_folder_of_cpp2il(project, tmp_path):
    for number in range(400):
        project.asset(f"Assets/Crate{number}.prefab").thing("Crate", mesh=CUBE)
    cpp2il, out, temporary = tmp_path / "cpp2il", tmp_path / "out", tmp_path / "temporary"
    cpp2il.write_text('#!/bin/sh\n: > "$8/note.txt"\n')
    cpp2il.chmod(0o755)
    temporary.mkdir()
    status, _ = interrupted([project.save(), "--cpp2il", cpp2il], out, signal.SIGINT, env={"TMPDIR": str(temporary)})
    assert status == -signal.SIGINT
    assert not any(temporary.iterdir())
