// The converter behind `unprefab view INPUT`, as cli/view/gallery_routes.hpp answers.
import type { Parcel, Parts, Source } from "../gallery/source";

async function ask(path: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`/gallery/${path}`, { signal }).catch(() => {
    throw new Error("`unprefab view` has ended, or too much was ticked for one request");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function parcelAt(path: string, signal?: AbortSignal): Promise<Parcel> {
  const bytes = new Uint8Array(await (await ask(path, signal)).arrayBuffer());
  let next = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, next)));
  const files = new Map<string, Parts>();
  for (const [name, size] of head.files) {
    files.set(name, [bytes.subarray(next, next + size)]);
    next += size;
  }
  return { ...head, files };
}

export async function serverSource(
  described: Pick<Source, "name" | "formats" | "errors" | "warnings">,
): Promise<Source> {
  return {
    ...described,
    roots: await (await ask("roots")).json(),
    assets: async () => (await ask("assets")).json(),
    preview: (entry, isThumbnail) => parcelAt(`${isThumbnail ? "thumbnail" : "preview"}?${entry}`),
    takeOut: (options, signal) =>
      parcelAt(`take?${options.map((pair) => pair.map(encodeURIComponent).join("=")).join("&")}`, signal),
    dispose() {},
  };
}
