"""From the report, the address and the keys to the right output and object."""

import re

import pytest
from drawings import canvas, element, image, label
from playwright.sync_api import expect
from test_animation import clip, line, rig
from test_terrain import png
from test_viewer import changed_pixels
from unity_project import CUBE


@pytest.mark.parametrize(
    ("path", "format"),
    [
        ("packages/animatedCharacters1.unitypackage", "glb"),
        ("packages/animatedCharacters1.unitypackage", "vrm"),
        ("packages/rollerBallLevel.unitypackage", "glb"),
        ("projects/max-animals", "glb"),
        ("pairs/nomai-buttons/built", "entities"),
    ],
)
def test_every_entry_of_a_real_report_leads_to_its_output_and_object(corpus, unprefab, screen, view, path, format):
    output = unprefab.convert(corpus / path, "--format", format, "--max-texture-size", 16)
    page, entries = view(output.folder), output.report["entries"]
    assert entries
    for entry in entries:
        page.get_by_role("button", name="Report").click()
        page.get_by_label("Search the report").fill(f"{entry['asset']} {entry['object']} {entry['message']}")
        page.locator(".entry").get_by_role("button", name=entry["object"] or entry["asset"], exact=True).first.click()
        if not entry["files"]:
            expect(page.get_by_role("status")).to_contain_text("is in no output")
            continue
        expect(page.get_by_label("Details")).to_be_visible()
        assert page.locator(".outputs .cursor").get_attribute("title") in entry["files"]
        if entry["ids"] and entry["code"] != "not-drawn":
            expect(page.get_by_label("Details")).to_contain_text(re.compile("|".join(entry["ids"])))


def test_the_report_page_has_a_search_and_leads_to_the_viewer(project, unprefab, screen, view):
    for name, (component, class_id) in {"Tent #1": ("Cloth", 183), "Mill": ("WindZone", 182)}.items():
        prefab = project.asset(f"Assets/{name}.prefab")
        prefab.component(prefab.thing("Sail", prefab.thing(name, mesh=CUBE)), component, class_id)
    folder = unprefab.convert(project).folder
    page = view(folder)
    page.get_by_role("link", name="What to redo").click()
    expect(page.locator("h2").first).to_have_text("To redo")
    page.get_by_text("not-converted").click()
    page.get_by_role("link", name="Tent #1").last.click()
    screen.expect_title("Sail")
    expect(page.get_by_role("option", selected=True)).to_contain_text("Tent #1")
    screen.visit((folder / "report.html").as_uri())
    page.get_by_label("Search the report").fill("windzone")
    expect(page.locator("tr:visible:has(td)")).to_have_text([re.compile("WindZone")] * 2)


def test_the_address_the_search_and_the_brackets_agree(project, unprefab, screen, view):
    for name in [*"ABCDEFG", "Red barn", "Red cart"]:
        project.asset(f"Assets/{name[-4:]}/{name}.prefab").thing(name, mesh=CUBE)
    output = unprefab.convert(project)
    page = view(output.folder)
    page.evaluate("location.hash = 'Assets/barn/Red barn.glb'")
    screen.expect_title("Red barn")
    page.get_by_label("Search outputs").fill("red")
    page.keyboard.press("Enter")
    page.keyboard.press("]")
    screen.expect_title("Red cart")
    page.get_by_label("Search objects").fill(output.gltf("Red cart").nodes[0]["extras"]["unity"]["id"].upper())
    expect(page.get_by_role("treeitem")).to_have_count(1)


def test_two_formats_have_rows_that_differ_and_one_meaning_of_position(project, unprefab, screen, view):
    scene = project.asset("Assets/Yard.unity")
    scene.thing("Crate", scene.thing("Shed", position=(0, 5, 0)), position=(0, 2, 0), mesh=CUBE)
    page = view(unprefab.convert(project, "--format", "entities", into=unprefab.convert(project).folder).folder)
    rows = page.get_by_label("Outputs").get_by_role("option")
    expect(rows).to_have_text(["YardAssets/Yard.glb", "YardAssets/Yard.json"])
    for index in range(2):
        rows.nth(index).click()
        screen.wait_for_output()
        screen.select("Crate")
        expect(page.get_by_label("Details")).to_contain_text("Position0, 7, 0")


def test_a_lone_file_gets_its_new_texture_on_reloading(project, unprefab, screen, view):
    paint = project.material("Paint", textures={"_MainTex": project.file("Assets/Paint.png", png([[[255, 0, 0]]]))})
    project.asset("Assets/Box.prefab").thing("Box", mesh=CUBE, materials=[paint])
    folder = unprefab.convert(project).folder
    page = view(folder / "Assets/Box.glb")
    project.file("Assets/Paint.png", png([[[0, 255, 0]]]))
    unprefab.convert(project, into=folder)
    page.reload()
    screen.wait_for_output()
    red, green, _ = screen.color()
    assert green > red + 80


def test_the_character_opens_first_and_a_file_of_clips_shows_its_skeleton(project, unprefab, screen, view):
    moves = project.asset("Assets/Actions.prefab")
    top = moves.thing("Actions")
    moves.thing("Hand", moves.thing("Arm", top), position=(0, 1, 0))
    moves.component(
        top,
        "Animation",
        111,
        m_Animations=[clip(project, "Wave", m_PositionCurves=[line("Arm", (0, 0, 0), (0, 1, 0))])],
    )
    project.asset("Assets/Hero.prefab").thing("Hero", mesh=CUBE)
    page = view(unprefab.convert(project).folder)
    screen.expect_title("Hero")
    page.keyboard.press("[")
    expect(page.get_by_role("status")).to_contain_text("holds only clips")
    pixels = screen.picture()
    assert (pixels[..., 0] > pixels[..., 2] + 40).sum() > 50


def test_keys_work_after_a_search_and_after_choosing_a_clip(project, unprefab, screen, view):
    rig(
        project,
        *(
            clip(project, name, m_PositionCurves=[line("Arm", (0, 0, 0), (0, 1, 0))], m_WrapMode=2)
            for name in ("Bob", "Fly")
        ),
    )
    page = view(unprefab.convert(project).folder)
    screen.select("Hand")
    before = screen.picture()
    page.keyboard.press("s", delay=600)
    assert changed_pixels(before, screen.picture()) > 500
    choice = page.get_by_label("Clip")
    choice.focus()
    choice.select_option("Bob")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("f")
    page.keyboard.press(" ")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(choice).to_have_value("Bob")


def test_framing_an_object_indoors_shows_it(project, unprefab, screen, view):
    scene = project.asset("Assets/Room.unity")
    for axis in range(3):
        for side in (-1, 1):
            place = [side * 1.2 * (index == axis) for index in range(3)]
            scene.thing("Wall", position=place, scale=[0.1 if index == axis else 2.5 for index in range(3)], mesh=CUBE)
    scene.thing("Chest", mesh=CUBE, materials=[project.material("Red", (1, 0, 0))])
    page = view(unprefab.convert(project).folder)
    screen.select("Chest")
    page.keyboard.press("f")
    red, green, _ = screen.color()
    assert red > green + 60


def test_a_canvas_on_the_screen_is_drawn_from_its_extras(project, unprefab, screen, view):
    scene = project.asset("Assets/Menu.unity")
    top = canvas(scene)
    image(scene, element(scene, "Left", top, (0, 0), anchors=((0, 0), (0.5, 1))), (1, 0, 0))
    right = element(scene, "Right", top, (0, 0), anchors=((0.5, 0), (1, 1)))
    image(scene, right, (0, 0, 1))
    label(scene, element(scene, "Title", right, (900, 900)), "I", m_FontSize=800, m_Alignment=4)
    view(unprefab.convert(project).folder)
    assert [screen.color(across) for across in (0.25, 0.6, 0.75)] == [[255, 0, 0], [0, 0, 255], [0, 0, 0]]
