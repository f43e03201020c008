"""The gallery, behind `unprefab view INPUT`. The page has the same one."""

import io
import wave

import numpy as np
import pytest
from drawings import sprite
from PIL import Image
from playwright.sync_api import expect
from test_animation import clip, line
from test_lighting import bake, texture
from test_vrm import Doll
from unity_project import CUBE, QUAD, ref, vector


@pytest.fixture
def pack(project):
    for name, rgb in [("Crocodile", (0, 1, 0)), ("Fox", (1, 0, 0)), ("Hen", (0, 0, 1))]:
        prefab = project.asset(f"Assets/{name}.prefab")
        top = prefab.thing(name, mesh=CUBE, materials=[project.material(f"Paint{len(name)}{name[0]}", rgb)])
        prefab.thing("Spare", top, active=False, mesh=QUAD)
    return project


def tile(page, name):
    return page.get_by_role("listbox").get_by_role("option", name=name)


def middle_color(locator):
    picture = np.array(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"))
    return picture[picture.shape[0] // 2, picture.shape[1] // 2]


def test_each_kind_has_a_picture_and_a_preview(pack, screen, view):
    sprite(pack, "Flag", "blue")
    clip(pack, "Wave", m_PositionCurves=[line("Arm", (0, 0, 0), (4, 0, 0))])
    pack.asset("Assets/Rules.asset").add("MonoBehaviour", {"m_Name": "Rules", "lives": 37})
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(np.full(4000, 20000, "<i2").tobytes())
    pack.file("Assets/Hum.wav", sound.getvalue())
    page = view(pack.save())
    preview = page.get_by_label("Preview")
    for name, channel in [("Fox, prefab", 0), ("Hum, audio", 1), ("Flag, texture", 2), ("Flag, sprite", 2)]:
        page.get_by_role("searchbox").fill(name.replace(",", ""))
        expect(tile(page, name).locator("canvas")).to_be_visible()
        assert middle_color(tile(page, name).locator(".picture")).argmax() == channel
        tile(page, name).click()
        expect(preview.locator("[aria-busy=false]")).to_be_visible()
        screen.settle()
        assert middle_color(preview.locator("canvas")).argmax() == channel
    for name, words in [("Hum", "0.50 s"), ("Rules", "lives37"), ("Wave", "duration1")]:
        page.get_by_role("searchbox").fill(name)
        page.keyboard.press("Enter")
        expect(preview).to_contain_text(words)
    screen.convert()
    assert {"Assets/Fox.glb", "audio/Assets/Hum.wav", "texture/Assets/Flag.png", "sprite/Assets/Flag.png"} < set(
        screen.unzipped()
    )


def test_a_search_and_a_click_give_that_one_with_the_options_chosen(pack, unprefab, screen, view):
    page = view(pack.save())
    tile(page, "Fox").click()
    page.get_by_role("searchbox").fill("crocodile")
    expect(page.get_by_role("status")).to_have_text("1 tick out of sight")
    screen.press("None")
    page.get_by_role("listbox").press(" ")
    expect(page.get_by_role("status")).to_have_text("")
    tile(page, "Crocodile").click()
    screen.press("Options")
    page.get_by_label("Keep inactive objects").check()
    screen.convert()
    assert screen.unzipped() == unprefab.convert(pack, "--select", "Crocodile", "--inactive", "keep").files()


def test_roots_that_share_a_source_are_told_apart(corpus, screen, view):
    page = view(corpus / "pairs/jotunn-stone")
    page.get_by_role("button", name="Prefabs").click()
    rows = page.get_by_role("listbox").get_by_role("option")
    assert len(set(rows.all_text_contents())) == rows.count() > 1
    rows.nth(1).click()
    screen.convert()
    assert sum(name.endswith(".glb") for name in screen.unzipped()) == 1


def test_the_download_is_of_the_output_that_was_opened_last(pack, screen, view):
    page = view(pack.save())
    screen.convert()
    # Outputs now take for ever to load.
    page.evaluate(
        """() => {
            const get = fetch;
            window.stalls = 1;
            window.fetch = (to, ...more) => window.stalls-- > 0 ? new Promise(() => {}) : get(to, ...more);
        }"""
    )
    page.get_by_role("option", name="Hen").click()
    assert screen.download("GLB").suggested_filename == "Hen.glb"


def test_a_baked_scenes_glb_says_where_its_lightmaps_are(project, screen, view):
    floor = project.asset("Assets/Level.unity").thing("Floor", mesh=QUAD)
    place = {"lightmapIndex": 0, "lightmapST": vector(1, 1, 0, 0)}
    lightmaps = [{"m_Lightmap": texture(project, [9, 9, 9, 255])}]
    bake(project, [(floor.renderer, 0)], m_Lightmaps=lightmaps, m_LightmappedRendererData=[place])
    page = view(project.save())
    screen.convert()
    screen.download("GLB")
    expect(page.get_by_role("dialog")).to_contain_text("“All as zip” has them")


def test_only_a_drawn_humanoid_has_a_vrm_button_and_all_fits_a_phone(project, screen, view):
    doll = Doll(project)
    project.asset("Assets/Moves.prefab").instance(doll.prefab.guid, [(doll.face, "m_Mesh", ref(0))])
    screen.page.set_viewport_size({"width": 375, "height": 660})
    page = view(project.save())
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    screen.convert()
    for name in ("VRM", "GLB"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    page.keyboard.press("]")
    screen.expect_title("Moves")
    expect(page.get_by_role("button", name="VRM")).to_be_hidden()


def test_100000_entries_take_few_tiles(pack, screen, view):
    rows = [
        {"kind": "script-data", "name": f"Item {i}", "source": "A", "holder": "A", "handle": f"A#{i}", "size": 1}
        for i in range(100_000)
    ]
    screen.page.route("**/gallery/assets", lambda route: route.fulfill(json=rows))
    page = view(pack.save())
    page.get_by_role("listbox").press("End")
    expect(tile(page, "Item 99999")).to_be_in_viewport()
    assert page.get_by_role("listbox").get_by_role("option").count() < 30
