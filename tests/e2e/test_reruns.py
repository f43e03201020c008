"""A second run into the same folder does only what has changed, and ends as a first run would."""

import io
import json
import os
import shutil

import generated_game as made
import pytest
from PIL import Image
from program import RECORD
from unity_project import CUBE, guid_of, ref

OBJ = "v 0 0 0\nv {0} 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n"


def png(color):
    file = io.BytesIO()
    Image.new("RGB", (2, 2), color).save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def town(project):
    """Barn and House share a textured material; Street holds a House; Well and the model Rock stand alone."""
    wall = project.material("Wall", textures={"_MainTex": project.file("Assets/Brick.png", png("red"))})
    project.asset("Assets/Barn.prefab").thing("Barn", mesh=CUBE, materials=[wall])
    project.asset("Assets/House.prefab").thing("House", mesh=CUBE, materials=[wall])
    project.asset("Assets/Street.unity").instance(guid_of("Assets/House.prefab"))
    project.asset("Assets/Well.prefab").thing("Well", mesh=CUBE, materials=[ref(2100000, guid_of("Assets/Moss.mat"))])
    project.file("Assets/Rock.obj", OBJ.format(1))
    return project.save()


def identities(folder):
    return {path.stem: path.stat().st_ino for path in folder.rglob("*.glb")}


@pytest.fixture
def rerun(unprefab, tmp_path):
    """Runs into one folder, checks it against a first run, and returns the names of the outputs that were written."""
    out, held = tmp_path / "out", []

    def run(*arguments):
        before = identities(out)
        # While a file is open, no new one can have its number.
        held.extend(path.open("rb") for path in out.rglob("*.glb"))
        files = unprefab.convert(*arguments, into=out).files()
        assert unprefab.convert(*arguments).files().items() <= files.items()
        return sorted(name for name, number in identities(out).items() if before.get(name) != number)

    yield run
    for file in held:
        file.close()


def replace(path, old, new):
    """Keeps the file's size and its time, as an archiver may."""
    status = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_nothing_is_written_when_nothing_changed_unless_it_is_forced(town, rerun, unprefab, tmp_path):
    everything = rerun(town)
    assert everything == ["Barn", "House", "Rock", "Street", "Well"]
    assert rerun(town) == []
    assert rerun(town, "--force") == everything
    again = unprefab.convert(town, "--strict", into=tmp_path / "out", status=1)
    assert "5 up to date" in again.stderr and guid_of("Assets/Moss.mat") in again.stderr


@pytest.mark.parametrize(
    ("change", "written"),
    [
        (lambda assets: replace(assets / "House.prefab", "m_Layer: 0", "m_Layer: 1"), ["House", "Street"]),
        (lambda assets: replace(assets / "Materials/Wall.mat", "r: 1", "r: 0"), ["Barn", "House", "Street"]),
        (lambda assets: (assets / "Brick.png").write_bytes(png("blue")), ["Barn", "House", "Street"]),
        (lambda assets: (assets / "Brick.png").unlink(), ["Barn", "House", "Street"]),
        (lambda assets: (assets / "Rock.obj").write_text(OBJ.format(2)), ["Rock"]),
        (lambda assets: replace(assets / "Rock.obj.meta", "guid: ", "ModelImporter: {}\nguid: "), ["Rock"]),
        (lambda assets: (assets / "Barn.prefab").touch(), []),
    ],
)
def test_only_what_depends_on_a_change_is_written(town, rerun, change, written):
    rerun(town)
    change(town / "Assets")
    assert rerun(town) == written
    assert rerun(town) == []


def test_an_asset_that_was_missing_is_taken_up(town, project, rerun):
    rerun(town)
    project.file("Assets/Moss.mat", (town / "Assets/Materials/Wall.mat").read_text())
    assert rerun(town) == ["Well"]


def test_the_report_counts_each_thing_of_the_outputs_that_are_kept(town, project, rerun):
    for name in ("green", "blue"):
        textures = {"_MainTex": project.file(f"Assets/{name}.png", png(name)), "_BumpMap": guid_of(name)}
        materials = [project.material(name, textures=textures), ref(2100000, guid_of(f"{name}.mat"))]
        project.asset(f"Assets/{name}.prefab").thing(name, mesh=CUBE, materials=materials)
    rerun(project)
    (town / "Assets/Rock.obj").write_text(OBJ.format(2))
    assert rerun(town) == ["Rock"]


def test_other_options_write_all_again(town, rerun):
    everything = rerun(town)
    assert rerun(town, "--mirror", "z") == everything
    assert rerun(town, "--mirror", "z", "--jobs", 1) == []


def test_a_wider_selection_adds_to_a_narrow_one(town, rerun):
    assert rerun(town, "--select", "House") == ["House"]
    assert rerun(town) == ["Barn", "Rock", "Street", "Well"]


def test_a_file_that_was_removed_or_changed_is_restored(town, rerun, unprefab, tmp_path):
    rerun(town)
    shutil.rmtree(tmp_path / "out/textures")
    assert rerun(town) == ["Barn", "House", "Street"]
    well = tmp_path / "out/Assets/Well.glb"
    well.write_bytes(bytes(well.stat().st_size))
    os.utime(well, ns=(0, (tmp_path / "out" / RECORD).stat().st_mtime_ns + 1000))
    assert "Wrote 1 file" in unprefab.convert(town, into=tmp_path / "out").stderr
    assert rerun(town) == []
    (tmp_path / "out/report.html").unlink()
    assert rerun(town) == []


def test_a_new_release_of_a_package_costs_only_its_changes(town, project, rerun, tmp_path):
    rerun(project.package(tmp_path / "Town.unitypackage"))
    project.asset("Assets/Barn.prefab").thing("Door", parent=list(project.asset("Assets/Barn.prefab").objects)[1])
    before = identities(tmp_path / "out")
    (tmp_path / "out/manifest.json").unlink()
    assert rerun(project.package(tmp_path / "Town.unitypackage")) == ["Barn"]
    assert identities(tmp_path / "out").keys() == before.keys()


def test_a_changed_bundle_costs_only_its_users(rerun, tmp_path):
    made.write_game(tmp_path / "game", 30)
    everything = rerun(tmp_path / "game")
    bundle = max((tmp_path / "game").rglob("*.bundle"), key=lambda path: path.stat().st_size)
    bundle.write_bytes(bundle.read_bytes())
    assert len(rerun(tmp_path / "game")) == 1 < len(everything)


def test_a_catalog_of_any_name_leads_to_its_changed_bundles(rerun, tmp_path):
    made.write_game(tmp_path / "game", 30)
    (catalog,) = (tmp_path / "game").rglob("catalog.*")
    index = catalog.rename(catalog.with_stem("index"))
    assert rerun(index)
    assert rerun(index) == []
    bundle = max((tmp_path / "game").rglob("*.bundle"), key=lambda path: path.stat().st_size)
    assert bundle.parent != index.parent
    bundle.write_bytes(bundle.read_bytes())
    assert rerun(index)


def test_ids_and_materials_that_span_the_run_stay_whole(town, rerun):
    options = ("--name-id", "Well=well", "--custom-shader", "Standard")
    rerun(town, *options)
    assert rerun(town, *options) == []
    (town / "Assets/Rock.obj").write_text(OBJ.format(2))
    assert "Rock" in rerun(town, *options)


@pytest.mark.parametrize("damage", [b"", b"\xff{", b'{"step":1,"parts":[1]}\n{"run":1,"entries":[[9,99]]}\n'])
def test_a_damaged_record_only_costs_time(town, rerun, tmp_path, damage):
    everything = rerun(town)
    (tmp_path / "out" / RECORD).write_bytes(damage)
    assert rerun(town) == everything


def test_the_output_may_lie_inside_the_input(town, unprefab):
    unprefab.convert(town, into=town / "out")
    assert "Wrote 0 files" in unprefab.convert(town, into=town / "out").stderr


def test_materials_json_has_the_rows_of_outputs_that_are_kept(project, unprefab, tmp_path):
    for name in ("Hut", "Barn"):
        project.asset(f"Assets/{name}.prefab").thing(name, mesh=CUBE, materials=[project.material(name)])
    options = ("--custom-shader", "Standard", "--custom-shader", "Absent")
    first = unprefab.convert(project, *options, into=tmp_path / "out").files()["materials.json"]
    project.asset("Assets/Shed.prefab").thing("Shed")
    output = unprefab.convert(project, *options, into=tmp_path / "out")
    assert "2 up to date" in output.stderr and output.files()["materials.json"] == first
    assert [row["name"] for row in output.json("materials.json", "materials")["materials"]] == ["Barn", "Hut"]
    (unmatched,) = output.entries("no-match")
    assert '"Absent"' in unmatched["message"]


@pytest.fixture
def foundry(project):
    """A scene with two materials whose metallic maps must be packed anew, and a TGA that must become a PNG."""
    tga = io.BytesIO()
    Image.new("RGB", (2, 2), "green").save(tga, "TGA")
    scene, paint = project.asset("Assets/Foundry.unity"), project.file("Assets/Paint.tga", tga.getvalue())
    for name, color in (("Iron", "#c00000"), ("Tin", "#400000")):
        textures = {"_MainTex": paint, "_MetallicGlossMap": project.file(f"Assets/{name}.png", png(color))}
        material = project.material(name, textures=textures, keywords="_METALLICGLOSSMAP")
        scene.thing(name, mesh=CUBE, materials=[material], position=(1, 2, 3))
    return project.save()


def images(folder):
    return {path.name.split("-")[0]: path for path in sorted((folder / "textures").iterdir())}


def test_moving_an_object_takes_the_maps_from_the_earlier_files(foundry, rerun, unprefab, tmp_path):
    out = tmp_path / "out"
    rerun(foundry)
    times = {name: path.stat().st_mtime_ns for name, path in images(out).items()}
    replace(foundry / "Assets/Foundry.unity", "z: 3", "z: 4")
    assert rerun(foundry) == ["Foundry"]
    assert len(times) == 3 and {name: path.stat().st_mtime_ns for name, path in images(out).items()} == times

    # If the record names one file for every map, the scene gets that file's pixels: none is made from its sources.
    lines = [json.loads(line) for line in (out / RECORD).read_text().splitlines()]
    first = next(line for line in lines if "image" in line)
    forged = [{**first, "image": line["image"]} if "image" in line else line for line in lines]
    (out / RECORD).write_text("".join(json.dumps(line) + "\n" for line in forged))
    replace(foundry / "Assets/Foundry.unity", "z: 4", "z: 5")
    gltf = unprefab.convert(foundry, into=out).gltf("Foundry")
    assert {gltf.beside(image["uri"]) for image in gltf.json["images"]} == {(out / first["file"]).read_bytes()}


@pytest.mark.parametrize(
    "change",
    [
        lambda assets, out: (assets / "Iron.png").write_bytes(png("#800000")),
        lambda assets, out: replace(
            assets / "Paint.tga.meta", "guid: ", "TextureImporter: {maxTextureSize: 1}\nguid: "
        ),
        lambda assets, out: images(out)["Paint"].unlink(),
    ],
)
def test_a_map_is_made_again_if_its_source_or_its_file_has_changed(foundry, rerun, tmp_path, change):
    rerun(foundry)
    change(foundry / "Assets", tmp_path / "out")
    replace(foundry / "Assets/Foundry.unity", "z: 3", "z: 4")
    assert rerun(foundry) == ["Foundry"]


def test_a_map_that_was_edited_is_not_taken_for_ours(foundry, unprefab):
    out = unprefab.convert(foundry).folder
    images(out)["Paint"].write_bytes(png("blue"))
    replace(foundry / "Assets/Foundry.unity", "z: 3", "z: 4")
    again, first = unprefab.convert(foundry, into=out).files(), unprefab.convert(foundry).files()
    assert again["Assets/Foundry.glb"] == first["Assets/Foundry.glb"]
