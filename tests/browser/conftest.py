"""Tests in headless Chromium: $CHROMIUM, or else the one on the PATH. `make test-web` runs them."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from screen import Screen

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
