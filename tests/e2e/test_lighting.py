"""Lightmaps, probes, skies and light units."""

import io
import json
import math

import numpy as np
import pytest
from exr import read_exr
from PIL import Image
from program import checked
from unity_project import CUBE, QUAD, color, ref, vector

BUILT_IN = "0000000000000000f000000000000000"
LIGHTING_DATA, LIGHTMAP_SETTINGS, LIGHT_PROBES, REFLECTION_PROBE, TEXTURE = 1120, 157, 258, 215, 28
RGBM, DOUBLE_LDR = 2, 1


def lighting_of(gltf):
    return checked(gltf.json["scenes"][0]["extras"]["unity"]["lighting"], "lighting")


def texture(project, rgba, usage=0):
    file = project.asset("Assets/Textures.asset")
    fields = {"m_Width": 1, "m_Height": 1, "m_TextureFormat": 4, "m_LightmapFormat": usage}
    return ref(file.add("Texture2D", {**fields, "_typelessdata": bytes(rgba).hex()}, TEXTURE), file.guid)


def bake(project, renderers=(), index=0, **fields):
    """Gives Level.unity a LightingData. Each renderer is (fileID, prefab instance)."""
    data = project.asset("Assets/LightingData.asset")
    fields = {
        "m_Lightmaps": [{"m_Lightmap": texture(project, [255] * 4)}],
        "m_LightmappedRendererData": [{"lightmapIndex": index, "lightmapST": vector(0.5, 0.25, 0.125, 0.25)}]
        * len(renderers),
        "m_LightmappedRendererDataIDs": [{"targetObject": a, "targetPrefab": b} for a, b in renderers],
        **fields,
    }
    reference = ref(data.add("LightingDataAsset", fields, LIGHTING_DATA), data.guid)
    project.asset("Assets/Level.unity").add("LightmapSettings", {"m_LightingDataAsset": reference}, LIGHTMAP_SETTINGS)


def lightmap_of(gltf, path):
    return gltf.node(path).get("extras", {}).get("unity", {}).get("lightmap")


def test_renderers_get_their_place_in_the_lightmap(project, unprefab):
    scene, prefab = project.asset("Assets/Level.unity"), project.asset("Assets/Box.prefab")
    box = prefab.thing("Box", mesh=CUBE)
    scene.thing("Unbaked", mesh=CUBE)
    bake(project, [(scene.thing("Quad", mesh=QUAD).renderer, 0), (box.renderer, scene.instance(prefab.guid))])
    gltf = unprefab.convert(project).validate().gltf("Level")
    assert lightmap_of(gltf, "Box") == {"index": 0, "uv_set": 1, "scale": [0.5, 0.25], "offset": [0.125, 0.5]}
    assert lightmap_of(gltf, "Quad")["uv_set"] == 0 and lightmap_of(gltf, "Unbaked") is None


def test_further_levels_of_detail_get_their_lightmaps_too(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    group = scene.thing("Rock")
    levels = [scene.thing(name, group, mesh=CUBE).renderer for name in ("Near", "Far")]
    lods = [{"screenRelativeHeight": 0.1, "renderers": [{"renderer": ref(level)}]} for level in levels]
    scene.component(group, "LODGroup", m_Enabled=1, m_LODs=lods)
    bake(project, [(level, 0) for level in levels])
    output = unprefab.convert(project, "--lod", "all").validate()
    assert output.report["totals"]["lightmapped_renderers"]["converted"] == 2


def test_lightmapped_renderers_are_not_instanced(project, unprefab):
    bake(project, [(project.asset("Assets/Level.unity").thing(name, mesh=CUBE).renderer, 0) for name in "AB"])
    assert unprefab.convert(project, "--instancing").gltf("Level").drawn() == ["A", "B"]


def test_a_mesh_whose_uvs_unity_generated_gets_no_lightmap(project, unprefab):
    importer = {"ModelImporter": {"meshes": {"generateSecondaryUV": 1}}}
    guid = project.file("Assets/Rock.obj", "g Rock\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", importer)
    ids = json.loads(unprefab.run("ids", project.folder / "Assets/Rock.obj", "--json").stdout)["objects"]
    (mesh,) = [int(row["file_id"]) for row in ids if row["class"] == "Mesh"]
    bake(project, [(project.asset("Assets/Level.unity").thing("Rock", mesh=ref(mesh, guid)).renderer, 0)])
    output = unprefab.convert(project)
    assert output.gltf("Level").drawn() == ["Rock"] and lightmap_of(output.gltf("Level"), "Rock") is None
    assert any("lightmap UVs" in entry["message"] for entry in output.entries("not-converted"))


@pytest.mark.parametrize(("usage", "white"), [(RGBM, 34.493 * 0.4**2.2), (DOUBLE_LDR, 4.5948), (0, 1)])
def test_encodings_become_linear(project, unprefab, usage, white):
    maps = {
        "m_Lightmap": texture(project, [255, 128, 0, 102], usage),
        "m_DirLightmap": texture(project, [200, 10, 20, 30]),
    }
    bake(project, m_Lightmaps=[maps])
    output = unprefab.convert(project)
    (lightmap,) = lighting_of(output.gltf("Level"))["lightmaps"]
    assert read_exr(output.folder / lightmap["color"])[0, 0] == pytest.approx([white, 0.21586 * white, 0], rel=2e-3)
    assert Image.open(output.folder / lightmap["directions"]).getpixel((0, 0)) == (55, 10, 20, 30)


def test_damaged_lighting_costs_that_part_alone(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    scene.add("RenderSettings", {"m_Fog": 1, "m_FogMode": 2, "m_FogDensity": 0.5, "m_SkyboxMaterial": ref(1, "f" * 32)})
    maps = [{"m_Lightmap": texture(project, [1])}, {"m_Lightmap": texture(project, [9] * 4)}]
    bake(project, [(scene.thing("Box", mesh=CUBE).renderer, 0)], index=5, m_Lightmaps=maps, m_LightProbes=ref(77))
    output = unprefab.convert(project).validate()
    lighting = lighting_of(output.gltf("Level"))
    assert [list(entry) for entry in lighting["lightmaps"]] == [[], ["color"]]
    assert lighting["fog"] == {"mode": "exponential", "density": 0.5, "color": [1, 1, 1]}
    assert output.gltf("Level").drawn() == ["Box"] and lightmap_of(output.gltf("Level"), "Box") is None
    assert [len(output.entries(code)) for code in ("damaged", "unresolved-object", "missing-asset")] == [2, 1, 1]


def test_without_a_sky_its_ambient_light_is_the_flat_colour(project, unprefab):
    project.asset("Assets/Level.unity").add("RenderSettings", {"m_AmbientMode": 0, "m_AmbientSkyColor": color(1, 0, 1)})
    assert lighting_of(unprefab.convert(project).gltf("Level")) == {"ambient": {"mode": "color", "color": [1, 0, 1]}}


def basis(x, y, z):
    return np.array([np.ones_like(x), y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y])


CONSTANTS = np.array([0.282095, *[0.488603] * 3, 1.092548, 1.092548, 0.315392, 1.092548, 0.546274])
COSINE_LOBE = np.array([1, *[2 / 3] * 3, *[1 / 4] * 5])


@pytest.mark.parametrize(("axis", "signs"), [("x", [-1, 1, 1]), ("z", [1, 1, -1])])
def test_probes_light_a_surface_as_in_unity(project, unprefab, axis, signs):
    saved = np.random.default_rng(1).random((3, 9))
    file = project.asset("Assets/Probes.asset")
    harmonics = {f"sh[{i:2}]": float(number) for i, number in enumerate(saved.ravel())}
    fields = {"m_Data": {"m_Positions": [vector(1, 2, 3)]}, "m_BakedCoefficients": [harmonics]}
    bake(project, m_LightProbes=ref(file.add("LightProbes", fields, LIGHT_PROBES), file.guid))
    output = unprefab.convert(project, "--mirror", axis)
    probes = output.json(lighting_of(output.gltf("Level"))["light_probes"], "light-probes")
    assert probes["positions"] == [list(np.multiply([1, 2, 3], signs))]
    normal = np.array([2, 3, 6]) / 7
    ours = (basis(*normal * signs) * CONSTANTS * COSINE_LOBE) @ probes["harmonics"][0]
    assert ours == pytest.approx(saved @ basis(*normal), rel=1e-4)


def strip_directions(side):
    """Where each pixel of a strip of six faces looks."""
    down, across = (np.mgrid[:side, :side] + 0.5) * 2 / side - 1
    one = np.ones_like(down)
    faces = [(one, -down, -across), (-one, -down, across), (across, one, down)]
    faces += [(across, -one, -down), (across, -down, one), (-across, -down, -one)]
    directions = np.concatenate([np.stack(face, -1) for face in faces], 1)
    return directions / np.linalg.norm(directions, axis=-1, keepdims=True)


def picture_of(directions):
    file = io.BytesIO()
    Image.fromarray(np.rint(directions * 127 + 128).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(("axis", "signs"), [("x", [-1, 1, 1]), ("z", [1, 1, -1])])
@pytest.mark.parametrize("shader", ["Cubemap", "6 Sided"])
def test_skies_become_cubemaps_in_the_outputs_axes(project, unprefab, axis, signs, shader):
    directions = strip_directions(4)
    pictures = dict(zip(["Left", "Right", "Up", "Down", "Front", "Back"], np.split(directions, 6, 1), strict=True))
    pictures = pictures if shader == "6 Sided" else {"": directions}
    slots = {f"_{side}Tex": project.file(f"Assets/Sky{side}.png", picture_of(part)) for side, part in pictures.items()}
    sky = project.material("Sky", textures=slots)
    project.asset("Assets/Materials/Sky.mat").fields(sky["fileID"])["m_Shader"] = ref(
        103 + (shader != "Cubemap"), BUILT_IN
    )
    project.asset("Assets/Level.unity").add("RenderSettings", {"m_SkyboxMaterial": sky})
    output = unprefab.convert(project, "--mirror", axis)
    strip = np.array(Image.open(output.folder / lighting_of(output.gltf("Level"))["skybox"]["cubemap"]))
    assert (strip - 128.0) / 127 == pytest.approx(directions * signs, abs=0.02)


def test_a_reflection_probe_has_its_box_and_cubemap(project, unprefab):
    scene = project.asset("Assets/Level.unity")
    box = {"m_BoxSize": vector(4, 5, 6), "m_BoxOffset": vector(1, 2, 3), "m_BoxProjection": 1}
    probe = scene.component(scene.thing("Probe"), "ReflectionProbe", REFLECTION_PROBE, m_Mode=0, **box)
    cubemap = ref(8900000, project.file("Assets/Probe.png", picture_of(strip_directions(2))))
    bake(project, m_BakedReflectionProbes=[{"targetObject": probe}], m_BakedReflectionProbeCubemaps=[cubemap])
    output = unprefab.convert(project).validate()
    found = output.gltf("Level").node("Probe")["extras"]["unity"]["reflection_probe"]
    assert (found["size"], found["offset"], found["box_projection"]) == ([4, 5, 6], [-1, 2, 3], True)
    assert Image.open(output.folder / found["cubemap"]).size == (12, 2)


@pytest.mark.parametrize("source", ["built/player-2022", "built/player-2019"])
def test_a_built_sky_agrees_with_the_ambient_light_that_unity_made_of_it(corpus, unprefab, source):
    output = unprefab.convert(corpus / source)
    lighting = lighting_of(
        output.gltf(next(row for row in output.manifest["outputs"] if row["kind"] == "scene")["source"])
    )
    strip = read_exr(output.folder / lighting["reflection"]["cubemap"])
    directions = strip_directions(len(strip))
    solid_angles = np.abs(directions).max(-1) ** 3 * 4 / len(strip) ** 2
    ours = np.einsum("kyx,yx,yxc->kc", basis(*directions.transpose(2, 0, 1)), solid_angles, strip) * CONSTANTS[:, None]
    assert ours == pytest.approx(np.array(lighting["ambient"]["harmonics"]), abs=0.05)


def test_a_real_bake(corpus, unprefab):
    source = corpus / "projects/lightmap-scenarios"
    output = unprefab.convert(source, "--select", "StaticGeometry")
    lighting = lighting_of(output.gltf("StaticGeometry"))
    original = source / "Assets/Scenes/Lighting3/Lightmap-0_comp_light.exr"
    assert (output.folder / lighting["lightmaps"][0]["color"]).read_bytes() == original.read_bytes()
    assert len(output.json(lighting["light_probes"], "light-probes")["positions"]) == 16
    assert output.report["totals"]["lightmapped_renderers"]["left_out"] == 0


def light(project, unprefab, script=None, graphics=None, **fields):
    scene = project.asset("Assets/Level.unity")
    sun = scene.thing("Sun")
    scene.component(sun, "Light", **{"m_Type": 1, "m_Color": color(1, 0.5, 0), "m_Intensity": 2, **fields})
    if script:
        scene.component(sun, "MonoBehaviour", **script)
    if graphics:
        project.asset("ProjectSettings/GraphicsSettings.asset").add("GraphicsSettings", graphics, 30)
    gltf = unprefab.convert(project).validate().gltf("Level")
    return gltf.json["extensions"]["KHR_lights_punctual"]["lights"][0], gltf.node("Sun/Sun light")["extras"]["unity"]


@pytest.mark.parametrize(
    ("settings", "lux"),
    [
        ({}, math.pi * 2**2.2),
        ({"graphics": {"m_LightsUseLinearIntensity": 1}}, math.pi * 2),
        ({"script": {"m_UsePipelineSettings": 1}}, math.pi * 2),
        ({"script": {"m_LightDimmer": 1}}, 2),
    ],
)
def test_light_units(project, unprefab, settings, lux):
    found, extras = light(project, unprefab, m_Lightmapping=2, **settings)
    assert found["intensity"] == pytest.approx(lux) and found["color"] == pytest.approx([1, 0.215, 0], abs=0.004)
    assert extras["light"]["mode"] == "baked"


def test_colour_temperature(project, unprefab):
    warm = {"m_Color": color(1, 1, 1), "m_UseColorTemperature": 1, "m_ColorTemperature": 2856}
    found, _ = light(project, unprefab, script={"m_UsePipelineSettings": 1}, **warm)
    # CIE illuminant A, in linear sRGB.
    assert found["color"] == pytest.approx([1, 0.448, 0.126], abs=0.01)


def test_a_combined_scene_keeps_its_lighting(project, unprefab):
    level = project.asset("Assets/Level.unity")
    bake(project, [(level.thing("Floor", mesh=QUAD).renderer, 0)])
    level.add("RenderSettings", {"m_Fog": 1, "m_FogMode": 2, "m_FogDensity": 0.5})
    project.asset("Assets/Crate.prefab").thing("Crate", mesh=CUBE)
    gltf = unprefab.convert(project, "--combine", "All").validate().gltf("All")
    lighting = lighting_of(gltf)
    assert lighting["fog"]["density"] == 0.5 and lighting == gltf.node("Level")["extras"]["unity"]["lighting"]
    assert "color" in lighting["lightmaps"][lightmap_of(gltf, "Level/Floor")["index"]]
