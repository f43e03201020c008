import { MeshStandardMaterial, RepeatWrapping, SRGBColorSpace, type Texture, Vector3, Vector4 } from "three";
import type { Item } from "../content";
import type { Files } from "../load/files";
import type { Terrain } from "../output";
import { type Patch, patch } from "./shading";

/** WebGL promises 16 textures to a shader. A terrain with more layers keeps its baked map. */
const mostLayers = 8;

function blendingCode(count: number): string {
  const layers = Array.from(
    { length: count },
    (_, i) => `
weight = texture2D(weightMaps[${i >> 2}], weightUv)[${i & 3}];
blend += weight * vec4(tints[${i}] * texture2D(layerMaps[${i}], vMapUv * tilings[${i}].xy + tilings[${i}].zw).rgb, 1.0);`,
  );
  return `
vec2 weightSize = vec2(textureSize(weightMaps[0], 0));
vec2 weightUv = (vMapUv * (weightSize - 1.0) + 0.5) / weightSize;
vec4 blend = vec4(0.0);
float weight;${layers.join("")}
if (blend.a > 0.0) diffuseColor.rgb = mix(diffuseColor.rgb, blend.rgb / blend.a, layerShare);`;
}

/** Takes the mesh's UVs to a layer's. Both have V downwards, and Unity's Z runs the other way. */
function tilingOf([width, , length]: Terrain["size"], { tile_size, tile_offset }: NonNullable<Terrain["layers"]>[0]) {
  const [across, along] = tile_size ?? [1, 1];
  const [x, z] = tile_offset ?? [0, 0];
  return new Vector4(width / across, length / along, x / across, -(length + z) / along);
}

/** Blends terrains' layers as they are drawn, which is sharp from close by, where the baked map is not. */
export class TerrainLayers {
  readonly share = { value: 1 };
  readonly textures: Texture[] = [];

  async apply(items: Item[], files: Files): Promise<void> {
    const done = new Set<MeshStandardMaterial>();
    for (const { extras, meshes } of items) {
      const material = meshes[0]?.material;
      if (!extras.terrain || !(material instanceof MeshStandardMaterial) || done.has(material)) continue;
      done.add(material);
      // A map that repeats is no bake: the terrain has one layer, or a material of its own.
      if (!material.map || material.map.wrapS === RepeatWrapping) continue;
      const blending = await this.blendingOf(extras.terrain, files);
      if (blending) patch(material, blending);
    }
  }

  private async blendingOf({ size, layers = [], weight_maps = [] }: Terrain, files: Files): Promise<Patch | undefined> {
    if (layers.length > mostLayers || weight_maps.length === 0 || weight_maps.length * 4 < layers.length) return;
    const paths = [...layers.map(({ color_map }) => color_map), ...weight_maps];
    const textures = (await Promise.all(paths.map((path) => files.texture(path)))).filter((texture) => !!texture);
    if (textures.length < paths.length) return;
    this.textures.push(...textures);
    const layerMaps = textures.slice(0, layers.length);
    for (const map of layerMaps)
      Object.assign(map, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace, anisotropy: 8 });
    const count = layers.length;
    return {
      uniforms: {
        layerShare: this.share,
        layerMaps: { value: layerMaps },
        weightMaps: { value: textures.slice(count) },
        tints: { value: layers.map(({ tint = [1, 1, 1] }) => new Vector3(...tint)) },
        tilings: { value: layers.map((layer) => tilingOf(size, layer)) },
      },
      declarations: `uniform float layerShare; uniform sampler2D layerMaps[${count}], weightMaps[${weight_maps.length}];
uniform vec3 tints[${count}]; uniform vec4 tilings[${count}];\n`,
      chunk: "map_fragment",
      code: blendingCode(count),
    };
  }
}
