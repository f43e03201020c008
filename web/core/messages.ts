// What the page and the worker say to each other.

export interface InputFile {
  /** Relative, with forward slashes. A folder is given as all of its files. */
  path: string;
  file: Blob;
}

export interface Problem {
  code: string;
  asset: string;
  message: string;
}

export interface Root {
  kind: string;
  source: string;
  name: string;
}

/** A row of the converter's table of destinations. */
export interface Format {
  name: string;
  extension: string;
}

export interface ConvertOptions {
  select: string[];
  /** A format's name. */
  format: string;
  embed: boolean;
}

/** The bytes of an output. They move between threads without a copy, whereas each Blob costs milliseconds. */
export type Parts = Uint8Array<ArrayBuffer>[];

export interface Request {
  /** Only in a worker's first request. */
  start?: { module: WebAssembly.Module; files: InputFile[] };
  /** Without them the roots are listed. */
  options?: ConvertOptions;
}

export interface Outcome {
  roots: Root[];
  formats: Format[];
  files: Map<string, Parts>;
  errors: Problem[];
  warnings: Problem[];
}

export type Reply = { done: number; total: number } | { outcome: Outcome } | { failure: string };
