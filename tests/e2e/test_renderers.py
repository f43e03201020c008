"""Which renderers are drawn, skins, lights and cameras."""

import math
import struct

import numpy as np
import pytest
from pytest import approx
from unity_project import CUBE, DEFAULT_MATERIAL, QUAD, SPHERE, color, guid_of, ref

TEXT_MESH_PRO = "9541d86e2fd84c1d9990edf0852d74ab"


def triangle_mesh(project, points, submeshes=1, **more):
    """A Mesh asset of the Unity 5 kind, with one triangle in each submesh."""
    asset = project.asset("Assets/Shape.asset")
    vertices = b"".join(struct.pack("<3f", *point) for point in points)
    channels = [{"stream": 0, "offset": 0, "format": 0, "dimension": 3 * (index == 0)} for index in range(8)]
    fields = {
        "m_Name": "Shape",
        "serializedVersion": 8,
        "m_SubMeshes": [{"firstByte": 6 * index, "indexCount": 3, "topology": 0} for index in range(submeshes)],
        "m_IndexBuffer": struct.pack(f"<{len(points)}H", *range(len(points))).hex(),
        "m_VertexData": {"m_VertexCount": len(points), "m_Channels": channels, "_typelessdata": vertices.hex()},
    }
    return ref(asset.add("Mesh", {**fields, **more}), asset.guid)


def skinned_renderer(project, asset, thing, root_bone=None, **fields):
    """It draws a triangle that has two blend shapes and no bones."""
    shapes = {
        "vertices": [{"vertex": {"x": 1}, "index": 0}] * 2,
        "shapes": [{"firstVertex": i, "vertexCount": 1} for i in range(2)],
        "channels": [{"name": name, "frameIndex": i, "frameCount": 1} for i, name in enumerate(("Smile", "Blink"))],
    }
    mesh = triangle_mesh(project, [(0, 0, 0), (1, 0, 0), (0, 1, 0)], m_Shapes=shapes)
    bone = ref(root_bone.transform if root_bone else 0)
    return asset.component(
        thing, "SkinnedMeshRenderer", m_Mesh=mesh, m_Materials=[DEFAULT_MATERIAL], m_RootBone=bone, **fields
    )


def test_in_between_shapes_are_a_warning_and_the_last_frame_is_kept(project, unprefab):
    shapes = {
        "vertices": [{"vertex": {"y": height}, "index": 0} for height in (1, 3)],
        "shapes": [{"firstVertex": i, "vertexCount": 1} for i in range(2)],
        "channels": [{"name": "Smile", "frameIndex": 0, "frameCount": 2}],
        "fullWeights": [50, 100],
    }
    mesh = triangle_mesh(project, [(0, 0, 0), (1, 0, 0), (0, 1, 0)], m_Shapes=shapes)
    prefab = project.asset("Assets/Face.prefab")
    prefab.component(prefab.thing("Face"), "SkinnedMeshRenderer", m_Mesh=mesh, m_Materials=[DEFAULT_MATERIAL])
    output = unprefab.convert(project, "--select", "Face").validate()
    (entry,) = output.entries("approximated")
    assert (entry["level"], entry["asset"]) == ("warning", "Assets/Shape.asset")
    assert "Smile has 2 frames" in entry["message"]
    gltf = output.gltf("Face")
    (target,) = gltf.primitives("Face")[0]["targets"]
    assert gltf.json["accessors"][target["POSITION"]]["max"] == [0, 3, 0]


@pytest.mark.parametrize(
    ("script", "text", "level"),
    [(TEXT_MESH_PRO, "Exit", "warning"), (TEXT_MESH_PRO, "", "info"), (guid_of("Other"), "Exit", "info")],
)
def test_a_renderer_without_a_mesh_is_a_warning_if_it_draws_text(project, unprefab, script, text, level):
    prefab = project.asset("Assets/Sign.prefab")
    sign = prefab.thing("Sign", mesh=ref(0))
    prefab.component(sign, "MonoBehaviour", m_Script=ref(11500000, script), m_text=text)
    (entry,) = [entry for entry in unprefab.convert(project).report["entries"] if entry["code"].startswith("not-")]
    assert (entry["level"], "TextMesh Pro" in entry["message"]) == (level, level == "warning")


def test_only_what_unity_draws_is_drawn_and_all_is_accounted_for(project, unprefab):
    scene = project.asset("Assets/Room.unity")
    scene.thing("Below inactive", scene.thing("Inactive", active=False), mesh=CUBE)
    disabled, shadow = scene.thing("Disabled", mesh=CUBE), scene.thing("Shadow", mesh=CUBE)
    scene.thing("Child", disabled, mesh=CUBE)
    scene.fields(disabled.renderer)["m_Enabled"] = 0
    scene.fields(shadow.renderer)["m_CastShadows"] = 3
    near, far = scene.thing("Near", mesh=SPHERE), scene.thing("Far", mesh=CUBE)
    levels = [{"renderers": [{"renderer": ref(thing.renderer)}]} for thing in (near, far)]
    scene.component(scene.thing("Group"), "LODGroup", m_LODs=levels)

    output = unprefab.convert(project).validate()
    assert output.gltf("Room").drawn() == ["Disabled/Child", "Near"]
    assert "Inactive" not in output.gltf("Room").paths()
    assert output.report["totals"]["renderers"] == {"seen": 6, "converted": 3, "left_out": 3}

    kept = unprefab.convert(project, "--inactive", "keep").validate().gltf("Room")
    hidden = [path for path in kept.paths() if "KHR_node_visibility" in kept.node(path).get("extensions", {})]
    assert hidden == ["Inactive", "Disabled/Disabled"]
    assert {"Inactive/Below inactive", "Disabled/Disabled"} < set(kept.drawn())


def test_a_face_keeps_its_side_in_either_mirror(project, unprefab):
    project.asset("Assets/Card.prefab").thing("Card", mesh=QUAD)
    for axis, facing in (("x", [0, 0, -1]), ("z", [0, 0, 1])):
        gltf = unprefab.convert(project, "--mirror", axis).gltf("Card")
        (primitive,) = gltf.primitives("Card")
        a, b, c = gltf.accessor(primitive["attributes"]["POSITION"])[gltf.accessor(primitive["indices"])[:3, 0]]
        assert list(np.cross(b - a, c - a)) == facing
        assert list(gltf.accessor(primitive["attributes"]["NORMAL"])[0]) == facing


def test_a_static_batch_is_split_back_into_its_objects(project, unprefab):
    batch = triangle_mesh(project, [(0, 0, 0), (1, 0, 0), (0, 1, 0), (10, 0, 0), (12, 0, 0), (10, 2, 0)], submeshes=2)
    scene = project.asset("Assets/Level.unity")
    thing = scene.thing("Second", position=(10, 0, 0), scale=(2, 2, 2), mesh=batch)
    scene.fields(thing.renderer)["m_StaticBatchInfo"] = {"firstSubMesh": 1, "subMeshCount": 1}
    gltf = unprefab.convert(project).validate().gltf("Level")
    (primitive,) = gltf.primitives("Second")
    assert gltf.accessor(primitive["attributes"]["POSITION"]).tolist() == [[0, 0, 0], [-1, 0, 0], [0, 1, 0]]


def test_a_skin_survives_inactive_repeated_and_missing_bones(project, unprefab):
    identity = {f"e{row}{column}": int(row == column) for row in range(4) for column in range(4)}
    weights = [{"weight[0]": 0.5, "boneIndex[0]": bone} for bone in range(3)]
    mesh = triangle_mesh(project, [(0, 0, 0), (1, 0, 0), (math.nan, 1, 0)], m_BindPose=[identity] * 3, m_Skin=weights)
    scene = project.asset("Assets/Stage.unity")
    bone = scene.thing("Bone", active=False)
    bones = [ref(bone.transform), ref(bone.transform), ref(0)]
    scene.component(
        scene.thing("Body"),
        "SkinnedMeshRenderer",
        m_Mesh=mesh,
        m_Bones=bones,
        m_RootBone=bones[0],
        m_Materials=[DEFAULT_MATERIAL],
    )
    output = unprefab.convert(project).validate()
    gltf = output.gltf("Stage")
    (skin,) = gltf.json["skins"]
    assert [gltf.path_of(joint) for joint in skin["joints"]] == ["Stage/Bone", "Stage/Bone/Bone", "Stage/Body/bone 2"]
    assert gltf.accessor(gltf.primitives("Stage/Body")[0]["attributes"]["WEIGHTS_0"])[:, 0].tolist() == [1, 1, 1]
    assert len(output.entries("repaired")) == 2


def test_a_missing_texture_costs_only_that_map(project, unprefab):
    material = project.material("Wall", (1, 0, 0), textures={"_MainTex": "e" * 32})
    project.asset("Assets/Wall.prefab").thing("Wall", mesh=CUBE, materials=[material])
    output = unprefab.convert(project).validate()
    assert output.gltf("Wall").materials("Wall")[0]["pbrMetallicRoughness"]["baseColorFactor"] == [1, 0, 0, 1]
    assert "e" * 32 in output.entries("missing-asset")[0]["message"]


def test_lights_and_cameras_aim_along_their_objects_forward(project, unprefab):
    scene = project.asset("Assets/Stage.unity")
    thing = scene.thing("Rig", rotation=(0, math.sqrt(0.5), 0, math.sqrt(0.5)))
    scene.component(thing, "Light", m_Type=0, m_SpotAngle=60, m_Range=8, m_Color=color(1, 0, 0))
    scene.component(thing, "Camera", **{"field of view": 45, "near clip plane": 0.1, "far clip plane": 50})
    gltf = unprefab.convert(project).validate().gltf("Stage")
    for helper in ("Rig/Rig light", "Rig/Rig camera"):
        # Unity's +X, where the object looks, is glTF's -X.
        assert list(gltf.world(gltf.index(helper)) @ [0, 0, -1, 0]) == approx([-1, 0, 0, 0], abs=1e-6)
    (light,) = gltf.json["extensions"]["KHR_lights_punctual"]["lights"]
    assert (light["type"], light["range"], light["color"]) == ("spot", 8, [1, 0, 0])
    assert light["spot"]["outerConeAngle"] == approx(math.radians(30))
    assert gltf.json["cameras"][0]["perspective"] == approx({"yfov": math.radians(45), "znear": 0.1, "zfar": 50})


def test_an_unknown_water_shader_has_the_colour_of_its_depths(project, unprefab):
    lake = project.asset("Assets/Lake.mat")
    saved = {"m_Colors": [{"_DeepColor": color(0, 0, 1, 0)}, {"_FoamColor": color(1, 1, 1)}]}
    material = lake.add("Material", {"m_Shader": ref(4800000, "a" * 32), "m_SavedProperties": saved})
    project.asset("Assets/Lake.prefab").thing("Lake", mesh=CUBE, materials=[ref(material, lake.guid)])
    (written,) = unprefab.convert(project).gltf("Lake").materials("Lake")
    assert written["pbrMetallicRoughness"]["baseColorFactor"][:3] == [0, 0, 1]


def test_a_mesh_without_bones_follows_its_root_bone(project, unprefab):
    prefab = project.asset("Assets/Badge.prefab")
    top = prefab.thing("Badge")
    skinned_renderer(project, prefab, top, prefab.thing("Anchor", top, position=(0, 2, 0)))
    gltf = unprefab.convert(project).validate().gltf("Badge")
    (skin,) = gltf.json["skins"]
    assert skin["joints"] == [gltf.index("Badge/Anchor")]
    assert gltf.accessor(skin["inverseBindMatrices"]).reshape(4, 4) == approx(np.eye(4))


@pytest.mark.parametrize(
    ("settings", "weights"),
    [
        ({"legacyClampBlendShapeWeights": 1}, [1, 0]),
        ({"serializedVersion": 11}, [1, 0]),
        ({"serializedVersion": 15, "legacyClampBlendShapeWeights": 0}, [1.5, -0.5]),
    ],
)
def test_a_project_may_clamp_its_blend_shapes(project, unprefab, settings, weights):
    project.asset("ProjectSettings/ProjectSettings.asset").add("PlayerSettings", settings, 129)
    prefab = project.asset("Assets/Face.prefab")
    skinned_renderer(project, prefab, prefab.thing("Face"), m_BlendShapeWeights=[150, -50])
    assert unprefab.convert(project).gltf("Face").json["meshes"][0]["weights"] == weights


def test_an_hdrp_area_light_is_not_taken_for_a_point_light(project, unprefab):
    scene = project.asset("Assets/Studio.unity")
    panel = scene.thing("Panel")
    scene.component(panel, "Light", m_Type=2)
    scene.component(panel, "MonoBehaviour", m_LightDimmer=1, m_PointlightHDType=1)
    scene.component(scene.thing("Sun"), "Light", m_Type=1)
    output = unprefab.convert(project).validate()
    assert [light["type"] for light in output.gltf("Studio").json["extensions"]["KHR_lights_punctual"]["lights"]] == [
        "directional"
    ]
    assert [entry["object"] for entry in output.entries("not-converted")] == ["Panel"]


def test_instances_keep_their_shadow_mode(project, unprefab):
    scene = project.asset("Assets/Field.unity")
    for index in range(4):
        scene.fields(scene.thing(f"Rock {index}", mesh=CUBE).renderer)["m_CastShadows"] = index % 2
    gltf = unprefab.convert(project, "--instancing").validate().gltf("Field")
    assert [node["extras"]["unity"].get("shadows") for node in gltf.nodes if "mesh" in node] == ["off", None]
