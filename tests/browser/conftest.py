"""Tests in headless Chromium: $CHROMIUM, or else the one on the PATH. `make test-web` runs them."""

import functools
import http.server
import os
import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from program import ROOT
from screen import Screen
from viewing import viewing

FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Without a graphics card, a shader can take seconds to compile.
PATIENCE = 120_000


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=program, args=[*FLAGS, "--enable-unsafe-swiftshader"])
        yield chromium
        chromium.close()


@pytest.fixture
def screen(browser):
    """A test also fails if the page throws, breaks its own policy, or asks another host for anything."""
    with browser.new_context(viewport={"width": 880, "height": 480}, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        screen = Screen(context)
        yield screen
    assert screen.faults == []


@pytest.fixture(scope="session")
def site():
    assert (ROOT / "build/web/index.html").is_file(), "run `make web`"
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT / "build")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/web/"
        server.shutdown()


@pytest.fixture
def view(screen):
    """Opens `unprefab view PATH`, and waits for its output or its gallery."""
    with ExitStack() as servers:

        def show(path):
            screen.visit(servers.enter_context(viewing(path)))
            screen.wait_for_output()
            return screen.page

        yield show
