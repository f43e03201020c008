"""Avatars as VRM 0.x."""

import numpy as np
from doll import HEAD, LEFT_HAND, Doll, corners, in_three_vrm, mtoon
from pytest import approx
from unity_project import CUBE, color, ref, vector


def test_the_avatar_faces_backwards_and_no_node_turns_or_scales(project, unprefab):
    doll = Doll(project, scale=(2, 2, 2))
    doll.prefab.thing("Hat", doll.bones["Head"], rotation=(0, 0, 0.5**0.5, 0.5**0.5), scale=(1, 0.25, 1), mesh=CUBE)
    gltf = doll.convert(unprefab, version="vrm0")
    vrm = gltf.json["extensions"]["VRM"]
    assert gltf.json["extensionsUsed"] == ["KHR_materials_unlit", "VRM"]
    assert not any("rotation" in node or "scale" in node for node in gltf.nodes)
    bones = {row["bone"]: row["node"] for row in vrm["humanoid"]["humanBones"]}
    assert gltf.path_of(bones["leftHand"]) == LEFT_HAND
    assert gltf.world(bones["leftHand"])[:3, 3] == approx([-1.9, 2.8, 0], abs=1e-4)
    assert gltf.world(bones["leftEye"])[2, 3] == approx(-0.2, abs=1e-4)
    assert vrm["firstPerson"]["firstPersonBoneOffset"] == approx(vector(0, 0.2, 0.2), abs=1e-4)
    hat = gltf.accessor(gltf.primitives(f"{HEAD}/Hat")[0]["attributes"]["POSITION"])
    assert np.ptp(hat, axis=0) == approx([0.5, 2, 2], abs=1e-4)
    face = gltf.primitives("Doll/Face")[0]
    assert gltf.accessor(face["attributes"]["POSITION"])[1] == approx([0.2, 3.2, 0], abs=1e-4)
    assert corners(gltf, "Doll/Face")[1] == approx([-0.2, 3.2, 0], abs=1e-4)
    assert gltf.accessor(face["targets"][0]["POSITION"])[0] == approx([0, 2, 0], abs=1e-4)
    assert (vrm["meta"]["licenseName"], vrm["meta"]["allowedUserName"]) == ("Redistribution_Prohibited", "OnlyAuthor")


def test_mtoon_gets_back_the_properties_that_it_had(project, unprefab):
    doll = Doll(project)
    floats = {"_ShadeShift": -0.3, "_ShadeToony": 0.6, "_OutlineWidthMode": 1, "_OutlineWidth": 0.2, "_BlendMode": 3}
    floats |= {"_CullMode": 0, "_IndirectLightIntensity": 0.25}
    veil = mtoon(project, "Veil", 2505, floats, rgb=(1, 0.5, 0.25), colors={"_ShadeColor": color(0.2, 0.4, 0.6)})
    doll.prefab.thing("Veil", doll.top, mesh=CUBE, materials=[veil])
    doll.prefab.thing("Ring", doll.top, mesh=CUBE)
    gltf = doll.convert(unprefab, version="vrm0")
    rows = gltf.json["extensions"]["VRM"]["materialProperties"]
    assert [row["name"] for row in rows] == [row["name"] for row in gltf.json["materials"]]
    assert [row["shader"] for row in rows] == ["VRM/MToon", "VRM/MToon", "VRM_USE_GLTFSHADER"]
    assert {name: rows[1]["floatProperties"][name] for name in floats} == approx(floats, abs=1e-4)
    assert rows[1]["vectorProperties"]["_Color"] == approx([1, 0.5, 0.25, 1], abs=1e-4)
    assert rows[1]["vectorProperties"]["_ShadeColor"] == approx([0.2, 0.4, 0.6, 1], abs=1e-4)
    assert (rows[1]["renderQueue"], rows[1]["keywordMap"]["_ALPHABLEND_ON"]) == (2505, True)


def test_springs_have_one_root_and_spheres_in_unitys_axes(project, unprefab):
    doll = Doll(project)
    hair, middle, _ = doll.chain(doll.bones["Head"], "Hair", "Middle", "Tip")
    doll.chain(middle, "Fork", "ForkTip")
    shape = {"radius": 0.1, "height": 0.4, "position": vector(0.5, 0, 0.25), "rotation": vector(0, 0, 0, 1)}
    colliders = [doll.script(doll.bones["Neck"], shapeType=kind, **shape) for kind in (1, 2)]
    doll.script(hair, rootTransform=ref(0), pull=0.5, spring=0.75, multiChildType=1, colliders=colliders)
    gltf = doll.convert(unprefab, version="vrm0")
    springs = gltf.json["extensions"]["VRM"]["secondaryAnimation"]
    (group,) = springs["boneGroups"]
    assert (group["bones"], group["center"]) == ([gltf.index(f"{HEAD}/Hair")], -1)
    assert (group["stiffiness"], group["dragForce"]) == approx((3, 0.25), abs=1e-4)
    spheres = [row["offset"] for row in springs["colliderGroups"][0]["colliders"]]
    assert (spheres[0], spheres[-1]) == tuple(approx(vector(0.5, y, 0.25), abs=1e-4) for y in (-0.1, 0.1))
    assert doll.says("a plane collider")
    loaded = in_three_vrm(gltf)
    assert loaded["degreesWhileMoving"] > 1 > loaded["degreesAtRest"]


def test_expressions_have_their_old_names_and_a_missing_neck_is_named(project, unprefab):
    doll = Doll(project, ["Fcl_ALL_Joy", "Fcl_EYE_Close_L", "Fcl_ALL_Surprised", "tongueOut"], [])
    del doll.prefab.fields(doll.bones["Neck"].id)["m_Name"]
    gltf = doll.convert(unprefab, version="vrm0")
    groups = gltf.json["extensions"]["VRM"]["blendShapeMaster"]["blendShapeGroups"]
    names = {"Blink_L": "blink_l", "Joy": "joy", "Surprised": "unknown", "TongueOut": "unknown"}
    assert {group["name"]: group["presetName"] for group in groups} == names
    assert groups[0]["binds"] == [{"mesh": 0, "index": 1, "weight": 100}]
    assert in_three_vrm(gltf)["expressions"]["happy"] == ["Fcl_ALL_Joy"]
    assert doll.says("no Neck bone")
