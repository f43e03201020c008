"""The viewer, behind `unprefab view`."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from test_animation import STEP, clip, key, line, number, rig
from test_levels import BOX
from test_lighting import BUILT_IN, bake, picture_of, strip_directions, texture
from test_terrain import add_layers, add_terrain, png
from test_vrm import Doll
from unity_project import CUBE, QUAD, color, ref, vector
from viewing import viewing

FACING_DOWN = (0.7071068, 0, 0, 0.7071068)
STOP_AFTER_TEN_FRAMES = """() => {
  const request = requestAnimationFrame;
  window.framesLeft = 10;
  window.requestAnimationFrame = (draw) => request((time) => framesLeft-- > 0 && draw(time));
}"""


def add_camera(scene, **place):
    lens = {"field of view": 60, "near clip plane": 0.3, "far clip plane": 100}
    scene.component(scene.thing("Eye", **place), "Camera", m_Enabled=1, **lens)


def srgb(*linear):
    return approx([255 * (1.055 * value ** (1 / 2.4) - 0.055) if value else 0 for value in linear], abs=9)


def changed_pixels(first, second):
    return (np.abs(first - second).max(-1) > 16).sum()


def test_objects_are_found_picked_and_reached_from_the_report(project, unprefab, screen, view):
    yard = project.asset("Assets/Yard.unity")
    yard.thing("Crate", yard.thing("Shed"), position=(2, 0, 0), mesh=CUBE)
    tower = project.asset("Assets/Tower.prefab")
    top = tower.thing("Tower", mesh=CUBE)
    tower.component(tower.thing("Flag", top), "Cloth", 183)
    tower.thing("Attic", top, active=False, mesh=CUBE)
    page = view(unprefab.convert(project).folder)
    assert screen.draw_calls(lambda: page.mouse.move(440, 300)) == 0

    page.locator(".stage > canvas").click()
    screen.expect_title("Crate")
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("Crate")
    expect(page.locator(".details")).to_contain_text("Position-2, 0, 0")
    page.keyboard.press("h")
    screen.expect_triangles(0)
    screen.select("she")
    screen.expect_title("Shed")

    page.get_by_role("button", name="Report").click()
    screen.press("Tower/Flag")
    expect(page.get_by_role("option", selected=True)).to_contain_text("Tower")
    screen.expect_title("Flag")
    page.get_by_role("button", name="Report").click()
    screen.press("Tower/Attic")
    expect(page.get_by_role("status")).to_contain_text("Tower/Attic was left out")
    screen.expect_title("Tower")

    before = screen.picture()
    page.keyboard.press("v")
    page.locator(".stage > canvas").drag_to(page.locator(".stage > canvas"), target_position={"x": 60, "y": 200})
    assert changed_pixels(before, screen.picture()) > 1000

    page.set_viewport_size({"width": 360, "height": 600})
    screen.press("Outputs")
    page.get_by_role("option", name="Yard").click()
    screen.expect_title("Yard")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_clips_are_scrubbed_with_their_pointer_channels(project, unprefab, screen, view):
    curves = [
        number("Off", 1, "m_IsActive", key(0, 0, STEP), key(0.5, 1, STEP)),
        number("Painted", 23, "material._Color.g", key(0, 1), key(1, 0)),
    ]
    moves = [line("Arm", (0, 2, 3), (0, 6, 3))]
    prefab, top = rig(project, clip(project, "Show", m_FloatCurves=curves, m_PositionCurves=moves))
    prefab.thing("Off", top, active=False, mesh=CUBE)
    prefab.thing("Painted", top, scale=(20, 20, 20), mesh=CUBE, materials=[project.material("Paint")])
    page = view(unprefab.convert(project).folder)
    page.get_by_label("Clip").select_option("Show")
    expect(page.get_by_label("Time")).to_be_enabled()
    page.get_by_label("Time").fill("0.25")
    screen.expect_triangles(24)
    screen.select("Arm")
    expect(page.locator(".details")).to_contain_text("Position0, 3, 3")
    page.get_by_label("Time").fill("1")
    screen.expect_triangles(36)
    red, green, _ = screen.color()
    assert red > 150 and green < 70
    page.get_by_label("Clip").select_option("Rest pose")
    screen.expect_triangles(24)
    assert screen.color()[1] > 150


@pytest.mark.parametrize("format", ["glb", "entities"])
def test_levels_of_detail_hidden_objects_and_colliders(project, unprefab, screen, view, format):
    scene = project.asset("Assets/Level.unity")
    rock = scene.thing("Rock")
    levels = [(0.2, scene.thing("Near", rock, mesh=CUBE)), (0.01, scene.thing("Far", rock, mesh=QUAD))]
    lods = [{"screenRelativeHeight": height, "renderers": [{"renderer": ref(at.renderer)}]} for height, at in levels]
    scene.component(rock, "LODGroup", m_Enabled=1, m_LODs=lods, m_Size=1)
    scene.component(rock, *BOX, m_Enabled=1, m_Size=vector(1, 1, 1), m_Center=vector(0, 0, 0))
    scene.thing("Ghost", rock, active=False, mesh=CUBE)
    add_camera(scene, position=(0, 0, -20))
    view(unprefab.convert(project, "--format", format, "--lod", "all", "--inactive", "keep").folder)
    screen.expect_triangles(12)
    screen.display("Colliders")
    pixels = screen.picture()
    assert (pixels[..., 1] > pixels[..., 0] + 50).sum() > 300
    screen.look_through("Eye")
    screen.expect_triangles(2)
    screen.display("Level of detail", "Level 0")
    screen.expect_triangles(12)
    screen.display("Hidden objects")
    screen.expect_triangles(24)


@pytest.mark.parametrize("format", ["glb", "entities"])
def test_lightmaps_sky_ambient_light_and_fog(project, unprefab, screen, view, format):
    scene = project.asset("Assets/Level.unity")
    white = [project.material("White", floats={"_Glossiness": 0})]
    baked = scene.thing("Baked", position=(-1, 0, 0), mesh=QUAD, materials=white)
    scene.thing("Plain", position=(1, 0, 0), mesh=QUAD, materials=white)
    scene.component(
        scene.thing("Sun"), "Light", m_Enabled=1, m_Type=1, m_Lightmapping=2, m_Intensity=5, m_Color=color(1, 1, 1)
    )
    add_camera(scene, position=(0, 0, -4))
    scene.thing("Behind", position=(0, 0, -6), mesh=QUAD)
    # Two texels, one above the other. The renderer's place is in the lower, which Unity stores first.
    lightmap = texture(project, [0, 188, 0, 255, 255, 0, 0, 255])
    project.asset("Assets/Textures.asset").fields(lightmap["fileID"])["m_Height"] = 2
    place = {"lightmapIndex": 0, "lightmapST": vector(1, 0.2, 0, 0)}
    bake(project, [(baked.renderer, 0)], m_Lightmaps=[{"m_Lightmap": lightmap}], m_LightmappedRendererData=[place])
    sky = project.material("Sky", textures={"_Tex": project.file("Assets/Sky.png", picture_of(strip_directions(16)))})
    project.asset("Assets/Materials/Sky.mat").fields(sky["fileID"])["m_Shader"] = ref(103, BUILT_IN)
    fog = {"m_Fog": 1, "m_FogMode": 1, "m_FogColor": color(1, 0, 0), "m_LinearFogStart": 0, "m_LinearFogEnd": 1}
    ambient = {"m_AmbientMode": 3, "m_AmbientSkyColor": color(0, 0, 1)}
    scene.add("RenderSettings", {"m_SkyboxMaterial": sky, **fog, **ambient})
    view(unprefab.convert(project, "--format", format).folder)
    assert not (screen.picture() == [255, 0, 0]).all(-1).any(), "fog is thinned from outside"
    screen.look_through("Eye")
    assert screen.color(0.27) == srgb(1, 0, 0)
    screen.display("Fog")
    # A little of the sky is mirrored in both.
    assert screen.color(0.27) == approx([0, 188, 0], abs=35)
    assert screen.color(0.73) == approx([0, 0, 255], abs=35)
    # The sky's colour is its direction in Unity's axes: here up and to the right.
    x, y, z = (np.array(screen.color(0.9, 0.05)) - 128) / 127
    assert (x / z, y / z) == approx((0.43, 0.38), abs=0.06)
    screen.display("Lightmaps and probes")
    assert screen.color(0.27) == srgb(1, 1, 1)


def test_terrain_layers_lie_where_the_baked_map_has_them(project, unprefab, screen, view):
    weights = np.zeros((32, 32, 4), np.uint8)
    weights[..., 0] = 255
    weights[12:, :20] = 0, 255, 0, 0
    tile = np.tile(np.uint8([0, 255, 0]), (32, 32, 1))
    tile[:12, :12] = 0, 0, 255
    add_terrain(project, np.zeros((33, 33), "<i2"), splats=add_layers(project, [[[[255, 0, 0]]], tile], weights))
    add_camera(project.asset("Assets/Level.unity"), position=(16, 25, 16), rotation=FACING_DOWN)
    view(unprefab.convert(project, "--max-texture-size", 32).folder)
    screen.look_through("Eye")
    blended = screen.picture()
    screen.display("Terrain layers")
    baked = screen.picture()
    assert set(np.unique(blended.argmax(-1))) == {0, 1, 2}
    assert (blended.argmax(-1) == baked.argmax(-1)).mean() > 0.93 and changed_pixels(blended, baked) > 500


def test_morph_targets_expressions_and_springs(project, unprefab, screen, view):
    doll = Doll(project)
    visemes = {"VisemeSkinnedMesh": ref(doll.face), "VisemeBlendShapes": [*["-none-"] * 10, "Shut"]}
    doll.script(doll.top, ViewPosition=vector(0, 1.65, 0.08), lipSync=3, **visemes)
    hair, _ = doll.chain(doll.bones["Head"], "Hair", "Tip")
    doll.script(hair, rootTransform=ref(0), endpointPosition=vector(0, -0.2, 0), pull=0.1, spring=0.9)
    page = view(unprefab.convert(project, "--format", "vrm").folder / "Assets/Doll.vrm")
    at_rest = screen.picture()
    page.get_by_role("slider", name="aa").fill("1")
    assert changed_pixels(at_rest, screen.picture()) > 200
    screen.select("Face")
    expect(page.get_by_role("slider", name="Shut")).to_have_value("1")
    page.get_by_role("slider", name="Shut").fill("0")
    page.get_by_role("tree").press("Escape")
    assert changed_pixels(at_rest, screen.picture()) == 0
    page.evaluate(STOP_AFTER_TEN_FRAMES)
    screen.press("Shake")
    page.wait_for_function("() => framesLeft < 0", polling=100)
    screen.select("Hair")
    expect(page.locator(".details")).not_to_contain_text("Rotation, °0, 0, 0")


def test_100000_objects_take_few_rows_and_few_draw_calls(project, unprefab, screen, view):
    project.asset("Assets/Wood.prefab").thing("Wood", mesh=QUAD)
    file = unprefab.convert(project, "--format", "gltf").folder / "Assets/Wood.gltf"
    gltf = json.loads(file.read_text())
    trees = [{"name": f"Tree {i}", "translation": [i % 400 * 9, 0, i // 400 * 9]} for i in range(100_000)]
    # Software rendering is too slow for a mesh on each.
    for tree in trees[1::40]:
        tree["mesh"] = 0
    gltf["nodes"] = [{"name": "Wood", "children": list(range(1, len(trees) + 1))}, *trees]
    file.write_text(json.dumps(gltf))
    page = view(file)
    screen.expect_triangles(5000)
    assert 0 < screen.draw_calls(lambda: page.get_by_role("tree").press("End")) < 10
    screen.expect_title("Tree 99999")
    assert page.get_by_role("treeitem").count() < 30
    screen.select("tree 4321")
    expect(page.locator(".objects h2")).to_contain_text("20 of 100,001")
    page.keyboard.press("h")
    screen.expect_triangles(4998)


def test_names_stay_text_and_uris_stay_in_the_output(project, unprefab, screen, view):
    name = '<img src=x onerror="window.ran=1"><i id=made>'
    paint = project.material("Paint", textures={"_MainTex": project.file("Assets/Paint.png", png([[[9, 9, 9]]]))})
    project.asset("Assets/Materials/Paint.mat").fields(paint["fileID"])["m_Name"] = name
    scene = project.asset("Assets/Level.unity")
    thing = scene.thing(name, mesh=CUBE, materials=[paint])
    scene.component(thing, "Cloth", 183)
    scene.component(thing, "MonoBehaviour", m_Script=ref(11500000, "c" * 32), note=name)
    folder = unprefab.convert(project, "--format", "gltf").folder
    gltf = json.loads((folder / "Assets/Level.gltf").read_text())
    # The second server is another origin that does have the image.
    with viewing(folder) as elsewhere:
        gltf["images"][0]["uri"] = gltf["images"][0]["uri"].replace("../", elsewhere)
        (folder / "Assets/Level.gltf").write_text(json.dumps(gltf))
        page = view(folder)
    expect(page.locator(".problem")).to_contain_text("is not in the output")
    screen.expect_triangles(12)
    page.get_by_role("button", name="Report").click()
    page.locator(".entry").get_by_role("button", name=name).first.click()
    screen.expect_title(name)
    assert page.locator("img, #made").count() == 0
    page.goto(screen.address + "report.html")
    assert name in page.locator("body").text_content() and page.locator("img, #made").count() == 0


def test_a_damaged_output_is_named_and_the_others_still_open(project, unprefab, screen, view):
    for name in "AB":
        project.asset(f"Assets/{name}.prefab").thing(name, mesh=CUBE)
    folder = unprefab.convert(project).folder
    (folder / "Assets/A.glb").write_bytes((folder / "Assets/A.glb").read_bytes()[:100])
    page = view(folder)
    expect(page.get_by_role("status")).to_contain_text("Assets/A.glb cannot be shown: it is cut short")
    page.keyboard.press("]")
    screen.expect_triangles(12)
