// The bytes of one file, kept outside the module's memory.
import type { Parts } from "../gallery/source";

export interface Content {
  /** Fills `target`, which lies within the file. */
  read(target: Uint8Array, position: number): void;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** A slice of 1 MiB takes nearly three times as long per byte to read. */
const blockSize = 8 << 20;

/** Fills `target` from blocks of `blockSize` bytes. */
function readBlocks(target: Uint8Array, position: number, blockAt: (index: number) => Uint8Array): void {
  for (let done = 0; done < target.length; ) {
    const start = (position + done) % blockSize;
    const piece = blockAt(Math.floor((position + done) / blockSize)).subarray(start, start + target.length - done);
    target.set(piece, done);
    done += piece.length;
  }
}

/** Files one after the other. */
class Run {
  readonly #files: Blob[] = [];
  size = 0;

  constructor(readonly id: number) {}

  /** Returns where it starts. */
  add(file: Blob): number {
    this.#files.push(file);
    this.size += file.size;
    return this.size - file.size;
  }

  slice(start: number, end: number): Blob {
    const whole = this.#files.length === 1 ? (this.#files[0] as Blob) : new Blob(this.#files);
    return start === 0 && end >= this.size ? whole : whole.slice(start, end);
  }
}

/** Reads slices of Blobs. Each read is a round trip to another process, so the latest blocks are kept. */
export class BlobReader {
  static readonly #mostKept = 256 << 20;
  static readonly #smallFile = 256 << 10;
  static readonly #longestRun = 2 << 20;
  readonly #reader = new FileReaderSync();
  /** Oldest first. */
  readonly #blocks = new Map<string, Uint8Array>();
  #kept = 0;
  #opened = 0;
  #smallFiles = new Run(this.#opened++);

  /** A project has thousands of small files, so those that follow each other are read as one. */
  open(file: Blob): Content {
    const isSmall = file.size <= BlobReader.#smallFile;
    if (isSmall && this.#smallFiles.size + file.size > BlobReader.#longestRun)
      this.#smallFiles = new Run(this.#opened++);
    const run = isSmall ? this.#smallFiles : new Run(this.#opened++);
    const start = run.add(file);
    return { read: (target, position) => readBlocks(target, start + position, (index) => this.#block(run, index)) };
  }

  #block(run: Run, index: number): Uint8Array {
    const key = `${run.id}:${index}`;
    let block = this.#blocks.get(key);
    if (!block) {
      block = new Uint8Array(this.#reader.readAsArrayBuffer(run.slice(index * blockSize, (index + 1) * blockSize)));
      if (block.length < Math.min(blockSize, run.size - index * blockSize))
        throw new DOMException("The file became shorter.", "NotReadableError");
      this.#kept += block.length;
    }
    this.#blocks.delete(key);
    this.#blocks.set(key, block);
    for (const [oldKey, old] of this.#blocks) {
      if (this.#kept <= BlobReader.#mostKept) break;
      this.#blocks.delete(oldKey);
      this.#kept -= old.length;
    }
    return block;
  }
}

/** A file that is being written. It grows by blocks, since a browser limits the size of one array. */
export class GrowingContent implements Content {
  readonly #blocks: Uint8Array<ArrayBuffer>[] = [];
  #size = 0;

  append(bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) {
      const used = this.#size % blockSize;
      const piece = bytes.subarray(done, done + blockSize - used);
      this.#lastBlock(used + piece.length).set(piece, used);
      done += piece.length;
      this.#size += piece.length;
    }
  }

  read(target: Uint8Array, position: number): void {
    readBlocks(target, position, (index) => this.#blocks[index] as Uint8Array);
  }

  parts(): Parts {
    return this.#blocks.map((block, index) => block.subarray(0, this.#size - index * blockSize));
  }

  /** Most files are small, so the first block starts small. Pages that are never filled cost nothing. */
  #lastBlock(needed: number): Uint8Array {
    const index = Math.floor(this.#size / blockSize);
    const old = this.#blocks[index];
    if (old && old.length >= needed) return old;
    const block = new Uint8Array(index === 0 ? Math.min(4 * needed, blockSize) : blockSize);
    if (old) block.set(old);
    this.#blocks[index] = block;
    return block;
  }
}
