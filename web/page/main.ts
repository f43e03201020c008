// The page: files are dropped and browsed, and what is converted of them is shown and downloaded.
import { type InputFile, openInTab } from "../core";
import { Browsing } from "../gallery/browsing";
import type { Source } from "../gallery/source";
import { Failure, task } from "../gallery/task";
import { button, fill } from "../ui/dom";
import { header } from "../ui/header";
import { droppedFiles } from "./inputs";
import { welcome } from "./welcome";
import "./page.css";

let browsing: Browsing | undefined;

function showWelcome(): void {
  browsing?.dispose();
  browsing = undefined;
  fill(
    document.body,
    header(""),
    welcome((files) => open(Promise.resolve(files))),
  );
}

/** It fails with the program's own advice if they hold nothing to show. */
async function sourceOf(files: InputFile[], signal: AbortSignal): Promise<Source> {
  const source = await openInTab(files, signal);
  if (source.roots.length || (await source.assets()).length) return source;
  source.dispose();
  const advice = [...source.errors, ...source.warnings];
  throw new Failure(
    advice.length ? advice : [{ code: "no-match", asset: source.name, message: "it holds nothing of Unity's to show" }],
  );
}

/** What is on the screen stays unless the files can be opened. */
async function open(arriving: Promise<InputFile[]>): Promise<void> {
  const source = await task("Reading", async (signal) => sourceOf(await arriving, signal));
  if (!source) return;
  browsing?.dispose();
  browsing = new Browsing(source, [button("Other files", showWelcome, "quiet", "back")]);
}

showWelcome();
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dragging", !!event.dataTransfer?.types.includes("Files"));
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  if (event.dataTransfer?.types.includes("Files") && !document.querySelector("dialog"))
    open(droppedFiles(event.dataTransfer));
});
