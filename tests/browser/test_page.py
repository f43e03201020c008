"""The page, from choosing files to the downloads. It needs `make web`."""

import functools
import http.server
import threading
import zipfile

import pytest
from generated_game import material_bundle, prefab_bundle
from playwright.sync_api import expect
from program import ROOT
from test_terrain import png
from test_vrm import Doll
from unity_project import CUBE


@pytest.fixture(scope="module")
def site():
    assert (ROOT / "build/web/index.html").is_file(), "run `make web`"
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT / "build")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/web/"
        server.shutdown()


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


def choose(screen, *paths):
    with screen.page.expect_file_chooser() as chooser:
        screen.press("Choose a folder" if paths[0].is_dir() else "Choose files")
    chooser.value.set_files(list(paths))


def convert(screen):
    screen.page.get_by_role("button", name="Convert").click()
    screen.wait_for_output()


def download(screen, button):
    with screen.page.expect_download() as saved:
        screen.press(button)
    return saved.value


def unzipped(screen):
    with zipfile.ZipFile(download(screen, "All as zip").path()) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_package_gives_what_the_program_gives(package, unprefab, screen, page):
    choose(screen, package)
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(3)
    page.get_by_role("option", name="Fence").click()
    expect(page.get_by_role("option", name="Tür <b id=made>")).to_have_attribute("aria-selected", "true")
    convert(screen)
    screen.expect_triangles(12)
    assert page.locator("#made").count() == 0
    assert unzipped(screen) == unprefab.convert(package, "--select", "Yard", "--select", "Tür*").files()
    glb = download(screen, "GLB")
    assert glb.suggested_filename == "Yard.glb"
    assert glb.path().read_bytes() == unprefab.convert(package, "--embed").files()["Assets/Yard.glb"]
    expect(page.get_by_role("button", name="VRM")).to_be_disabled()


def test_a_dropped_bundle_gives_what_the_program_gives(unprefab, screen, page, tmp_path):
    bundles = {"crate": prefab_bundle("Crate", "Assets/Crate.prefab", "paint"), "paint": material_bundle("paint")}
    for name, content in bundles.items():
        (tmp_path / name).write_bytes(content)
    data = {"items": [], "files": [str(tmp_path / name) for name in bundles], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 400, "y": 250, "data": data})
    convert(screen)
    screen.expect_triangles(12)
    native = unprefab.convert(*data["files"], "--embed").files()
    assert download(screen, "GLB").path().read_bytes() == native["Assets/Crate.glb"]


def test_a_folder_gives_an_avatar(project, unprefab, screen, page):
    Doll(project)
    native = unprefab.convert(project, "--format", "vrm").files()
    choose(screen, project.folder)
    convert(screen)
    screen.expect_title("Doll")
    assert download(screen, "VRM").path().read_bytes() == native["Assets/Doll.vrm"]


def test_every_format_of_the_program_is_offered(package, unprefab, screen, page):
    choose(screen, package)
    options = page.get_by_label("Format").locator("option")
    expect(options).to_have_count(len(unprefab.formats()))
    assert sorted(option.get_attribute("value") for option in options.all()) == unprefab.formats()


def test_damaged_files_and_impossible_formats_are_explained(package, screen, page, tmp_path):
    (tmp_path / "cut").write_bytes(material_bundle("paint")[:70])
    choose(screen, tmp_path / "cut")
    expect(page.get_by_role("alert")).to_contain_text("damagedcut: ")
    choose(screen, package)
    page.get_by_label("Format").select_option("vrm")
    screen.press("Convert 3")
    expect(page.get_by_role("alert")).to_contain_text("humanoid")


def test_cancelling_ends_the_worker_and_leaves_the_choice(package, screen, page):
    choose(screen, package)
    expect(page.get_by_role("button", name="Convert 3")).to_be_visible()
    # A worker that never hears of its work stands for one that is busy.
    page.evaluate("() => { window.post = Worker.prototype.postMessage; Worker.prototype.postMessage = () => {} }")
    (worker,) = page.workers
    screen.press("Convert 3")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with worker.expect_event("close"):
        screen.press("Cancel")
    page.evaluate("() => { Worker.prototype.postMessage = post }")
    convert(screen)
    screen.expect_title("Yard")


@pytest.mark.parametrize("path", ["packages/Pirate Kit.unitypackage", "built/jotunn-backpacks/eviesbackpacks"])
def test_real_files_give_what_the_program_gives(corpus, unprefab, screen, page, path):
    choose(screen, corpus / path)
    convert(screen)
    expect(page.locator(".figures")).not_to_have_text("0 triangles")
    assert unzipped(screen) == unprefab.convert(corpus / path).files()
