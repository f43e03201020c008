"""An Addressables build folder that still holds the files of earlier builds."""

import generated_game as made
import pytest


def build(folder, version, prop, group="props"):
    """Adds one build's catalog and bundle, as Addressables does, and returns both."""
    folder.mkdir(exist_ok=True)
    name = f"{group}_assets_all_{version[-1] * 32}"
    (folder / "shared.bundle").write_bytes(made.material_bundle("shared"))
    (folder / f"{name}.bundle").write_bytes(made.prefab_bundle(prop, f"Assets/{prop}.prefab", "shared"))
    entries = [made.bundle_entry("shared", 1), made.bundle_entry(name, 1)]
    entries.append(made.Entry([prop], f"Assets/{prop}.prefab", dependencies=(1, 0)))
    (folder / f"catalog_{version}.json").write_bytes(made.json_catalog(entries))
    return folder / f"catalog_{version}.json", folder / f"{name}.bundle"


def names(output):
    return [row["name"] for row in output.manifest["outputs"]]


@pytest.mark.parametrize("keeps_old_catalog", [False, True])
def test_the_newest_catalog_decides(unprefab, tmp_path, keeps_old_catalog):
    old_catalog, old_bundle = build(tmp_path / "aa", "1.9", "Old")
    _, new_bundle = build(tmp_path / "aa", "1.10", "New")
    if keeps_old_catalog:
        assert names(unprefab.convert(old_catalog)) == ["Old"]
    else:
        old_catalog.unlink()
    output = unprefab.convert(tmp_path / "aa")
    assert names(output) == ["New"]
    entries = {entry["asset"]: entry for entry in output.entries("not-converted")}
    assert entries[old_bundle.name]["level"] == "info" and new_bundle.name in entries[old_bundle.name]["message"]
    assert (old_catalog.name in entries) == keeps_old_catalog
    assert names(unprefab.convert(old_bundle)) == ["Old"]


def test_a_bundle_without_a_successor_is_a_warning_and_one_elsewhere_is_converted(unprefab, tmp_path):
    catalog, gone = build(tmp_path / "aa", "1", "Gone", group="removed")
    catalog.unlink()
    build(tmp_path / "aa", "2", "New")
    (tmp_path / "aa/mods").mkdir()
    (tmp_path / "aa/mods/mod.bundle").write_bytes(made.prefab_bundle("Mod", "Assets/Mod.prefab", "shared"))
    output = unprefab.convert(tmp_path / "aa")
    assert names(output) == ["Mod", "New"]
    assert [(entry["level"], entry["asset"]) for entry in output.entries("not-converted")] == [("warning", gone.name)]
