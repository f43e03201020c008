"""--format godot: lights, skies, bakes, terrain, particles and sounds, as Godot draws and holds them."""

import io
import wave

import godot
import numpy as np
from pytest import approx
from test_lighting import BUILT_IN, bake, picture_of, strip_directions, texture
from test_terrain import add_layers, add_plant, add_terrain
from unity_project import QUAD, color, ref, vector

GODOT = ("--format", "godot")
AUDIO_SOURCE, PARTICLES, PARTICLE_RENDERER = 82, 198, 199
DOWN = (0.7071068, 0, 0, 0.7071068)


def srgb(linear):
    return 255 * (1.055 * linear ** (1 / 2.4) - 0.055)


def stage(project, name, wall=True, ambient=0, **settings):
    """A camera that looks along Z at a matt grey wall 2 m away."""
    scene = project.asset(f"Assets/{name}.unity")
    scene.component(scene.thing("Camera"), "Camera", **{"field of view": 90})
    scene.add("RenderSettings", {"m_AmbientMode": 3, "m_AmbientSkyColor": color(*[ambient] * 3), **settings})
    if not wall:
        return scene, None
    grey = project.material(f"Grey{name}", (0.7354,) * 3, floats={"_Glossiness": 0})
    return scene, scene.thing("Wall", position=(0, 0, 2), scale=(9, 9, 1), mesh=QUAD, materials=[grey])


def test_a_wall_is_as_bright_as_each_pipeline_lights_it(project, unprefab):
    project.asset("ProjectSettings/GraphicsSettings.asset").add(
        "GraphicsSettings", {"m_LightsUseLinearIntensity": 1}, 30
    )
    # For each scene: the light, its pipeline's script, and what reaches the wall by Unity's own falloff.
    lights = {
        "Sun": ({"m_Type": 1, "m_Intensity": 0.8}, None, 0.8),
        "BuiltIn": ({"m_Type": 2, "m_Intensity": 1, "m_Range": 8}, None, 1 / (1 + 25 / 16)),
        "Universal": ({"m_Type": 0, "m_Intensity": 2, "m_Range": 20}, {"m_UsePipelineSettings": 1}, 2 / 4),
        "High": ({"m_Type": 1, "m_Intensity": 3000}, {"m_LightDimmer": 1}, 3000 / np.pi / (1.2 * 2**10)),
    }
    for name, (fields, script, _) in lights.items():
        scene, _ = stage(project, name, m_SkyboxMaterial=ref(0))
        lamp = scene.thing("Lamp")
        scene.component(lamp, "Light", m_Color=color(1, 1, 1), **fields)
        if script:
            scene.component(lamp, "MonoBehaviour", **script)
    profile = project.asset("Assets/Profile.asset")
    exposure = profile.add(
        "MonoBehaviour", {"m_Name": "Exposure", "active": 1, "fixedExposure": {"m_OverrideState": 1, "m_Value": 10}}
    )
    shared = ref(profile.add("MonoBehaviour", {"m_Name": "Profile", "components": [ref(exposure)]}), profile.guid)
    scene.component(scene.thing("Volume"), "MonoBehaviour", m_IsGlobal=1, sharedProfile=shared)
    output = unprefab.convert(project, *GODOT)
    assert float(godot.nodes(output, "Assets/High.tscn")["Lamp"]["light_energy"]) == approx(
        lights.pop("High")[2], rel=1e-3
    )
    seen = [picture[32, 32, 1] for picture in godot.pictures(output, *(f"Assets/{name}.tscn" for name in lights))]
    assert seen == approx([srgb(0.5 * share) for _, _, share in lights.values()], abs=9)


def test_sky_fog_ambient_light_and_lightmaps(project, unprefab):
    sky = project.material("Sky", textures={"_Tex": project.file("Assets/Sky.png", picture_of(strip_directions(16)))})
    project.asset("Assets/Materials/Sky.mat").fields(sky["fileID"])["m_Shader"] = ref(103, BUILT_IN)
    stage(project, "Sky", wall=False, m_SkyboxMaterial=sky)
    stage(project, "Ambient", ambient=0.7354)
    stage(project, "Fog", m_Fog=1, m_FogMode=2, m_FogDensity=9, m_FogColor=color(1, 0, 0))
    _, wall = stage(project, "Level")
    bake(project, [(wall.renderer, 0)], m_Lightmaps=[{"m_Lightmap": texture(project, [0, 255, 0, 255])}])
    output = unprefab.convert(project, *GODOT)
    sky, ambient, fog, baked = godot.pictures(
        output, *(f"Assets/{name}.tscn" for name in ("Sky", "Ambient", "Fog", "Level"))
    )
    # The sky shows Unity's direction as its colour: ahead is +Z, and the top right corner adds +X and +Y.
    assert sky[32, 32] == approx([128, 128, 255], abs=8) and sky[0, 63] == approx([201] * 3, abs=8)
    assert ambient[32, 32] == approx([srgb(0.25)] * 3, abs=5)
    assert fog[32, 32] == approx([255, 0, 0], abs=3)
    assert baked[32, 32] == approx([0, srgb(0.5), 0], abs=5)


def test_a_terrain_blends_its_layers_and_plants_its_trees(project, unprefab):
    weights = np.zeros((32, 32, 4), np.uint8)
    weights[..., 0] = 255
    weights[16:, :16] = 0, 255, 0, 0
    trees = [{"position": vector(0.75, 0, 0.25), "widthScale": 2, "heightScale": 1, "index": 0}]
    plants = {"m_TreeInstances": trees, "m_TreePrototypes": [{"prefab": add_plant(project)}]}
    add_terrain(
        project,
        np.zeros((33, 33), "<i2"),
        splats=add_layers(project, [[[[255, 0, 0]]], [[[0, 0, 255]]]], weights),
        plants=plants,
    )
    scene = project.asset("Assets/Level.unity")
    scene.add("RenderSettings", {"m_AmbientMode": 3, "m_AmbientSkyColor": color(1, 1, 1)})
    scene.component(
        scene.thing("Camera", position=(16, 20, 16), rotation=DOWN),
        "Camera",
        **{"orthographic": 1, "orthographic size": 16},
    )
    (seen,) = godot.pictures(unprefab.convert(project, *GODOT, "--select", "Level"), "Assets/Level.tscn")
    assert seen[16, 16] == approx([0, 0, 255], abs=12) and seen[48, 16] == approx([255, 0, 0], abs=12)
    assert seen[48, 48].min() > 200


def varying(value):
    return {"minMaxState": 0, "scalar": value, "minScalar": value}


def test_particles_fly_fall_and_burst(project, unprefab):
    scene, _ = stage(project, "Fire", wall=False, ambient=1)
    green = {"minMaxState": 0, "maxColor": color(0, 1, 0), "maxGradient": {"key0": color(1, 1, 1)}}
    initial = {
        "startLifetime": varying(2),
        "startSpeed": varying(1),
        "startSize": varying(0.5),
        "startColor": green,
        "gravityModifier": varying(0),
    }
    emission = {
        "rateOverTime": varying(20),
        "m_BurstCount": 1,
        "m_Bursts": [{"time": 0, "countCurve": varying(30), "cycleCount": 1}],
    }
    fields = {
        "lengthInSec": 4,
        "looping": 1,
        "prewarm": 1,
        "simulationSpeed": 1,
        "InitialModule": initial,
        "EmissionModule": emission,
    }
    # Turned from Z to X.
    fire = scene.thing("Fire", position=(0, 0, 3), rotation=(0, 0.7071068, 0, 0.7071068))
    scene.component(fire, "ParticleSystem", PARTICLES, **fields, NoiseModule={"enabled": 1, "octaves": 1})
    scene.component(fire, "ParticleSystemRenderer", PARTICLE_RENDERER, m_Materials=[project.material("Flame")])
    output = unprefab.convert(project, *GODOT)
    nodes = godot.nodes(output, "Assets/Fire.tscn")
    assert [(nodes[name]["amount"], nodes[name]["lifetime"]) for name in ("Fire", "Fire/Burst")] == [
        ("40", "2.0"),
        ("30", "4.0"),
    ]
    assert any("NoiseModule" in entry["message"] for entry in output.entries("approximated"))
    (seen,) = godot.pictures(output, "Assets/Fire.tscn")
    is_green = (seen[32, :, 1] > 200) & (seen[32, :, 0] < 60)
    # From the middle to 2 m to the right, at 3 m from the camera.
    assert is_green[34:52].all() and not is_green[:28].any() and not is_green[58:].any()


def test_sounds_play_and_loop(project, unprefab):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    clip = ref(8300000, project.file("Assets/Hum.wav", file.getvalue()))
    scene = project.asset("Assets/Level.unity")
    spatial = {"panLevelCustomCurve": {"m_Curve": [{"time": 0, "value": 1}]}, "MinDistance": 3}
    scene.component(
        scene.thing("Fridge"), "AudioSource", AUDIO_SOURCE, m_audioClip=clip, Loop=1, m_PlayOnAwake=1, **spatial
    )
    scene.component(scene.thing("Music"), "AudioSource", AUDIO_SOURCE, m_audioClip=clip, m_Volume=0.5)
    found = godot.run(
        unprefab.convert(project, *GODOT),
        """
        var level = load("res://Assets/Level.tscn").instantiate()
        var fridge = level.get_node("Fridge")
        var music = level.get_node("Music/AudioStreamPlayer")
        var found = [fridge.autoplay, fridge.stream.loop, fridge.unit_size,
            fridge.stream.get_list_stream(0) == music.stream,
            music.autoplay, music.volume_db, music.stream.get_length()]
        level.free()
        return found
    """,
    )
    assert found == approx([True, True, 3, True, False, -6.02, 0.1], abs=0.01)
