// What the page and the worker say to each other.
import type { Entry, Options, Parcel, Source } from "../gallery/source";

export interface InputFile {
  /** Relative, with forward slashes. A folder is given as all of its files. */
  path: string;
  file: Blob;
}

/** What a worker can be asked. */
export interface Calls {
  open(): Pick<Source, "formats" | "roots" | "errors" | "warnings">;
  assets(): Entry[];
  preview(entry: number, isThumbnail: boolean): Parcel;
  takeOut(options: Options): Parcel;
}

/** The first message gives it the converter and the files. */
export type Request = { module: WebAssembly.Module; files: InputFile[] } | { call: keyof Calls; values: unknown[] };

export type Reply = { done: number; total: number } | { answer: unknown } | { failure: string };
