"""Avatars that were set up with UniVRM, of either version, written as either version."""

import pytest
from doll import HEAD, LEFT_HAND, Doll, expressions_of, in_three_vrm, script_asset, shapes_of, springs_of
from pytest import approx
from unity_project import ref, vector


def mapper(degrees, output, **more):
    return {"CurveXRangeDegree": degrees, "CurveYRangeDegree": output, **more}


@pytest.fixture
def old_doll(project):
    doll = Doll(project, weights=[])
    changes = [
        {"MaterialName": "Skin", "ValueName": "_Color", "TargetValue": vector(1, 0.5, 0, 1)},
        {"MaterialName": "Skin", "ValueName": "_MainTex_ST", "TargetValue": vector(0.5, 0.25, 0.5, 0.125)},
    ]
    clips = [
        script_asset(project, "Blush", BlendShapeName="Blush", Preset=0, MaterialValues=changes, IsBinary=1),
        script_asset(project, "Up", Preset=12, Values=[{"RelativePath": "Face", "Index": 1, "Weight": 100}]),
    ]
    doll.script(doll.top, BlendShapeAvatar=script_asset(project, "Clips", Clips=clips))
    terms = {"AllowedUser": 2, "ViolentUssage": 1, "CommercialUssage": 1, "LicenseType": 6}
    doll.script(doll.top, Meta=script_asset(project, "Meta", Title="Dolly", Author="Ann", Version="1.5", **terms))
    bent = {"m_Curve": [{"time": t, "value": t, "inSlope": 0, "outSlope": 0} for t in (0, 1)]}
    doll.script(doll.top, Horizontal=mapper(40, 0.5, Curve=bent), VerticalDown=mapper(30, 1), VerticalUp=mapper(20, 1))
    renderers = [{"Renderer": ref(doll.face), "FirstPersonFlag": 2}]
    neck = ref(doll.bones["Neck"].transform)
    doll.script(doll.top, FirstPersonBone=neck, FirstPersonOffset=vector(0.01, 0.15, 0.02), Renderers=renderers)
    return doll


def test_version_0_comes_back_as_it_was(old_doll, unprefab):
    vrm = old_doll.convert(unprefab, version="vrm0").json["extensions"]["VRM"]
    wanted = {"title": "Dolly", "author": "Ann", "version": "1.5", "allowedUserName": "Everyone"}
    wanted |= {"violentUssageName": "Allow", "sexualUssageName": "Disallow", "commercialUssageName": "Allow"}
    assert vrm["meta"].items() >= (wanted | {"licenseName": "CC_BY_ND"}).items()
    person = vrm["firstPerson"]
    assert person["firstPersonBoneOffset"] == approx(vector(0.01, 0.05, 0.02), abs=1e-5)
    assert person["meshAnnotations"] == [{"mesh": 0, "firstPersonFlag": "ThirdPersonOnly"}]
    assert person["lookAtTypeName"] == "BlendShape"
    assert person["lookAtHorizontalOuter"] == {"xRange": 40, "yRange": 0.5, "curve": [0, 0, 0, 0, 1, 1, 0, 0]}
    (blush,) = [group for group in vrm["blendShapeMaster"]["blendShapeGroups"] if group["name"] == "Blush"]
    values = {row["propertyName"]: row["targetValue"] for row in blush["materialValues"]}
    assert values == {"_Color": approx([1, 0.5, 0, 1], abs=1e-4), "_MainTex_ST": [0.5, 0.25, 0.5, 0.125]}
    assert blush["isBinary"]


def test_version_0_becomes_version_1(old_doll, unprefab):
    gltf = old_doll.convert(unprefab)
    vrm = gltf.json["extensions"]["VRMC_vrm"]
    assert (vrm["meta"]["allowRedistribution"], vrm["meta"]["modification"]) == (True, "prohibited")
    assert vrm["lookAt"]["type"] == "expression"
    assert vrm["lookAt"]["rangeMapVerticalUp"] == {"inputMaxValue": 20, "outputScale": 1}
    blush = expressions_of(gltf)["Blush"]
    assert blush["materialColorBinds"][0]["targetValue"] == approx([1, 0.214, 0, 1], abs=1e-3)
    assert blush["textureTransformBinds"] == [{"material": 0, "scale": [0.5, 0.25], "offset": [0.5, 0.625]}]
    assert old_doll.says("became straight lines")


def test_version_1_comes_back_as_it_was(project, unprefab):
    doll = Doll(project, weights=[])
    binds = {"MorphTargetBindings": [{"RelativePath": "Face", "Index": 2, "Weight": 0.5}], "OverrideMouth": 1}
    binds["MaterialColorBindings"] = [{"MaterialName": "Skin", "BindType": 1, "TargetValue": vector(0.5, 0, 0, 1)}]
    faces = {"Sad": script_asset(project, "A", **binds), "CustomClips": [script_asset(project, "Pout", **binds)]}
    meta = {"Name": "Dolly", "Authors": ["Ann", "Bo"], "CommercialUsage": 1, "Modification": 1, "CreditNotation": 1}
    look = {"OffsetFromHead": vector(0.01, 0.05, 0.1), "LookAtType": 0, "HorizontalInner": mapper(60, 8)}
    person = {"Renderers": [{"Renderer": "Face", "FirstPersonFlag": 1}]}
    vrm = script_asset(project, "Vrm", Meta=meta, Expression=faces, LookAt=look, FirstPerson=person)
    joints = [
        doll.script(bone, m_stiffnessForce=force, m_dragForce=0.5, m_jointRadius=0.03)
        for force, bone in enumerate(doll.chain(doll.bones["Head"], "Hair", "Middle", "Tip"), 1)
    ]
    cage = doll.script(doll.bones["Neck"], ColliderType=4, Offset=vector(1, 0, 0), Tail=vector(0, 1, 0), Radius=2)
    spring = {"Name": "Plait", "Joints": joints, "Center": ref(doll.bones["Hips"].transform)}
    spring["ColliderGroups"] = [doll.script(doll.top, Colliders=[cage])]
    doll.script(doll.top, Vrm=vrm, SpringBone={"Springs": [spring]})
    (sleeve,) = doll.chain(doll.bones["Head"], "Pointer")
    doll.script(sleeve, Source=ref(doll.bones["LeftHand"].transform), Weight=0.5, AimAxis=0)

    gltf = doll.convert(unprefab)
    written = gltf.json["extensions"]["VRMC_vrm"]
    terms = {"commercialUsage": "personalProfit", "modification": "allowModification", "creditNotation": "unnecessary"}
    assert written["meta"].items() >= (terms | {"name": "Dolly", "authors": ["Ann", "Bo"]}).items()
    assert written["lookAt"]["offsetFromHeadBone"] == approx([-0.01, 0.05, 0.1], abs=1e-5)
    assert written["lookAt"]["rangeMapHorizontalInner"] == {"inputMaxValue": 60, "outputScale": 8}
    assert written["firstPerson"]["meshAnnotations"] == [{"node": gltf.index("Doll/Face"), "type": "both"}]
    assert shapes_of(gltf)["sad"] == shapes_of(gltf)["Pout"] == {"Shut": 0.5}
    sad = expressions_of(gltf)["sad"]
    assert (sad["overrideMouth"], sad["materialColorBinds"][0]["type"]) == ("block", "emissionColor")
    plait = springs_of(gltf)["Hair", "Middle", "Tip"]
    assert (plait["name"], plait["center"]) == ("Plait", gltf.index("Doll/Hips"))
    assert [joint["stiffness"] for joint in plait["joints"]] == [1, 2, 3]
    (collider,) = gltf.json["extensions"]["VRMC_springBone"]["colliders"]
    capsule = collider["extensions"]["VRMC_springBone_extended_collider"]["shape"]["capsule"]
    assert capsule == {"offset": approx([-1, 0, 0]), "tail": approx([0, 1, 0]), "radius": approx(2), "inside": True}
    aim = gltf.node(f"{HEAD}/Pointer")["extensions"]["VRMC_node_constraint"]["constraint"]["aim"]
    assert aim == {"source": gltf.index(LEFT_HAND), "aimAxis": "NegativeX", "weight": 0.5}
    assert in_three_vrm(gltf)["constraints"] == 1

    old = doll.convert(unprefab, version="vrm0").json["extensions"]["VRM"]
    assert (old["meta"]["commercialUssageName"], old["meta"]["licenseName"]) == (
        "Disallow",
        "Redistribution_Prohibited",
    )
    assert doll.says("what the licence allows in commercialUsage") and doll.says("a constraint is left out")
