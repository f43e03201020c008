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
