// The converter as the page sees it. The gallery keeps a worker; each conversion has one that ends with it, which gives
// its memory back.
import type { Entry, OnProgress, Source } from "../gallery/source";
import type { Calls, InputFile, Reply, Request } from "./messages";

export type { InputFile };

const notLoaded = "The converter could not be loaded. Reload the page.";

/** The workers share it, and so the machine code made from it. Streaming would need a server that knows its type. */
const compiled = fetch(new URL("core.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch(() => undefined);

/** A worker that has the files. Bad input is in its answers; they reject when the converter itself cannot go on. */
class Converter {
  private readonly worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  private readonly ending = new AbortController();
  private latest: Promise<unknown> = Promise.resolve();

  constructor(module: WebAssembly.Module, files: InputFile[]) {
    this.worker.onerror = () => this.ending.abort(new Error(notLoaded));
    this.worker.postMessage({ module, files } satisfies Request);
  }

  /** Each waits for the one before. */
  ask<Call extends keyof Calls>(call: Call, values: Parameters<Calls[Call]>, onProgress?: OnProgress) {
    const { signal } = this.ending;
    const answer = this.latest.then(
      () =>
        new Promise<ReturnType<Calls[Call]>>((resolve, reject) => {
          signal.throwIfAborted();
          signal.onabort = () => reject(signal.reason);
          this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
            if ("answer" in data) resolve(data.answer as ReturnType<Calls[Call]>);
            else if ("failure" in data) reject(new Error(data.failure));
            else onProgress?.(data.done, data.total);
          };
          this.worker.postMessage({ call, values } satisfies Request);
        }),
    );
    this.latest = answer.catch(() => undefined);
    return answer;
  }

  readonly end = (): void => {
    this.ending.abort();
    this.worker.terminate();
  };
}

export async function openInTab(files: InputFile[], signal: AbortSignal): Promise<Source> {
  const module = await compiled;
  if (!module) throw new Error(notLoaded);
  signal.throwIfAborted();
  const gallery = new Converter(module, files);
  signal.addEventListener("abort", gallery.end);
  const opened = await gallery.ask("open", []).catch((error) => {
    gallery.end();
    throw error;
  });
  signal.removeEventListener("abort", gallery.end);
  let assets: Promise<Entry[]> | undefined;
  return {
    ...opened,
    name: [...new Set(files.map(({ path }) => path.split("/")[0]))].join(", "),
    assets() {
      assets ??= gallery.ask("assets", []);
      return assets;
    },
    preview: (entry, isThumbnail) => gallery.ask("preview", [entry, isThumbnail]),
    takeOut(options, cancelling, onProgress) {
      const converter = new Converter(module, files);
      cancelling.addEventListener("abort", converter.end);
      return converter.ask("takeOut", [options], onProgress).finally(converter.end);
    },
    dispose: gallery.end,
  };
}
