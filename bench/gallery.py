"""Times the gallery's first screen for a game of many bundles, beside `list`."""

import argparse
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from generated_game import write_game
from playwright.sync_api import Page, sync_playwright

RUNS = 3


def list_seconds(program: Path, game: Path) -> float:
    start = time.perf_counter()
    subprocess.run([program, "list", game], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def first_screen_seconds(program: Path, game: Path, page: Page) -> float:
    """From the program's start until tiles show, in a browser that is already open."""
    start = time.perf_counter()
    with subprocess.Popen([program, "view", game, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            page.goto(server.stdout.readline().strip())
            page.wait_for_function("() => document.querySelector('[role=listbox] [role=option]')")
            return time.perf_counter() - start
        finally:
            page.goto("about:blank")
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundles", type=int, default=22_000)
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        game = Path(folder)
        write_game(game, arguments.bundles)
        listing = min(list_seconds(arguments.program, game) for _ in range(RUNS))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(bypass_csp=True)
        showing = min(first_screen_seconds(arguments.program, game, page) for _ in range(RUNS))
    print(f"first screen {showing:.2f} s, `list` {listing:.2f} s, ratio {showing / listing:.2f}")


if __name__ == "__main__":
    main()
