"""Nesting, overrides and the order of objects."""

import random

import pytest
from pytest import approx
from unity_project import CUBE, SPHERE, nested_id, ref, vector


@pytest.fixture
def lamp(project):
    """A prefab with a post and a bulb."""
    prefab = project.asset("Assets/Lamp.prefab")
    prefab.root = prefab.thing("Name in the file", position=(5, 0, 0))
    prefab.post = prefab.thing("Post", prefab.root, mesh=CUBE)
    prefab.bulb = prefab.thing("Bulb", prefab.root, position=(0, 2, 0), mesh=SPHERE)
    return prefab


def test_a_prefab_is_named_after_its_file_and_stands_at_the_origin(project, lamp, unprefab):
    gltf = unprefab.convert(project).validate().gltf("Lamp")
    assert gltf.paths() == ["Lamp", "Lamp/Post", "Lamp/Bulb"]
    assert gltf.unity_position("Lamp/Bulb") == [0, 2, 0]
    assert unprefab.convert(project, "--keep-origin").gltf("Lamp").node("Lamp")["translation"] == [-5, 0, 0]
    assert unprefab.convert(project, "--keep-origin", "--mirror", "z").gltf("Lamp").node("Lamp")["translation"] == [
        5,
        0,
        0,
    ]


def test_the_outermost_override_wins_and_can_switch_back_on(project, lamp, unprefab):
    variant = project.asset("Assets/Dark.prefab")
    inner = variant.instance(
        lamp.guid, [(lamp.bulb.id, "m_IsActive", 0), (lamp.bulb.transform, "m_LocalPosition.y", 3)]
    )
    scene = project.asset("Assets/Street.unity")
    scene.instance(variant.guid, [(nested_id(inner, lamp.root.id), "m_Name", "Off")])
    scene.instance(
        variant.guid,
        [
            (nested_id(inner, lamp.bulb.id), "m_IsActive", 1),
            (nested_id(inner, lamp.bulb.transform), "m_LocalPosition.z", 7),
        ],
    )
    output = unprefab.convert(project)
    gltf = output.gltf("Street")
    assert gltf.drawn() == ["Off/Post", "Dark/Post", "Dark/Bulb"]
    assert gltf.unity_position("Dark/Bulb") == [5, 3, 7]
    assert gltf.node("Off")["extras"]["unity"]["prefab"] == "Assets/Dark.prefab"
    assert output.gltf("Lamp").unity_position("Lamp/Bulb") == [0, 2, 0]


def test_overrides_resize_arrays_and_refer_to_objects_of_the_outer_file(project, lamp, unprefab):
    variant = project.asset("Assets/Painted.prefab")
    own = variant.add(
        "Material", {**project.asset("Assets/Materials/Own.mat").fields(project.material("Own")["fileID"])}
    )
    variant.instance(
        lamp.guid,
        [
            (lamp.post.renderer, "m_Materials.Array.data[1]", ref(own)),
            (lamp.post.renderer, "m_Materials.Array.size", 2),
            (lamp.post.renderer, "m_Materials.Array.data[0]", project.material("Red")),
            (lamp.post.renderer, "m_Materials.Array.data[5]", project.material("Past the end")),
            (lamp.bulb.filter, "m_Mesh", ref(0)),
        ],
    )
    project.asset("Assets/Street.unity").instance(variant.guid)
    gltf = unprefab.convert(project).gltf("Street")
    assert gltf.drawn() == ["Painted/Post"]
    assert [material["name"] for material in gltf.materials("Painted/Post")] == ["Red", "Own"]


def test_objects_and_components_are_added_and_removed(project, lamp, unprefab):
    scene = project.asset("Assets/Street.unity")
    instance = scene.instance(
        lamp.guid,
        m_RemovedGameObjects=[ref(lamp.bulb.id, lamp.guid)],
        m_RemovedComponents=[ref(lamp.post.renderer, lamp.guid)],
    )
    scene.thing("Sign", scene.stripped("Transform", instance, lamp.post.transform), mesh=CUBE)
    scene.component(scene.stripped("GameObject", instance, lamp.root.id), "Light", m_Type=2)
    gltf = unprefab.convert(project).gltf("Street")
    assert gltf.paths() == ["Lamp", "Lamp/Post", "Lamp/Post/Sign", "Lamp/Lamp light"]
    assert gltf.drawn() == ["Lamp/Post/Sign"]


def test_siblings_keep_their_order_whatever_the_order_in_the_file(project, lamp, unprefab):
    scene = project.asset("Assets/Street.unity")
    first, last = scene.thing("First"), scene.thing("Last")
    instance = scene.instance(lamp.guid, m_AddedGameObjects=[])
    parent = scene.stripped("Transform", instance, lamp.root.transform)
    for name, place in (("Between", 1), ("Appended", -1)):
        added = {"insertIndex": place, "addedObject": ref(scene.thing(name, parent).transform)}
        scene.fields(instance)["m_Modification"]["m_AddedGameObjects"].append(added)
    scene.add("SceneRoots", {"m_Roots": [ref(first.transform), ref(instance), ref(last.transform)]})
    expected = ["First", "Lamp", "Lamp/Post", "Lamp/Between", "Lamp/Bulb", "Lamp/Appended", "Last"]
    for seed in range(3):
        scene.objects = dict(random.Random(seed).sample(list(scene.objects.items()), len(scene.objects)))
        assert unprefab.convert(project).gltf("Street").paths() == expected


@pytest.mark.parametrize("has_prefab", [True, False])
def test_an_old_scene_holds_its_instances_in_full(project, lamp, unprefab, has_prefab):
    scene = project.asset("Assets/Old.unity")
    instance = scene.instance(lamp.guid, [(lamp.root.transform, "m_LocalPosition.z", 4)])
    fields = scene.fields(instance)
    fields["m_ParentPrefab"] = fields.pop("m_SourcePrefab")
    copy = scene.thing("Saved copy", mesh=CUBE)
    for own, source in (
        (copy.id, lamp.root.id),
        (copy.transform, lamp.root.transform),
        (copy.filter, lamp.post.filter),
        (copy.renderer, lamp.post.renderer),
    ):
        scene.fields(own).update(m_PrefabParentObject=ref(source, lamp.guid), m_PrefabInternal=ref(instance))
    if not has_prefab:
        del project.assets["Assets/Lamp.prefab"]
    gltf = unprefab.convert(project).gltf("Old")
    assert gltf.drawn() == (["Lamp/Post", "Lamp/Bulb"] if has_prefab else ["Saved copy"])
    assert gltf.unity_position(gltf.drawn()[0]) == ([5, 0, 4] if has_prefab else [0, 0, 0])


def test_what_was_added_to_a_missing_prefab_stays_in_place(project, unprefab):
    scene = project.asset("Assets/Street.unity")
    instance = scene.instance("f" * 32, [(1, "m_Name", "Gone"), (2, "m_LocalPosition.x", 3)])
    scene.thing("Sign", scene.stripped("Transform", instance, 2), position=(0, 1, 0), mesh=CUBE)
    output = unprefab.convert(project)
    assert output.gltf("Street").unity_position("Gone/Sign") == approx([3, 1, 0])
    assert "f" * 32 in output.entries("missing-asset")[0]["message"]


def test_an_override_whose_target_has_gone_is_reported(project, lamp, unprefab):
    project.asset("Assets/Street.unity").instance(lamp.guid, [(12345, "m_Name", "Nobody")])
    (entry,) = unprefab.convert(project).entries("unresolved-object")
    assert (entry["level"], entry["object"]) == ("info", "fileID 12345")


def test_prefabs_that_contain_each_other_convert_without_the_loop(project, unprefab):
    hen, egg = project.asset("Assets/Hen.prefab"), project.asset("Assets/Egg.prefab")
    hen.instance(egg.guid, parent=hen.thing("Hen", mesh=CUBE))
    egg.instance(hen.guid, parent=egg.thing("Egg", mesh=SPHERE))
    output = unprefab.convert(project)
    assert (output.gltf("Hen").drawn(), output.gltf("Egg").drawn()) == (["Hen"], ["Egg"])
    assert len(output.entries("prefab-cycle")) == 2


def test_objects_that_are_their_own_ancestors_are_reported(project, unprefab):
    scene = project.asset("Assets/Knot.unity")
    hen = scene.thing("Hen")
    scene.fields(hen.transform)["m_Father"] = ref(scene.thing("Egg", hen).transform)
    scene.thing("Sound")
    output = unprefab.convert(project)
    assert output.gltf("Knot").paths() == ["Sound"]
    assert "own ancestor" in output.entries("damaged")[0]["message"]


def test_a_rect_transform_stands_where_its_anchors_put_it(project, unprefab):
    scene = project.asset("Assets/Menu.unity")
    panel = scene.thing("Panel")
    button = scene.thing("Button", panel, position=(0, 0, 5))
    for thing, anchor, offset, size in ((panel, (0, 0), (1, 2), (40, 20)), (button, (1, 0), (-3, 4), (2, 2))):
        scene.fields(thing.transform).update(
            m_AnchorMin=vector(*anchor),
            m_AnchorMax=vector(*anchor),
            m_Pivot=vector(0.5, 0.5),
            m_AnchoredPosition=vector(*offset),
            m_SizeDelta=vector(*size),
        )
    assert unprefab.convert(project).gltf("Menu").unity_position("Panel/Button") == [1 + 20 - 3, 2 - 10 + 4, 5]
