"""What a clip switches on and off, in a reader that lacks KHR_node_visibility."""

import numpy as np
from playback import Playback
from pytest import approx
from test_animation import STEP, clip, key, line, number, rig
from test_renderers import skinned_renderer
from unity_project import CUBE

ON_AT_HALF, OFF_AT_HALF = [key(0, 0, STEP), key(0.5, 1, STEP)], [key(0, 1, STEP), key(0.5, 0, STEP)]


def size(matrix):
    return np.linalg.norm(matrix[:3, :3], 2)


def test_a_mesh_shows_only_while_all_above_it_are_on(project, unprefab):
    curves = [
        number("Gun", 1, "m_IsActive", *OFF_AT_HALF),
        number("Gun/Flash", 1, "m_IsActive", key(0, 0, STEP), key(0.25, 1, STEP)),
    ]
    prefab, top = rig(project, clip(project, "Fire", m_FloatCurves=curves))
    flash = prefab.thing("Flash", prefab.thing("Gun", top), position=(0, 0, 2), scale=(3, 3, 3), active=False)
    prefab.thing("Spark", flash, position=(0, 1, 0), mesh=CUBE)
    gltf = unprefab.convert(project).validate().gltf("Rig")
    (spark,) = [gltf.index(path) for path in gltf.drawn() if "Spark" in path]
    assert size(gltf.world(spark)) < 1e-4
    assert [size(Playback(gltf, "Fire").world(spark, time)) for time in (0.1, 0.3, 0.5)] == approx([0, 3, 0], abs=1e-4)
    assert gltf.unity_position("Rig/Gun/Flash/Spark") == approx([0, 3, 2])


def test_a_light_that_starts_off_is_dark(project, unprefab):
    prefab, top = rig(project, clip(project, "Fire", m_FloatCurves=[number("Lamp", 1, "m_IsActive", *ON_AT_HALF)]))
    prefab.component(prefab.thing("Lamp", top, active=False), "Light", m_Type=1, m_Intensity=1)
    gltf = unprefab.convert(project).validate().gltf("Rig")
    assert gltf.json["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"] == 0
    pointer = "/extensions/KHR_lights_punctual/lights/0/intensity"
    assert [Playback(gltf, "Fire").sample(pointer, time)[0] for time in (0, 0.5)] == approx([0, np.pi])


def test_a_skinned_mesh_that_starts_off_vanishes_and_then_follows_its_bones(project, unprefab):
    fields = {
        "m_FloatCurves": [number("Hat", 1, "m_IsActive", *ON_AT_HALF)],
        "m_PositionCurves": [line("Bone", (0, 0, 0), (0, 4, 0))],
    }
    prefab, top = rig(project, clip(project, "Dress", **fields))
    skinned_renderer(project, prefab, prefab.thing("Hat", top, active=False), root_bone=prefab.thing("Bone", top))
    gltf = unprefab.convert(project).validate().gltf("Rig")
    (joint,) = gltf.json["skins"][0]["joints"]
    assert size(gltf.world(joint)) < 1e-4 and size(gltf.world(gltf.index("Rig/Bone"))) == 1
    later = Playback(gltf, "Dress").world(joint, 1)
    assert size(later) == approx(1) and list(later[:3, 3]) == approx([0, 4, 0])
