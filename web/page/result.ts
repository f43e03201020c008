import { downloadZip } from "client-zip";
import { convert, type InputFile, type Parts } from "../core";
import type { ConvertOptions } from "../core/messages";
import { button, type Child, el, messageOf } from "../ui/dom";
import { header } from "../ui/header";
import { type Conversion, type Output, readConversion, readOutputs } from "../viewer/output";
import { Viewer } from "../viewer/viewer";
import { namesOf } from "./inputs";
import { Failure, type OnProgress, task } from "./task";

function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  // The browser has to have begun reading it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An output folder in the tab's memory. */
export class Converted {
  private readonly addresses = new Map<string, string>();
  conversion: Conversion = { folder: (path) => this.addressOf(path), outputs: [] };

  /** It fails if no output was written. */
  static async from(inputs: InputFile[], options: ConvertOptions, signal: AbortSignal, onProgress: OnProgress) {
    const { files, errors } = await convert(inputs, options, onProgress, signal);
    const converted = new Converted(inputs, options, files);
    const written = files.has("manifest.json") ? await readOutputs(converted.conversion.folder) : [];
    if (written.length) {
      converted.conversion = await readConversion(converted.conversion.folder);
      return converted;
    }
    converted.dispose();
    throw new Failure(errors);
  }

  private constructor(
    readonly inputs: InputFile[],
    readonly options: ConvertOptions,
    readonly files: Map<string, Parts>,
  ) {}

  /** Ends the addresses that were given out for its files. */
  dispose(): void {
    for (const address of this.addresses.values()) URL.revokeObjectURL(address);
  }

  private addressOf(path: string): string | undefined {
    const parts = this.files.get(path);
    if (parts && !this.addresses.has(path)) this.addresses.set(path, URL.createObjectURL(new Blob(parts)));
    return this.addresses.get(path);
  }
}

function saveOutput({ conversion: { outputs }, files }: Converted, { name, file }: Output): void {
  const stemOf = (path: string) => path.replace(/\.[^.]*$/, "");
  const output =
    outputs.find((other) => stemOf(other.file) === stemOf(file)) ?? outputs.find((other) => other.name === name);
  const parts = output && files.get(output.file);
  if (!parts) throw new Error(`${name} was not written in this format.`);
  save(new Blob(parts), output.file.replace(/^.*\//, ""));
}

const isVrmFile = (output?: Output) => !!output?.file.endsWith(".vrm");

/** Saves one output as a file that needs no other, which may take a conversion of its own. */
async function saveAlone(converted: Converted, output: Output, format: string): Promise<void> {
  const { inputs, options } = converted;
  if (options.format === format && (options.embed || isVrmFile(output))) return saveOutput(converted, output);
  await task(`Making ${output.name}.${format}`, async (signal, onProgress) => {
    const alone = await Converted.from(inputs, { select: [output.source], format, embed: true }, signal, onProgress);
    alone.dispose();
    saveOutput(alone, output);
  });
}

async function saveZip({ files, inputs }: Converted): Promise<void> {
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
  if (zip) save(zip, `${namesOf(inputs)[0]?.replace(/(.)\.\w+$/, "$1")}-converted.zip`);
}

/** The last screen: the viewer and the downloads. */
export function result(
  converted: Converted,
  title: string,
  onBack: () => void,
): { parts: Child[]; start(): void; dispose(): void } {
  let current = converted.conversion.outputs[0];
  const download = (format: string) => () => current && saveAlone(converted, current, format);
  const isVrm = isVrmFile(current);
  const buttons = {
    glb: button("GLB", download("glb"), isVrm ? "" : "primary", "download"),
    vrm: button("VRM", download(isVrm ? converted.options.format : "vrm"), isVrm ? "primary" : "", "download"),
    zip: button("All as zip", () => saveZip(converted), "", "download"),
  };
  const downloads = current ? [buttons.zip, buttons.vrm, buttons.glb] : [buttons.zip];
  const bar = header(title, button("Back", onBack, "quiet", "back"), ...downloads);
  const withoutViewer = (cause: string) => ({
    parts: [bar, el("p", "nothing", `It is converted and can be downloaded, but not shown: ${cause}`)],
    start: () => buttons.zip.focus(),
    dispose: () => converted.dispose(),
  });
  if (!current) return withoutViewer("the viewer does not read this format.");
  try {
    const viewer = new Viewer(converted.conversion);
    viewer.onOpen = (output, isHumanoid) => {
      current = output;
      buttons.glb.title = `${output.name}, with its textures inside`;
      buttons.vrm.disabled = !isHumanoid && !isVrm;
      buttons.vrm.title = buttons.vrm.disabled ? `${output.name} is no humanoid` : `${output.name} as an avatar`;
    };
    return {
      parts: [bar, viewer.element],
      start: () => current && viewer.open(current),
      dispose() {
        viewer.dispose();
        converted.dispose();
      },
    };
  } catch (error) {
    return withoutViewer(messageOf(error));
  }
}
