"""Converts each input in headless Chromium and natively on one core, and compares the times and the files."""

import argparse
import functools
import hashlib
import http.server
import resource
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

CONVERT = """(input, options) => new Promise((resolve) => {
  const files = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  const worker = new Worker("worker.js", { type: "module" });
  worker.onerror = (error) => resolve({ failure: String(error.message) });
  worker.onmessage = ({ data }) => {
    window.outcome = data.outcome;
    if (!("done" in data)) resolve({ failure: data.failure, errors: data.outcome?.errors });
  };
  worker.postMessage({ files, options });
})"""
DIGESTS = """async () => {
  const digests = {};
  for (const [path, blob] of window.outcome?.files ?? [])
    digests[path] = [...new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()))];
  return digests;
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class WebCore:
    """The worker of a built page, without the page."""

    def __init__(self, context: BrowserContext, address: str) -> None:
        assert context.browser
        self.context, self.address = context, address
        self.tools = context.browser.new_browser_cdp_session()

    def cpu_seconds(self) -> float:
        """Of all of the browser's processes."""
        processes = self.tools.send("SystemInfo.getProcessInfo")["processInfo"]
        return float(sum(process["cpuTime"] for process in processes))

    def convert(self, path: Path, format: str = "glb") -> dict[str, Any]:
        """`failure`, `errors`, the `files` by their digests, and `seconds` from the worker's start to its answer."""
        with self.context.new_page() as page:
            page.goto(f"{self.address}/worker.js")
            page.evaluate(
                "html => document.body.innerHTML = html", f"<input type=file {'webkitdirectory' * path.is_dir()}>"
            )
            page.set_input_files("input", path)
            before, start = self.cpu_seconds(), time.perf_counter()
            result = page.locator("input").evaluate(CONVERT, {"select": [], "format": format, "embed": False})
            seconds, cpu_seconds = time.perf_counter() - start, self.cpu_seconds() - before
            files = {name: bytes(digest) for name, digest in page.evaluate(DIGESTS).items()}
        return {"failure": None, **result, "files": files, "seconds": seconds, "cpu_seconds": cpu_seconds}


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
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([program, "convert", path, "--jobs", "1", "-o", output], capture_output=True, check=False)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, digests_of(Path(output))


def compare(core: WebCore, program: Path, path: Path) -> str:
    native_seconds, expected = convert_natively(program, path)
    web = core.convert(path)
    same = sum(web["files"].get(name) == digest for name, digest in expected.items())
    times = f"{native_seconds:.2f} s | {web['seconds']:.2f} s | {web['seconds'] / native_seconds:.1f}"
    times += f" | {web['cpu_seconds']:.2f} s"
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
                print("| input | native | browser | ratio | its CPU | same bytes |\n|---|---:|---:|---:|---:|---:|")
                for path in arguments.inputs:
                    print(compare(core, arguments.program, path), flush=True)


if __name__ == "__main__":
    main()
