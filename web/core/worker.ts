// Answers the page's requests about one set of files.
import type { Parcel } from "../gallery/source";
import load, { type Core, type Gallery, type Outcome } from "./core.js";
import { Files } from "./files";
import type { Calls, InputFile, Reply, Request } from "./messages";

const inputFolder = "/input";
const outputFolder = "/output";
/** A model finds these beside itself. As inputs of their own they would be errors. */
const companion = /\.(png|jpe?g|tga|tiff?|psd|exr|hdr|bmp|gif|mtl)$/i;

function reply(message: Reply): void {
  const files = "answer" in message ? (message.answer as Partial<Parcel>).files : undefined;
  const parts = [...(files?.values() ?? [])].flat();
  postMessage(message, { transfer: parts.map((part) => part.buffer) });
}

function instantiate(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    load({
      instantiateWasm(imports, use) {
        WebAssembly.instantiate(module, imports).then(use, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/** The files and folders that were chosen, as they would stand on a command line. */
function inputPaths(files: InputFile[]): string[] {
  const chosen = [...new Set(files.map(({ path }) => path.replace(/\/.*/s, "")))];
  const inputs = chosen.filter((name) => !companion.test(name));
  return inputs.length > 0 ? inputs : chosen;
}

async function open(module: WebAssembly.Module, files: InputFile[]): Promise<Calls> {
  const core = await instantiate(module);
  const disk = new Files(core);
  for (const folder of [inputFolder, outputFolder]) core.FS.mkdirTree(folder);
  for (const [path, file] of new Map(files.map(({ path, file }) => [path, file])))
    disk.add(inputFolder, { path, file });
  core.FS.chdir(inputFolder);
  const paths = inputPaths(files);
  const parcelOf = (outcome: Outcome) => ({ ...outcome, files: new Map(disk.take(outputFolder)) });
  let gallery: Gallery;
  return {
    open() {
      gallery = new core.Gallery(paths);
      return { ...gallery.outcome(), formats: core.formats(), roots: JSON.parse(gallery.roots()) };
    },
    assets: () => JSON.parse(gallery.assets()),
    preview: (entry, isThumbnail) => parcelOf(gallery.preview(entry, isThumbnail, outputFolder)),
    takeOut: (options) => parcelOf(core.takeOut(paths, options, outputFolder, (done, total) => reply({ done, total }))),
  };
}

function explained(error: unknown): string {
  const wayOut = "Choose less at a time, or use the unprefab program, which has no such limit.";
  // Browsers tell these apart only in words.
  if (/call stack|recursion/i.test(String(error))) return `This is nested too deeply for the browser. ${wayOut}`;
  if (/alloc|memory(?! access)/i.test(String(error))) return `The browser ran out of memory. ${wayOut}`;
  return `The converter stopped: ${String(error)}`;
}

let opened: Promise<Calls>;

self.onmessage = ({ data }: MessageEvent<Request>) => {
  if ("module" in data) opened = open(data.module, data.files);
  else
    opened
      .then((calls) => reply({ answer: Reflect.apply(calls[data.call], calls, data.values) }))
      .catch((error: unknown) => reply({ failure: explained(error) }));
};
