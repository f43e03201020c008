"""A character as an FBX file from Blender makes it: its armature lies on its back, scaled by 100."""

from doll import add_skin
from test_animation import ANIMATION, clip, line
from unity_project import CUBE


def scaled_rig(project, scale=(100, 100, 100)):
    """It has a hat on a bone, a mesh on the bone itself, and the clip Bow. Returns the prefab and its top."""
    prefab = project.asset("Assets/Guy.prefab")
    top = prefab.thing("Guy")
    armature = prefab.thing("Armature", top, rotation=(-(0.5**0.5), 0, 0, 0.5**0.5), scale=scale)
    hips = prefab.thing("Hips", armature, position=(0, 0, 0.01), mesh=CUBE)
    head = prefab.thing("Head", hips, position=(0, 0.001, 0.005))
    prefab.thing("Tip", head, position=(0, 0, 0.002))
    prefab.thing("Hat", head, position=(0, 0, 0.003), scale=(0.01, 0.01, 0.01), mesh=CUBE)
    add_skin(project, prefab, top, "Body", [hips, head])
    bow = clip(
        project,
        "Bow",
        m_PositionCurves=[line("Armature/Hips", (0, 0, 0.01), (0.02, 0, 0.005))],
        m_EulerCurves=[line("Armature/Hips", (0, 0, 0), (60, 0, 0))],
        m_ScaleCurves=[line("Armature", scale, tuple(2 * side for side in scale))],
    )
    prefab.component(top, "Animation", ANIMATION, m_Animations=[bow])
    return prefab, top
