// The page: files are dropped, roots are ticked, and the result is shown and downloaded.
import { type InputFile, listRoots, type Problem, type Root } from "../core";
import { button, type Child, fill } from "../ui/dom";
import { header } from "../ui/header";
import { droppedFiles, namesOf } from "./inputs";
import { Picker } from "./picker";
import { Converted, result } from "./result";
import { task } from "./task";
import { welcome } from "./welcome";
import "./page.css";

class Page {
  private leave: (() => void) | undefined;

  showWelcome(problems: Problem[] = []): void {
    this.show([header(""), welcome((files) => this.open(Promise.resolve(files)), problems)]);
  }

  async open(arriving: Promise<InputFile[]>): Promise<void> {
    const listed = await task("Reading", async (signal) => {
      const inputs = await arriving;
      return { inputs, ...(inputs.length ? await listRoots(inputs, signal) : { roots: [], formats: [], errors: [] }) };
    });
    if (!listed) return;
    const { inputs, roots, formats, errors } = listed;
    const title = namesOf(inputs).join(", ");
    const empty = { code: "no-match", asset: title, message: "there is no scene, prefab or model in it" };
    if (roots.length === 0) return this.showWelcome(errors.length ? errors : [empty]);

    const showPicker = () => {
      this.show([
        header(
          title,
          button("Other files", () => this.showWelcome(), "quiet", "back"),
        ),
        picker.element,
      ]);
      picker.element.querySelector("input")?.focus();
    };
    const picker = new Picker(roots, formats, async (ticked: Root[], format: string) => {
      const select = ticked.length === roots.length ? [] : [...new Set(ticked.map(({ source }) => source))];
      // Several outputs share their textures. A lone one may as well be ready to download.
      const options = { select, format, embed: ticked.length === 1 && format === "glb" };
      const converted = await task("Converting", (signal, onProgress) =>
        Converted.from(inputs, options, signal, onProgress),
      );
      if (!converted) return;
      const screen = result(converted, title, showPicker);
      this.show(screen.parts, screen.dispose);
      screen.start();
    });
    picker.showProblems(errors);
    showPicker();
  }

  private show(parts: Child[], leave?: () => void): void {
    this.leave?.();
    this.leave = leave;
    fill(document.body, ...parts);
  }
}

const page = new Page();
page.showWelcome();
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dragging", !!event.dataTransfer?.types.includes("Files"));
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer?.types.includes("Files") && !document.querySelector("dialog"))
    page.open(droppedFiles(event.dataTransfer));
});
