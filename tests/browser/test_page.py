"""The page, from choosing files to the downloads. It needs `make web`."""

import pytest
from generated_game import material_bundle, prefab_bundle
from playwright.sync_api import expect
from test_terrain import png
from test_vrm import Doll
from unity_project import CUBE, Project


@pytest.fixture
def page(screen, site):
    screen.visit(site)
    return screen.page


@pytest.fixture
def package(project, tmp_path):
    paint = project.material("Paint", textures={"_MainTex": project.file("Assets/Paint.png", png([[[9, 99, 9]]]))})
    for path in ("Assets/Yard.unity", "Assets/Tür <b id=made>.prefab", "Assets/Fence.prefab"):
        project.asset(path).thing("Box", mesh=CUBE, materials=[paint])
    return project.package(tmp_path / "Päck.unitypackage")


def test_a_package_gives_what_the_program_gives(package, unprefab, screen, page):
    screen.choose(package)
    for name in ("Yard", "Tür"):
        page.get_by_role("option", name=name).click()
    expect(page.get_by_role("option", name="Tür <b id=made>")).to_have_attribute("aria-selected", "true")
    screen.convert()
    screen.expect_triangles(12)
    assert page.locator("#made").count() == 0
    assert screen.unzipped() == unprefab.convert(package, "--select", "Yard", "--select", "Tür*").files()
    glb = screen.download("GLB")
    assert glb.suggested_filename == "Yard.glb"
    assert glb.path().read_bytes() == unprefab.convert(package, "--embed").files()["Assets/Yard.glb"]
    expect(page.get_by_role("button", name="VRM")).to_be_hidden()


def test_a_dropped_bundle_gives_what_the_program_gives(unprefab, screen, page, tmp_path):
    bundles = {"crate": prefab_bundle("Crate", "Assets/Crate.prefab", "paint"), "paint": material_bundle("paint")}
    for name, content in bundles.items():
        (tmp_path / name).write_bytes(content)
    files = [tmp_path / name for name in bundles]
    screen.drop(*files)
    screen.convert()
    screen.expect_triangles(12)
    native = unprefab.convert(*files, "--embed").files()
    assert screen.download("GLB").path().read_bytes() == native["Assets/Crate.glb"]


def test_a_folder_gives_an_avatar(project, unprefab, screen, page):
    Doll(project)
    native = unprefab.convert(project, "--format", "vrm").files()
    screen.choose(project.folder)
    screen.convert()
    screen.expect_title("Doll")
    assert screen.download("VRM").path().read_bytes() == native["Assets/Doll.vrm"]


def test_every_format_of_the_program_is_offered(package, unprefab, screen, page):
    screen.choose(package)
    options = page.get_by_label("Format").locator("option")
    expect(options).to_have_count(len(unprefab.formats()))
    assert sorted(option.get_attribute("value") for option in options.all()) == unprefab.formats()


def test_damaged_files_and_impossible_formats_are_explained(package, screen, page, tmp_path):
    (tmp_path / "cut").write_bytes(material_bundle("paint")[:70])
    screen.choose(tmp_path / "cut")
    expect(page.get_by_role("alert")).to_contain_text("damagedcut: ")
    screen.press("Close")
    screen.choose(package)
    page.get_by_label("Format").select_option("vrm")
    screen.press("Convert all 3")
    expect(page.get_by_role("alert")).to_contain_text("humanoid")


def test_cancelling_ends_the_worker_and_leaves_the_choice(package, screen, page):
    screen.choose(package)
    expect(page.get_by_role("button", name="Convert all 3")).to_be_visible()
    # A worker that never hears of its work stands for one that is busy.
    page.evaluate("() => { window.post = Worker.prototype.postMessage; Worker.prototype.postMessage = () => {} }")
    with page.expect_worker() as started:
        screen.press("Convert all 3")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with started.value.expect_event("close"):
        screen.press("Cancel")
    page.evaluate("() => { Worker.prototype.postMessage = post }")
    screen.convert()
    screen.expect_title("Yard")


@pytest.mark.parametrize("path", ["packages/Pirate Kit.unitypackage", "built/jotunn-backpacks/eviesbackpacks"])
def test_real_files_give_what_the_program_gives(corpus, unprefab, screen, page, path):
    screen.choose(corpus / path)
    screen.convert()
    expect(page.locator(".figures")).not_to_have_text("0 triangles")
    assert screen.unzipped() == unprefab.convert(corpus / path).files()


def test_a_name_that_starts_with_a_dot_is_in_the_zip(project, screen, page):
    project.asset("Assets/.45 ACP.prefab").thing("Bullet", mesh=CUBE)
    screen.choose(project.package(project.folder.with_suffix(".unitypackage")))
    screen.convert()
    assert "Assets/.45 ACP.glb" in screen.unzipped()


def test_the_programs_advice_is_passed_on_and_the_result_is_kept(package, screen, page, tmp_path):
    screen.choose(package)
    screen.convert()
    page.go_back()
    screen.press("Last result")
    screen.expect_title("Yard")
    lone = Project(tmp_path / "Lone")
    lone.file("Assets/Boat.blend", "BLENDER-v304")
    screen.drop(lone.package(tmp_path / "Lone.unitypackage"))
    expect(page.get_by_role("alert")).to_contain_text("--blender")
    screen.press("Close")
    screen.expect_title("Yard")


def test_a_lone_catalog_is_told_of_its_bundles(corpus, screen, page):
    screen.choose(next((corpus / "built/addressables-json").rglob("catalog*.json")))
    expect(page.get_by_role("alert")).to_contain_text("bundle")


def test_a_godot_project_is_in_the_zip(package, unprefab, screen, page):
    screen.choose(package)
    page.get_by_label("Format").select_option("godot")
    screen.press("Convert all 3")
    assert screen.unzipped() == unprefab.convert(package, "--format", "godot").files()
