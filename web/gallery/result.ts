import { downloadZip } from "client-zip";
import { button, type Child, counted, el, messageOf, paged } from "../ui/dom";
import { header } from "../ui/header";
import { type Conversion, type Output, readConversion, readOutputs } from "../viewer/output";
import { Viewer } from "../viewer/viewer";
import { HeldFolder } from "./held_folder";
import { problemList } from "./problems";
import type { OnProgress, Options, Problem, Source } from "./source";
import { Failure, task, tell } from "./task";

function save(blob: Blob, path: string): void {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: path.replace(/^.*\//, "") }).click();
  // The browser has to have begun reading it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An output folder in the tab's memory. */
export class Converted {
  /** It fails if no output was written. */
  static async from(source: Source, options: Options, signal: AbortSignal, onProgress: OnProgress) {
    const { files, errors } = await source.takeOut(options, signal, onProgress);
    const held = new HeldFolder(files);
    const written = files.has("manifest.json") ? await readOutputs(held.folder) : [];
    if (written.length) return new Converted(source, options, held, await readConversion(held.folder), written, errors);
    held.dispose();
    throw new Failure(errors);
  }

  private constructor(
    readonly source: Source,
    readonly options: Options,
    readonly held: HeldFolder,
    readonly conversion: Conversion,
    /** Those that the viewer cannot show too. */
    readonly written: Output[],
    readonly errors: Problem[],
  ) {}

  get format(): string {
    return new Map(this.options).get("format") ?? "glb";
  }

  save(path: string): void {
    save(new Blob(this.held.files.get(path)), path);
  }

  dispose(): void {
    this.held.dispose();
  }
}

/** The options that convert one output again, in another format and with its textures inside. */
function optionsForOne({ options }: Converted, output: Output, format: string): Options {
  const others = options.filter(([name]) => !["format", "asset", "type"].includes(name));
  const handle = output.serialized_file ? `${output.serialized_file}#${output.path_id}` : output.source;
  const selection: Options = new Map(options).has("combine")
    ? others
    : [...others.filter(([name]) => name !== "select"), ["select", handle]];
  return [...selection, ["format", format], ["embed", "true"]];
}

/** Saves one output as a file that needs no other, which may take a conversion of its own. */
async function saveAlone(converted: Converted, output: Output, format: string): Promise<void> {
  if (converted.format === format && output.file.endsWith(".vrm")) return converted.save(output.file);
  const alone = await task(`Making ${output.name}.${format}`, (signal, onProgress) =>
    Converted.from(converted.source, optionsForOne(converted, output, format), signal, onProgress),
  );
  if (!alone) return;
  const stemOf = ({ file }: Output) => file.replace(/\.[^.]*$/, "");
  const own = alone.written.find((other) => stemOf(other) === stemOf(output)) ?? alone.written[0];
  if (own) alone.save(own.file);
  alone.dispose();
  const beside = [...alone.held.files.keys()].filter(
    (path) => path.includes("/") && !alone.written.some(({ file }) => file === path),
  );
  const folders = [...new Set(beside.map((path) => path.replace(/\/.*/, "/")))].join(", ");
  if (folders)
    tell(
      "There is more in the zip",
      el("p", {}, `One file cannot hold lightmaps, skies, sounds or heights. “All as zip” has them, in ${folders}`),
    );
}

async function saveZip({ held: { files }, source }: Converted): Promise<void> {
  const zip = await task("Making the zip", async (signal, onProgress) => {
    function* entries() {
      let done = 0;
      for (const [name, parts] of files) {
        signal.throwIfAborted();
        yield { name, input: new Blob(parts) };
        onProgress(++done, files.size);
      }
    }
    return downloadZip(entries()).blob();
  });
  if (zip) save(zip, `${source.name.split(", ")[0]?.replace(/(.)\.\w+$/, "$1")}-converted.zip`);
}

/** For what the viewer does not show. */
function fileList(converted: Converted, note: string): HTMLElement {
  const row = ({ file }: Output) =>
    el(
      "div",
      {},
      button(file, () => converted.save(file), "link", "download"),
    );
  return el(
    "main",
    "sheet",
    el("h1", {}, `${counted(converted.written.length, "file")} to download`),
    note !== "" && el("p", "lead", note),
    problemList(converted.errors),
    paged(converted.written, row),
  );
}

export interface ResultScreen {
  parts: Child[];
  start(): void;
  dispose(): void;
}

/** The last screen: the viewer and the downloads. */
export function result(converted: Converted, onBack: () => void): ResultScreen {
  let current: Output | undefined;
  const download = (format: string) => () => current && saveAlone(converted, current, format);
  const isVrm = converted.format.startsWith("vrm");
  const glb = button("GLB", download("glb"), isVrm ? "" : "primary", "download");
  const vrm = button("VRM", download(isVrm ? converted.format : "vrm"), isVrm ? "primary" : "", "download");
  const zip = button("All as zip", () => saveZip(converted), "", "download");
  const barWith = (...more: Child[]) =>
    header(converted.source.name, button("Back", onBack, "quiet", "back"), zip, ...more);
  const withoutViewer = (note: string) => ({
    parts: [barWith(), fileList(converted, note)],
    start: () => zip.focus(),
    dispose() {},
  });
  if (converted.conversion.outputs.length === 0)
    return withoutViewer(converted.format === "godot" ? "Unpack the zip, and open its project.godot in Godot 4." : "");
  try {
    const viewer = new Viewer(converted.conversion);
    viewer.onChoose = (output) => {
      current = output;
      glb.title = `${output.name}, with its textures inside`;
      vrm.hidden = !isVrm;
    };
    viewer.onOpen = (_, isAvatar) => Object.assign(vrm, { hidden: !isAvatar && !isVrm });
    return {
      parts: [barWith(vrm, glb), viewer.element],
      start: () => viewer.openFirst(),
      dispose: () => viewer.dispose(),
    };
  } catch (error) {
    return withoutViewer(`They cannot be shown here: ${messageOf(error)}`);
  }
}
