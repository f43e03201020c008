// What the gallery asks of the converter, whether that runs in the tab or behind `unprefab view`.

export interface Problem {
  code: string;
  asset: string;
  message: string;
}

/** A row of the converter's table of destinations. */
export interface Format {
  name: string;
  extension: string;
}

/** A root or an asset, as include/unprefab/gallery.hpp lists them. */
export interface Entry {
  kind: string;
  name: string;
  source: string;
  holder: string;
  handle: string;
  size: number;
  is_part?: boolean;
}

/** The bytes of a file. They move between threads without a copy, whereas each Blob costs milliseconds. */
export type Parts = Uint8Array<ArrayBuffer>[];

export interface Problems {
  errors: Problem[];
  warnings: Problem[];
}

/** The files that the converter wrote, by their paths. */
export interface Parcel extends Problems {
  /** The one to open. */
  first: string;
  files: Map<string, Parts>;
}

/** By their names on the command line, without the dashes. */
export type Options = [name: string, value: string][];
export type OnProgress = (done: number, total: number) => void;

export interface Source extends Problems {
  name: string;
  formats: Format[];
  roots: Entry[];
  assets(): Promise<Entry[]>;
  /** `entry` counts the roots, and then the assets. */
  preview(entry: number, isThumbnail: boolean): Promise<Parcel>;
  takeOut(options: Options, signal: AbortSignal, onProgress: OnProgress): Promise<Parcel>;
  dispose(): void;
}

export function isRoot({ kind }: Entry): boolean {
  return kind === "scene" || kind === "prefab" || kind === "model";
}
