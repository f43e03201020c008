// The converter as the page sees it. A worker ends with its conversion, which gives its memory back.
import type { ConvertOptions, Format, InputFile, Outcome, Parts, Problem, Reply, Request, Root } from "./messages";

export type { Format, InputFile, Parts, Problem, Root };

type OnProgress = (done: number, total: number) => void;

const notLoaded = "The converter could not be loaded. Reload the page.";

/** The workers share it, and so the machine code made from it. Streaming would need a server that knows its type. */
const compiled = fetch(new URL("core.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch(() => undefined);

/** The worker of the last listing waits for the conversion, since it has read much of the input. */
let waiting: { files: InputFile[]; worker: Worker } | undefined;

/** Bad input is in the outcome. It rejects when it is aborted, or when the converter itself cannot go on. */
async function inWorker(
  files: InputFile[],
  options: ConvertOptions | undefined,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<Outcome> {
  const module = await compiled;
  if (!module) throw new Error(notLoaded);
  signal.throwIfAborted();
  const kept = waiting?.files === files ? waiting.worker : undefined;
  if (!kept) waiting?.worker.terminate();
  waiting = undefined;
  const worker = kept ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  try {
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      signal.addEventListener("abort", () => {
        reject(signal.reason as Error);
      });
      worker.onerror = () => {
        reject(new Error(notLoaded));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("outcome" in data) resolve(data.outcome);
        else if ("failure" in data) reject(new Error(data.failure));
        else onProgress?.(data.done, data.total);
      };
      worker.postMessage({ start: kept ? undefined : { module, files }, options } satisfies Request);
    });
    if (options) worker.terminate();
    else waiting = { files, worker };
    return outcome;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

export async function listRoots(
  files: InputFile[],
  signal: AbortSignal,
): Promise<{ roots: Root[]; formats: Format[]; errors: Problem[] }> {
  const { roots, formats, errors } = await inWorker(files, undefined, signal);
  return { roots, formats, errors };
}

/** The result's `files` are the whole output folder, by path. */
export async function convert(
  files: InputFile[],
  options: ConvertOptions,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<{ files: Map<string, Parts>; errors: Problem[]; warnings: Problem[] }> {
  const outcome = await inWorker(files, options, signal, onProgress);
  return { files: outcome.files, errors: outcome.errors, warnings: outcome.warnings };
}
