// The converter as the page sees it. Each call has a worker of its own, whose memory is given back when it ends.
import type { ConvertOptions, InputFile, Outcome, Problem, Reply, Request, Root } from "./messages";

export type { InputFile, Problem, Root };

type OnProgress = (done: number, total: number) => void;

/** Bad input is in the outcome. It rejects when it is aborted, or when the converter itself cannot go on. */
async function inWorker(request: Request, signal: AbortSignal, onProgress?: OnProgress): Promise<Outcome> {
  signal.throwIfAborted();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  try {
    return await new Promise<Outcome>((resolve, reject) => {
      signal.addEventListener("abort", () => {
        reject(signal.reason as Error);
      });
      worker.onerror = () => {
        reject(new Error("The converter could not be loaded. Reload the page."));
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("outcome" in data) resolve(data.outcome);
        else if ("failure" in data) reject(new Error(data.failure));
        else onProgress?.(data.done, data.total);
      };
      worker.postMessage(request);
    });
  } finally {
    worker.terminate();
  }
}

export async function listRoots(
  files: InputFile[],
  signal: AbortSignal,
): Promise<{ roots: Root[]; errors: Problem[] }> {
  const { roots, errors } = await inWorker({ files }, signal);
  return { roots, errors };
}

/** The result's `files` are the whole output folder, by path. */
export async function convert(
  files: InputFile[],
  options: ConvertOptions,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<{ files: Map<string, Blob>; errors: Problem[]; warnings: Problem[] }> {
  const outcome = await inWorker({ files, options }, signal, onProgress);
  return { files: outcome.files, errors: outcome.errors, warnings: outcome.warnings };
}
