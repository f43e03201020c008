"""What release 0.1.0 stored must open in every later one. It wrote tests/fixtures/format-1/, which never changes."""

import json
import shutil

from gltf import Gltf
from program import ROOT, Output, checked

STORED = ROOT / "tests/fixtures/format-1"


def entities(folder):
    return checked(json.loads((folder / "levels/harbour.json").read_text()), "entities")["entities"]


def test_an_output_folder_is_searched_and_added_to(unprefab, tmp_path):
    stored = Output(STORED / "output", "")
    assert stored.report["totals"]["renderers"]["converted"] == 1
    assert "levels/harbour.glb" in unprefab.run("find", stored.folder, "start").stdout
    out = shutil.copytree(stored.folder, tmp_path / "out")
    added = unprefab.convert(STORED / "project", "--select", "Boat", into=out).manifest
    assert [row["name"] for row in added["outputs"]] == ["Boat", "Harbour", "Harbour"]
    assert {**added, "outputs": added["outputs"][1:]} == stored.manifest


def test_a_recipe_gives_the_same_names_entities_and_permanent_ids(unprefab):
    arguments = (STORED / "project", "--recipe", STORED / "recipe.json")
    output = unprefab.convert(*arguments)
    unprefab.convert(*arguments, "--format", "entities", into=output.folder)
    stored = Output(STORED / "output", "")
    assert output.manifest == stored.manifest

    def ids(folder):
        return {node["name"]: node["extras"]["unity"]["id"] for node in Gltf(folder / "levels/harbour.glb").nodes}

    assert ids(output.folder) == ids(stored.folder) and len(set(ids(stored.folder).values())) == 4
    assert "KHR_materials_unlit" in Gltf(output.folder / "levels/harbour.glb").json["extensionsUsed"]
    for new, old in zip(entities(output.folder), entities(stored.folder), strict=True):
        assert (new["id"], new["type"]) == (old["id"], old["type"])


def test_a_layout_table_reads_a_file_without_trees(unprefab):
    line = unprefab.run("dump", STORED / "no-trees.assets", "--layouts", STORED / "layouts.txt").stdout
    assert json.loads(line)["fields"] == {"m_Name": "Buoy", "m_Luck": 7, "m_Component": []}
