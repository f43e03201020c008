"""The main jobs in Firefox, which Playwright cannot drive as Debian builds it."""

import shutil
import socket
import subprocess
import zipfile

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from unity_project import CUBE
from viewing import viewing

PATIENCE = 120


class Firefox:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def find(self, path):
        return Wait(self.driver, PATIENCE).until(lambda driver: driver.find_elements(By.XPATH, path))[0]

    def convert_and_download(self):
        """Once a thumbnail is drawn: converts all, waits for the viewer, and gives the files of the zip."""
        self.find("//*[@role='option']//canvas")
        self.find("//button[starts-with(., 'Convert all')]").click()
        self.find("//*[@class='figures' and .='12 triangles']")
        self.find("//button[.='All as zip']").click()
        whole = Wait(self.driver, PATIENCE).until(
            lambda _: list(filter(zipfile.is_zipfile, self.downloads.glob("*.zip")))
        )
        with zipfile.ZipFile(whole[0]) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def firefox(tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    settings = {
        "marionette.port": port,
        "webgl.force-enabled": "true",
        "browser.download.folderList": 2,
        "browser.download.dir": f'"{tmp_path}"',
        # It is to ask no other host for anything.
        "network.dns.disabled": "true",
    }
    (tmp_path / "profile").mkdir()
    (tmp_path / "profile/user.js").write_text(
        "".join(f'user_pref("{key}", {value});\n' for key, value in settings.items())
    )
    # Without a screen it has no WebGL.
    command = [
        "xvfb-run",
        "--auto-servernum",
        shutil.which("firefox-esr"),
        "--marionette",
        "--profile",
        tmp_path / "profile",
    ]
    with subprocess.Popen(command):
        driver = Marionette(port=port)
        # The page's file input is hidden behind a button.
        driver.start_session({"strictFileInteractability": False}, timeout=PATIENCE)
        yield Firefox(driver, tmp_path)
        driver._send_message("Marionette:Quit", {"flags": ["eForceQuit"]})


@pytest.fixture
def package(project, tmp_path):
    project.asset("Assets/Crate.prefab").thing("Crate", mesh=CUBE)
    return project.package(tmp_path / "Pack.unitypackage")


def test_the_page_shows_converts_and_downloads(firefox, site, package, unprefab):
    firefox.driver.navigate(site)
    firefox.find("//input[@type='file']").send_keys(str(package))
    assert firefox.convert_and_download() == unprefab.convert(package).files()


def test_the_gallery_of_the_program_does_so_too(firefox, package, unprefab):
    with viewing(package) as address:
        firefox.driver.navigate(address)
        assert firefox.convert_and_download() == unprefab.convert(package).files()
