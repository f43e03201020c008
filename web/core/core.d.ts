// The module that Emscripten makes of bindings.cpp, as far as the worker uses it.

import type { Format, OnProgress, Options, Parcel } from "../gallery/source";
import type { Content } from "./content";

/** A file or folder of Emscripten's file system. */
export interface FileNode {
  mode: number;
  usedBytes: number;
  /** Ours, in place of the one array that Emscripten would keep. */
  content?: Content;
}

export interface Stream {
  node: FileNode;
}

type Transfer = (stream: Stream, heap: Int8Array, offset: number, length: number, position: number) => number;

export interface FileOperations {
  read: Transfer;
  write: Transfer;
  mmap?: unknown;
}

export type Outcome = Omit<Parcel, "files">;

export interface Gallery {
  outcome(): Outcome;
  roots(): string;
  assets(): string;
  preview(entry: number, isThumbnail: boolean, folder: string): Outcome;
}

export interface Core {
  FS: {
    ErrnoError: new (code: number) => object;
    chdir(path: string): void;
    create(path: string): FileNode;
    isDir(mode: number): boolean;
    lookupPath(path: string): { node: FileNode };
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    unlink(path: string): void;
  };
  MEMFS: { ops_table: { file: { stream: FileOperations } } };
  formats(): Format[];
  Gallery: new (paths: string[]) => Gallery;
  takeOut(paths: string[], options: Options, output: string, onProgress: OnProgress): Outcome;
}

export default function load(settings: {
  instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): object;
}): Promise<Core>;
