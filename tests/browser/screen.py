"""A browser tab with the page or the viewer in it."""

import io
import zipfile

import numpy as np
from PIL import Image
from playwright.sync_api import expect

COUNT_DRAWING = """
window.drawCalls = 0;
for (const name of ["drawElements", "drawElementsInstanced"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...values) { drawCalls++; draw.apply(this, values); };
}
"""
NEXT_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Screen:
    def __init__(self, context):
        self.page, self.faults, self.address = context.new_page(), [], None
        self.page.add_init_script(COUNT_DRAWING)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._on_console)
        context.on("request", self._on_request)

    def _on_console(self, message):
        if "Content Security Policy" in message.text or "Shader Error" in message.text:
            self.faults.append(message.text)

    def _on_request(self, request):
        if request.method != "GET" or not request.url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"{request.method} {request.url}")

    def visit(self, address):
        self.address = address
        self.page.goto(address)

    def wait_for_output(self):
        self.page.wait_for_selector("[aria-busy=false]")
        self.settle()

    def settle(self):
        self.page.evaluate(NEXT_FRAMES)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose a folder" if paths[0].is_dir() else "Choose files")
        chooser.value.set_files(list(paths))

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        mouse = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            mouse.send("Input.dispatchDragEvent", {"type": step, "x": 400, "y": 250, "data": data})

    def convert(self):
        self.page.get_by_role("button", name="Convert").click()
        self.page.wait_for_selector(".viewer[aria-busy=false]")
        self.settle()

    def download(self, button):
        with self.page.expect_download() as saved:
            self.press(button)
        return saved.value

    def unzipped(self):
        with zipfile.ZipFile(self.download("All as zip").path()) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def display(self, label, option=None):
        """Ticks or chooses something in the Display menu."""
        self.press("Display")
        control = self.page.get_by_label(label, exact=True)
        control.select_option(option) if option else control.click()
        self.page.keyboard.press("Escape")

    def select(self, name):
        self.page.get_by_label("Search objects").fill(name)
        self.page.keyboard.press("Enter")

    def look_through(self, camera):
        self.page.locator(".details").get_by_role("button", name=camera).click()
        self.press("Look through")
        self.page.keyboard.press("Escape")

    def expect_title(self, name):
        expect(self.page.locator(".details .title")).to_have_text(name)

    def expect_triangles(self, count):
        expect(self.page.locator(".figures")).to_have_text(f"{count:,} triangle{'s' * (count != 1)}")

    def picture(self):
        """The pixels of the 3D view, with nothing over them."""
        self.settle()
        clip = self.page.locator(".stage > canvas").bounding_box()
        clip = {**clip, "y": clip["y"] + 60, "height": clip["height"] - 120}
        return np.array(Image.open(io.BytesIO(self.page.screenshot(clip=clip))).convert("RGB"), int)

    def color(self, across=0.5, down=0.5):
        pixels = self.picture()
        return list(pixels[int(down * len(pixels)), int(across * pixels.shape[1])])

    def draw_calls(self, action):
        """How many it takes to do that."""
        self.settle()
        before = self.page.evaluate("drawCalls")
        action()
        self.settle()
        return self.page.evaluate("drawCalls") - before
