// The bytes of one file, kept outside the module's memory.

export interface Content {
  /** Fills `target`, which lies within the file. */
  read(target: Uint8Array, position: number): void;
  blob(): Blob;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

const blockSize = 1 << 20;

/** Fills `target` from blocks of `blockSize` bytes. */
function readBlocks(target: Uint8Array, position: number, blockAt: (index: number) => Uint8Array): void {
  for (let done = 0; done < target.length; ) {
    const start = (position + done) % blockSize;
    const piece = blockAt(Math.floor((position + done) / blockSize)).subarray(start, start + target.length - done);
    target.set(piece, done);
    done += piece.length;
  }
}

/** Reads slices of Blobs. Each read is a round trip to another process, so the latest blocks are kept. */
export class BlobReader {
  static readonly #mostKept = 64 << 20;
  readonly #reader = new FileReaderSync();
  /** Oldest first. */
  readonly #blocks = new Map<string, Uint8Array>();
  #kept = 0;
  #opened = 0;

  open(blob: Blob): Content {
    const id = this.#opened++;
    return {
      read: (target, position) => readBlocks(target, position, (index) => this.#block(blob, id, index)),
      blob: () => blob,
    };
  }

  #block(blob: Blob, id: number, index: number): Uint8Array {
    const key = `${id}:${index}`;
    let block = this.#blocks.get(key);
    if (!block) {
      block = new Uint8Array(this.#reader.readAsArrayBuffer(blob.slice(index * blockSize, (index + 1) * blockSize)));
      if (block.length < Math.min(blockSize, blob.size - index * blockSize))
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

  blob(): Blob {
    return new Blob(this.#blocks.map((block, index) => block.subarray(0, this.#size - index * blockSize)));
  }

  /** Most files are small, so the first block starts small. */
  #lastBlock(needed: number): Uint8Array {
    const index = Math.floor(this.#size / blockSize);
    const old = this.#blocks[index];
    if (old && old.length >= needed) return old;
    const block = new Uint8Array(index === 0 ? Math.min(2 * needed, blockSize) : blockSize);
    if (old) block.set(old);
    this.#blocks[index] = block;
    return block;
  }
}
