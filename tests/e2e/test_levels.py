"""Physics, levels of detail, shadows, effects, sprites, instancing and vertex colours."""

import io
import re
import wave

import numpy as np
import pytest
from PIL import Image
from program import checked
from pytest import approx
from unity_project import CUBE, QUAD, SPHERE, color, ref, vector

BOX, BALL, CAPSULE, MESH = ("BoxCollider", 65), ("SphereCollider", 135), ("CapsuleCollider", 136), ("MeshCollider", 64)


def colliders(gltf):
    """The path of each collider's object, its role, its shape and its world matrix."""
    for index, node in enumerate(gltf.nodes):
        for role, part in node.get("extensions", {}).get("OMI_physics_body", {}).items():
            if role != "motion":
                shape = gltf.json["extensions"]["OMI_physics_shape"]["shapes"][part["shape"]]
                yield gltf.path_of(gltf.parents[index]), role, shape, gltf.world(index)


def extras(gltf, path):
    return gltf.node(path)["extras"]["unity"]


def test_primitive_colliders_are_scaled_by_unitys_rules(project, unprefab):
    scene = project.asset("Assets/Gym.unity")
    thing = scene.thing("Stretched", position=(1, 0, 0), scale=(2, -3, 4))
    scene.component(thing, *BOX, m_Size=vector(1, 1, 0.5), m_Center=vector(1, 1, 0))
    scene.component(thing, *BALL, m_Radius=0.5, m_IsTrigger=1)
    scene.component(thing, *CAPSULE, m_Radius=0.25, m_Height=3, m_Direction=0)
    scene.component(thing, *BOX, m_Enabled=0)
    output = unprefab.convert(project).validate()
    box, ball, capsule = colliders(output.gltf("Gym"))
    assert box[2]["box"]["size"] == approx([2, 3, 2]) and list(box[3][:3, 3]) == approx([-3, -3, 0])
    assert (ball[1], ball[2]["sphere"]["radius"]) == ("trigger", 2)
    assert capsule[2]["capsule"] == approx({"radius": 1, "height": 6})
    assert list(np.abs(capsule[3][:3, 1])) == approx([1, 0, 0], abs=1e-5)
    assert [np.linalg.det(collider[3]) for collider in (box, ball, capsule)] == approx([1, 1, 1])
    assert output.report["totals"]["colliders"] == {"seen": 4, "converted": 3, "left_out": 1}
    assert not list(colliders(unprefab.convert(project, "--no-colliders").gltf("Gym")))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_box_stays_square_below_a_parent_that_shears_it(project, unprefab, sign):
    scene = project.asset("Assets/Gym.unity")
    parent = scene.thing("Long", scale=(9 * sign, 1, 1))
    scene.component(scene.thing("Turned", parent, rotation=(0, 0.6, 0, 0.8)), *BOX, m_Center=vector(0, 0, 1))
    ((_, _, shape, world),) = colliders(unprefab.convert(project).validate().gltf("Gym"))
    cosine, sine = 0.28, 0.96
    assert shape["box"]["size"] == approx([9 * cosine**2 + sine**2, 1, 9 * sine**2 + cosine**2], abs=1e-4)
    wanted = [[cosine, 0, -sign * sine, -9 * sign * sine], [0, 1, 0, 0], [sign * sine, 0, cosine, cosine]]
    assert world[:3] == approx(np.array(wanted), abs=1e-4)


def test_a_body_with_a_convex_mesh_and_a_material(project, unprefab):
    rubber = project.asset("Assets/Rubber.physicMaterial")
    material = ref(rubber.add("PhysicMaterial", {"bounciness": 0.9, "bounceCombine": 3}, 134), rubber.guid)
    prefab = project.asset("Assets/Ball.prefab")
    thing = prefab.thing("Ball")
    prefab.component(thing, *MESH, m_Mesh=SPHERE, m_Convex=1, m_Material=material)
    prefab.component(thing, "Rigidbody", 54, m_Mass=3, m_UseGravity=0)
    gltf = unprefab.convert(project).validate().gltf("Ball")
    ((_, _, shape, _),) = colliders(gltf)
    assert list(gltf.json["meshes"][shape["convex"]["mesh"]]["primitives"][0]["attributes"]) == ["POSITION"]
    assert gltf.drawn() == []
    motion = gltf.node("Ball")["extensions"]["OMI_physics_body"]["motion"]
    assert (motion["type"], motion["mass"], motion["gravityFactor"]) == ("kinematic", 3, 0)
    (written,) = gltf.json["extensions"]["OMI_physics_body"]["physicsMaterials"]
    assert (written["restitution"], written["restitutionCombine"]) == (0.9, "maximum")


@pytest.fixture
def rock(project):
    prefab = project.asset("Assets/Rock.prefab")
    root = prefab.thing("Rock", scale=(2, 2, 2))
    near, far = prefab.thing("Near", root, mesh=SPHERE), prefab.thing("Far", root, position=(0, 1, 0), mesh=CUBE)
    prefab.fields(prefab.thing("Shadow", root, mesh=QUAD).renderer)["m_CastShadows"] = 3
    levels = [
        {"screenRelativeHeight": height, "fadeTransitionWidth": 0.25, "renderers": [{"renderer": ref(thing.renderer)}]}
        for height, thing in ((0.5, near), (0.125, far))
    ]
    prefab.component(root, "LODGroup", m_LODs=levels, m_Size=3, m_FadeMode=1, m_AnimateCrossFading=1)
    return prefab


def test_all_levels_and_shadow_casters_are_in_the_file_but_not_drawn(project, rock, unprefab):
    gltf = unprefab.convert(project, "--lod", "all").validate().gltf("Rock")
    assert gltf.drawn() == ["Rock/Near", "Rock LOD1/Far"] and gltf.json["scenes"][0]["nodes"] == [0]
    assert gltf.node("Rock")["extensions"]["MSFT_lod"]["ids"] == [gltf.index("Rock LOD1")]
    assert gltf.node("Rock")["extras"]["MSFT_screencoverage"] == [0.5, 0.125]
    assert gltf.unity_position("Rock LOD1/Far") == approx([0, 2, 0])
    group = extras(gltf, "Rock")["lod_group"]
    assert (group["size"], group["fade"], group["animates_fade"]) == (3, "cross-fade", True)
    assert gltf.json["meshes"][extras(gltf, "Rock/Shadow")["shadow_caster"]["mesh"]]["name"] == "Quad"


def test_entity_lists_are_flat_and_share_their_meshes(project, rock, unprefab):
    for name in ("North", "South"):
        scene = project.asset(f"Assets/{name}.unity")
        hill = scene.thing("Hill", position=(3, 0, 0))
        scene.instance(rock.guid, parent=hill)
        scene.component(hill, *MESH, m_Mesh=CUBE)
        scene.component(hill, "Light", m_Type=2)
        scene.component(hill, "MonoBehaviour", m_Script=ref(11500000, "c" * 32), health=7)
    output = unprefab.convert(project, "--format", "entities").validate()
    north, south = (output.json(f"Assets/{name}.json", "entities")["entities"] for name in ("North", "South"))
    by_type = {entity["type"]: entity for entity in north}
    assert by_type.keys() == {"script", "lod_group", "model", "empty", "shadow", "collider", "light"}
    assert by_type["light"]["light"].keys() >= {"type", "color", "intensity", "mode", "shadows"}
    assert by_type["model"]["position"] == [-3, 0, 0] and by_type["model"]["scale"] == [2, 2, 2]
    assert by_type["lod_group"]["lod_group"]["levels"][1]["renderers"][0]["position"] == [-3, 2, 0]
    assert [entity.get("mesh") for entity in north] == [entity.get("mesh") for entity in south]
    assert len(list((output.folder / "meshes").iterdir())) == 4
    assert "Hill/Rock/Near" in unprefab.run("find", output.folder, by_type["model"]["id"]).stdout


@pytest.mark.parametrize("format", ["glb", "gltf", "entities"])
def test_combine_puts_all_roots_in_one_scene(project, rock, unprefab, format):
    scene = project.asset("Assets/Yard.unity")
    scene.component(scene.thing("Crate", mesh=CUBE), *MESH, m_Mesh=SPHERE)
    output = unprefab.convert(project, "--combine", "All", "--lod", "all", "--format", format).validate()
    assert [row["name"] for row in output.manifest["outputs"]] == ["All"]
    if format == "entities":
        entities = output.json("All.json", "entities")["entities"]
        assert [entity["path"] for entity in entities if entity["type"] == "model"] == ["Yard/Crate", "Rock/Rock/Near"]
    else:
        gltf = output.gltf("All")
        assert [gltf.json["meshes"][gltf.node(path)["mesh"]]["name"] for path in gltf.drawn()] == [
            "Cube",
            "Sphere",
            "Cube",
        ]


def test_instancing_gathers_still_copies(project, unprefab):
    scene = project.asset("Assets/Field.unity")
    for x in range(3):
        scene.thing(f"Stone {x}", position=(x, 0, 0), mesh=CUBE)
    scene.thing("Mirrored", scale=(-1, 1, 1), mesh=CUBE)
    gltf = unprefab.convert(project, "--instancing").validate().gltf("Field")
    assert gltf.drawn() == ["Mirrored", "Cube instances"]
    places = gltf.node("Cube instances")["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"]
    assert gltf.accessor(places)[:, 0].tolist() == [0, -1, -2]


def test_an_audio_source_brings_its_clip(project, unprefab):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(100))
    clip = ref(8300000, project.file("Assets/Hum.wav", sound.getvalue()))
    prefab = project.asset("Assets/Radio.prefab")
    prefab.component(prefab.thing("Radio"), "AudioSource", 82, m_audioClip=clip, m_Volume=0.5, Loop=1)
    output = unprefab.convert(project)
    audio = checked(extras(output.gltf("Radio"), "Radio/Radio audio"), "effects")["audio"]
    assert (audio["volume"], audio["loop"]) == (0.5, True)
    assert output.files()[audio["clip"]] == sound.getvalue()


def test_a_particle_system_keeps_only_the_settings_that_count(project, unprefab):
    fade = {"m_Curve": [{"time": 0, "value": 1, "inSlope": 0, "outSlope": -1}]}
    gradient = {"key0": color(1, 0, 0), "ctime0": 0, "atime0": 65535, "m_NumColorKeys": 1, "m_NumAlphaKeys": 1}
    prefab = project.asset("Assets/Smoke.prefab")
    thing = prefab.thing("Smoke")
    prefab.component(
        thing,
        "ParticleSystem",
        198,
        looping=1,
        InitialModule={"enabled": 1, "startSize": {"minMaxState": 3, "scalar": 2, "minScalar": 1, "maxCurve": fade}},
        SizeModule={"enabled": 1, "curve": {"minMaxState": 1, "scalar": 3, "minScalar": 1, "maxCurve": fade}},
        ColorModule={"enabled": 1, "gradient": {"minMaxState": 1, "maxGradient": gradient}},
        InheritVelocityModule={"enabled": 1, "m_Mode": 1, "m_Curve": {"minMaxState": 0, "scalar": 4}},
        NoiseModule={"enabled": 0, "strength": 5},
    )
    prefab.component(thing, "ParticleSystemRenderer", 199, m_RenderMode=1, m_Materials=[project.material("Soot")])
    gltf = unprefab.convert(project).validate().gltf("Smoke")
    data = checked(extras(gltf, "Smoke/Smoke particles"), "effects")
    assert gltf.json["materials"][data["material"]]["name"] == "Soot"
    assert data["particles"] == {
        "render_mode": "stretched",
        "settings": {
            "looping": 1,
            "InitialModule": {"startSize": {"min": 1, "max": 2}},
            "SizeModule": {"curve": {"curve": [[0, 3, 0, -3]]}},
            "ColorModule": {"gradient": {"gradient": {"colors": [[0, 1, 0, 0]], "alphas": [[1, 1]], "stepped": False}}},
            "InheritVelocityModule": {"m_Mode": 1, "m_Curve": 4},
        },
    }


def test_a_sprite_is_a_quad_of_its_size(project, unprefab):
    picture = io.BytesIO()
    Image.new("RGBA", (40, 20), "red").save(picture, "PNG")
    importer = {"TextureImporter": {"textureType": 8, "spriteMode": 1, "spritePixelsToUnits": 10, "alignment": 6}}
    sprite = ref(21300000, project.file("Assets/Flag.png", picture.getvalue(), importer))
    prefab = project.asset("Assets/Flag.prefab")
    prefab.component(
        prefab.thing("Flag"), "SpriteRenderer", 212, m_Sprite=sprite, m_Color=color(1, 1, 1, 0.5), m_FlipX=1
    )
    gltf = unprefab.convert(project).validate().gltf("Flag")
    bounds = gltf.json["accessors"][gltf.primitives("Flag")[0]["attributes"]["POSITION"]]
    assert (bounds["min"], bounds["max"]) == ([0, 0, 0], [4, 2, 0])
    assert gltf.materials("Flag")[0]["pbrMetallicRoughness"]["baseColorFactor"] == [1, 1, 1, 0.5]
    assert Image.open(io.BytesIO(gltf.beside(gltf.json["images"][0]["uri"]))).size == (40, 20)


def test_vertex_colors_are_filled_from_other_channels(project, unprefab):
    project.asset("Assets/Card.prefab").thing("Card", mesh=QUAD, materials=[project.material("Ink")])
    output = unprefab.convert(project, "--vertex-colors", "standard=color,uv0*0.5", "--custom-shader", "Standard")
    gltf = output.validate().gltf("Card")
    attributes = gltf.primitives("Card")[0]["attributes"]
    unitys_uvs = gltf.accessor(attributes["TEXCOORD_0"]) * [1, -1] + [0, 1]
    assert (gltf.accessor(attributes["COLOR_0"]) == 1).all()
    assert (gltf.accessor(attributes["COLOR_1"])[:, :2] == unitys_uvs / 2).all()
    assert [material["name"] for material in output.json("materials.json", "materials")["materials"]] == ["Ink"]
    assert re.search("--vertex-colors .*uv7", unprefab.convert(project, "--vertex-colors", "A=uv9", status=2).stderr)
