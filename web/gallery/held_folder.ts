import type { Folder } from "../viewer/output";
import type { Parts } from "./source";

/** Files in the tab's memory, as a folder that the viewer can read. */
export class HeldFolder {
  private readonly addresses = new Map<string, string>();

  constructor(readonly files: Map<string, Parts>) {}

  readonly folder: Folder = (path) => {
    const parts = this.files.get(path);
    if (parts && !this.addresses.has(path)) this.addresses.set(path, URL.createObjectURL(new Blob(parts)));
    return this.addresses.get(path);
  };

  /** Ends the addresses that were given out for its files. */
  dispose(): void {
    for (const address of this.addresses.values()) URL.revokeObjectURL(address);
    this.addresses.clear();
  }
}
