// What Unity's lighting needs beyond three.js's materials: ambient light, reflections, lightmaps and light probes.
import {
  type IUniform,
  type Material,
  type Mesh,
  MeshStandardMaterial,
  type Texture,
  Vector3,
  type Vector3Tuple,
} from "three";
import type { Content, Item } from "../content";
import type { Files } from "../load/files";
import { type Lighting, read } from "../output";
import { coarsestReflection } from "./reflections";

export interface Patch {
  uniforms: Record<string, IUniform>;
  /** Code for the top of the fragment shader. */
  declarations: string;
  /** Code to run after the fragment shader's chunk of that name. */
  chunk: string;
  code: string;
}

/** Adds to the patches that the material has. */
export function patch(material: Material, { uniforms, declarations, chunk, code }: Patch): void {
  const earlier = material.onBeforeCompile;
  const key = material.customProgramCacheKey() + code;
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader, renderer) => {
    earlier(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.fragmentShader = declarations + shader.fragmentShader.replace(`#include <${chunk}>`, `$&\n${code}`);
  };
}

/** Irradiance, as nine RGB factors of 1, y, z, x, xy, yz, 3z² - 1, xz and x² - y². */
export type Irradiance = Float32Array;

const cosineLobe = [0.886227, 1.023328, 1.023328, 1.023328, 0.858086, 0.858086, 0.247708, 0.858086, 0.429043];

function fromHarmonics(harmonics: Vector3Tuple[]): Irradiance {
  return Float32Array.from(
    cosineLobe.flatMap((factor, i) => (harmonics[i] ?? [0, 0, 0]).map((value) => value * factor)),
  );
}

/** The parabola in y through the three colours. */
function fromGradient(sky: Vector3Tuple, equator: Vector3Tuple, ground: Vector3Tuple): Irradiance {
  const factors = new Float32Array(27);
  for (const channel of [0, 1, 2] as const) {
    const bend = (sky[channel] + ground[channel]) / 2 - equator[channel];
    factors[channel] = equator[channel] + bend / 3;
    factors[3 + channel] = (sky[channel] - ground[channel]) / 2;
    factors[18 + channel] = -bend / 6;
    factors[24 + channel] = -bend / 2;
  }
  return factors.map((factor) => factor * Math.PI);
}

/** Undefined if it has to come from the sky's picture. */
export function ambientOf({ ambient }: Lighting): Irradiance | undefined {
  if (ambient?.harmonics) return fromHarmonics(ambient.harmonics);
  const { color, sky = color, equator = color, ground = color } = ambient ?? {};
  return sky && equator && ground && fromGradient(sky, equator, ground);
}

const declarations = `
uniform vec3 ambientFactors[9], probeFactors[9];
uniform float skyShare, reflectedShare, bakedShare;
uniform samplerCube reflected;
vec3 irradianceOf(vec3 f[9], vec3 n) {
  return max(f[0] + f[1] * n.y + f[2] * n.z + f[3] * n.x + f[4] * n.x * n.y + f[5] * n.y * n.z
             + f[6] * (3.0 * n.z * n.z - 1.0) + f[7] * n.x * n.z + f[8] * (n.x * n.x - n.y * n.y), 0.0);
}
`;

const code = `
vec3 outwards = normalize((vec4(geometryNormal, 0.0) * viewMatrix).xyz);
irradiance = irradianceOf(ambientFactors, outwards);
irradiance += skyShare * PI * textureLod(reflected, outwards, ${coarsestReflection}.0).rgb;
vec3 mirrored = (vec4(reflect(-geometryViewDir, geometryNormal), 0.0) * viewMatrix).xyz;
float blur = material.roughness * (1.7 - 0.7 * material.roughness) * ${coarsestReflection}.0;
radiance += reflectedShare * textureLod(reflected, mirrored, blur).rgb;
#if defined(USE_LIGHTMAP)
  irradiance = mix(irradiance, lightMapIrradiance, bakedShare);
#elif defined(USE_PROBE)
  irradiance = mix(irradiance, irradianceOf(probeFactors, outwards), bakedShare);
#endif
`;

interface Probes {
  positions: Vector3Tuple[];
  harmonics: Vector3Tuple[][];
}

/** Finding each object's nearest probe takes too long past this many pairs. */
const mostProbePairs = 20_000_000;

function nearestProbe(mesh: Mesh, positions: Vector3[]): number {
  const centre = mesh.localToWorld(mesh.geometry.boundingSphere?.center.clone() ?? new Vector3());
  const distances = positions.map((position) => position.distanceToSquared(centre));
  return distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance)));
}

function litMeshes({ meshes }: Item) {
  return meshes.filter((mesh) => mesh.material instanceof MeshStandardMaterial) as Mesh<never, MeshStandardMaterial>[];
}

/** The indirect light on one output's materials. */
export class Shading {
  readonly uniforms = {
    ambientFactors: { value: new Float32Array(27) as Irradiance },
    skyShare: { value: 1 },
    reflected: { value: null as Texture | null },
    reflectedShare: { value: 1 },
    bakedShare: { value: 0 },
  };
  hasBake = false;
  private readonly probeOf = new Map<Material, Irradiance>();

  async apply(content: Content, files: Files): Promise<void> {
    const { lighting = {}, items } = content;
    await this.applyLightmaps(items, lighting, files);
    const path = lighting.light_probes;
    const probes: Probes | undefined =
      path && (await files.attempt(async () => (await read(files.folder, path)).json()));
    if (probes?.positions.length) this.applyProbes(items, probes);
    for (const material of new Set(items.flatMap(litMeshes).map((mesh) => mesh.material))) {
      const probe = this.probeOf.get(material);
      if (probe) material.defines = { ...material.defines, USE_PROBE: "" };
      const uniforms = { ...this.uniforms, probeFactors: { value: probe ?? new Float32Array(27) } };
      patch(material, { uniforms, declarations, chunk: "lights_fragment_maps", code });
    }
  }

  private async applyLightmaps(items: Item[], { lightmaps = [] }: Lighting, files: Files): Promise<void> {
    for (const item of items) {
      const place = item.extras.lightmap;
      const lightMap = place && (await files.texture(lightmaps[place.index]?.color));
      if (!lightMap) continue;
      lightMap.channel = place.uv_set;
      lightMap.repeat.fromArray(place.scale);
      lightMap.offset.fromArray(place.offset);
      for (const mesh of litMeshes(item)) {
        mesh.material = Object.assign(mesh.material.clone(), { lightMap, lightMapIntensity: Math.PI });
        this.hasBake = true;
      }
    }
  }

  private applyProbes(items: Item[], probes: Probes): void {
    const meshes = items
      .filter(({ extras }) => !extras.terrain)
      .flatMap(litMeshes)
      .filter((mesh) => !mesh.material.lightMap && !("instanceMatrix" in mesh));
    if (meshes.length * probes.positions.length > mostProbePairs) return;
    const positions = probes.positions.map((position) => new Vector3(...position));
    const copies = new Map<string, MeshStandardMaterial>();
    for (const mesh of meshes) {
      const probe = nearestProbe(mesh, positions);
      const key = `${mesh.material.uuid}/${probe}`;
      mesh.material = copies.get(key) ?? mesh.material.clone();
      copies.set(key, mesh.material);
      this.probeOf.set(mesh.material, fromHarmonics(probes.harmonics[probe] ?? []));
      this.hasBake = true;
    }
  }
}
