"""The Python module, as installed from the wheel."""

import concurrent.futures
import io
import json
import pickle
import struct
import sys
import threading

import generated_game as made
import numpy as np
import pytest
import unprefab
from gltf import Gltf
from PIL import Image
from program import CORPUS, ROOT
from unity_project import CUBE, Project, ref

SAMPLE = ROOT / "sample"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "Prøject")


def one(content, class_name, name):
    (found,) = [item for item in content if (item.class_name, item.name) == (class_name, name)]
    return found


def test_objects_give_their_fields_pixels_and_vertices(project):
    pixels = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    project.file("Assets/Dots.png", file.getvalue(), {"TextureImporter": {"nPOTScale": 0}})
    project.file("Assets/Sail.obj", "o Cloth\ng Cloth\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n")
    project.asset("Assets/Boat.prefab").thing("Bøat", position=(1, 2, 3))
    with unprefab.open(project.save()) as content:
        boat = one(content, "GameObject", "Bøat")
        assert (boat.file, boat.fields()["m_IsActive"]) == ("Assets/Boat.prefab", 1)
        dots = one(content, "Texture2D", "Dots")
        assert np.array_equal(dots.texture(), pixels) and dots.fields() == {"nPOTScale": 0}
        mesh = one(content, "Mesh", "Cloth").mesh()
        corners = mesh.positions[mesh.submeshes[0].indices]
        assert np.cross(corners[1] - corners[0], corners[2] - corners[0]).tolist() == [0, 0, 6]
        assert mesh.normals.tolist() == [[0, 0, 1]] * 3 and mesh.joints is None
        with pytest.raises(unprefab.Error, match="not a Mesh"):
            boat.mesh()
        with pytest.raises(unprefab.Error):
            boat.texture()
        assert content[-1] == list(content)[len(content) - 1]
    with pytest.raises(ValueError, match="closed"):
        boat.fields()


@pytest.mark.skipif(not CORPUS.is_dir(), reason="there is no corpus beside the checkout")
def test_real_built_textures_are_those_that_extract_writes(tmp_path):
    compared = 0
    for folder in sorted((CORPUS / "built").iterdir())[:6]:
        out = tmp_path / folder.name
        if not folder.is_dir() or not unprefab.extract(folder, out, type="texture").files:
            continue
        rows = json.loads((out / "manifest.json").read_text())["outputs"]
        files = {(row["serialized_file"], int(row["path_id"])): row["file"] for row in rows if "path_id" in row}
        for item in unprefab.open(folder):
            if item.class_name == "Texture2D" and files.get((item.file, item.id), "").endswith(".png"):
                assert np.array_equal(item.texture(), Image.open(out / files[item.file, item.id]).convert("RGBA"))
                compared += 1
    assert compared > 0


def test_bad_input_and_wrong_options(tmp_path):
    (tmp_path / "notes.txt").write_text("no Unity here")
    outcome = unprefab.convert(tmp_path / "notes.txt", tmp_path / "out")
    assert not outcome.ok and (outcome.errors[0].code, outcome.errors[0].asset) == ("unrecognised", "notes.txt")
    for call in (unprefab.open, unprefab.roots):
        with pytest.raises(unprefab.Error, match="notes.txt") as raised:
            call(tmp_path / "notes.txt")
        assert pickle.loads(pickle.dumps(raised.value)).problems == raised.value.problems
    with pytest.raises(ValueError, match="format: fbx is not one of entities, glb, gltf, godot, vrm, vrm0"):
        unprefab.convert(SAMPLE, tmp_path / "out", format="fbx")
    with pytest.raises(ValueError, match="colour: there is no such option"):
        unprefab.convert(SAMPLE, tmp_path / "out", colour=True)


def test_every_typed_option_is_one_that_the_library_takes(tmp_path):
    values = {"format": "glb", "mirror": "z", "inactive": "keep", "lod": "all", "root_motion": "drop", "hooks": None}
    values |= {"animations": "once"}
    cancelled = threading.Event()
    cancelled.set()
    for name, kind in unprefab.ConvertOptions.__annotations__.items():
        value = values.get(name, True if kind is bool else 1)
        assert not unprefab.convert(SAMPLE, tmp_path, cancel=cancelled, **{name: value}).ok


def test_progress_counts_up_and_cancelling_keeps_what_is_written(tmp_path):
    steps, cancel = [], threading.Event()
    total = len(unprefab.roots(SAMPLE))
    assert unprefab.convert(SAMPLE, tmp_path / "all", progress=lambda *step: steps.append(step)).ok
    assert steps == [(done + 1, total) for done in range(total)]
    cut = unprefab.convert(SAMPLE, tmp_path / "cut", jobs=1, progress=lambda *_: cancel.set(), cancel=cancel)
    assert ([error.code for error in cut.errors], cut.files) == (["cancelled"], ["Assets/Scenes/Hamlet.glb"])
    assert unprefab.convert(SAMPLE, tmp_path / "cut").unchanged == 1


def test_the_gil_is_free_while_it_converts(tmp_path):
    """Without a forced switch, this thread can only run when the other lets go of the GIL."""
    made.write_game(tmp_path / "game", 500)
    interval, seen = sys.getswitchinterval(), set()
    sys.setswitchinterval(1000)
    try:
        with concurrent.futures.ThreadPoolExecutor() as threads:
            running = threads.submit(unprefab.convert, tmp_path / "game", tmp_path / "out")
            while not running.done():
                seen.add(((tmp_path / "out/.unprefab-journal").exists(), (tmp_path / "out/manifest.json").exists()))
    finally:
        sys.setswitchinterval(interval)
    assert running.result().ok and (True, False) in seen


def test_hooks_choose_roots_and_change_materials_scripts_and_colours(project, tmp_path):
    prefab = project.asset("Assets/Cube.prefab")
    dynamic_bone = ref(11500000, "f9ac8d30c6a0d9642a11e5be4c440740")
    prefab.component(prefab.thing("Cube", mesh=CUBE), "MonoBehaviour", m_Script=dynamic_bone, m_Damping=2)
    project.asset("Assets/Other.prefab").thing("Other")
    (tmp_path / "r.json").write_text('{"format": 1, "name": "r", "shaders": [{"name": "Flat", "unlit": 1}]}')
    hooks = unprefab.Hooks(
        choose_root=lambda kind, source, name, is_chosen: None if name == "Cube" else False,
        map_shader=lambda shader: "Flat",
        map_script=lambda script, fields: unprefab.Entity(script, {"twice": 2 * fields["m_Damping"]}),
        color_vertices=lambda mesh, material, shader: np.c_[mesh.positions + 0.5, np.ones(len(mesh.positions))],
    )
    outcome = unprefab.convert(project.save(), tmp_path / "out", hooks=hooks, recipe=tmp_path / "r.json")
    assert outcome.files == ["Assets/Cube.glb"]
    gltf = Gltf(tmp_path / "out/Assets/Cube.glb")
    assert "KHR_materials_unlit" in gltf.materials("Cube")[0]["extensions"]
    assert gltf.node("Cube")["extras"]["unity"]["entity"] == {"type": "DynamicBone", "data": {"twice": 4}}
    attributes = gltf.primitives("Cube")[0]["attributes"]
    colors = gltf.accessor(attributes["COLOR_0"])
    assert np.array_equal(colors[:, :3] > 0, gltf.accessor(attributes["POSITION"]) > 0)


def test_hooks_rewrite_ids_and_decrypt_blocks(tmp_path):
    plain = made.prefab_bundle("props", made.address(1), "props")
    # The block follows a header padded to 64 bytes and the table, whose one row ends in its flags.
    (table_size,) = struct.unpack_from(">I", plain, plain.index(made.UNITY) + len(made.UNITY) + 8)
    table, block = bytearray(plain[64 : 64 + table_size]), plain[64 + table_size :]
    table[28] |= 1
    (tmp_path / "aa").mkdir()
    (tmp_path / "aa/locked.bundle").write_bytes(plain[:64] + table + bytes(byte ^ 1 for byte in block))
    entries = [made.bundle_entry("coded", len(plain)), made.asset_entry(1, (0,))]
    (tmp_path / "aa/catalog.bin").write_bytes(made.binary_catalog(entries))
    hooks = unprefab.Hooks(
        rewrite_id=lambda internal_id: "locked.bundle" if "coded" in internal_id else None,
        decrypt_block=lambda bundle, index, stored: bytes(byte ^ 1 for byte in stored),
    )
    assert not unprefab.convert(tmp_path / "aa", tmp_path / "out", select=made.address(1)).ok
    assert unprefab.convert(tmp_path / "aa", tmp_path / "out", select=made.address(1), hooks=hooks).files


def test_an_exception_in_a_hook_ends_the_run_and_is_raised(tmp_path):
    with pytest.raises(ZeroDivisionError):
        unprefab.convert(SAMPLE, tmp_path, hooks=unprefab.Hooks(choose_root=lambda *_: 1 / 0))
    assert not list(tmp_path.rglob("*.glb"))


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        from distributed import Client

        with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
            yield client.get_executor()
    else:
        kinds = {"threads": concurrent.futures.ThreadPoolExecutor, "processes": concurrent.futures.ProcessPoolExecutor}
        with kinds[request.param](2) as pool:
            yield pool


def test_convert_many_runs_on_any_executor(executor, tmp_path):
    jobs = [unprefab.Job(SAMPLE, tmp_path / name, {"select": name}) for name in ("House", "Nothing", "Tree")]
    outcomes = unprefab.convert_many(jobs, executor)
    assert [outcome.files for outcome in outcomes] == [["Assets/Prefabs/House.glb"], [], ["Assets/Prefabs/Tree.glb"]]
    assert outcomes[1].errors[0].code == "no-match" and (tmp_path / "Tree" / outcomes[2].files[0]).is_file()
