// What was dropped or chosen, as the files that the converter takes.
import type { InputFile } from "../core";

async function filesBelow(entry: FileSystemEntry): Promise<InputFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const parts: InputFile[][] = [];
  // A folder gives its entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return parts.flat();
    parts.push(...(await Promise.all(batch.map(filesBelow))));
  }
}

export function chosenFiles(files: Iterable<File>): InputFile[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** It has to be called during the drop's event. */
export async function droppedFiles({ items }: DataTransfer): Promise<InputFile[]> {
  const parts = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesBelow(entry) : chosenFiles(file ? [file] : []);
  });
  return (await Promise.all(parts)).flat();
}
