"""A PlayableDirector's timeline as one clip."""

import io
import wave

import godot
import pytest
from playback import Playback
from pytest import approx
from test_animation import ANIMATOR, clip, line
from unity_project import CUBE, ref

DIRECTOR = 320


@pytest.fixture
def cutscene(project):
    """From 1 s on, Door's Leaf rises at twice its clip's speed. Lamp is on from 1 to 2 s; a bell rings at 0.5 s."""
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(40000))
    bell = ref(8300000, project.file("Assets/Bell.wav", sound.getvalue()))
    rise = clip(project, "Rise", m_PositionCurves=[line("Leaf", (0, 0, 0), (0, 4, 0))])
    asset, scene = project.asset("Assets/Intro.playable"), project.asset("Assets/Level.unity")

    def track(start, duration, played, speed=1, **kind):
        placed = {"m_Start": start, "m_Duration": duration, "m_TimeScale": speed}
        clips = [{**placed, "m_Asset": ref(asset.add("MonoBehaviour", played))}]
        return asset.add("MonoBehaviour", {"m_Clips": clips, **kind})

    moves = track(1, 0.5, {"m_Clip": rise}, 2, m_InfiniteClipPreExtrapolation=0)
    switches = track(1, 1, {"m_Name": "Active"}, m_PostPlaybackState=3)
    sounds = track(0.5, 2.5, {"m_Clip": bell, "m_bufferingTime": 0.1})
    timeline = asset.add("MonoBehaviour", {"m_Name": "Intro", "m_Tracks": [ref(moves), ref(switches), ref(sounds)]})
    door, lamp = scene.thing("Door"), scene.thing("Lamp", mesh=CUBE, active=False)
    scene.thing("Leaf", door, mesh=CUBE)
    bound = {moves: scene.component(door, "Animator", ANIMATOR), switches: lamp.id}
    scene.component(
        scene.thing("Director"),
        "PlayableDirector",
        DIRECTOR,
        m_PlayableAsset=ref(timeline, asset.guid),
        m_InitialState=1,
        m_SceneBindings=[{"key": ref(key, asset.guid), "value": ref(value)} for key, value in bound.items()],
    )
    return project


def test_its_tracks_are_one_animation(cutscene, unprefab):
    gltf = unprefab.convert(cutscene).validate().gltf("Level")
    assert [animation["name"] for animation in gltf.json["animations"]] == ["Intro"]
    intro = Playback(gltf, "Intro")
    assert [intro.unity_position("Door/Leaf", time)[1] for time in (0.5, 1.25, 2.5)] == approx([0, 2, 4], abs=0.01)
    lamp = f"/nodes/{gltf.index('Lamp')}/extensions/KHR_node_visibility/visible"
    assert [intro.sample(lamp, time)[0] for time in (0.5, 1.5, 2.5)] == [0, 1, 0]
    assert [sound["time"] for sound in intro.json["extras"]["unity"]["sounds"]] == [0.5]


def test_it_plays_on_start_in_godot(cutscene, unprefab):
    found = godot.run(
        unprefab.convert(cutscene, "--format", "godot"),
        """
        var level = open("Assets/Level.tscn")
        var seen = []
        for seconds in [0.25, 1.5]:
            await wait(seconds)
            var is_heard = level.get_node("Director/TimelineSounds").playing
            seen += [level.get_node("Door/Leaf").position.y, level.get_node("Lamp").visible, is_heard]
        level.get_node("Director/TimelineSounds").stop()
        level.free()
        await wait(0.1)
        OS.delay_msec(200)
        return seen
    """,
    )
    assert found == approx([0, False, False, 4, True, True], abs=0.01)
