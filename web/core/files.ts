// The files that the converter sees: Emscripten keeps their names, and a Content the bytes of each.
import type { Parts } from "../gallery/source";
import { BlobReader, GrowingContent } from "./content";
import type { Core, FileOperations } from "./core.js";
import type { InputFile } from "./messages";

/** Emscripten's number for EIO. */
const inputOutputError = 29;

export class Files {
  readonly #system: Core["FS"];
  readonly #blobs = new BlobReader();

  constructor(core: Core) {
    this.#system = core.FS;
    Object.assign(core.MEMFS.ops_table.file.stream, this.#operations());
  }

  add(folder: string, { path, file }: InputFile): void {
    const whole = `${folder}/${path}`;
    this.#system.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    Object.assign(this.#system.create(whole), { content: this.#blobs.open(file), usedBytes: file.size });
  }

  /** Removes and gives all that was written below `folder`, but for the converter's own records. */
  *take(folder: string, prefix = ""): Generator<[string, Parts]> {
    for (const name of this.#system.readdir(`${folder}/${prefix}`).sort()) {
      if (name === "." || name === ".." || name.startsWith(".unprefab-")) continue;
      const { node } = this.#system.lookupPath(`${folder}/${prefix}${name}`);
      if (this.#system.isDir(node.mode)) {
        yield* this.take(folder, `${prefix}${name}/`);
        continue;
      }
      yield [prefix + name, (node.content as GrowingContent | undefined)?.parts() ?? []];
      this.#system.unlink(`${folder}/${prefix}${name}`);
    }
  }

  #operations(): FileOperations {
    return {
      read: ({ node }, heap, offset, length, position) => {
        const count = Math.max(0, Math.min(length, node.usedBytes - position));
        try {
          node.content?.read(new Uint8Array(heap.buffer, offset, count), position);
        } catch (error) {
          // The file was changed or removed after it was chosen.
          throw error instanceof DOMException ? new this.#system.ErrnoError(inputOutputError) : error;
        }
        return count;
      },
      // The converter only ever adds to the end of a file.
      write: ({ node }, heap, offset, length) => {
        node.content ??= new GrowingContent();
        (node.content as GrowingContent).append(new Uint8Array(heap.buffer, offset, length));
        node.usedBytes += length;
        return length;
      },
      mmap: undefined,
    };
  }
}
