// Answers the page's requests about one set of files.
import load, { type Core } from "./core.js";
import { Files } from "./files";
import type { ConvertOptions, InputFile, Outcome, Reply, Request } from "./messages";

const inputFolder = "/input";
const outputFolder = "/output";
/** A model finds these beside itself. As inputs of their own they would be errors. */
const companion = /\.(png|jpe?g|tga|tiff?|psd|exr|hdr|bmp|gif|mtl)$/i;

function reply(message: Reply): void {
  const parts = "outcome" in message ? [...message.outcome.files.values()].flat() : [];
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

type Answer = (options?: ConvertOptions) => Outcome;

async function open(module: WebAssembly.Module, files: InputFile[]): Promise<Answer> {
  const core = await instantiate(module);
  const disk = new Files(core);
  for (const folder of [inputFolder, outputFolder]) core.FS.mkdirTree(folder);
  for (const [path, file] of new Map(files.map(({ path, file }) => [path, file])))
    disk.add(inputFolder, { path, file });
  core.FS.chdir(inputFolder);
  const paths = inputPaths(files);
  const formats = core.formats();
  return (options) => {
    if (!options) return { ...core.listRoots(paths), formats, files: new Map() };
    const problems = core.convert(paths, outputFolder, options, (done, total) => reply({ done, total }));
    return { ...problems, roots: [], formats, files: new Map(disk.below(outputFolder)) };
  };
}

function explained(error: unknown): string {
  const wayOut = "Choose less at a time, or use the unprefab program, which has no such limit.";
  // Browsers tell these apart only in words.
  if (/call stack|recursion/i.test(String(error))) return `This is nested too deeply for the browser. ${wayOut}`;
  if (/alloc|memory(?! access)/i.test(String(error))) return `The browser ran out of memory. ${wayOut}`;
  return `The converter stopped: ${String(error)}`;
}

let opened: Promise<Answer>;

self.onmessage = ({ data: { start, options } }: MessageEvent<Request>) => {
  if (start) opened = open(start.module, start.files);
  opened
    .then((answer) => reply({ outcome: answer(options) }))
    .catch((error: unknown) => reply({ failure: explained(error) }));
};
