"""Avatars as VRM."""

import io
import tarfile

import numpy as np
import pytest
from doll import HEAD, LEFT_HAND, Doll, add_skin, corners, in_three_vrm, mtoon, springs_of
from humanoid_model import add_bones, fbx, model, skeleton
from PIL import Image
from pytest import approx
from unity_project import CUBE, Project, guid_of, ref, vector

PARENT_CONSTRAINT, ROTATION_CONSTRAINT = 1773428102, 1818360609


@pytest.fixture
def doll(project):
    return Doll(project)


def test_an_avatar_stands_in_t_pose_without_scale_and_allows_nothing(project, unprefab):
    doll = Doll(project, position=(5, 0, 0), rotation=(0, 1, 0, 0), scale=(2, 2, 2))
    doll.prefab.thing("Feather", doll.prefab.thing("Hat", doll.bones["Head"], mesh=CUBE), position=(0, 1, 0))
    doll.prefab.fields(doll.prefab.thing("Gizmo", doll.top, mesh=CUBE).id)["m_TagString"] = "EditorOnly"
    project.asset("Assets/Crate.prefab").thing("Crate", mesh=CUBE)
    gltf = doll.convert(unprefab, "--mirror", "z")
    vrm = gltf.json["extensions"]["VRMC_vrm"]
    assert [row["file"] for row in doll.output.manifest["outputs"]] == ["Assets/Doll.vrm"]
    assert "Assets/Crate.prefab" in [entry["asset"] for entry in doll.output.entries("not-converted")]
    assert gltf.path_of(vrm["humanoid"]["humanBones"]["leftHand"]["node"]) == LEFT_HAND
    assert gltf.unity_position(LEFT_HAND) == approx([-1.9, 2.8, 0], abs=1e-4)
    assert gltf.drawn() == [f"{HEAD}/Hat/Hat", "Doll/Face"]
    assert [node["scale"] for node in gltf.nodes if "scale" in node] == [approx([2, 2, 2])]
    assert gltf.unity_position(f"{HEAD}/Hat/Feather") == approx([0, 5.2, 0], abs=1e-4)
    assert corners(gltf, "Doll/Face")[1] == approx([0.2, 3.2, 0], abs=1e-4)
    assert vrm["lookAt"]["offsetFromHeadBone"] == approx([0, 0.2, 0.2], abs=1e-4)
    assert (vrm["meta"]["avatarPermission"], vrm["meta"]["modification"]) == ("onlyAuthor", "prohibited")
    assert [value for key, value in vrm["meta"].items() if key.startswith("allow")] == [False] * 5


def test_there_must_be_a_humanoid_and_an_outfit_must_exist(doll, project, unprefab):
    project.asset("Assets/Crate.prefab").thing("Crate", mesh=CUBE)
    assert "no humanoid" in unprefab.convert(project, "--format", "vrm", "--select", "Crate", status=1).stderr
    assert "Coat" in unprefab.convert(project, "--format", "vrm", "--attach", "Coat", status=1).stderr
    assert "--format vrm" in unprefab.convert(project, "--attach", "Crate", status=1).stderr


def test_the_descriptor_gives_expressions_eyes_and_view_point(doll, unprefab):
    ten_degrees = {"left": vector(np.sin(np.pi / 36), 0, 0, np.cos(np.pi / 36))}
    eyes = {"eyesLookingUp": ten_degrees, "eyelidType": 2, "eyelidsSkinnedMesh": ref(doll.face)}
    doll.script(
        doll.top,
        ViewPosition=vector(0, 1.65, 0.08),
        lipSync=3,
        VisemeSkinnedMesh=ref(doll.face),
        VisemeBlendShapes=["-none-", "Smile", *["-none-"] * 8, "Open", "Absent"],
        enableEyeLook=1,
        customEyeLookSettings={**eyes, "eyelidsBlendshapes": "02000000ffffffffffffffff"},
    )
    gltf = doll.convert(unprefab)
    vrm = gltf.json["extensions"]["VRMC_vrm"]
    assert in_three_vrm(gltf)["expressions"] == {"aa": ["Open"], "blink": ["Shut"], "PP": ["Smile"], "happy": ["Smile"]}
    assert any("expression ee" in entry["message"] for entry in doll.output.entries("not-converted"))
    assert vrm["lookAt"]["offsetFromHeadBone"] == approx([0, 0.05, 0.08], abs=1e-4)
    assert vrm["lookAt"]["rangeMapVerticalUp"]["outputScale"] == approx(10, abs=0.01)
    # The default weights are in the vertices, and an expression adds only the rest.
    assert corners(gltf, "Doll/Face")[0] == approx([0, 1.6 + 0.75, 0], abs=1e-4)
    assert gltf.json["meshes"][0]["weights"] == [0, 0, 0]
    assert vrm["expressions"]["preset"]["aa"]["morphTargetBinds"][0]["weight"] == 0.75


def test_phys_bones_and_dynamic_bones_become_springs(doll, unprefab):
    (hair,) = doll.chain(doll.bones["Head"], "Hair")
    doll.chain(hair, "A1", "A2")
    doll.chain(hair, "B1")
    ignored, _ = doll.chain(hair, "Pin", "PinTip")
    shape = {"radius": 0.1, "height": 0.6, "position": vector(0.5, 0, 0), "rotation": vector(0, 0, 0, 1)}
    capsule, plane = (doll.script(doll.bones[on], shapeType=kind, **shape) for on, kind in [("Neck", 1), ("Hips", 2)])
    doll.script(
        hair,
        rootTransform=ref(0),
        ignoreTransforms=[ref(ignored.transform)],
        endpointPosition=vector(0, -0.2, 0),
        pull=0.5,
        spring=0.75,
        radius=0.02,
        colliders=[capsule, plane, ref(0)],
    )
    tail, _ = doll.chain(doll.bones["Hips"], "Tail", "TailTip")
    doll.script(doll.top, m_Root=ref(tail.transform), m_Elasticity=0.1, m_Damping=0.3, m_Inert=1)
    gltf = doll.convert(unprefab)
    springs = springs_of(gltf)
    assert springs.keys() == {("A1", "A2", "A2_end"), ("B1", "B1_end"), ("Tail", "TailTip")}
    joint = springs["B1", "B1_end"]["joints"][0]
    assert (joint["stiffness"], joint["dragForce"], joint["hitRadius"]) == approx((6, 0.25, 0.02), abs=1e-4)
    assert (springs["Tail", "TailTip"]["center"], springs["B1", "B1_end"]["colliderGroups"]) == (0, [0, 1])
    collider, floor = gltf.json["extensions"]["VRMC_springBone"]["colliders"]
    assert collider["shape"]["capsule"]["tail"] == approx([-0.5, 0.2, 0])
    plane = floor["extensions"]["VRMC_springBone_extended_collider"]["shape"]["plane"]
    assert (plane["offset"], plane["normal"]) == (approx([-0.5, 0, 0]), approx([0, 1, 0]))
    loaded = in_three_vrm(gltf)
    assert loaded["joints"] == 4 and loaded["degreesWhileMoving"] > 1 > loaded["degreesAtRest"]


@pytest.mark.parametrize("way", ["merge armature", "armature link", "constraints", "attach", "attach with a link"])
def test_a_sleeve_follows_the_arm_into_its_t_pose(doll, project, unprefab, way):
    is_apart = way.startswith("attach")
    prefab = project.asset("Assets/Coat.prefab") if is_apart else doll.prefab
    coat = prefab.thing("Coat", 0 if is_apart else doll.top)
    bones = add_bones(prefab, coat, doll.skeleton, suffix=".coat")
    add_skin(project, prefab, coat, "Sleeve", [bones["Hips"], bones["LeftHand"]])
    if way in ("merge armature", "attach with a link"):
        prefab.component(
            bones["Hips"], "MonoBehaviour", mergeTarget={"referencePath": "Hips"}, prefix="", suffix=".coat"
        )
    elif way == "armature link":
        data = {"propBone": ref(bones["Hips"].id), "linkTo": [{"useBone": 1, "bone": 0}], "removeBoneSuffix": ".coat"}
        doll.script(coat, references={"RefIds": [{"rid": 1, "type": {"class": "ArmatureLink"}, "data": data}]})
    elif way == "constraints":
        for name, _, _ in doll.skeleton:
            kind = (
                ("ParentConstraint", PARENT_CONSTRAINT)
                if name == "Hips"
                else ("RotationConstraint", ROTATION_CONSTRAINT)
            )
            sources = [{"sourceTransform": ref(doll.bones[name].transform), "weight": 1}]
            prefab.component(bones[name], *kind, m_Active=1, m_Weight=1, m_Sources=sources)
    gltf = doll.convert(unprefab, *(["--attach", "Coat"] if is_apart else []))
    assert corners(gltf, "Doll/Coat/Sleeve")[0] == approx([-0.95, 1.4, 0], abs=1e-4)
    (joint,) = gltf.json["skins"][gltf.node("Doll/Coat/Sleeve")["skin"]]["joints"]
    assert gltf.path_of(joint) == LEFT_HAND + ("/LeftHand.coat" if way == "constraints" else "")


def test_an_outfit_can_be_a_file_of_another_project(doll, tmp_path, unprefab):
    shop = Project(tmp_path / "Shop")
    prefab = shop.asset("Assets/Hat.prefab")
    prefab.component(prefab.thing("Hat", mesh=CUBE), "MonoBehaviour", boneReference=10, subPath="")
    assert f"{HEAD}/Hat" in doll.convert(unprefab, "--attach", shop.save() / "Assets/Hat.prefab").drawn()


def test_bone_proxies_and_partial_constraints(doll, unprefab):
    for name, mode in [("Ring", 1), ("Balloon", 2)]:
        doll.script(
            doll.prefab.thing(name, doll.top, position=(0, 3, 0)), boneReference=10, subPath="", attachmentMode=mode
        )
    doll.script(doll.prefab.thing("Lost", doll.top), boneReference=55, subPath="No/Such/Bone")
    (twist,) = doll.chain(doll.bones["LeftForeArm"], "Twist")
    source = {"SourceTransform": ref(doll.bones["LeftHand"].transform), "Weight": 1}
    axes = {"AffectsRotationX": 1, "AffectsRotationY": 0, "AffectsRotationZ": 0}
    doll.script(twist, IsActive=1, GlobalWeight=0.5, Sources={"source0": source, "totalLength": 1}, **axes)
    gltf = doll.convert(unprefab)
    assert gltf.unity_position(f"{HEAD}/Ring") == approx([0, 1.6, 0], abs=1e-4)
    assert gltf.unity_position(f"{HEAD}/Balloon") == approx([0, 3, 0], abs=1e-4)
    assert "Doll/Lost" in [entry["object"] for entry in doll.output.entries("not-converted")]
    constraint = gltf.node(LEFT_HAND.replace("LeftHand", "Twist"))["extensions"]["VRMC_node_constraint"]["constraint"]
    assert constraint == {"roll": {"source": gltf.index(LEFT_HAND), "rollAxis": "X", "weight": 0.5}}
    assert in_three_vrm(gltf)["constraints"] == 1


@pytest.mark.parametrize(
    ("choices", "height"),
    [
        ({"linkMode": 1, "keepBoneOffsets2": 0}, 1.6),
        ({"linkMode": 1, "keepBoneOffsets2": 1}, 3),
        ({"linkMode": 4, "keepBoneOffsets2": 0}, 3),
        ({"linkMode": 4, "keepBoneOffsets2": 2}, 1.6),
        ({"linkMode": 1, "keepBoneOffsets2": 0, "recursive": 0, "alignPosition": 0}, 3),
    ],
)
def test_an_armature_link_aligns_as_its_version_says(doll, unprefab, choices, height):
    hat = doll.prefab.thing("Hat", doll.top, position=(0, 3, 0), mesh=CUBE)
    data = {"propBone": ref(hat.id), "boneOnAvatar": 10, **choices}
    doll.script(hat, references={"version": 1, "00000000": {"type": {"class": "ArmatureLink"}, "data": data}})
    assert doll.convert(unprefab).unity_position(f"{HEAD}/Hat") == approx([0, height, 0], abs=1e-4)


def test_a_parent_constraint_stands_at_its_offset_from_a_source_that_was_moved(doll, unprefab):
    halo, anchor = (doll.prefab.thing(name, doll.top, scale=(2, 2, 2), mesh=CUBE) for name in ("Halo", "Anchor"))
    offsets = {"m_TranslationOffsets": [vector(0.1, 0.3, 0)], "m_RotationOffsets": [vector(0, 90, 0)]}
    sources = [{"sourceTransform": ref(anchor.transform), "weight": 1}]
    doll.prefab.component(halo, "ParentConstraint", PARENT_CONSTRAINT, m_Active=1, m_Sources=sources, **offsets)
    doll.script(anchor, boneReference=10, subPath="", attachmentMode=1)
    gltf = doll.convert(unprefab)
    assert gltf.unity_position(f"{HEAD}/Anchor/Halo") == approx([0.1, 1.9, 0], abs=1e-4)
    assert gltf.world(gltf.index(f"{HEAD}/Anchor/Halo"))[:3, 2] == approx([-2, 0, 0], abs=1e-4)
    assert not any("Constraint" in entry["message"] for entry in doll.output.entries("not-converted"))


def test_a_parent_constraint_on_some_axes_is_reported(doll, unprefab):
    halo = doll.prefab.thing("Halo", doll.top, mesh=CUBE)
    fields = {"m_Sources": [{"sourceTransform": ref(doll.bones["Head"].transform), "weight": 1}], "m_Active": 1}
    doll.prefab.component(halo, "ParentConstraint", PARENT_CONSTRAINT, m_AffectTranslationY=0, **fields)
    assert doll.convert(unprefab).node(f"{HEAD}/Halo")
    assert any("some axes" in entry["message"] for entry in doll.output.entries("approximated"))


def test_a_wig_with_no_hips_is_merged_from_the_head(doll, project, unprefab):
    prefab = project.asset("Assets/Wig.prefab")
    wig = prefab.thing("Wig")
    add_skin(project, prefab, wig, "Curls", [prefab.thing("Head", wig, position=(0, 1.6, 0))])
    gltf = doll.convert(unprefab, "--attach", "Wig")
    assert gltf.json["skins"][gltf.node("Doll/Wig/Curls")["skin"]]["joints"] == [gltf.index(HEAD)]


def test_the_springs_and_expressions_of_univrm_come_over(doll, project, unprefab):
    hair, _ = doll.chain(doll.bones["Head"], "Hair", "Tip")
    spheres = doll.script(doll.bones["Neck"], Colliders=[{"Offset": vector(x, 0, 0), "Radius": 0.05} for x in (1, 2)])
    forces = {"m_stiffnessForce": 2, "m_dragForce": 0.7, "m_gravityPower": 0.5, "m_gravityDir": vector(1, 0, 0)}
    doll.script(doll.top, RootBones=[ref(hair.transform)], ColliderGroups=[spheres], m_hitRadius=0.02, **forces)
    asset = project.asset("Assets/Faces.asset")
    clips = [
        {"BlendShapeName": name, "Preset": preset, "Values": [{"RelativePath": "Face", "Index": index, "Weight": 80}]}
        for name, preset, index in [("Joy", 8, 0), ("Doze", 0, 2), ("Lost", 0, 9)]
    ]
    faces = asset.add("MonoBehaviour", {"Clips": [ref(asset.add("MonoBehaviour", clip)) for clip in clips]})
    doll.script(doll.top, BlendShapeAvatar=ref(faces, asset.guid))
    gltf = doll.convert(unprefab)
    joint = springs_of(gltf)["Hair", "Tip", "Tip_end"]["joints"][0]
    assert [joint[key] for key in ("stiffness", "dragForce", "gravityPower")] == approx([2, 0.7, 0.5])
    assert joint["gravityDir"] == [-1, 0, 0]
    assert gltf.node(f"{HEAD}/Hair/Tip/Tip_end")["translation"] == approx([0, -0.07, 0], abs=1e-5)
    loaded = in_three_vrm(gltf)
    assert (loaded["expressions"], loaded["colliders"]) == ({"happy": ["Smile"], "Doze": ["Shut"]}, 2)
    (bind,) = gltf.json["extensions"]["VRMC_vrm"]["expressions"]["preset"]["happy"]["morphTargetBinds"]
    assert bind["weight"] == approx(0.3)
    assert "Lost" in [entry.get("object") for entry in doll.output.entries("approximated")]


def test_real_avatars_are_valid_and_load_in_three_vrm(corpus, unprefab):
    output = unprefab.convert(corpus / "projects/vrchat-avatar", "--format", "vrm").validate()
    loaded = in_three_vrm(output.gltf("ShapellAvatarVRC"))
    assert (len(output.manifest["outputs"]), loaded["bones"]) == (9, 53)
    assert loaded["expressions"]["aa"] == ["vrc.v_aa"]


@pytest.mark.parametrize("axes", ["", "XY"])
def test_a_rotation_constraint_on_no_axis_is_idle_and_one_on_two_is_reported(doll, unprefab, axes):
    (twist,) = doll.chain(doll.bones["LeftForeArm"], "Twist")
    source = {"SourceTransform": ref(doll.bones["LeftHand"].transform), "Weight": 1}
    flags = {f"AffectsRotation{axis}": axis in axes for axis in "XYZ"}
    doll.script(twist, IsActive=1, GlobalWeight=1, Sources={"source0": source, "totalLength": 1}, **flags)
    node = doll.convert(unprefab).node(LEFT_HAND.replace("LeftHand", "Twist"))
    assert ("VRMC_node_constraint" in node.get("extensions", {})) == bool(axes)
    assert any("two axes" in entry["message"] for entry in doll.output.entries("approximated")) == bool(axes)


@pytest.mark.parametrize(("carrier", "is_reported"), [("LeftForeArm", False), ("Head", True)])
def test_a_rotation_constraint_that_vrm_cannot_say_is_reported(doll, unprefab, carrier, is_reported):
    (prop,) = doll.chain(doll.bones[carrier], "Prop")
    sources = [{"sourceTransform": ref(doll.bones["LeftHand"].transform), "weight": 1}]
    doll.prefab.component(prop, "RotationConstraint", ROTATION_CONSTRAINT, m_Active=1, m_Weight=1, m_Sources=sources)
    doll.convert(unprefab)
    assert doll.says("which VRM cannot say") == is_reported


@pytest.mark.parametrize(("version", "front"), [("vrm", 1), ("vrm0", -1)])
def test_a_mirrored_skin_keeps_its_front(doll, project, unprefab, version, front):
    wings = doll.prefab.thing("Wings", doll.top, scale=(-1, 1, 1))
    add_skin(project, doll.prefab, wings, "Wing", [doll.prefab.thing("Bone", wings)])
    gltf = doll.convert(unprefab, version=version)
    order = gltf.accessor(gltf.primitives("Doll/Wings/Wing")[0]["indices"]).ravel()
    a, b, c = (corners(gltf, "Doll/Wings/Wing") * [-1, 1, 1])[order]
    assert np.sign(np.cross(b - a, c - a)[2]) == front


def test_render_queues_order_blended_materials(doll, project, unprefab):
    for name, mode, queue in [("Iris", 2, 3000), ("Shine", 2, 3500), ("Hair", 3, 2501), ("Veil", 3, 2600)]:
        doll.prefab.thing(name, doll.top, mesh=CUBE, materials=[mtoon(project, name, queue, {"_BlendMode": mode})])
    toons = {row["name"]: row["extensions"]["VRMC_materials_mtoon"] for row in doll.convert(unprefab).json["materials"]}
    offsets = {name: toon.get("renderQueueOffsetNumber", 0) for name, toon in toons.items()}
    assert offsets == {"Skin": 0, "Iris": -1, "Shine": 0, "Hair": 0, "Veil": 1}


@pytest.mark.parametrize("lacking", ["RightFoot", "LeftHand"])
def test_a_missing_bone_is_named(project, unprefab, lacking):
    bones = [bone for bone in skeleton() if bone[0] != lacking]
    prefab = project.asset("Assets/Doll.prefab")
    prefab.component(prefab.thing("Doll", mesh=CUBE), "Animator", 95, m_Avatar=model(project, "Model", bones))
    output = unprefab.convert(project, "--format", "vrm", status=1)
    assert f"no {lacking} bone" in output.entries("unsupported")[0]["message"]


def test_a_bone_named_like_a_mesh_has_the_number_that_the_t_pose_gives_it(project, unprefab):
    # The mesh Head is the one triangle of the node beside the skeleton.
    shape = "Vertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}"
    text = fbx(skeleton()).replace('"Model::Marker", "Null"', '"Model::Head", "Mesh"')
    text = text.replace("Objects: {", f'Objects: {{\nGeometry: 50, "Geometry::", "Mesh" {{\n{shape}\n}}')
    settings = {"serializedVersion": 22200, "animationType": 3, "avatarSetup": 1, "meshes": {"fileIdsGeneration": 2}}
    settings["humanDescription"] = {
        "human": [],
        "skeleton": [{"name": "Knight"}, {"name": "Head 1", "position": vector(0, 0.1, 0)}],
    }
    project.file(
        "Assets/Knight.fbx",
        text.replace("Connections: {", 'Connections: {\nC: "OO", 50, 99'),
        {"ModelImporter": settings},
    )
    bones = unprefab.convert(project).gltf("Knight").nodes[0]["extras"]["unity"]["humanoid"]["bones"]
    assert bones["Head"].endswith("Neck/Head 1")


def png(size, color):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, "PNG")
    return file.getvalue()


def thumbnail_of(gltf):
    image = gltf.json["images"][gltf.json["extensions"]["VRMC_vrm"]["meta"]["thumbnailImage"]]
    return Image.open(io.BytesIO(gltf.view(image["bufferView"]).tobytes())).convert("RGBA")


def test_options_give_the_name_the_licence_and_a_square_thumbnail(doll, tmp_path, unprefab):
    (tmp_path / "face.png").write_bytes(png((8, 4), "red"))
    options = ["--avatar-name", "ドール", "--author", "Ann", "--author", "Bo", "--thumbnail", tmp_path / "face.png"]
    options += ["--license", "avatarPermission=onlyAuthor", "--license", "cc-by-nc"]
    gltf = doll.convert(unprefab, *options)
    meta = gltf.json["extensions"]["VRMC_vrm"]["meta"]
    assert (meta["name"], meta["authors"], meta["avatarPermission"]) == ("ドール", ["Ann", "Bo"], "onlyAuthor")
    assert (meta["allowRedistribution"], meta["commercialUsage"]) == (True, "personalNonProfit")
    assert meta["otherLicenseUrl"] == "https://creativecommons.org/licenses/by-nc/4.0/"
    picture = thumbnail_of(gltf)
    assert (picture.size, picture.getpixel((4, 4)), picture.getpixel((4, 0))[3]) == ((8, 8), (255, 0, 0, 255), 0)
    old = doll.convert(unprefab, *options, version="vrm0").json["extensions"]["VRM"]["meta"]
    assert (old["title"], old["author"], old["licenseName"], old["texture"]) == ("ドール", "Ann, Bo", "CC_BY_NC", 0)


def test_a_packages_preview_is_the_thumbnail(doll, tmp_path, unprefab):
    with tarfile.open(doll.project.package(tmp_path / "plain.unitypackage")) as plain:
        with tarfile.open(tmp_path / "Doll.unitypackage", "w:gz") as package:
            for member in plain:
                package.addfile(member, plain.extractfile(member))
            preview = tarfile.TarInfo(f"{guid_of('Assets/Doll.prefab')}/preview.png")
            preview.size = len(png((4, 4), "blue"))
            package.addfile(preview, io.BytesIO(png((4, 4), "blue")))
    arguments = [tmp_path / "Doll.unitypackage", "--format", "vrm"]
    assert thumbnail_of(unprefab.convert(*arguments).gltf("Doll")).getpixel((0, 0)) == (0, 0, 255, 255)
    assert "images" not in unprefab.convert(*arguments, "--thumbnail", "none").gltf("Doll").json


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--format", "vrm", "--license", "MIT"], "give CC0"),
        (["--format", "vrm", "--license", "modification=yes"], "prohibited"),
        (["--format", "vrm", "--expression", "blink"], "NAME=SHAPE"),
        (["--format", "vrm", "--expression", "blink=Shut*7"], "from 0 to 1"),
        (["--format", "vrm", "--parameter", "Hat=maybe"], "NAME=VALUE"),
        (["--format", "vrm", "--thumbnail", "absent.png"], "absent.png"),
        (["--author", "Ann"], "--format vrm"),
        (["--format", "godot", "--apply-scale"], "--apply-scale"),
    ],
)
def test_a_wrong_option_is_refused(doll, unprefab, options, words):
    assert words in unprefab.convert(doll.project, *options, status=2).stderr
