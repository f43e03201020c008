// The module that Emscripten makes of bindings.cpp, as far as the worker uses it.
import type { Content } from "./content";
import type { ConvertOptions, Format, Problem, Root } from "./messages";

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

export interface Core {
  FS: {
    ErrnoError: new (code: number) => object;
    chdir(path: string): void;
    create(path: string): FileNode;
    isDir(mode: number): boolean;
    lookupPath(path: string): { node: FileNode };
    mkdirTree(path: string): void;
    readdir(path: string): string[];
  };
  MEMFS: { ops_table: { file: { stream: FileOperations } } };
  formats(): Format[];
  listRoots(paths: string[]): { roots: Root[]; errors: Problem[]; warnings: Problem[] };
  convert(
    paths: string[],
    output: string,
    options: ConvertOptions,
    onProgress: (done: number, total: number) => void,
  ): { errors: Problem[]; warnings: Problem[] };
}

export default function load(settings: {
  instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): object;
}): Promise<Core>;
