import { Color, Fog, FogExp2, Group, type Scene, type Vector3 } from "three";
import type { Files } from "../load/files";
import type { Lighting } from "../output";
import type { Settings } from "../settings";
import type { Reflections } from "./reflections";
import { ambientOf, type Irradiance, type Shading } from "./shading";
import { cubemapSky, proceduralSky, type Sky } from "./sky";

/** three.js has no plain exponential fog. The squared one of this density is half thick at the same distance. */
const squaredDensityShare = 1.2;

function fogOf({ fog }: Lighting): Fog | FogExp2 | null {
  if (!fog) return null;
  const color = new Color().fromArray(fog.color);
  if (fog.mode === "linear") return new Fog(color, fog.start, fog.end);
  return new FogExp2(color, (fog.density ?? 0) * (fog.mode === "exponential" ? squaredDensityShare : 1));
}

/** A scene's sky, reflections, ambient light and fog, or the studio's. */
export class Surroundings {
  readonly group = new Group();
  readonly fog: Fog | FogExp2 | null;
  sky: Sky | undefined;
  private reflected: Sky | undefined;

  private readonly ambient: Irradiance | undefined;

  constructor(private readonly lighting: Lighting) {
    this.fog = fogOf(lighting);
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

  apply(scene: Scene, { uniforms }: Shading, settings: Settings, reflections: Reflections): void {
    const own = settings.sceneLighting;
    const ambient = own ? this.ambient : undefined;
    const reflected = own ? this.reflected : undefined;
    // Without a sky of its own, the studio's must not make a dark scene shine.
    const level = ambient && !reflected ? Math.min((ambient[1] ?? 0) / 1.2, 1) : 1;
    scene.environment = reflections.of(reflected);
    scene.environmentIntensity = level * ((own && this.lighting.reflection?.intensity) || 1);
    scene.fog = own && settings.fog ? this.fog : null;
    uniforms.ambientFactors.value = ambient ?? new Float32Array(27);
    uniforms.skyShare.value = ambient
      ? 0
      : own
        ? (this.lighting.ambient?.intensity ?? 1) / scene.environmentIntensity
        : 1;
    if (this.sky) this.sky.visible = own && settings.sky;
  }
}
