import { Color, Fog, FogExp2, Group, type Scene, type Vector3 } from "three";
import type { Files } from "../load/files";
import type { Lighting } from "../output";
import type { Settings } from "../settings";
import type { Reflections } from "./reflections";
import { ambientOf, type Irradiance, type Shading } from "./shading";
import { cubemapSky, proceduralSky, type Sky } from "./sky";

/** From outside a scene, fog is thinned until its nearest part is at this share of where fog is half thick. */
const clearShare = 0.3;

/** `outside` is how far the camera is from the scene, of which dense fog would leave nothing to see. */
function fogOf({ mode, color, start = 0, end = 1, density = 0 }: NonNullable<Lighting["fog"]>, outside: number) {
  const tint = new Color().fromArray(color);
  const squaredHalf = Math.sqrt(Math.LN2);
  const half = mode === "linear" ? (start + end) / 2 : (mode === "exponential" ? Math.LN2 : squaredHalf) / density;
  const stretch = Math.max(1, outside / (clearShare * half));
  // three.js has no plain exponential fog, so the squared one that is half thick at the same distance stands in.
  return mode === "linear"
    ? new Fog(tint, start * stretch, end * stretch)
    : new FogExp2(tint, squaredHalf / half / stretch);
}

/** A scene's sky, reflections, ambient light and fog, or the studio's. */
export class Surroundings {
  readonly group = new Group();
  sky: Sky | undefined;
  private reflected: Sky | undefined;
  private readonly ambient: Irradiance | undefined;

  constructor(private readonly lighting: Lighting) {
    this.ambient = ambientOf(lighting);
  }

  async load(files: Files, sun: Vector3): Promise<void> {
    const { skybox, reflection } = this.lighting;
    const [picture, mirrored] = await Promise.all([files.texture(skybox?.cubemap), files.texture(reflection?.cubemap)]);
    if (skybox && picture) this.sky = cubemapSky(picture, skybox);
    else if (skybox?.atmosphere_thickness !== undefined) this.sky = proceduralSky(skybox, sun);
    this.reflected = mirrored ? cubemapSky(mirrored, {}) : this.sky;
    for (const sky of [this.reflected, this.sky]) if (sky) this.group.add(Object.assign(sky, { visible: false }));
  }

  /** Keeps the scene's own object where it can, since a new one has every material set up again. */
  placeFog(scene: Scene, settings: Settings, outside: number): void {
    const fog = settings.sceneLighting && settings.fog && this.lighting.fog;
    scene.fog = fog ? Object.assign(scene.fog ?? fogOf(fog, 0), fogOf(fog, outside)) : null;
  }

  apply({ uniforms }: Shading, settings: Settings, reflections: Reflections): void {
    const own = settings.sceneLighting;
    const ambient = own ? this.ambient : undefined;
    const reflected = own ? this.reflected : undefined;
    // Without a sky of its own, the studio's must not make a dark scene shine.
    const level = ambient && !reflected ? Math.min((ambient[1] ?? 0) / 1.2, 1) : 1;
    uniforms.reflected.value = reflections.of(reflected);
    uniforms.reflectedShare.value = level * (own ? (this.lighting.reflection?.intensity ?? 1) : 1);
    uniforms.ambientFactors.value = ambient ?? new Float32Array(27);
    uniforms.skyShare.value = ambient ? 0 : own ? (this.lighting.ambient?.intensity ?? 1) : 1;
    if (this.sky) this.sky.visible = own && settings.sky;
  }
}
