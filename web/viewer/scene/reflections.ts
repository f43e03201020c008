import {
  CubeCamera,
  HalfFloatType,
  LinearMipmapLinearFilter,
  Scene,
  type Texture,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from "three";
import { type Sky, studioSky } from "./sky";

/** The cubemap's last mipmap, which has one texel a face. */
export const coarsestReflection = 7;

/**
 * The sky as surfaces mirror it. As in Unity, a rougher one reads a coarser mipmap. three.js's own prefiltering takes
 * many seconds where there is no graphics card.
 */
export class Reflections {
  private readonly target = new WebGLCubeRenderTarget(2 ** coarsestReflection, {
    type: HalfFloatType,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    depthBuffer: false,
  });
  private readonly studio = studioSky();

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Without a sky, the studio's. Each call draws over the one before. */
  of(sky: Sky = this.studio): Texture {
    const scene = new Scene().add(Object.assign(sky.clone(), { visible: true }));
    new CubeCamera(0.1, 10, this.target).update(this.renderer, scene);
    return this.target.texture;
  }
}
