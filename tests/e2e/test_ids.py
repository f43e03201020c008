"""Permanent ids."""

import uuid

from unity_project import derived_id, ref

KEPT = "0f8fad5b-d9cb-469f-a165-70867728950f"


def ids(gltf):
    return {path: gltf.node(path)["extras"]["unity"]["id"] for path in gltf.paths()}


def test_an_id_survives_any_edit_and_each_placement_has_its_own(project, unprefab):
    prefab = project.asset("Assets/Well.prefab")
    root = prefab.thing("Well")
    scene = project.asset("Assets/Town.unity")
    first, second = (scene.instance(prefab.guid, [(root.id, "m_Name", name)]) for name in ("A", "B"))
    gate = scene.thing("Gate")
    before = ids(unprefab.convert(project).gltf("Town"))
    assert before["A"] == derived_id(f"{scene.guid}/{first}/{root.id}") != before["B"]
    assert before["Gate"] == derived_id(f"{scene.guid}/{gate.id}")

    scene.fields(gate.id)["m_Name"] = "Door"
    scene.fields(gate.transform)["m_Father"] = ref(scene.thing("Wall").transform)
    scene.objects = dict(reversed(scene.objects.items()))
    del scene.objects[first]
    prefab.thing("Bucket", root)
    after = ids(unprefab.convert(project).gltf("Town"))
    assert (after["Wall/Door"], after["B"]) == (before["Gate"], before["B"])


def test_a_named_id_spells_its_name_and_scripts_refer_to_it(project, unprefab):
    scene = project.asset("Assets/Town.unity")
    yanna = scene.thing("Baker", scene.thing("Square"))
    scene.component(scene.thing("Quest"), "MonoBehaviour", m_Script=ref(11500000, "c" * 32), giver=ref(yanna.id))
    output = unprefab.convert(project, "--name-id", "Square/Baker=Yanna", "--name-id", "Nowhere=Ghost")
    gltf = output.gltf("Town")
    spelt = str(uuid.UUID(bytes=b"Yanna".ljust(15, b"\0") + b"\1"))
    assert gltf.node("Square/Baker")["extras"]["unity"] == {"id": spelt, "id_name": "Yanna"}
    assert gltf.node("Quest")["extras"]["unity"]["components"][0]["fields"]["giver"]["id"] == spelt
    assert "Nowhere" in output.entries("no-match")[0]["message"]
    for query in ("Yanna", spelt, "baker"):
        assert unprefab.run("find", output.folder, query).stdout == "Yanna\tAssets/Town.glb\tSquare/Baker\n"
    unprefab.run("find", output.folder, "Ghost", status=1)
    assert "15 bytes" in unprefab.convert(project, "--name-id", "Quest=" + "é" * 8, status=2).stderr


def test_ids_that_the_game_has_are_kept_once(project, unprefab):
    town, twin = project.asset("Assets/Town.unity"), project.asset("Assets/Twin.unity")
    town.thing(f"old well @{KEPT}@ (1)")
    for scene in (town, twin):
        scene.thing(f"old well @{KEPT}@")
    halves, component = uuid.UUID(int=2**127 + 77), uuid.UUID(int=2**100 + 99)
    first, second = (int.from_bytes(halves.bytes_le[at : at + 8], "little") for at in (0, 8))
    town.component(town.thing("Halves"), "MonoBehaviour", _firstHalf=first, _secondHalf=second)
    town.component(town.thing("Component"), "MonoBehaviour", serializedGuid=component.bytes_le.hex())
    output = unprefab.convert(project, "--jobs", 4)
    found = ids(output.gltf("Town"))
    assert (found["old well"], found["Halves"], found["Component"]) == (KEPT, str(halves), str(component))
    assert KEPT not in (found["old well (1)"], ids(output.gltf("Twin"))["old well"])
    assert output.entries("duplicate-guid")[0]["asset"] == "Assets/Twin.unity"


def test_a_placed_prefab_gets_its_guid_component_filled_by_overrides(project, unprefab):
    prefab = project.asset("Assets/Well.prefab")
    script = prefab.component(prefab.thing("Well"), "MonoBehaviour", serializedGuid="")
    data = [(script, f"serializedGuid.Array.data[{i}]", byte) for i, byte in enumerate(uuid.UUID(KEPT).bytes_le)]
    project.asset("Assets/Town.unity").instance(prefab.guid, [(script, "serializedGuid.Array.size", 16), *data])
    assert ids(unprefab.convert(project).gltf("Town"))["Well"] == KEPT
