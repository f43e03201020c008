import { LinearFilter, Loader, LoadingManager, Texture } from "three";
import { EXRLoader } from "three/examples/jsm/loaders/EXRLoader.js";
import { messageOf } from "../../ui/dom";
import { addressOf, type Folder, read } from "../output";

/** The path below the output folder that a URI in `file` means. It never leads anywhere else. */
function resolve(file: string, uri: string): string {
  const base = `output:/${file.split("/").map(encodeURIComponent).join("/")}`;
  const address = new URL(uri, base);
  if (address.protocol !== "output:" || address.host) throw new Error(`${uri} is not in the output`);
  return decodeURIComponent(address.pathname.slice(1));
}

/** The files that one output is drawn from. Each image is decoded once, however many files name it. */
export class Files {
  /** What could not be read. The rest is drawn without it. */
  readonly problems = new Set<string>();
  private readonly images = new Map<string, Promise<Texture | undefined>>();

  constructor(readonly folder: Folder) {}

  async attempt<T>(load: () => Promise<T>): Promise<T | undefined> {
    try {
      return await load();
    } catch (error) {
      this.problems.add(messageOf(error));
    }
  }

  /** A texture of the caller's own, with V downwards. */
  async texture(path: string | undefined): Promise<Texture | undefined> {
    if (path === undefined) return;
    if (!this.images.has(path))
      this.images.set(
        path,
        this.attempt(() => this.decode(path)),
      );
    return (await this.images.get(path))?.clone();
  }

  /** Leads a glTF loader's requests for that file into the output folder. */
  managerFor(file: string): LoadingManager {
    const images = new Loader();
    images.load = async (uri, onLoad, _, onError) => {
      const texture = await this.attempt(async () => this.texture(resolve(file, uri)));
      (texture ? onLoad : onError)?.(texture);
    };
    // The loader reads embedded images through blobs.
    const isLocal = (uri: string) => /^(blob|data):/.test(uri);
    return new LoadingManager()
      .addHandler(/^(?!data:)/, images)
      .setURLModifier((uri) => (isLocal(uri) ? uri : addressOf(this.folder, resolve(file, uri))));
  }

  private async decode(path: string): Promise<Texture> {
    const response = await read(this.folder, path);
    try {
      if (path.endsWith(".exr")) {
        const texture = new EXRLoader().createDataTexture(await response.arrayBuffer());
        return Object.assign(texture, { flipY: true, minFilter: LinearFilter, needsUpdate: true });
      }
      const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
      const texture = new Texture(await createImageBitmap(await response.blob(), options));
      return Object.assign(texture, { flipY: false, needsUpdate: true });
    } catch (error) {
      throw new Error(`${path} cannot be decoded: ${messageOf(error)}`);
    }
  }
}
