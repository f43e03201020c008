"""Humanoid Avatars, muscle clips and retargeted takes."""

import csv
import re
import shutil
import struct
import zlib

import numpy as np
import pytest
from gltf import matrix_of
from humanoid_model import ANIMATOR, add_bones, character, fbx, model, skeleton
from playback import Playback
from program import checked
from pytest import approx
from unity_project import ref, vector

KENNEY_HEIGHT = 3.703
KENNEY_CLIPS = {"Demo_Idle": "idle", "Demo_Run": "run", "Demo_Jump": "jump"}
STRAIGHT = {"Arm Down-Up": 0.4, "Arm Front-Back": 0.3, "Forearm Stretch": 1}
STRAIGHT |= {"Upper Leg Front-Back": 0.6, "Lower Leg Stretch": 1}
T_POSE = {f"{side} {name}": value for side in ("Left", "Right") for name, value in STRAIGHT.items()}
T_POSE |= {"RootT.y": 1, "RootQ.w": 1}


def muscle_clip(project, name, values, **settings):
    """Each value is a constant, or a pair that it runs between in a second."""
    curves = []
    for attribute, value in values.items():
        start, end = value if isinstance(value, tuple) else (value, value)
        keys = [
            {"time": t, "value": v, "inSlope": end - start, "outSlope": end - start} for t, v in enumerate((start, end))
        ]
        curves.append({"curve": {"m_Curve": keys}, "attribute": attribute, "path": "", "classID": 95})
    fields = {"m_SampleRate": 10, "m_FloatCurves": curves, "m_AnimationClipSettings": {"m_StopTime": 1, **settings}}
    project.asset(f"Assets/{name}.anim").add("AnimationClip", {"m_Name": name, **fields}, 74)


def bone_map(gltf):
    return gltf.nodes[0]["extras"]["unity"]["humanoid"]["bones"]


def checked_bone_map(gltf):
    return checked(gltf.nodes[0]["extras"]["unity"]["humanoid"], "humanoid")["bones"]


def place(playback, bone, time):
    """The matrix of a human bone, in Unity's axes."""
    gltf, mirror = playback.gltf, np.diag([-1, 1, 1, 1])
    return mirror @ playback.world(gltf.index(f"{gltf.nodes[0]['name']}/{bone_map(gltf)[bone]}"), time) @ mirror


def reach(playback, start, end, time=1):
    return list(place(playback, end, time)[:3, 3] - place(playback, start, time)[:3, 3])


def play(unprefab, project, root, clip, *options, name=None):
    output = unprefab.convert(project, "--select", root, "--clip", clip, *options).validate()
    return Playback(output.gltf(root), name or clip)


def test_an_empty_description_is_mapped_and_put_in_t_pose(project, unprefab):
    model(project, "Knight", skeleton(droop=1))
    muscle_clip(project, "Still", T_POSE)
    output = unprefab.convert(project, "--clip", "Still").validate()
    bones = checked_bone_map(output.gltf("Knight"))
    assert len(bones) == 19
    assert (bones["LeftLowerLeg"], bones["Chest"]) == ("Hips/LeftUpLeg/LeftLeg", "Hips/Spine/Spine1")
    assert len([entry for entry in output.entries("approximated") if entry["asset"] == "Assets/Knight.fbx"]) == 2
    still = Playback(output.gltf("Knight"), "Still")
    assert reach(still, "RightUpperArm", "RightHand") == approx([0.6 * 2**0.5, 0, 0], abs=0.005)
    assert reach(still, "LeftUpperLeg", "LeftFoot") == approx([0, -0.8, 0], abs=0.005)
    assert place(still, "Hips", 0)[:3, 3] == approx([0, 1, 0], abs=0.005)


def test_a_twist_is_shared_and_a_mirrored_clip_changes_sides(project, unprefab):
    model(project, "Knight")
    pose = T_POSE | {"Left Forearm Twist In-Out": 1, "Left Lower Leg Stretch": -0.125}
    muscle_clip(project, "Plain", pose)
    muscle_clip(project, "Mirrored", pose, m_Mirror=1)
    for clip, side in [("Plain", "Left"), ("Mirrored", "Right")]:
        playback = play(unprefab, project, "Knight", clip)
        chest = place(playback, "Chest", 0)[:3, 1]
        turns = [np.degrees(np.arccos(place(playback, side + bone, 0)[:3, 1] @ chest)) for bone in ("LowerArm", "Hand")]
        assert turns == approx([45, 90], abs=0.5)
        assert reach(playback, f"{side}LowerLeg", f"{side}Foot") == approx([0, 0, -0.4], abs=0.005)


@pytest.mark.parametrize("baked", [0, 1])
def test_root_motion_is_in_units_of_the_avatar_and_can_be_dropped(project, unprefab, baked):
    model(project, "Giant", skeleton(size=2))
    muscle_clip(project, "Walk", T_POSE | {"RootT.z": (0, 3)}, m_LoopBlendPositionXZ=baked)
    walk = play(unprefab, project, "Giant", "Walk")
    scale = walk.gltf.nodes[0]["extras"]["unity"]["humanoid"]["scale"]
    assert 2 < scale < 2.2
    assert place(walk, "Hips", 1)[:3, 3] == approx([0, 2, 3 * scale], abs=0.01)
    in_place = play(unprefab, project, "Giant", "Walk", "--root-motion", "drop")
    assert place(in_place, "Hips", 1)[:3, 3] == approx([0, 2, 0], abs=0.01)


def test_loop_pose_closes_the_cycle_and_keeps_its_travel(project, unprefab):
    model(project, "Knight")
    values = T_POSE | {"Left Forearm Stretch": (1, 0), "RootT.z": (0, 2), "RootT.y": (1, 1.2)}
    muscle_clip(project, "Walk", values, m_LoopTime=1, m_LoopBlend=1, m_LoopBlendPositionY=1)
    walk = play(unprefab, project, "Knight", "Walk")
    assert reach(walk, "LeftLowerArm", "LeftHand") == approx([-0.3, 0, 0], abs=0.005)
    scale = walk.gltf.nodes[0]["extras"]["unity"]["humanoid"]["scale"]
    assert place(walk, "Hips", 1)[:3, 3] == approx([0, 1, 2 * scale], abs=0.005)


def test_root_offsets_turn_and_lower_the_body_and_a_cycle_can_start_later(project, unprefab):
    model(project, "Knight")
    values = T_POSE | {"RootT.z": (0, 1), "Head Turn Left-Right": (0, 1)}
    muscle_clip(project, "Plain", values)
    muscle_clip(project, "Offset", values, m_OrientationOffsetY=90, m_Level=0.25, m_KeepOriginalOrientation=1)
    muscle_clip(project, "Later", values, m_LoopTime=1, m_CycleOffset=0.3)
    plain, offset, later = (play(unprefab, project, "Knight", name) for name in ("Plain", "Offset", "Later"))
    scale = plain.gltf.nodes[0]["extras"]["unity"]["humanoid"]["scale"]
    assert place(offset, "Hips", 1)[:3, 3] == approx([-scale, 1 - 0.25 * scale, 0], abs=0.005)
    for time, source in [(0.2, 0.5), (0.9, 0.2)]:
        assert place(later, "Head", time)[:3, :3] == approx(place(plain, "Head", source)[:3, :3], abs=0.005)
        assert place(later, "Hips", time) == approx(place(plain, "Hips", time), abs=0.005)


def test_a_clip_without_a_root_moves_only_its_own_bones(project, unprefab):
    model(project, "Knight")
    muscle_clip(project, "Nod", {"Head Nod Down-Up": (0, 1)})
    nod = play(unprefab, project, "Knight", "Nod")
    assert [(nod.gltf.nodes[node]["name"], path) for node, path in nod.samplers] == [("Head", "rotation")]


def test_the_muscles_of_a_bone_that_the_avatar_lacks_turn_its_neighbour(project, unprefab):
    model(project, "Knight")
    muscle_clip(project, "Bow", T_POSE | {"UpperChest Front-Back": 1, "Left Shoulder Down-Up": 1})
    muscle_clip(project, "Same", T_POSE | {"Chest Front-Back": 0.5, "Left Arm Down-Up": 0.7})
    bow, same = (play(unprefab, project, "Knight", clip) for clip in ("Bow", "Same"))
    assert place(bow, "LeftHand", 0) == approx(place(same, "LeftHand", 0), abs=1e-4)


def test_a_take_is_retargeted_to_other_names_sizes_and_rest_poses(project, unprefab):
    model(project, "Wave", turns=[("LeftForeArm", "Z", 90), ("Hips", "Y", 180)])
    renamed = [(f"Rig {name}", parent and f"Rig {parent}", offset) for name, parent, offset in skeleton(2, droop=0.75)]
    model(project, "Giant", renamed)
    wave = play(unprefab, project, "Giant", "Take")
    assert reach(wave, "LeftUpperArm", "LeftLowerArm") == approx([0.75, 0, 0], abs=0.005)
    assert reach(wave, "LeftLowerArm", "LeftHand") == approx([0, 0.75, 0], abs=0.005)
    assert place(wave, "Hips", 0)[1, 3] == approx(2, abs=0.005)


def test_a_retargeted_elbow_bends_as_a_hinge(project, unprefab):
    model(project, "Wave", turns=[("LeftForeArm", "Z", 90)])
    model(project, "Knight")
    wave = play(unprefab, project, "Knight", "Take")
    # The take bends the elbow upwards, so the upper arm rolls by 90 degrees, of which it shows half.
    assert reach(wave, "LeftLowerArm", "LeftHand") == approx([0, 0.3, 0], abs=0.005)
    assert np.degrees(np.arccos(place(wave, "LeftUpperArm", 1)[1, 1])) == approx(45, abs=1)


def test_hips_that_are_alone_at_the_top_of_a_take_stay_a_bone(project, unprefab):
    model(project, "Knight")
    bones = bone_map(unprefab.convert(project).gltf("Knight"))
    human = [{"boneName": path.split("/")[-1], "humanName": bone} for bone, path in bones.items()]
    settings = {"serializedVersion": 22200, "animationType": 3, "avatarSetup": 1}
    settings |= {"humanDescription": {"human": human, "hasExtraRoot": 0}}
    project.file("Assets/Wave.fbx", fbx(skeleton(), beside=()), {"ModelImporter": settings})
    assert bone_map(unprefab.convert(project).gltf("Wave")) == bones


def test_a_model_can_copy_its_avatar(project, unprefab):
    model(project, "Twin", avatarSetup=2, lastHumanDescriptionAvatarSource=model(project, "Knight"))
    model(project, "Orphan", avatarSetup=2, lastHumanDescriptionAvatarSource=ref(9000000, "f" * 32))
    output = unprefab.convert(project)
    assert bone_map(output.gltf("Twin")) == bone_map(output.gltf("Orphan")) == bone_map(output.gltf("Knight"))


@pytest.mark.parametrize("armature", [False, True])
def test_an_avatar_object_of_unity_5_gives_its_own_axes_and_limits(project, unprefab, armature):
    bones = [(None, None, (0, 0, 0)), *skeleton()]
    names, paths = [name for name, _, _ in bones], {None: "Armature" * armature}
    for name, parent, _ in bones[1:]:
        paths[name] = f"{paths[parent]}/{name}".lstrip("/")
    sided = [[f"Left{name}", f"Right{name}"] for name in ("UpLeg", "Leg", "Foot", "Shoulder", "Arm", "ForeArm", "Hand")]
    order = sum([["Hips"], *sided[:3], ["Spine", "Spine1", "Neck", "Head"], *sided[3:], ["none"] * 5], [])

    def packed(numbers):
        return b"".join(struct.pack("<I", number % 2**32) for number in numbers).hex()

    still = vector(0, 0, 0, 1)
    limit = {"m_Min": vector(-1, -1, -1), "m_Max": vector(1, 1, np.pi / 2)}
    nodes = [{"m_ParentId": names.index(parent) if name else -1, "m_AxesId": 0} for name, parent, _ in bones]
    axes = [{"m_PreQ": still, "m_PostQ": still, "m_Sgn": vector(1, 1, -1), "m_Limit": limit}]
    human = {
        "m_Skeleton": {"data": {"m_Node": nodes, "m_AxesArray": axes}},
        "m_SkeletonPose": {"data": {"m_X": [{"t": vector(*offset), "q": still} for _, _, offset in bones]}},
        "m_HumanBoneIndex": packed(names.index(name) if name in names else -1 for name in order),
    }
    hashes = {zlib.crc32(path.encode()): path for path in ["", *paths.values()]}
    whole = {"m_ID": packed(hashes), "m_Node": [{"m_ParentId": -1}, {"m_ParentId": 0}]}
    # Blender's armatures lie on their backs at 100 times the size, which the human skeleton leaves out.
    lying = {"rotation": (-(0.5**0.5), 0, 0, 0.5**0.5), "scale": (100, 100, 100)}
    poses = [{"q": still}, {"q": vector(*lying["rotation"]), "s": vector(*lying["scale"])}]
    constant = {"m_AvatarSkeleton": {"data": whole}, "m_Human": {"data": human}}
    constant["m_AvatarSkeletonPose"] = {"data": {"m_X": poses}}
    constant["m_HumanSkeletonIndexArray"] = packed(range(armature, len(bones) + armature))
    asset, prefab = project.asset("Assets/Body.asset"), project.asset("Assets/Knight.prefab")
    avatar = ref(asset.add("Avatar", {"m_Avatar": constant, "m_TOS": hashes}, 90), asset.guid)
    top = prefab.thing("Knight")
    prefab.component(top, "Animator", ANIMATOR, m_Enabled=1, m_Avatar=avatar)
    hips = add_bones(prefab, prefab.thing("Armature", top, **lying) if armature else top, skeleton())["Hips"]
    prefab.fields(hips.transform)["m_LocalScale"] = vector(*[0.01 if armature else 1] * 3)
    muscle_clip(project, "Wave", {"Left Forearm Stretch": 1, "RootT.y": 1})
    wave = play(unprefab, project, "Knight", "Wave")
    assert reach(wave, "LeftLowerArm", "LeftHand") == approx([0, 0.3, 0], abs=1e-3)
    assert place(wave, "Hips", 0)[1, 3] == approx(1, abs=0.15)


def test_an_avatar_that_does_not_fit_is_reported(project, unprefab):
    character(project, "Torso", model(project, "Knight"), skeleton()[:5])
    model(project, "Snake", skeleton()[:5])
    output = unprefab.convert(project).validate()
    assert "LeftUpLeg" in output.entries("unresolved-object")[0]["message"]
    assert "Rig tab" in output.entries("unsupported")[0]["message"]


def test_muscle_clips_match_the_takes_that_unity_made_them_from(corpus, unprefab):
    folder = corpus / "humanoid/kenney"
    playbacks = {
        clip: Playback(unprefab.convert(folder / f"{take}.fbx", "--clip", folder / f"{clip}.anim").gltf(take), clip)
        for clip, take in KENNEY_CLIPS.items()
    }
    distances, angles = [], []
    for row in csv.DictReader((folder / "take-poses.tsv").read_text().splitlines(), delimiter="\t"):
        matrix = place(playbacks[row["clip"]], row["human bone"], float(row["time"]))
        wanted = matrix_of([float(row[key]) for key in "xyz"], [float(row["q" + key]) for key in "xyzw"])
        distances.append(100 * np.linalg.norm(matrix[:3, 3] - wanted[:3, 3]) / KENNEY_HEIGHT)
        if re.search("Hips|Spine|Chest|Neck|Head|Hand|Foot", row["human bone"]):
            difference = matrix[:3, :3] / np.linalg.norm(matrix[:3, :3], axis=0) - wanted[:3, :3]
            angles.append(np.degrees(np.linalg.norm(difference) / 2**0.5))
    print(f"mean {np.mean(distances):.3f}%, worst {max(distances):.3f}%, {max(angles):.2f} degrees")
    assert len(distances) == 22 * 63
    assert np.mean(distances) < 0.07 and max(distances) < 0.25 and max(angles) < 0.4


@pytest.mark.parametrize(("clip", "take"), KENNEY_CLIPS.items())
def test_a_retargeted_take_matches_its_muscle_clip_on_another_model(corpus, unprefab, clip, take):
    folder = corpus / "humanoid/kenney"
    clips = ["--clip", folder / f"{clip}.anim", "--clip", folder / f"{take}.fbx"]
    gltf = unprefab.convert(folder / "characterMedium.fbx", *clips).validate().gltf("characterMedium")
    muscles, retargeted = Playback(gltf, clip), Playback(gltf, take.title())
    distances = [
        100 * np.linalg.norm(place(muscles, bone, time)[:3, 3] - place(retargeted, bone, time)[:3, 3]) / KENNEY_HEIGHT
        for bone in bone_map(gltf)
        if not re.search("Thumb|Index", bone)
        for time in np.linspace(0, muscles.duration, 5)
    ]
    print(f"mean {np.mean(distances):.3f}%, worst {max(distances):.3f}%")
    assert max(distances) < 0.65


@pytest.mark.parametrize(
    "path",
    [
        "humanoid/kenney/characterMedium.fbx",
        "projects/vrchat-avatar/Assets/_CommonAssets/shapell.fbx",
        "projects/steamvr-5.4/Assets/SteamVR/InteractionSystem/Samples/JoeJeff/JoeJeff.fbx",
        "projects/urp-props/Assets/StandardAssets/Art/Assorted/Penny_Prototype/SK_AccuRig_Penny_Prototype.fbx",
    ],
)
def test_a_guessed_bone_map_has_the_bones_of_unitys_own(corpus, unprefab, tmp_path, path):
    source, copy = corpus / path, tmp_path / "Model.fbx"
    shutil.copyfile(source, copy)
    meta = source.with_name(source.name + ".meta").read_text()
    copy.with_name("Model.fbx.meta").write_text(meta.replace("    human:\n", "    human: []\n    unused:\n"))
    guessed = bone_map(unprefab.convert(copy, "--no-animations").gltf("Model"))
    wanted = checked_bone_map(unprefab.convert(source, "--no-animations").gltf(source.stem))
    assert {bone: guessed.get(bone) for bone in wanted} == wanted
