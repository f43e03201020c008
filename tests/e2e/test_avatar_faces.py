"""Expressions from the names of blend shapes and from options."""

import pytest
from doll import Doll, expressions_of, shapes_of
from pytest import approx


@pytest.mark.parametrize(
    ("shapes", "wanted"),
    [
        (["Eye_toji", "eye_toji_l", "A"], {"blink": ["Eye_toji"], "blinkLeft": ["eye_toji_l"], "aa": ["A"]}),
        (["まばたき", "笑い", "にっこり"], {"blink": ["まばたき"], "happy": ["笑い", "にっこり"]}),
        (["Face.M_F00_Fcl_ALL_Sorrow", "bs.MTH_O"], {"sad": ["Face.M_F00_Fcl_ALL_Sorrow"], "oh": ["bs.MTH_O"]}),
        (
            ["Blink.L", "Blink.R"],
            {"blinkLeft": ["Blink.L"], "blinkRight": ["Blink.R"], "blink": ["Blink.L", "Blink.R"]},
        ),
        (["Breast_Small", "Shrink_A"], {}),
    ],
)
def test_usual_names_give_presets(project, unprefab, shapes, wanted):
    doll = Doll(project, shapes, [])
    assert {name: list(binds) for name, binds in shapes_of(doll.convert(unprefab)).items()} == wanted
    assert doll.says("--expression blink=SHAPE") == ("blink" not in wanted)


def test_unified_expressions_become_all_52_of_arkit(project, unprefab):
    sided = [
        f"v2/{name}{side}"
        for name in ("EyeClosed", "EyeLookIn", "EyeLookOut", "CheekPuff")
        for side in ("Left", "Right")
    ]
    gltf = Doll(project, [*sided, "v2/MouthSmile", "v2/LipPucker"], []).convert(unprefab)
    assert len(gltf.json["extensions"]["VRMC_vrm"]["expressions"]["custom"]) == 52
    shapes = shapes_of(gltf)
    assert (shapes["eyeBlinkLeft"], shapes["mouthPucker"]) == ({"v2/EyeClosedLeft": 1}, {"v2/LipPucker": 1})
    assert (shapes["mouthSmileRight"], shapes["tongueOut"]) == ({"v2/MouthSmile": 0.5}, {})
    assert shapes["cheekPuff"].keys() == {"v2/CheekPuffLeft", "v2/CheekPuffRight"}
    assert shapes["lookLeft"].keys() == {"v2/EyeLookOutLeft", "v2/EyeLookInRight"}


def test_an_option_maps_replaces_and_removes(project, unprefab):
    doll = Doll(project, ["Smile", "Open", "Shut", "A"], [50])
    options = ["blink=shut", "Sorrow=Open*0.5,Smile*0", "aa=", "Yawn=Open,Absent"]
    gltf = doll.convert(unprefab, *(word for option in options for word in ("--expression", option)))
    sad = {"Open": 0.5, "Smile reversed": 0.5}
    assert shapes_of(gltf) == {"happy": {"Smile": 0.5}, "blink": {"Shut": 1}, "sad": sad, "Yawn": {"Open": 1}}
    assert gltf.accessor(gltf.primitives("Doll/Face")[0]["targets"][4]["POSITION"])[0] == approx([0, -1, 0])
    assert doll.says("the blend shape Absent")
    # All of the doll's shapes move one corner alike, so a face lowers the lids by the sum of its weights.
    holding = {name for name, row in expressions_of(gltf).items() if row.get("overrideBlink") == "blend"}
    assert holding == {"happy", "Yawn"}
