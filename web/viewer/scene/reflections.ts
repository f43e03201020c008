import { PMREMGenerator, Scene, type Texture, type WebGLRenderer, type WebGLRenderTarget } from "three";
import { type Sky, studioSky } from "./sky";

/** Skies, blurred for each roughness. The studio's is kept from one output to the next. */
export class Reflections {
  private readonly generator: PMREMGenerator;
  private studio: WebGLRenderTarget | undefined;
  private latest: { sky: Sky; target: WebGLRenderTarget } | undefined;

  constructor(renderer: WebGLRenderer) {
    this.generator = new PMREMGenerator(renderer);
  }

  /** Without a sky, the studio's. */
  of(sky: Sky | undefined): Texture {
    if (!sky) {
      this.studio ??= this.blur(studioSky());
      return this.studio.texture;
    }
    if (sky !== this.latest?.sky) {
      this.latest?.target.dispose();
      this.latest = { sky, target: this.blur(Object.assign(sky.clone(), { visible: true })) };
    }
    return this.latest.target.texture;
  }

  private blur(sky: Sky): WebGLRenderTarget {
    return this.generator.fromScene(new Scene().add(sky), 0, 0.1, 10, { size: 64 });
  }
}
