"""An avatar as its FX layer, Modular Avatar and VRCFury dress it."""

import pytest
from doll import Doll, add_skin, corners, expressions_of, mtoon, script_asset, shapes_of
from pytest import approx
from test_animation import BLEND_TREE, CONTROLLER, MACHINE, STATE, TRANSITION, clip, key, number
from unity_project import CUBE, ref, vector

IF, EQUALS = 1, 6
GAME_OBJECT, SKIN = 1, 137


@pytest.fixture
def doll(project):
    return Doll(project, weights=[])


def lift(gltf, path="Doll/Face"):
    """The sum of the weights that are baked into a mesh."""
    return corners(gltf, path)[0, 1] - corners(gltf, path)[1, 1]


def pose(project, name, *curves, **fields):
    """Each curve is (path, class, attribute, value)."""
    return clip(project, name, m_FloatCurves=[number(*row[:3], key(0, row[3])) for row in curves], **fields)


class Fx:
    """A controller whose layers go from Any State to the state whose condition holds."""

    def __init__(self, project, *parameters):
        self.asset, self.layers = project.asset("Assets/FX.controller"), []
        fields = {
            "m_AnimatorLayers": self.layers,
            "m_AnimatorParameters": [{"m_Name": name, "m_Type": 1} for name in parameters],
        }
        self.reference = ref(self.asset.add("AnimatorController", fields, CONTROLLER), self.asset.guid)

    def layer(self, default, *others):
        """`default` is a state's fields, and each other ((parameter, mode, value), fields)."""
        rows = [default, *(fields for _, fields in others)]
        states = [ref(self.asset.add("AnimatorState", {"m_Name": f"S{i}", **row}, STATE)) for i, row in enumerate(rows)]
        transitions = []
        for ((parameter, mode, value), _), state in zip(others, states[1:], strict=True):
            conditions = [{"m_ConditionMode": mode, "m_ConditionEvent": parameter, "m_EventTreshold": value}]
            fields = {"m_Conditions": conditions, "m_DstState": state}
            transitions.append(ref(self.asset.add("AnimatorStateTransition", fields, TRANSITION)))
        fields = {"m_ChildStates": [{"m_State": state} for state in states], "m_DefaultState": states[0]}
        machine = self.asset.add("AnimatorStateMachine", {**fields, "m_AnyStateTransitions": transitions}, MACHINE)
        self.layers.append({"m_Name": "Layer", "m_StateMachine": ref(machine), "m_DefaultWeight": 1})

    def put_on(self, doll, **defaults):
        rows = [{"name": name, "defaultValue": value} for name, value in defaults.items()]
        doll.script(
            doll.top,
            ViewPosition=vector(0, 1.6, 0),
            lipSync=0,
            baseAnimationLayers=[{"type": 5, "animatorController": self.reference}],
            expressionParameters=script_asset(doll.project, "Parameters", parameters=rows),
        )


def test_toggles_start_at_their_defaults_and_an_option_sets_them(doll, project, unprefab):
    doll.prefab.thing("Hat", doll.top, mesh=CUBE, active=False)
    doll.prefab.thing("Hood", doll.top, mesh=CUBE)
    swap = {"path": "Face", "classID": SKIN, "attribute": "m_Materials.Array.data[0]"}
    swap["curve"] = [{"time": 0, "value": mtoon(project, "Tanned")}]
    switches = [("Hat", GAME_OBJECT, "m_IsActive", 1), ("Hood", 23, "m_Enabled", 0)]
    fx = Fx(project, "Hat", "Size", "Dial")
    fx.layer({}, (("Hat", IF, 0), {"m_Motion": pose(project, "HatOn", *switches, m_PPtrCurves=[swap])}))
    ends = [pose(project, f"Size{i}", ("Face", SKIN, "blendShape.Open", 100 * i)) for i in (0, 1)]
    children = [{"m_Motion": end, "m_Threshold": i} for i, end in enumerate(ends)]
    fx.layer(
        {"m_Motion": ref(fx.asset.add("BlendTree", {"m_Childs": children, "m_BlendParameter": "Size"}, BLEND_TREE))}
    )
    fade = clip(
        project, "Fade", m_FloatCurves=[number("Face", SKIN, "material._Color.g", key(0, 1, -1), key(1, 0, -1))]
    )
    fx.layer({"m_Motion": fade, "m_TimeParameterActive": 1, "m_TimeParameter": "Dial"})
    fx.put_on(doll, Hat=1, Size=0.25)

    gltf = doll.convert(unprefab)
    assert (gltf.drawn(), gltf.materials("Doll/Face")[0]["name"]) == (["Doll/Face", "Doll/Hat"], "Tanned")
    assert lift(gltf) == approx(0.25, abs=1e-4)
    assert doll.says("Hat=1, Size=0.25")
    gltf = doll.convert(unprefab, "--parameter", "Hat=off", "--parameter", "Dial=0.5", "--parameter", "Cape=1")
    assert gltf.drawn() == ["Doll/Face", "Doll/Hood"]
    assert gltf.materials("Doll/Face")[0]["pbrMetallicRoughness"]["baseColorFactor"] == approx(
        [1, 0.214, 1, 1], abs=1e-3
    )
    assert [entry["message"][:16] for entry in doll.output.entries("no-match")] == ["--parameter Cape"]


def test_gestures_become_expressions_with_their_colours(doll, project, unprefab):
    angry = pose(project, "Face_Angry", ("Face", SKIN, "blendShape.Open", 60), ("Face", SKIN, "material._Color.b", 0))
    wink = pose(project, "Tease", ("Face", SKIN, "blendShape.Shut", 100))
    fx = Fx(project, "GestureLeft", "GestureRight", "Emote")
    driver = ref(fx.asset.add("MonoBehaviour", {"parameters": [{"type": 0, "name": "Emote", "value": 3}]}))
    fx.layer({}, (("Emote", EQUALS, 3), {"m_Motion": wink}))
    fx.layer({}, (("GestureLeft", EQUALS, 4), {"m_StateMachineBehaviours": [driver]}))
    fx.layer({}, *(((hand, EQUALS, 1), {"m_Motion": angry}) for hand in ("GestureLeft", "GestureRight")))
    fx.put_on(doll)
    gltf = doll.convert(unprefab)
    assert shapes_of(gltf) == {"angry": {"Open": 0.6}, "happy": {"Smile": 1}, "Tease": {"Shut": 1}}
    assert {"material": 0, "type": "color", "targetValue": [1, 1, 0, 1]} in expressions_of(gltf)["angry"][
        "materialColorBinds"
    ]


def test_modular_avatars_components_follow_their_menu_items(doll, project, unprefab):
    face = {"referencePath": "Face"}
    coat = doll.prefab.thing("Coat", doll.top, active=False)
    add_skin(project, doll.prefab, doll.top, "Arms", [doll.bones["Head"]], ["Hide"])
    lining = add_skin(project, doll.prefab, coat, "Lining", [doll.bones["Head"]], ["Wide", "Smile"])
    links = [{"ReferenceMesh": face, "Blendshape": "Open", "LocalBlendshape": "Wide"}]
    links.append({"ReferenceMesh": face, "Blendshape": "Smile", "LocalBlendshape": ""})
    doll.script(doll.prefab.fields(lining)["m_GameObject"]["fileID"], Bindings=links)
    shapes = [{"Object": face, "ShapeName": "Open", "ChangeType": 1, "Value": 40}]
    doll.script(coat, m_shapes=[*shapes, {"Object": {"referencePath": "Arms"}, "ShapeName": "Hide", "ChangeType": 0}])
    doll.script(coat, m_root=face, m_swaps=[{"From": doll.skin, "To": mtoon(project, "Warm")}])
    item = doll.prefab.thing("Wear coat", doll.top)
    doll.script(item, Control={"type": 102, "parameter": {"name": ""}, "value": 1}, isDefault=1)
    doll.script(item, m_objects=[{"Object": {"referencePath": "Coat"}, "Active": 1}])
    setter = [{"Object": face, "Material": mtoon(project, "Cold"), "MaterialIndex": 0}]
    doll.script(item, m_inverted=1, m_objects=setter)

    gltf = doll.convert(unprefab)
    assert (gltf.drawn(), gltf.materials("Doll/Face")[0]["name"]) == (["Doll/Face", "Doll/Coat/Lining"], "Warm")
    assert (lift(gltf), lift(gltf, "Doll/Coat/Lining")) == approx((0.4, 0.4), abs=1e-4)
    gltf = doll.convert(unprefab, "--expression", "Gape=Open")
    assert shapes_of(gltf)["Gape"] == {"Open": 0.6, "Wide": 0.6}
    gltf = doll.convert(unprefab, "--parameter", "Wear coat=0")
    assert (gltf.drawn(), gltf.materials("Doll/Face")[0]["name"]) == (["Doll/Face", "Doll/Arms"], "Cold")
    assert lift(gltf) == approx(0, abs=1e-4)


def test_vrcfurys_toggles_and_links(doll, project, unprefab):
    cape = doll.prefab.thing("Cape", doll.top, mesh=CUBE)
    beard = add_skin(project, doll.prefab, doll.top, "Beard", [doll.bones["Head"]], ["Open"])
    items = {
        "Toggle": {"name": "Clothes/Cape", "state": {"actions": [{"rid": rid} for rid in (1, 2, 3)]}, "defaultOn": 0},
        "ObjectToggleAction": {"obj": ref(cape.id), "mode": 0},
        "BlendShapeAction": {
            "blendShape": "Open",
            "blendShapeValue": 30,
            "allRenderers": 0,
            "renderer": ref(doll.face),
        },
        "MaterialAction": {"renderer": ref(doll.face), "mat": {"objRef": mtoon(project, "Pale")}},
        "BlendShapeLink": {"baseObj": "Face", "linkSkins": [{"renderer": ref(beard)}]},
    }
    rows = [{"rid": rid, "type": {"class": name}, "data": data} for rid, (name, data) in enumerate(items.items())]
    doll.script(doll.top, references={"RefIds": rows})
    assert "Doll/Cape" not in doll.convert(unprefab).drawn()
    gltf = doll.convert(unprefab, "--parameter", "Clothes/Cape=on")
    assert "Doll/Cape" in gltf.drawn() and gltf.materials("Doll/Face")[0]["name"] == "Pale"
    assert lift(gltf, "Doll/Beard") == approx(0.3, abs=1e-4)
