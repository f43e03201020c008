// An entry's preview, decoded.
import { World } from "../viewer/scene/world";
import { HeldFolder } from "./held_folder";
import type { Source } from "./source";
import { Failure } from "./task";

/** What `extract` writes of a clip, as far as it is drawn. */
export interface ClipJson {
  duration: number;
  curves: { times: number[]; values: number[] }[];
}

export type Look = { world: World } | { picture: ImageBitmap } | { sound: AudioBuffer } | { data: object };

/** `use` may go on reading the preview's files until it has finished. */
export async function withLook<T>(
  source: Source,
  entry: number,
  isThumbnail: boolean,
  use: (look: Look) => Promise<T>,
): Promise<T> {
  const { first, files, errors } = await source.preview(entry, isThumbnail);
  const parts = files.get(first);
  if (!parts) throw new Failure(errors);
  const blob = new Blob(parts);
  if (first.endsWith(".png")) return use({ picture: await createImageBitmap(blob) });
  if (first.endsWith(".json")) return use({ data: JSON.parse(await blob.text()) });
  if (!first.endsWith(".glb"))
    return use({ sound: await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(await blob.arrayBuffer()) });
  const held = new HeldFolder(files);
  try {
    return await use({ world: await World.load(held.folder, first) });
  } finally {
    held.dispose();
  }
}
