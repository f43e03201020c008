"""Clips of every form, controllers, and the options that choose them."""

import math
import struct
import zlib

import numpy as np
import pytest
from playback import Playback
from pytest import approx
from unity_project import CUBE, color, ref, vector

ANIMATION_CLIP, AVATAR, CONTROLLER, ANIMATOR, ANIMATION, BLEND_TREE, OVERRIDES = 74, 90, 91, 95, 111, 206, 221
TRANSITION, STATE, MACHINE = 1101, 1102, 1107
STEP = "Infinity"
CONSTANT_KEYS, LINEAR_KEYS = 2, 4


def crc(text):
    return zlib.crc32(text.encode())


def key(time, value, slope=0, **more):
    if isinstance(value, tuple):
        value, slope = vector(*value), vector(*(slope or [0] * len(value)))
    return {"time": time, "value": value, "inSlope": slope, "outSlope": slope, **more}


def curve(path, *keys, **more):
    return {"curve": {"m_Curve": list(keys), **more}, "path": path}


def line(path, start, end, **more):
    """From one vector to another, evenly, in a second."""
    slope = [b - a for a, b in zip(start, end, strict=True)]
    return curve(path, key(0, start, slope), key(1, end, slope), **more)


def number(path, class_id, attribute, *keys):
    return {**curve(path, *keys), "attribute": attribute, "classID": class_id}


def clip(project, name, folder="Assets", **fields):
    asset = project.asset(f"{folder}/{name}.anim")
    return ref(asset.add("AnimationClip", {"m_Name": name, "m_SampleRate": 60, **fields}, ANIMATION_CLIP), asset.guid)


def rig(project, *clips, path="Assets/Rig.prefab", name="Rig"):
    """Rig/Arm/Hand, playing the clips from an Animation component."""
    prefab = project.asset(path)
    top = prefab.thing(name)
    prefab.thing("Hand", prefab.thing("Arm", top, position=(0, 2, 3)), position=(1, 0, 0), mesh=CUBE)
    prefab.component(top, "Animation", ANIMATION, m_Animations=list(clips))
    return prefab, top


def play(project, unprefab, **fields):
    rig(project, clip(project, "Move", **fields))
    return Playback(unprefab.convert(project).validate().gltf("Rig"), "Move")


def messages(output, code):
    return "\n".join(entry["message"] for entry in output.entries(code))


def test_hermite_weighted_and_stepped_segments(project, unprefab):
    weighted = {"weightedMode": 3, "inWeight": 0.1, "outWeight": 0.9}
    curves = [
        number("Arm", 4, "m_LocalPosition.x", key(0, 0), key(1, 1, outSlope=STEP), key(2, 5)),
        number("Arm/Hand", 4, "m_LocalScale.y", key(0, 1, **weighted), key(2, 2, **weighted)),
    ]
    move = play(project, unprefab, m_FloatCurves=curves)
    for time, x in [(0.25, 0.15625), (0.5, 0.5), (1.99, 1), (2, 5)]:
        assert move.unity_position("Rig/Arm", time) == approx([x, 2, 3], abs=5e-4)
    # Halfway along the Bézier curve, time is at 2 * (3/8 * 0.9 + 3/8 * 0.9 + 1/8).
    assert move.value("Rig/Arm/Hand", "scale", 1.6) == approx([1, 1.5, 1], abs=1e-3)


@pytest.mark.parametrize(("order", "hand"), [(4, [1, 0, 0]), (0, [0, 0, -1]), (1, [0, 1, 0]), (5, [0, 0, 1])])
def test_euler_curves_keep_their_order(project, unprefab, order, hand):
    turn = line("Arm", (0, 0, 0), (90, 90, 90), m_RotationOrder=order)
    move = play(project, unprefab, m_EulerCurves=[turn])
    assert move.unity_position("Rig/Arm/Hand", 1) == approx(np.add([0, 2, 3], hand), abs=1e-4)


def test_a_fast_spin_keeps_all_its_turns_in_few_keys(project, unprefab):
    move = play(project, unprefab, m_EulerCurves=[line("Arm", (0, 0, 0), (0, 14400, 0))])
    assert move.unity_position("Rig/Arm/Hand", 90 / 14400) == approx([0, 2, 2], abs=1e-3)
    assert len(move.times((1, "rotation"))) < 200


def test_start_stop_loop_events_and_precedence(project, unprefab):
    move = play(
        project,
        unprefab,
        m_PositionCurves=[line("Arm", (0, 0, 0), (4, 0, 0))],
        m_ScaleCurves=[line("Arm", (2, 2, 2), (2, 2, 2))],
        m_FloatCurves=[number("Arm", 4, "m_LocalPosition.x", key(0, 9))],
        m_AnimationClipSettings={"m_StartTime": 0.25, "m_StopTime": 0.75, "m_LoopTime": 1},
        m_Events=[{"time": 0.1, "functionName": "Step", "data": "left", "intParameter": 3}],
    )
    assert list(move.times((1, "translation"))) == [0, 0.5]
    assert move.unity_position("Rig/Arm", 0) == approx([1, 0, 0])
    assert move.samplers[1, "scale"]["interpolation"] == "STEP"
    assert move.json["extras"]["loop"] is True
    assert move.json["extras"]["unity"]["events"] == [
        {"time": 0.1, "function": "Step", "string": "left", "float": 0, "int": 3}
    ]


def test_reduced_keys_stay_within_the_stated_error(project, unprefab):
    def height(time):
        return 0.05 * math.sin(time)

    keys = [key(i / 60, height(i / 60), 0.05 * math.cos(i / 60)) for i in range(601)]
    move = play(project, unprefab, m_FloatCurves=[number("Arm", 4, "m_LocalPosition.y", *keys)])
    assert len(move.times((1, "translation"))) < 120
    assert max(abs(move.value("Rig/Arm", "translation", i / 60)[1] - height(i / 60)) for i in range(601)) < 1e-4


def test_bad_keys_and_paths_are_repaired_or_reported(project, unprefab):
    keys = [key(1, 4), key("NaN", 1), key(0.5, "NaN"), key(0, 2, "NaN"), key(0.7, "Infinity")]
    curves = [number("Arm", 4, "m_LocalPosition.x", *keys), number("Leg", 4, "m_LocalPosition.x", key(0, 1))]
    huge = number("Arm", 4, "m_LocalPosition.x", key(0, 0, 3e38), key(100, 0, -3e38))
    prefab, top = rig(project, clip(project, "Move", m_FloatCurves=curves), clip(project, "Huge", m_FloatCurves=[huge]))
    prefab.thing("Arm", top)
    output = unprefab.convert(project).validate()
    assert Playback(output.gltf("Rig"), "Move").unity_position("Rig/Arm", 0.5) == approx([3, 2, 3], abs=1e-3)
    assert "put in order" in messages(output, "repaired")
    assert "such as Leg" in messages(output, "not-converted")
    assert "ambiguous" in messages(output, "approximated")
    assert "not finite" in messages(output, "damaged")
    assert output.report["totals"]["clips"] == {"seen": 2, "converted": 1, "left_out": 1}


def baked(bindings, frames=(), streamed=0, dense=(), dense_count=0, constants=()):
    """The fields of a built clip of one second. A frame is its time and its keys, (curve, a, b, c, d) each."""
    data = b"".join(
        struct.pack("<fI", time, len(keys)) + b"".join(struct.pack("<I4f", *k) for k in keys) for time, keys in frames
    )
    curves = {
        "m_StreamedClip": {"data": data.hex(), "curveCount": streamed},
        "m_DenseClip": {"m_CurveCount": dense_count, "m_SampleRate": 2, "m_SampleArray": list(dense)},
        "m_ConstantClip": {"data": list(constants)},
    }
    rows = [{"path": crc(path), "attribute": attribute, "typeID": class_id} for path, class_id, attribute in bindings]
    return {
        "m_MuscleClip": {"m_Clip": {"data": curves}, "m_StartTime": 0, "m_StopTime": 1},
        "m_ClipBindingConstant": {"genericBindings": rows},
    }


def test_streamed_dense_and_constant_curves_bind_by_hash(project, unprefab):
    frames = [(-3.4e38, [(0, 0, 0, 0, 0)]), (0, [(0, 8, 0, 0, 0)]), (1, [(0, 0, 0, 0, 8)]), (math.inf, [])]
    bindings = [("Arm", 4, 1), ("Arm/Hand", 4, 3)]
    move = play(project, unprefab, **baked(bindings, frames, 1, [0, 4, 2], 1, [7, 2, 3, 4]))
    assert move.unity_position("Rig/Arm", 0.25) == approx([0.125, 2, 7], abs=1e-3)
    assert move.unity_position("Rig/Arm", 0.75) == approx([3.375, 3, 7], abs=1e-3)
    assert move.value("Rig/Arm/Hand", "scale", 0) == [2, 3, 4]


def test_a_baked_clip_with_too_few_curves_costs_only_itself(project, unprefab):
    rig(project, clip(project, "Short", **baked([("Arm", 4, 1)], constants=[1])))
    output = unprefab.convert(project).validate()
    assert "bindings need more" in messages(output, "damaged")
    assert "animations" not in output.gltf("Rig").json


def test_compressed_rotations(project, unprefab):
    # w is left out, so x has nine bits; y and z have ten.
    packed = [3 | 256 << 3 | y << 12 | 512 << 22 for y in (512, 873)]
    rotation = {
        "m_Path": "Arm",
        "m_Times": {"m_NumItems": 2, "m_Data": bytes([0, 50]).hex(), "m_BitSize": 8},
        "m_Values": {"m_NumItems": 2, "m_Data": struct.pack("<2I", *packed).hex()},
        "m_Slopes": {"m_NumItems": 8, "m_Range": 0, "m_Start": 0, "m_Data": "00", "m_BitSize": 1},
    }
    move = play(project, unprefab, m_Legacy=1, m_WrapMode=2, m_CompressedRotationCurves=[rotation])
    assert (move.duration, move.json["extras"]["loop"]) == (0.5, True)
    assert move.unity_position("Rig/Arm/Hand", 0.5) == approx([0, 2, 2], abs=0.01)


def test_activation_lights_and_colours_use_pointers(project, unprefab):
    switch = [key(0, 0, STEP), key(0.5, 1, STEP)]
    curves = [
        number("Off", 1, "m_IsActive", *switch),
        number("Disabled", 23, "m_Enabled", *switch),
        number("Lamp", 108, "m_Intensity", key(0, 0), key(1, 2)),
        number("Painted", 23, "material._Color.g", key(0, 1), key(1, 0.5)),
        number("Painted", 23, "material._EmissionColor.r", key(0, 0), key(1, 2)),
        number("Painted", 23, "material._Wobble", key(0, 0), key(1, 2)),
    ]
    prefab, top = rig(project, clip(project, "Show", m_FloatCurves=curves))
    prefab.thing("Off", top, active=False, mesh=CUBE)
    prefab.fields(prefab.thing("Disabled", top, mesh=CUBE).renderer)["m_Enabled"] = 0
    prefab.component(prefab.thing("Lamp", top), "Light", m_Type=1, m_Intensity=0, m_Color=color(1, 1, 1))
    paint = project.material("Paint", keywords="_EMISSION")
    for name in ("Painted", "Plain"):
        prefab.thing(name, top, mesh=CUBE, materials=[paint])

    output = unprefab.convert(project).validate()
    gltf = output.gltf("Rig")
    show = Playback(gltf, "Show")
    for path in ("Rig/Off", "Rig/Disabled"):
        assert gltf.node(path)["extensions"]["KHR_node_visibility"] == {"visible": False}
        pointer = f"/nodes/{gltf.index(path)}/extensions/KHR_node_visibility/visible"
        assert [show.sample(pointer, time)[0] for time in (0.4, 0.6)] == [0, 1]
    assert show.sample("/extensions/KHR_lights_punctual/lights/0/intensity", 0.5) == approx([math.pi], rel=1e-3)
    painted, plain = (gltf.primitives(path)[0]["material"] for path in ("Rig/Painted", "Rig/Plain"))
    assert painted != plain
    pointer = f"/materials/{painted}/pbrMetallicRoughness/baseColorFactor"
    assert show.sample(pointer, 1) == approx([1, 0.214, 1, 1], abs=1e-3)
    strength = gltf.json["materials"][painted]["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"]
    assert show.sample(f"/materials/{painted}/emissiveFactor", 1) * strength == approx([4.6, 0, 0], abs=0.4)
    assert "_Wobble" in messages(output, "not-converted")


def controller(project, idle, walk, run):
    """Idle, and a sub-machine whose state blends the other two clips."""
    asset = project.asset("Assets/Legs.controller")
    children = [{"m_Motion": walk, "m_Threshold": 1}, {"m_Motion": run, "m_Threshold": 4}]
    tree = asset.add("BlendTree", {"m_Childs": children, "m_BlendParameter": "Speed", "m_BlendType": 0}, BLEND_TREE)
    go = asset.add("AnimatorState", {"m_Name": "Go", "m_Motion": ref(tree)}, STATE)
    condition = {"m_ConditionMode": 3, "m_ConditionEvent": "Speed", "m_EventTreshold": 0.5}
    leave = asset.add("AnimatorStateTransition", {"m_Conditions": [condition], "m_DstState": ref(go)}, TRANSITION)
    stand = asset.add("AnimatorState", {"m_Name": "Stand", "m_Motion": idle, "m_Transitions": [ref(leave)]}, STATE)
    inner = asset.add("AnimatorStateMachine", {"m_Name": "Ground", "m_ChildStates": [{"m_State": ref(go)}]}, MACHINE)
    fields = {"m_ChildStates": [{"m_State": ref(stand)}], "m_ChildStateMachines": [{"m_StateMachine": ref(inner)}]}
    top = asset.add("AnimatorStateMachine", {**fields, "m_DefaultState": ref(stand)}, MACHINE)
    fields = {
        "m_Name": "Legs",
        "m_AnimatorParameters": [{"m_Name": "Speed", "m_Type": 1, "m_DefaultFloat": 2}],
        "m_AnimatorLayers": [{"m_Name": "Base", "m_StateMachine": ref(top), "m_SyncedLayerIndex": -1}],
    }
    return ref(asset.add("AnimatorController", fields, CONTROLLER), asset.guid), asset, tree


def slides(project, *names):
    ends = enumerate(names, 1)
    return [clip(project, name, m_PositionCurves=[line("Arm", (0, 0, 0), (end, 0, 0))]) for end, name in ends]


def test_a_crowd_shares_clips_and_an_override_replaces_one(project, unprefab):
    idle, walk, run, limp = slides(project, "Idle", "Walk", "Run", "Limp")
    legs, _, _ = controller(project, idle, walk, run)
    hurt = project.asset("Assets/Hurt.overrideController")
    fields = {"m_Name": "Hurt", "m_Controller": legs, "m_Clips": [{"m_OriginalClip": walk, "m_OverrideClip": limp}]}
    overridden = ref(hurt.add("AnimatorOverrideController", fields, OVERRIDES), hurt.guid)
    scene = project.asset("Assets/Crowd.unity")
    for used in [legs] * 20 + [overridden]:
        person = scene.thing("Person")
        scene.thing("Arm", person)
        scene.component(person, "Animator", ANIMATOR, m_Controller=used)

    output = unprefab.convert(project).validate()
    gltf = output.gltf("Crowd")
    assert len({animation["name"] for animation in gltf.json["animations"]}) == 63
    assert len(gltf.json["accessors"]) == 5
    assert output.report["totals"]["decoded clips"]["seen"] == 4
    animator = gltf.nodes[-2]["extras"]["unity"]["animator"]
    assert (animator["controller"], animator["clips"]) == ("Hurt", ["Person 21|Idle", "Limp", "Person 21|Run"])
    described = gltf.nodes[0]["extras"]["unity"]["animator"]
    assert described["parameters"] == [{"name": "Speed", "type": "float", "default": 2}]
    (layer,) = described["layers"]
    assert [state["name"] for state in layer["states"]] == ["Stand", "Ground.Go"]
    assert layer["states"][1]["blend_tree"]["children"] == [{"threshold": 1, "clip": 1}, {"threshold": 4, "clip": 2}]
    condition = {"parameter": "Speed", "mode": "greater", "threshold": 0.5}
    assert layer["transitions"][0] == {"from": "Stand", "to": "Ground.Go", "conditions": [condition]}
    assert unprefab.convert(project, "--jobs", 1).files() == output.files()


def test_combined_animators_name_the_clips_that_move_their_own_arms(project, unprefab):
    legs, _, _ = controller(project, *slides(project, "Idle", "Walk", "Run"))
    for name in ("Ann", "Bob"):
        prefab, top = rig(project, path=f"Assets/{name}.prefab", name=name)
        prefab.component(top, "Animator", ANIMATOR, m_Controller=legs)
    gltf = unprefab.convert(project, "--combine", "All").validate().gltf("All")
    clips = gltf.json["animations"]
    moved = {clip["name"]: {channel["target"]["node"] for channel in clip["channels"]} for clip in clips}
    assert len(moved) == len(clips) == 6
    players = [node for node in gltf.nodes if "animator" in node.get("extras", {}).get("unity", {})]
    assert len(players) == 2
    for node in players:
        names = node["extras"]["unity"]["animator"]["clips"]
        assert [name.split("|")[-1].split()[0] for name in names] == ["Idle", "Walk", "Run"]
        assert [moved[name] for name in names] == [set(node["children"])] * 3


def test_a_blend_tree_that_holds_itself_is_refused(project, unprefab):
    legs, asset, tree = controller(project, *slides(project, "Idle", "Walk", "Run"))
    asset.fields(tree)["m_Childs"].append({"m_Motion": ref(tree)})
    prefab, top = rig(project)
    prefab.component(top, "Animator", ANIMATOR, m_Controller=legs)
    assert "nests deeper" in messages(unprefab.convert(project), "limit-exceeded")


def test_root_motion_sets_out_from_where_the_object_stands(project, unprefab):
    walk = clip(project, "Walk", m_PositionCurves=[line("", (0, 0, 5), (0, 1, 7))])
    legs, _, _ = controller(project, walk, walk, walk)
    scene = project.asset("Assets/Road.unity")
    person = scene.thing("Person", position=(10, 0, 0), rotation=(0, 0.7071068, 0, 0.7071068))
    scene.component(person, "Animator", ANIMATOR, m_Controller=legs, m_ApplyRootMotion=1)
    for mode, end in [("keep", [12, 1, 0]), ("drop", [10, 1, 0])]:
        gltf = unprefab.convert(project, "--root-motion", mode).gltf("Road")
        assert Playback(gltf, "Walk").unity_position("Person", 1) == approx(end, abs=1e-4)


def test_clip_attaches_by_pattern_or_file_and_no_animations_writes_none(project, unprefab, tmp_path):
    rig(project, *slides(project, "Idle"))
    slides(project, "Wave", "Walk")
    clip(project, "Wag", m_PositionCurves=[line("Tail", (0, 0, 0), (1, 0, 0))])

    def names(*options):
        gltf = unprefab.convert(project, *options).gltf("Rig")
        return [animation["name"] for animation in gltf.json.get("animations", [])]

    assert names() == ["Idle"]
    assert names("--clip", "wa*") == ["Idle", "Walk", "Wave"]
    assert "fits nothing" in messages(unprefab.convert(project, "--clip", "Wag"), "not-converted")
    loose = tmp_path / "elsewhere/Other.anim"
    loose.parent.mkdir()
    loose.write_text(project.assets["Assets/Wave.anim"].text())
    assert names("--clip", loose) == ["Idle", "Wave"]
    assert names("--no-animations") == []
    assert unprefab.convert(project, "--clip", "Nothing", status=1).entries("no-match")


def test_an_optimized_rig_gets_its_skeleton_from_the_avatar(project, unprefab):
    paths = ["", "Arm", "Arm/Hand"]
    skeleton = {"m_Node": [{"m_ParentId": i - 1} for i in range(3)], "m_ID": [crc(path) for path in paths]}
    pose = {"m_X": [{"t": vector(0, i, 0), "q": vector(0, 0, 0, 1), "s": vector(1, 1, 1)} for i in range(3)]}
    fields = {
        "m_Avatar": {"m_AvatarSkeleton": {"data": skeleton}, "m_DefaultPose": {"data": pose}},
        "m_TOS": [{"first": crc(path), "second": path} for path in paths],
    }
    avatar, prefab = project.asset("Assets/Avatar.asset"), project.asset("Assets/Rig.prefab")
    top = prefab.thing("Rig")
    prefab.thing("Sword", prefab.thing("Hand", top, position=(0, 3, 0)), mesh=CUBE)
    prefab.component(
        top,
        "Animator",
        ANIMATOR,
        m_Avatar=ref(avatar.add("Avatar", fields, AVATAR), avatar.guid),
        m_Controller=controller(project, *slides(project, "Idle", "Walk", "Run"))[0],
        m_HasTransformHierarchy=0,
    )
    gltf = unprefab.convert(project).validate().gltf("Rig")
    assert gltf.unity_position("Rig/Arm/Hand/Sword") == approx([0, 3, 0])
    assert Playback(gltf, "Run").unity_position("Rig/Arm/Hand/Sword", 1) == approx([3, 2, 0])


@pytest.mark.parametrize("has_avatar", [True, False])
def test_only_an_avatar_finds_a_skeleton_further_down(project, unprefab, has_avatar):
    prefab, avatar = project.asset("Assets/Rig.prefab"), project.asset("Assets/Avatar.asset")
    top = prefab.thing("Rig")
    prefab.thing("Arm", prefab.thing("Model", top))
    reference = ref(avatar.add("Avatar", {"m_Name": "Avatar"}, AVATAR), avatar.guid) if has_avatar else ref(0)
    legs = controller(project, *slides(project, "Idle", "Walk", "Run"))[0]
    prefab.component(top, "Animator", ANIMATOR, m_Avatar=reference, m_Controller=legs)
    assert len(unprefab.convert(project).gltf("Rig").json.get("animations", [])) == (3 if has_avatar else 0)


def fbx(take, frames=(0, 30), interpolation=LINEAR_KEYS):
    """Hips and Prop, in centimetres at 30 frames a second, for a second. Hips moves 100 along X between the frames."""
    second = 46186158000
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
    FBXVersion: 7400
}}
GlobalSettings: {{
    Properties70: {{
        P: "UnitScaleFactor", "double", "Number", "",1
        P: "TimeMode", "enum", "", "",6
    }}
}}
Objects: {{
    Model: 1, "Model::Hips", "Null" {{
    }}
    Model: 2, "Model::Prop", "Null" {{
    }}
    AnimationStack: 10, "AnimStack::{take}", "" {{
        Properties70: {{
            P: "LocalStop", "KTime", "Time", "",{second}
        }}
    }}
    AnimationLayer: 11, "AnimLayer::Base", "" {{
    }}
    AnimationCurveNode: 12, "AnimCurveNode::T", "" {{
    }}
    AnimationCurve: 13, "AnimCurve::", "" {{
        KeyTime: *2 {{ a: {frames[0] * second // 30},{frames[1] * second // 30} }}
        KeyValueFloat: *2 {{ a: 0,100 }}
        KeyAttrFlags: *1 {{ a: {interpolation} }}
        KeyAttrDataFloat: *4 {{ a: 0,0,0,0 }}
        KeyAttrRefCount: *1 {{ a: 2 }}
    }}
}}
Connections: {{
    C: "OO",1,0
    C: "OO",2,0
    C: "OO",11,10
    C: "OO",12,11
    C: "OP",12,1,"Lcl Translation"
    C: "OP",13,12,"d|X"
}}
"""


def test_a_model_plays_its_cuts_and_the_files_named_after_it(project, unprefab):
    cut = {"name": "Late", "takeName": "Take 001", "firstFrame": 15, "lastFrame": 30, "loopTime": 1}
    cut["events"] = [{"time": 0.5, "functionName": "Step"}]
    settings = {"animations": {"clipAnimations": [cut]}, "meshes": {"useFileScale": 1}, "animationType": 2}
    project.file("Assets/Knight.fbx", fbx("Take 001"), {"ModelImporter": settings})
    project.file("Assets/Knight@Run.fbx", fbx("mixamo.com"))
    gltf = unprefab.convert(project).validate().gltf("Knight")
    late, run = Playback(gltf, "Late"), Playback(gltf, "Run")
    assert (late.duration, late.json["extras"]["loop"], run.json["extras"]["loop"]) == (0.5, True, False)
    assert late.json["extras"]["unity"]["events"][0]["time"] == 0.25
    assert late.unity_position("Knight/Hips", 0) == approx([-0.5, 0, 0], abs=1e-5)
    assert run.unity_position("Knight/Hips", 0.25) == approx([-0.25, 0, 0], abs=1e-5)


@pytest.mark.parametrize(("keys", "frame", "metres"), [(LINEAR_KEYS, 15.25, 0.1796875), (CONSTANT_KEYS, 14.5, 0)])
def test_a_take_is_smooth_between_its_frames_unless_it_steps(project, unprefab, keys, frame, metres):
    # The slope is half a metre a frame where the leap starts, and a whole one at the end of the take.
    project.file("Assets/Knight.fbx", fbx("Leap", (15, 16), keys))
    leap = Playback(unprefab.convert(project).validate().gltf("Knight"), "Leap")
    assert leap.unity_position("Knight/Hips", frame / 30) == approx([-metres, 0, 0], abs=2e-4)


def test_a_cut_of_the_only_take_may_call_it_by_an_old_name(project, unprefab):
    cut = {"name": "Late", "takeName": "Gone", "firstFrame": 15, "lastFrame": 30}
    project.file("Assets/Knight.fbx", fbx("Take 001"), {"ModelImporter": {"animations": {"clipAnimations": [cut]}}})
    assert Playback(unprefab.convert(project).gltf("Knight"), "Late").duration == 0.5


def test_a_built_controller_names_a_machine_that_its_table_lacks(project, unprefab):
    state = {"m_FullPathID": crc("Base.Air.Fall")}
    entry = {"m_FullPathID": crc("Base.Air"), "m_IsEntry": 1}
    entry["m_TransitionConstantArray"] = [{"data": {"m_Destination": 0}}]
    machine = {"m_StateConstantArray": [{"data": state}], "m_SelectorStateConstantArray": [{"data": entry}]}
    tables = {"m_LayerArray": [{"data": {"m_StateMachineIndex": 0}}], "m_StateMachineArray": [{"data": machine}]}
    asset = project.asset("Assets/Built.controller")
    fields = {"m_Controller": tables, "m_TOS": {crc("Base.Air.Fall"): "Base.Air.Fall"}}
    prefab, top = rig(project)
    controller = ref(asset.add("AnimatorController", fields, CONTROLLER), asset.guid)
    prefab.component(top, "Animator", ANIMATOR, m_Controller=controller)
    (layer,) = unprefab.convert(project).gltf("Rig").node("Rig")["extras"]["unity"]["animator"]["layers"]
    assert layer["transitions"] == [{"from": "Air.Entry", "to": "Air.Fall", "conditions": []}]


@pytest.mark.parametrize("pair", ["fusion-cosmetics", "nomai-buttons"])
def test_source_and_built_clips_agree(corpus, unprefab, pair):
    def animated(form):
        output = unprefab.convert(corpus / "pairs" / pair / form).validate()
        prefabs = [row for row in output.manifest["outputs"] if row["kind"] == "prefab"]
        files = {row["name"].lower(): output.gltf(row["source"]) for row in prefabs}
        return {name: gltf for name, gltf in files.items() if "animations" in gltf.json}

    def animators(gltf):
        return [node.get("extras", {}).get("unity", {}).get("animator") for node in gltf.nodes]

    source, built = animated("source"), animated("built")
    assert source.keys() & built.keys()
    for name in source.keys() & built.keys():
        assert animators(source[name]) == animators(built[name])
        for animation in source[name].json["animations"]:
            ours, theirs = (Playback(gltf, animation["name"]) for gltf in (source[name], built[name]))
            assert ours.samplers.keys() == theirs.samplers.keys()
            for target in ours.samplers:
                for time in np.linspace(0, ours.duration, 17):
                    assert ours.sample(target, time) == approx(theirs.sample(target, time), abs=3e-3)
