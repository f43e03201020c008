"""--format godot: linked scenes, names, scripts, and the folder that users keep working in."""

import json
import re

import godot
import pytest
from pytest import approx
from test_terrain import png
from unity_project import CUBE, SPHERE, ref, vector

GODOT = ("--format", "godot")
BOX_COLLIDER, RIGIDBODY = 65, 54


@pytest.fixture
def lamp(project):
    prefab = project.asset("Assets/Lamp.prefab")
    top = prefab.thing("Lamp", mesh=CUBE)
    return prefab, top, prefab.thing("Shade", top, position=(0, 2, 0), mesh=SPHERE)


def warnings(output):
    return [entry["message"] for entry in output.report["entries"] if entry["level"] == "warning"]


def test_editing_a_prefab_changes_its_instances_and_variants(project, lamp, unprefab):
    prefab, top, shade = lamp
    variant = project.asset("Assets/Tall.prefab")
    variant.instance(prefab.guid, [(shade.transform, "m_LocalPosition.y", 5)])
    scene = project.asset("Assets/Room.unity")
    scene.instance(prefab.guid, [(top.transform, "m_LocalPosition.x", 3)])
    scene.instance(prefab.guid, [(top.id, "m_Name", "Off"), (shade.id, "m_IsActive", 0)])
    scene.instance(variant.guid)
    output = unprefab.convert(project, *GODOT, "--select", "Room")
    assert {row["file"] for row in output.manifest["outputs"]} == {
        f"Assets/{name}.tscn" for name in ("Room", "Lamp", "Tall")
    }
    assert "instance=" in godot.nodes(output, "Assets/Tall.tscn")["."]["heading"]
    assert sorted(godot.nodes(output, "Assets/Room.tscn")) == [".", "Lamp", "Off", "Off/Shade", "Tall"]

    with (output.folder / "Assets/Lamp.tscn").open("a") as file:
        file.write('[node name="Bulb" type="OmniLight3D" parent="Shade"]\n')
    found = godot.run(
        output,
        """
        var lamps = open("Assets/Room.tscn").get_children()
        var shades = lamps.map(func(lamp): return lamp.get_node("Shade"))
        return shades.map(func(shade): return [shade.get_node("Bulb").global_position, shade.visible])
    """,
    )
    assert found == [[[-3, 2, 0], True], [[0, 2, 0], False], [[0, 5, 0], True]]


@pytest.mark.parametrize(
    ("edit", "cause"), [("rename", "renames Shade"), ("remove", "removes the MeshInstance3D Shade")]
)
def test_an_edit_that_godot_lacks_unpacks_only_that_instance(project, lamp, unprefab, edit, cause):
    prefab, top, shade = lamp
    scene = project.asset("Assets/Room.unity")
    scene.instance(prefab.guid)
    changes = [(top.id, "m_Name", "Odd"), *[(shade.id, "m_Name", "Hat")] * (edit == "rename")]
    scene.instance(prefab.guid, changes, m_RemovedGameObjects=[ref(shade.id, prefab.guid)] * (edit == "remove"))
    output = unprefab.convert(project, *GODOT)
    nodes = godot.nodes(output, "Assets/Room.tscn")
    assert "instance=" in nodes["Lamp"]["heading"] and 'type="MeshInstance3D"' in nodes["Odd"]["heading"]
    assert ("Odd/Hat" in nodes) == (edit == "rename")
    (warning,) = warnings(output)
    assert cause in warning


def test_components_that_an_instance_adds_or_removes_keep_it_linked(project, lamp, unprefab):
    prefab, top, shade = lamp
    prefab.component(shade, "BoxCollider", BOX_COLLIDER, m_Size=vector(1, 1, 1))
    scene = project.asset("Assets/Room.unity")
    instance = scene.instance(prefab.guid, m_RemovedComponents=[ref(shade.renderer, prefab.guid)])
    scene.component(scene.stripped("GameObject", instance, top.id), "Rigidbody", RIGIDBODY, m_Mass=7)
    output = unprefab.convert(project, *GODOT)
    found = godot.run(
        output,
        """
        var body = open("Assets/Room.tscn").get_node("Lamp")
        var shapes = body.find_children("*", "CollisionShape3D").filter(func(shape): return not shape.disabled)
        var model = body.get_node("Model")
        return [body.mass, model.scene_file_path, model.get_node("Shade").mesh == null, shapes.map(body.get_path_to)]
    """,
    )
    assert found == [7, "res://Assets/Lamp.tscn", True, ["Shade collider"]]


def test_prefabs_that_hold_each_other_are_written(project, unprefab):
    a, b = project.asset("Assets/A.prefab"), project.asset("Assets/B.prefab")
    for outer, inner in ((a, b), (b, a)):
        outer.instance(inner.guid, parent=outer.thing("Top", mesh=CUBE))
    output = unprefab.convert(project, *GODOT)
    assert output.entries("prefab-cycle")
    assert godot.run(output, 'return [open("Assets/A.tscn").mesh != null, open("Assets/B.tscn").mesh != null]') == [
        True,
        True,
    ]


def test_any_name_or_text_stays_text(project, unprefab):
    text = 'a"]\n[node name="X" type="Node"]\\ \x01 木'
    scene = project.asset("Assets/.Tür [1] #%.unity")
    paint = project.material("Paint [x]=;", textures={"_MainTex": project.file("Assets/.é 1.png", png([[[9, 9, 9]]]))})
    for name in (text, "Wall", "Wall", "a.b/c:d@e%", "", "Car_vehicle"):
        thing = scene.thing(name, mesh=CUBE, materials=[paint])
    scene.fields(thing.id)["m_TagString"] = text
    scene.component(
        thing, "MonoBehaviour", m_Script=ref(11500000, project.file("Assets/Sign.cs", "class Sign {}")), words=text
    )
    output = unprefab.convert(project, *GODOT)
    names, groups, words, width = godot.run(
        output,
        f"""
        var scene = open({json.dumps(output.manifest["outputs"][0]["file"])})
        var car = scene.get_child(5)
        return [scene.get_children().map(func(node): return node.name), car.get_groups(),
            car.get_meta("Sign").fields.words, car.get_active_material(0).albedo_texture.get_width()]
    """,
    )
    assert names == ["a_]_[node name=_X_ type=_Node_]\\ _ 木", "Wall", "Wall 2", "a_b_c_d_e_", "_", "Car_vehicle"]
    assert (groups, words) == ([text], text) and width > 0


def test_scripts_refer_to_nodes_and_resources(project, lamp, unprefab):
    script = ref(11500000, project.file("Assets/Door.cs", "namespace Game { class Door {} }"))
    data = project.asset("Assets/Rules.asset")
    rules = data.add("MonoBehaviour", {"m_Name": "Rules", "m_Script": script, "speed": 2.5})
    data.fields(rules)["itself"] = ref(rules)
    spawner = project.asset("Assets/Spawner.prefab")
    top = spawner.thing("Spawner")
    other = project.asset("Assets/Other.prefab")
    other_top = other.thing("Other")
    spawner.component(top, "MonoBehaviour", m_Script=script, next=ref(other_top.id, other.guid))
    other.component(other_top, "MonoBehaviour", m_Script=script, next=ref(top.id, spawner.guid))
    scene = project.asset("Assets/Room.unity")
    door, key = scene.thing("Door"), scene.thing("Key", scene.thing("Shelf"))
    paint = project.material("Paint", (1, 0, 0))
    fields = {
        "key": ref(key.transform),
        "lamp": ref(lamp[1].id, lamp[0].guid),
        "rules": ref(rules, data.guid),
        "size": vector(1, 2, 3),
    }
    scene.component(door, "MonoBehaviour", m_Script=script, spawner=ref(top.id, spawner.guid), paint=paint, **fields)
    output = unprefab.convert(project, *GODOT, "--select", "Room")
    found = godot.run(
        output,
        """
        var door = open("Assets/Room.tscn").get_node("Door")
        var fields = door.get_meta("Door").fields
        var rules = fields.rules.get_meta("Door").fields
        return [door.get_meta("Door")["class"], door.get_meta("unity_id"), door.get_node(fields.key).name, fields.size,
            fields.lamp.get_state().get_node_name(0), rules.speed,
            load(rules.itself) == fields.rules, load(fields.spawner) != null]
    """,
    )
    door_id = unprefab.run("find", output.folder, "Door").stdout.split()[0]
    assert found == ["Game.Door", door_id, "Key", [1, 2, 3], "Lamp", 2.5, True, True]
    assert unprefab.run("find", output.folder, "key").stdout.split()[1:] == ["Assets/Room.tscn", "Shelf/Key"]
    assert "--format glb" in unprefab.run("compare", output.folder, output.folder, status=1).stderr


def test_resources_are_shared_named_after_their_sources_and_the_same_on_any_threads(project, unprefab):
    texture = project.file("Assets/Art/Bark.png", png([[[9, 99, 9]]]))
    bumps = project.file("Assets/Art/Bumps.png", png([[[128, 128, 255]]]), {"TextureImporter": {"textureType": 1}})
    wood = project.material("Wood", textures={"_MainTex": texture, "_BumpMap": bumps}, keywords="_NORMALMAP")
    for number in range(12):
        project.asset(f"Assets/Log{number}.prefab").thing("Log", mesh=CUBE, materials=[wood])
    files = unprefab.convert(project, *GODOT).files()
    assert [name for name in files if name.endswith(".material.tres")] == ["Assets/Materials/Wood.material.tres"]
    assert len([name for name in files if name.endswith(".mesh.tres")]) == 1
    assert (
        b"normal_map=1" in files["Assets/Art/Bumps.png.import"]
        and b"normal_map=2" in files["Assets/Art/Bark.png.import"]
    )
    assert unprefab.convert(project, *GODOT, "-j1").files() == files


def test_a_second_run_keeps_uids_and_the_users_edits(project, lamp, unprefab):
    prefab, _, shade = lamp
    project.asset("Assets/Room.unity").instance(prefab.guid)
    output = unprefab.convert(project, *GODOT)
    scene, room, settings = (output.folder / name for name in ("Assets/Lamp.tscn", "Assets/Room.tscn", "project.godot"))
    uid = re.search('uid="(.*?)"', scene.read_text())[1]
    edited = scene.read_text() + '[node name="Mine" type="Node3D" parent="."]\n'
    scene.write_text(edited)
    settings.write_text("config_version=5\n")
    prefab.fields(shade.transform)["m_LocalPosition"] = vector(0, 9, 0)

    again = unprefab.convert(project, *GODOT, into=output.folder)
    assert scene.read_text() == edited and uid in room.read_text()
    (entry,) = again.entries("edited-file")
    assert "--force" in entry["message"]
    assert len(again.manifest["outputs"]) == 2
    unprefab.convert(project, *GODOT, "--force", into=output.folder)
    assert "0, 9, 0)" in scene.read_text() and uid in scene.read_text()
    assert settings.read_text() == "config_version=5\n"


def test_a_folder_inside_the_users_project(project, lamp, unprefab, tmp_path):
    project.asset("Assets/Room.unity").instance(lamp[0].guid)
    game = tmp_path / "Game"
    game.mkdir()
    (game / "project.godot").write_text("config_version=5\n")
    output = unprefab.convert(project, *GODOT, into=game / "from unity/pack")
    assert (game / "project.godot").read_text() == "config_version=5\n"
    assert not (output.folder / "project.godot").exists()
    found = godot.run(game, 'return open("from unity/pack/Assets/Room.tscn").get_node("Lamp").scene_file_path')
    assert found == "res://from unity/pack/Assets/Lamp.tscn"


def test_the_project_has_the_games_first_scene_layers_and_collision_matrix(project, unprefab):
    project.asset("Assets/A.unity").thing("Nothing")
    scene = project.asset("Assets/Start.unity")
    ghost = scene.thing("Ghost", mesh=CUBE)
    scene.fields(ghost.id)["m_Layer"] = 3
    scene.component(ghost, "Rigidbody", RIGIDBODY)
    scene.component(ghost, "BoxCollider", BOX_COLLIDER, m_Size=vector(1, 1, 1))
    settings = {
        ("TagManager", "TagManager", 78): {"layers": ["Default", "", "", "Spirits"]},
        ("DynamicsManager", "PhysicsManager", 55): {
            "m_Gravity": vector(0, -4, 0),
            "m_LayerCollisionMatrix": "ffffffff" * 3 + "09000000",
        },
        ("EditorBuildSettings", "EditorBuildSettings", 1045): {
            "m_Scenes": [{"enabled": 1, "path": "Assets/Start.unity"}]
        },
    }
    for (file, name, class_id), fields in settings.items():
        project.asset(f"ProjectSettings/{file}.asset").add(name, fields, class_id)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var ghost = open("Assets/Start.tscn").get_node("Ghost")
        var names = ["application/run/main_scene", "layer_names/3d_physics/layer_4", "physics/3d/default_gravity"]
        var settings = names.map(ProjectSettings.get_setting)
        return settings + [ghost.collision_layer, ghost.collision_mask, ghost.get_child(0).layers]
    """,
    )
    assert found == ["res://Assets/Start.tscn", "Spirits", 4, 8, 9, 8]


def test_levels_of_detail_take_turns(project, unprefab):
    prefab = project.asset("Assets/Rock.prefab")
    top = prefab.thing("Rock")
    levels = [
        {"screenRelativeHeight": height, "renderers": [{"renderer": ref(prefab.thing(name, top, mesh=CUBE).renderer)}]}
        for name, height in (("Near", 0.5), ("Far", 0.125))
    ]
    prefab.component(top, "LODGroup", m_LODs=levels, m_Size=3)
    nodes = godot.nodes(unprefab.convert(project, *GODOT), "Assets/Rock.tscn")
    # With a bias of 2, 3 m fill half of a view of 60 degrees at 6 / tan(30 degrees).
    assert float(nodes["Near"]["visibility_range_end"]) == approx(10.392, abs=0.01)
    assert nodes["Far"]["visibility_range_begin"] == nodes["Near"]["visibility_range_end"]
    assert float(nodes["Far"]["visibility_range_end"]) == approx(41.569, abs=0.01)
    assert "mesh" not in godot.nodes(unprefab.convert(project, *GODOT, "--lod", "first"), "Assets/Rock.tscn")["Far"]


def test_a_combined_scene_holds_all_roots(project, lamp, unprefab):
    project.asset("Assets/Room.unity").instance(lamp[0].guid)
    output = unprefab.convert(project, *GODOT, "--combine", "All")
    assert godot.run(output, 'return open("All.tscn").find_children("*", "MeshInstance3D").size()') == 4
