"""Converts each input in headless Chromium and natively on one core, and compares the times and the files."""

import argparse
import functools
import hashlib
import http.server
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, sync_playwright
from source import write_package

# From the list of scenes to the click on Convert.
SECONDS_TO_CHOOSE = 2
LIST = """async (input) => {
  window.files = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  window.converter = await import("./converter.js");
  window.source = await converter.openInTab(files, new AbortController().signal);
}"""
CONVERT = """(options) => source.takeOut(options, new AbortController().signal, () => {}).then(
  (outcome) => ({ errors: (window.outcome = outcome).errors }),
  (error) => ({ failure: error.message }),
)"""
DIGESTS = """async () => {
  const digests = {};
  for (const [path, parts] of window.outcome?.files ?? [])
    digests[path] = [...new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob(parts).arrayBuffer()))];
  return digests;
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class WebCore:
    """The converter of a built page, without the page."""

    def __init__(self, context: BrowserContext, address: str) -> None:
        self.context, self.address = context, address

    def convert(self, path: Path, format: str = "glb", pause: float = 0) -> dict[str, Any]:
        """Lists, as the page does, and converts: `failure`, `errors`, the `files` by their digests, and `seconds`."""
        with self.context.new_page() as page:
            page.goto(f"{self.address}/worker.js")
            page.evaluate(
                "html => document.body.innerHTML = html", f"<input type=file {'webkitdirectory' * path.is_dir()}>"
            )
            page.set_input_files("input", path)
            page.locator("input").evaluate(LIST)
            time.sleep(pause)
            start = time.perf_counter()
            result = page.evaluate(CONVERT, [["format", format]])
            seconds = time.perf_counter() - start
            files = {name: bytes(digest) for name, digest in page.evaluate(DIGESTS).items()}
        return {"failure": None, **result, "files": files, "seconds": seconds}


@contextmanager
def web_core(context: BrowserContext, folder: Path) -> Iterator[WebCore]:
    handler = functools.partial(QuietHandler, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield WebCore(context, f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def digests_of(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).digest() for path in files}


def convert_natively(program: Path, path: Path) -> tuple[float, dict[str, bytes]]:
    with tempfile.TemporaryDirectory() as output:
        start = time.perf_counter()
        subprocess.run([program, "convert", path, "--jobs", "1", "-o", output], capture_output=True, check=False)
        return time.perf_counter() - start, digests_of(Path(output))


def compare(core: WebCore, program: Path, path: Path) -> str:
    native_seconds, expected = convert_natively(program, path)
    web = core.convert(path, pause=SECONDS_TO_CHOOSE)
    same = sum(web["files"].get(name) == digest for name, digest in expected.items())
    times = f"{native_seconds:.2f} s | {web['seconds']:.2f} s | {web['seconds'] / native_seconds:.1f}"
    return f"| {path.name} | {times} | {web['failure'] or f'{same} of {len(expected)}'} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="*")
    parser.add_argument("--generate", type=int, metavar="MB", help="also a generated package of about this size")
    parser.add_argument("--program", type=Path, default=Path("build/release/unprefab"))
    parser.add_argument("--page", type=Path, default=Path("build/web"))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        if arguments.generate:
            arguments.inputs.append(Path(scratch) / "Generated.unitypackage")
            write_package(arguments.inputs[-1], props=arguments.generate // 2)
        # With a profile on disk, as people have: a private window keeps its Blobs in memory.
        launch, profile = playwright.chromium.launch_persistent_context, Path(scratch) / "profile"
        with launch(profile, executable_path=shutil.which("chromium")) as context:
            with web_core(context, arguments.page) as core:
                print("| input | native | browser | ratio | same bytes |\n|---|---:|---:|---:|---:|")
                for path in arguments.inputs:
                    print(compare(core, arguments.program, path), flush=True)


if __name__ == "__main__":
    main()
