import { DirectionalLight, Group, HemisphereLight, PointLight, type Sphere, SpotLight, Vector3 } from "three";
import { type Item, isShown, type Lamp } from "../content";
import type { Settings } from "../settings";

type Source = Item & { lamp: Lamp };

/** A shader takes only so many lights. Of more, those that give most to what is looked at are used. */
const kinds = [
  { Kind: DirectionalLight, most: 3 },
  { Kind: PointLight, most: 12 },
  { Kind: SpotLight, most: 6 },
];

/** A sun brighter than this is in physical units, as in HDRP, and all lights are scaled down with it. */
const brightestPlainSun = 50;

const studioDirection = new Vector3(0.35, 0.8, 0.5).normalize();

function positionOf(lamp: Lamp): Vector3 {
  return new Vector3().setFromMatrixPosition(lamp.matrixWorld);
}

/** Against the way that it shines. */
function backOf(lamp: Lamp): Vector3 {
  return new Vector3().setFromMatrixColumn(lamp.matrixWorld, 2).normalize();
}

/** The lights that are drawn. They stand in for the output's own, or light it as in a studio. */
export class Lamps {
  readonly group = new Group();
  readonly sources: Source[];
  /** The brightest directional light, and the way to it. */
  readonly sun: Source | undefined;
  readonly sunDirection: Vector3;
  private readonly key = new DirectionalLight();
  private readonly pools: { sources: Source[]; lamps: Lamp[] }[];
  private readonly scale: number;

  constructor(items: Item[]) {
    this.sources = items.filter((item): item is Source => !!item.lamp);
    for (const { lamp } of this.sources) lamp.layers.disableAll();
    this.pools = kinds.map(({ Kind, most }) => {
      const sources = this.sources.filter(({ lamp }) => lamp instanceof Kind);
      return { sources, lamps: sources.slice(0, most).map(() => new Kind()) };
    });
    this.pools[0]?.lamps.splice(0, 1, this.key);
    this.sun = this.pools[0]?.sources.toSorted((a, b) => b.lamp.intensity - a.lamp.intensity)[0];
    const sun = this.sun?.lamp;
    this.sunDirection = sun ? backOf(sun) : studioDirection;
    this.scale = sun && sun.intensity > brightestPlainSun ? Math.PI / sun.intensity : 1;
    this.key.shadow.mapSize.setScalar(2048);
    this.key.shadow.radius = 2;
    for (const lamp of this.pools.flatMap(({ lamps }) => lamps))
      this.group.add(lamp, ...("target" in lamp ? [lamp.target] : []));
    // For toon materials. The others get their ambient light from Shading.
    this.group.add(new HemisphereLight(0xffffff, 0xccc4bb, 0.9));
  }

  /** `focus` is what is looked at, and `bounds` all that there is. */
  update(settings: Settings, usesBake: boolean, focus: Sphere, bounds: Sphere): void {
    const isOn = ({ extras, lamp }: Source) =>
      settings.sceneLighting && isShown(lamp) && !(usesBake && extras.light?.mode === "baked");
    const worth = ({ lamp }: Source) =>
      lamp.intensity / ("distance" in lamp ? 1 + positionOf(lamp).distanceToSquared(focus.center) : 1);

    for (const { sources, lamps } of this.pools) {
      const chosen = sources.filter(isOn).sort((a, b) => worth(b) - worth(a));
      for (const [index, lamp] of lamps.entries()) this.standIn(lamp, chosen[index]?.lamp);
    }
    if (!settings.sceneLighting) {
      this.key.color.set(0xfff6ea);
      this.key.intensity = 2.2;
      this.key.position.copy(this.key.target.position).add(studioDirection);
    }
    this.key.castShadow = settings.shadows && this.key.intensity > 0;
    this.fitShadows(focus.radius < bounds.radius ? focus : bounds, bounds);
  }

  dispose(): void {
    this.key.dispose();
  }

  private standIn(lamp: Lamp, source: Lamp | undefined): void {
    lamp.intensity = (source?.intensity ?? 0) * this.scale;
    if (!source) return;
    lamp.color.copy(source.color);
    lamp.position.copy(positionOf(source));
    if ("target" in lamp) lamp.target.position.copy(lamp.position).sub(backOf(source));
    if ("distance" in source) Object.assign(lamp, { distance: source.distance });
    if ("angle" in source) Object.assign(lamp, { angle: source.angle, penumbra: source.penumbra });
  }

  private fitShadows({ center, radius }: Sphere, bounds: Sphere): void {
    const { position, target, shadow } = this.key;
    const reach = Math.min(bounds.radius + bounds.center.distanceTo(center), 20 * radius);
    position.sub(target.position).setLength(reach).add(center);
    target.position.copy(center);
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: reach + 3 * radius,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = radius / 400;
  }
}
