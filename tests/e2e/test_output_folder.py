"""The output folder harms nothing that it holds, and its manifest and report tell of all that it holds."""

import io
import json
import os
import resource
import shutil
import subprocess

import generated_game as made
import pytest
from PIL import Image
from program import LEDGER, PROGRAM, RECORD, ROOT, Output
from unity_project import CUBE, SPHERE, Project, guid_of, ref

OBJ = "v 0 0 0\nv {0} 0 0\nv 0 1 0\nf 1 2 3\n"
STORED = ROOT / "tests/fixtures/format-1"


def png(color, side=2):
    file = io.BytesIO()
    Image.new("RGB", (side, side), color).save(file, "PNG")
    return file.getvalue()


def add_textured(project, name, color):
    material = project.material(name, textures={"_MainTex": project.file(f"Assets/{name}.png", png(color))})
    project.asset(f"Assets/{name}.prefab").thing(name, mesh=CUBE, materials=[material])
    return material


def rows(output):
    return [row["file"] for row in output.manifest["outputs"]]


def textures(folder):
    return sorted(path.name.split("-")[0] for path in folder.glob("textures/*"))


def remove(project, path):
    for ending in ("", ".meta"):
        (project / (path + ending)).unlink()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def farm(project):
    """Barn and Shed have a texture each, Hut shares Barn's, and Well lacks its material."""
    project.asset("Assets/Hut.prefab").thing("Hut", mesh=CUBE, materials=[add_textured(project, "Barn", "red")])
    add_textured(project, "Shed", "blue")
    project.asset("Assets/Well.prefab").thing("Well", mesh=CUBE, materials=[ref(2100000, guid_of("Moss"))])
    return project.save()


@pytest.fixture
def models(tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/Car.obj").write_text(OBJ.format(1))
    return tmp_path / "models"


def pack(folder, name, guid=None):
    """A project whose Demo.unity holds one object of that name."""
    project = Project(folder)
    project.asset("Assets/Scenes/Demo.unity").thing(name, mesh=CUBE)
    meta = project.save() / "Assets/Scenes/Demo.unity.meta"
    meta.write_text(f"fileFormatVersion: 2\nguid: {guid or guid_of(name)}\n")
    return folder


@pytest.mark.parametrize(
    ("name", "form"), [("Car.glb", "glb"), ("Car.gltf", "gltf"), ("Car.bin", "gltf"), ("Car.json", "entities")]
)
def test_a_file_of_the_user_is_never_replaced(unprefab, models, name, form):
    (models / name).write_text("mine")
    first = unprefab.convert(models, "--format", form, into=models)
    (file,) = rows(first)
    assert file.startswith("Car-") and file in first.stderr and file in first.entries("name-taken")[0]["message"]
    (models / RECORD).unlink()
    again = unprefab.convert(models, "--format", form, "--force", "--prune", "--strict", into=models)
    assert rows(again) == [file]
    assert (models / name).read_text() == "mine"


@pytest.mark.parametrize("name", ["report.json", "report.html", "materials.json"])
def test_nor_is_one_with_the_name_of_a_summary(unprefab, farm, out, name):
    out.mkdir()
    (out / name).write_text("mine")
    for _ in range(2):
        assert name in unprefab.convert(farm, "--custom-shader", "Standard", into=out).stderr
    assert (out / name).read_text() == "mine"
    assert len(list(out.glob(name.replace(".", "-*.")))) == 1


def test_nor_a_link_a_folder_or_a_file_with_the_name_of_a_texture(unprefab, farm, out):
    (texture,) = [name for name in unprefab.convert(farm).files() if name.startswith("textures/Barn")]
    (out / "Assets/Shed.glb").mkdir(parents=True)
    (out / "Assets/Hut.glb").symlink_to("nowhere")
    (out / "textures").mkdir()
    (out / texture).write_text("mine")
    output = unprefab.convert(farm, into=out).folder
    assert (out / "Assets/Hut.glb").is_symlink() and (out / texture).read_text() == "mine"
    barn = Output(output, "").gltf("Barn")
    assert (out / "Assets" / barn.json["images"][0]["uri"]).read_bytes() == png("red")


def test_extract_replaces_no_file_of_the_user(unprefab, project, out, tmp_path):
    project.file("Assets/Same.txt", "same")
    project.file("Assets/Other.txt", "theirs")
    package = project.package(tmp_path / "Pack.unitypackage")
    (out / "Assets").mkdir(parents=True)
    (out / "Assets/Same.txt").write_text("same")
    (out / "Assets/Other.txt").write_text("mine")
    for _ in range(2):
        output = unprefab.write("extract", package, "--type", "file", into=out)
        texts = sorted(path.read_text() for path in out.glob("Assets/*.txt"))
        assert texts == ["mine", "same", "theirs"] and len(rows(output)) == 4
    # That a file had the right content once does not make it ours.
    project.file("Assets/Same.txt", "changed")
    unprefab.write("extract", project.package(package), "--type", "file", into=out)
    assert (out / "Assets/Same.txt").read_text() == "same"


@pytest.mark.parametrize("options", [(), ("--force",)])
def test_an_edited_output_is_set_aside_before_it_is_written_again(unprefab, farm, out, options):
    barn = unprefab.convert(farm, into=out).files()["Assets/Barn.glb"]
    for edit, copy in (("first", "Barn.glb.edited"), ("second", "Barn.glb.edited2")):
        (out / "Assets/Barn.glb").write_text(edit)
        assert copy in unprefab.convert(farm, *options, into=out).stderr
        assert (out / "Assets" / copy).read_text() == edit
        assert (out / "Assets/Barn.glb").read_bytes() == barn


@pytest.mark.parametrize("below", [".", "out"])
def test_a_model_in_the_output_folder_is_an_input_like_any_other(unprefab, models, below):
    (models / below).mkdir(exist_ok=True)
    for size in (1, 22):
        (models / below / "Bus.obj").write_text(OBJ.format(size))
        output = unprefab.convert(models, into=models / below)
        assert max(accessor.get("max", [0])[0] for accessor in output.gltf("Bus").json["accessors"]) == size
    stamp = (models / below / "manifest.json").stat().st_mtime_ns
    assert "2 up to date" in unprefab.convert(models, into=models / below).stderr
    assert (models / below / "manifest.json").stat().st_mtime_ns == stamp


def test_extract_does_not_take_its_own_files_for_input(unprefab, farm):
    first = rows(unprefab.write("extract", farm, into=farm / "out"))
    assert rows(unprefab.write("extract", farm, into=farm / "out")) == first and len(first) == 4


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize(
    ("first", "second", "guid"), [("A", "B", None), ("A", "B", guid_of("template")), ("a/Pack", "b/Pack", None)]
)
def test_two_packs_with_one_path_both_stay(unprefab, tmp_path, out, first, second, guid, has_record):
    packs = [pack(tmp_path / first, "Castle", guid), pack(tmp_path / second, "Forest", guid)]
    castle = unprefab.convert(packs[0], into=out).files()["Assets/Scenes/Demo.glb"]
    seen = []
    for inputs in ([packs[1]], [packs[0]], [packs[1]], packs)[: 3 if guid else 4]:
        if not has_record:
            (out / RECORD).unlink()
        output = unprefab.convert(*inputs, "--prune", into=out)
        seen.append(rows(output))
        assert (out / "Assets/Scenes/Demo.glb").read_bytes() == castle
        assert output.report["totals"]["renderers"]["converted"] == 2
    assert len(seen[0]) == 2 and all(files == seen[0] for files in seen)
    assert "Demo-" in unprefab.run("find", out, "Forest").stdout


def test_two_loose_models_of_one_name_both_stay(unprefab, tmp_path, out):
    for size in (1, 2):
        (tmp_path / f"{size}/source").mkdir(parents=True)
        (tmp_path / f"{size}/source/model.obj").write_text(OBJ.format(size))
        output = unprefab.convert(tmp_path / f"{size}/source", into=out)
        extracted = unprefab.write(
            "extract", tmp_path / f"{size}/source", "--type", "mesh", into=tmp_path / "extracted"
        )
    assert len(rows(output)) == len(rows(extracted)) == 2


def test_a_new_release_or_a_moved_project_replaces_its_outputs(unprefab, project, farm, out, tmp_path):
    before = rows(unprefab.convert(project.package(tmp_path / "Farm 1.unitypackage"), into=out))
    project.asset("Assets/Well.prefab").thing("Bucket", parent=list(project.asset("Assets/Well.prefab").objects)[1])
    output = unprefab.convert(project.package(tmp_path / "Farm 2.unitypackage"), into=out)
    assert rows(output) == before and output.gltf("Well").node("Well/Bucket")
    assert "replace those of Farm 1.unitypackage" in output.stderr
    assert rows(unprefab.convert(farm, into=out)) == before
    assert "4 up to date" in unprefab.convert(farm.rename(tmp_path / "Moved"), into=out).stderr


@pytest.mark.parametrize("options", [(), ("--force",), ("--select", "Well")])
@pytest.mark.parametrize("has_record", [True, False])
def test_renamed_and_deleted_assets_leave_the_manifest(unprefab, farm, out, options, has_record):
    unprefab.convert(farm, into=out)
    remove(farm, "Assets/Shed.prefab")
    for ending in ("", ".meta"):
        (farm / f"Assets/Hut.prefab{ending}").rename(farm / f"Assets/Cabin.prefab{ending}")
    if not has_record:
        (out / RECORD).unlink()
    output = unprefab.convert(farm, *options, into=out)
    assert [entry["asset"] for entry in output.entries("stale-output")] == ["Assets/Hut.prefab", "Assets/Shed.prefab"]
    assert "Assets/Shed.glb" in output.stderr and (out / "Assets/Shed.glb").exists()
    assert not {"Assets/Hut.glb", "Assets/Shed.glb"} & set(rows(output))
    cabin = unprefab.convert(farm, into=out).gltf("Cabin").nodes[0]["extras"]["unity"]["id"]
    assert unprefab.run("find", out, cabin).stdout.count("\n") == 1

    unprefab.convert(farm, "--prune", into=out)
    assert unprefab.convert(farm, into=out).files().keys() == unprefab.convert(farm).files().keys()


def test_prune_spares_what_is_edited_used_or_the_users(unprefab, project, farm, out):
    add_textured(project, "Mill", "green")
    add_textured(project, "Silo", "white")
    unprefab.convert(project, into=out)
    for name in ("Barn", "Mill", "Shed", "Silo"):
        remove(farm, f"Assets/{name}.prefab")
    (silo,) = out.glob("textures/Silo*")
    for path in (out / "Assets/Mill.glb", silo):
        times = path.stat()
        path.write_bytes(path.read_bytes()[::-1])
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    (out / "textures/Mine-0123456789.png").write_text("mine")
    (out / RECORD).unlink()
    output = unprefab.convert(farm, "--prune", "--select", "Well", into=out)
    assert sorted(path.stem for path in out.glob("Assets/*")) == ["Hut", "Mill", "Well"]
    assert textures(out) == ["Barn", "Mill", "Mine", "Silo"]
    assert len(output.entries("edited-file")) == 2


def test_prune_deletes_an_old_texture_and_the_buffer_of_a_gltf(unprefab, farm, out):
    unprefab.convert(farm, "--format", "gltf", into=out)
    (farm / "Assets/Barn.png").write_bytes(png("green"))
    remove(farm, "Assets/Shed.prefab")
    pruned = unprefab.convert(farm, "--format", "gltf", "--prune", into=out)
    assert pruned.files().keys() == unprefab.convert(farm, "--format", "gltf").files().keys()


def test_nothing_is_dropped_that_the_run_has_not_looked_for(unprefab, farm, out, tmp_path):
    everything = rows(unprefab.convert(farm, into=out))
    assert rows(unprefab.convert(farm / "Assets/Barn.prefab", "--prune", into=out)) == everything
    assert set(everything) < set(rows(unprefab.write("extract", farm, "--type", "texture", into=out)))
    assert len(rows(unprefab.convert(farm, "--prune", "--combine", "All", into=out))) == len(everything) + 3
    assert len(rows(unprefab.convert(farm, "--prune", into=out))) == len(everything) + 3

    made.write_game(tmp_path / "game", 30)
    whole = unprefab.convert(tmp_path / "game")
    everything, name = rows(whole), whole.manifest["outputs"][0]["name"]
    assert rows(unprefab.convert(tmp_path / "game", "--select", name, "--prune", into=whole.folder)) == everything
    bundle = max((tmp_path / "game").rglob("*.bundle"), key=lambda path: path.stat().st_size)
    bundle.write_bytes(bundle.read_bytes()[:60])
    assert rows(unprefab.convert(tmp_path / "game", "--prune", into=whole.folder, status=1)) == everything


def test_extract_drops_the_rows_of_deleted_assets(unprefab, farm, out):
    unprefab.write("extract", farm, "--type", "texture", into=out)
    remove(farm, "Assets/Shed.png")
    assert rows(unprefab.write("extract", farm, "--type", "texture", into=out)) == ["texture/Assets/Barn.png"]


def test_a_deleted_file_loses_its_row(unprefab, farm, out):
    unprefab.convert(farm, into=out)
    (out / "Assets/Well.glb").unlink()
    output = unprefab.convert(farm, "--select", "Hut", into=out)
    assert "Assets/Well.glb" not in rows(output) and not output.entries("missing-asset")


@pytest.mark.parametrize("options", [(), ("--force",)])
def test_a_selection_keeps_the_report_of_the_others(unprefab, project, farm, out, options):
    project.file("Assets/Tractor.blend", "BLENDER")
    custom = ("--custom-shader", "Standard")
    whole = unprefab.convert(farm, *custom, into=out).files()
    (out / RECORD).unlink()
    output = unprefab.convert(farm, *custom, "--select", "Hut", "--strict", *options, into=out)
    assert output.entries("missing-asset") and output.entries("unsupported")
    for name in ("report.json", "report.html", "manifest.json"):
        assert output.files()[name] == whole[name]
    assert json.loads(output.files()["materials.json"]) == json.loads(whole["materials.json"])


def test_selections_add_up_to_the_report_of_a_whole_run(unprefab, farm, out):
    for name in ("Well", "Hut", "Shed", "Barn"):
        output = unprefab.convert(farm, "--select", name, into=out)
    assert output.report == unprefab.convert(farm).report
    extracted = unprefab.write("extract", farm, "--select", "Barn", into=out)
    assert extracted.report["entries"] == output.report["entries"]


def test_an_entry_ends_when_its_output_is_mended(unprefab, project, farm, out):
    good = (farm / "Assets/Hut.prefab").read_text()
    (farm / "Assets/Hut.prefab").write_text("")
    unprefab.convert(farm, into=out, status=1)
    assert unprefab.convert(farm, "--select", "Barn", into=out).entries("damaged")
    (farm / "Assets/Hut.prefab").write_text(good)
    assert not unprefab.convert(farm, "--select", "Hut", into=out).entries("damaged")


def test_runs_at_once_take_turns(unprefab, project, out):
    for number in range(120):
        project.asset(f"Assets/{'abcd'[number % 4]}{number}.prefab").thing("Crate", mesh=SPHERE)
    folder = project.save()
    runs = [subprocess.Popen([PROGRAM, "convert", folder, "-q", "--select", f"{x}*.prefab", "-o", out]) for x in "bcd"]
    runs.append(subprocess.Popen([PROGRAM, "convert", folder, "-q", "--select", "Assets/a*", "-o", out]))
    assert [run.wait(120) for run in runs] == [0] * 4
    whole = unprefab.convert(folder)
    assert (Output(out, "").manifest, Output(out, "").report) == (whole.manifest, whole.report)


@pytest.mark.parametrize("options", [(), ("--combine", "All")])
def test_an_output_whose_texture_cannot_be_written_stays_as_it_was(unprefab, farm, out, options):
    before = unprefab.convert(farm, *options, into=out).files()
    shutil.rmtree(out / "textures")
    (out / "textures").write_text("in the way")
    output = unprefab.convert(farm, *options, into=out, status=1)
    assert {name: data for name, data in before.items() if name.endswith(".glb")}.items() <= output.files().items()
    assert output.files()["manifest.json"] == before["manifest.json"]
    assert all("textures/" in entry["message"] and entry["files"] for entry in output.entries("write-failed"))
    (out / "textures").unlink()
    assert unprefab.convert(farm, *options, into=out).files() == before


@pytest.mark.parametrize("command", ["convert", "extract"])
def test_a_full_disk_stops_the_run_at_once(unprefab, project, out, command):
    noise = io.BytesIO()
    Image.effect_noise((300, 300), 90).save(noise, "PNG")
    for number in range(20):
        add_textured(project, f"Crate{number:02}", "red")
    project.file("Assets/Crate02.png", noise.getvalue())

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    stderr = unprefab.run(command, project, "-j1", "-o", out, status=1, preexec_fn=leave_little_room).stderr
    assert "the disk is full" in stderr and len(rows(Output(out, ""))) == 2
    assert len(rows(unprefab.write(command, project, into=out))) == (20 if command == "convert" else 40)


def test_a_gltf_and_its_buffer_are_replaced_together(unprefab, project, out):
    prefab = project.asset("Assets/Crate.prefab")
    crate = prefab.thing("Crate", mesh=CUBE)
    before = unprefab.convert(project, "--format", "gltf", into=out).files()
    prefab.thing("Lid" * 30_000, crate, mesh=SPHERE)

    def leave_room_for_the_buffer():
        resource.setrlimit(resource.RLIMIT_FSIZE, (80_000, 80_000))

    result = unprefab.run(
        "convert", project, "--format", "gltf", "-o", out, status=1, preexec_fn=leave_room_for_the_buffer
    )
    assert "Crate.gltf: cannot write" in result.stderr
    assert (out / "Assets/Crate.bin").read_bytes() == before["Assets/Crate.bin"] and not list(out.rglob("*.tmp"))


def test_the_ledger_depends_on_no_time_place_or_thread(unprefab, farm, tmp_path):
    copy = shutil.copytree(farm, tmp_path / "elsewhere" / farm.name, copy_function=shutil.copyfile)
    first, second = unprefab.convert(farm, "-j1").folder, unprefab.convert(copy, "-j4").folder
    assert (first / LEDGER).read_bytes() == (second / LEDGER).read_bytes()


@pytest.mark.parametrize("damage", [None, b"\xff{\n[]\n"])
def test_without_its_ledger_a_folder_is_known_by_its_manifest(unprefab, farm, out, damage):
    whole = unprefab.convert(farm, into=out).files()
    (out / LEDGER).write_bytes(damage) if damage else (out / LEDGER).unlink()
    assert unprefab.convert(farm, "--select", "Barn", "--prune", into=out).entries("missing-asset")
    assert textures(out) == ["Barn", "Shed"]
    assert unprefab.convert(farm, into=out).files() == whole


def test_a_folder_of_the_first_release_is_ours(unprefab, tmp_path, out):
    shutil.copytree(STORED / "output", out)
    (out / "manifest.json").touch()
    project = shutil.copytree(STORED / "project", tmp_path / "project")
    output = unprefab.convert(project, "--recipe", STORED / "recipe.json", "--prune", "--strict", into=out)
    assert output.files().keys() == Output(STORED / "output", "").files().keys()
    remove(project, "Assets/Harbour.unity")
    unprefab.convert(project, "--prune", into=out)
    assert not (out / "levels").exists() and not (out / "meshes").exists()


def test_another_pack_does_not_replace_the_outputs_of_the_first_release(unprefab, project, out):
    shutil.copytree(STORED / "output", out)
    project.asset("Assets/Harbour.unity").thing("Quay", mesh=CUBE)
    output = unprefab.convert(project, "--recipe", STORED / "recipe.json", "--prune", into=out)
    assert len(rows(output)) == 3
    assert (out / "levels/harbour.glb").read_bytes() == (STORED / "output/levels/harbour.glb").read_bytes()


def test_names_that_are_not_unicode_are_known_again(unprefab, tmp_path, out):
    folder = tmp_path / os.fsdecode(b"mod\xe8les")
    folder.mkdir()
    for size in (1, 2):
        (folder / os.fsdecode(b"caf\xe9.obj")).write_text(OBJ.format(size))
        result = subprocess.run([PROGRAM, "convert", folder, "-o", out], capture_output=True, check=True)
        (out / RECORD).unlink()
    assert len(rows(Output(out, ""))) == 1 and b"stale-output" not in result.stderr
