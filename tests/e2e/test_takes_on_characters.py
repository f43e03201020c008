"""Takes from another file, on a generic rig."""

from humanoid_model import fbx

BONES = [("Armature", None, (0, 0, 0)), ("Hips", "Armature", (0, 1, 0)), ("Spine", "Hips", (0, 1, 0))]


def test_the_curves_of_a_lone_armature_move_the_characters_armature(project, unprefab):
    rig = {"ModelImporter": {"serializedVersion": 19, "animationType": 2}}
    project.file("Assets/Hero.fbx", fbx(BONES), rig)
    project.file("Assets/Hero@Turn.fbx", fbx(BONES, [(name, "Y", 40) for name, _, _ in BONES], beside=()), rig)
    glb = unprefab.convert(project, "--select", "Hero.fbx").gltf("Hero")
    (clip,) = glb.json["animations"]
    moved = sorted(glb.path_of(channel["target"]["node"]) for channel in clip["channels"])
    assert moved == ["Hero/Armature", "Hero/Armature/Hips", "Hero/Armature/Hips/Spine"]


def test_a_file_of_takes_names_the_characters_that_it_fits(corpus, unprefab):
    output = unprefab.convert(corpus / "humanoid/kenney", "--select", "run.fbx")
    (entry,) = output.entries("not-drawn")
    assert 'they fit characterMedium.fbx. Attach them with --select "characterMedium.fbx"' in entry["message"]


def test_attached_takes_get_readable_names(project, unprefab):
    rig = {"ModelImporter": {"serializedVersion": 19, "animationType": 2}}
    project.file("Assets/Hero.fbx", fbx(BONES), rig)
    takes = {
        "Walk": "Take 001",
        "Jump": "Armature|mixamo.com|Layer0",
        "Hop": "Root|Leap",
        "A": "Root|0.Pose",
        "B": "Pose",
    }
    for file, take in takes.items():
        text = fbx(BONES, [("Hips", "Y", 40)]).replace("AnimStack::Take", f"AnimStack::{take}")
        project.file(f"Assets/Takes/{file}.fbx", text, rig)
    clips = unprefab.convert(project, "--select", "Hero", "--clip", "Assets/Takes/*").gltf("Hero").json["animations"]
    names = {clip["name"]: clip["extras"]["unity"]["clip"] for clip in clips}
    assert names == dict(zip(["Walk", "Jump", "Leap", "A Pose", "B Pose"], takes.values(), strict=True))
    (entry,) = unprefab.convert(project, "--select", "Walk").entries("not-drawn")
    assert '--clip "Assets/Takes/Walk.fbx"' in entry["message"]
