// Answers one request of the page.
import load from "./core.js";
import { Files } from "./files";
import type { InputFile, Outcome, Reply, Request } from "./messages";

const inputFolder = "/input";
const outputFolder = "/output";
/** A model finds these beside itself. As inputs of their own they would be errors. */
const companion = /\.(png|jpe?g|tga|tiff?|psd|exr|hdr|bmp|gif|mtl)$/i;

function reply(message: Reply): void {
  postMessage(message);
}

/** The files and folders that were chosen, as they would stand on a command line. */
function inputPaths(files: InputFile[]): string[] {
  const chosen = [...new Set(files.map(({ path }) => path.replace(/\/.*/s, "")))];
  const inputs = chosen.filter((name) => !companion.test(name));
  return inputs.length > 0 ? inputs : chosen;
}

async function answer({ files, options }: Request): Promise<Outcome> {
  const core = await load();
  const disk = new Files(core);
  for (const folder of [inputFolder, outputFolder]) core.FS.mkdirTree(folder);
  for (const [path, file] of new Map(files.map(({ path, file }) => [path, file])))
    disk.add(inputFolder, { path, file });
  core.FS.chdir(inputFolder);
  const paths = inputPaths(files);
  if (!options) return { ...core.listRoots(paths), files: new Map() };
  const problems = core.convert(paths, outputFolder, options, (done, total) => reply({ done, total }));
  return { ...problems, roots: [], files: new Map(disk.below(outputFolder)) };
}

function explained(error: unknown): string {
  const wayOut = "Choose less at a time, or use the unprefab program, which has no such limit.";
  // Browsers tell these apart only in words.
  if (/call stack|recursion/i.test(String(error))) return `This is nested too deeply for the browser. ${wayOut}`;
  if (/alloc|memory(?! access)/i.test(String(error))) return `The browser ran out of memory. ${wayOut}`;
  return `The converter stopped: ${String(error)}`;
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  answer(data).then(
    (outcome) => reply({ outcome }),
    (error: unknown) => reply({ failure: explained(error) }),
  );
};
