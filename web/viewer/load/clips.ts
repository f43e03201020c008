import {
  DiscreteInterpolant,
  LinearInterpolant,
  MathUtils,
  type MeshStandardMaterial,
  PerspectiveCamera,
  QuaternionLinearInterpolant,
} from "three";
import type { GLTFParser } from "three/examples/jsm/loaders/GLTFLoader.js";
import { type Clip, type Item, type Motion, materialsOf } from "../content";
import type { GltfAnimation, GltfChannel, GltfJson } from "./gltf_json";

/** Something that a channel sets. */
interface Property {
  toArray(): ArrayLike<number>;
  fromArray(values: ArrayLike<number>): unknown;
}

function scalar(get: () => number, set: (value: number) => void): Property {
  return { toArray: () => [get()], fromArray: (values) => set(values[0] ?? 0) };
}

function member<Key extends string>(holder: Record<Key, number>, key: Key): Property {
  return scalar(
    () => holder[key],
    (value) => Object.assign(holder, { [key]: value }),
  );
}

function weights(influences: number[]): Property {
  return { toArray: () => [...influences], fromArray: (values) => Object.assign(influences, values) };
}

function baseColor(material: MeshStandardMaterial): Property {
  return {
    toArray: () => [...material.color, material.opacity],
    fromArray: (values) => {
      material.color.fromArray(values);
      material.opacity = values[3] ?? 1;
    },
  };
}

function visibility({ branch }: Item): Property {
  return scalar(
    () => Number(branch.visible),
    (value) => Object.assign(branch, { visible: value > 0 }),
  );
}

function fieldOfView(camera: PerspectiveCamera): Property {
  return scalar(
    () => MathUtils.degToRad(camera.fov),
    (value) => Object.assign(camera, { fov: MathUtils.radToDeg(value) }),
  );
}

/** By a pointer's last word. `materials` are those of the item that the pointer means. */
const properties: Record<string, (item: Item, materials: MeshStandardMaterial[]) => Property[]> = {
  translation: ({ object }) => [object.position],
  rotation: ({ object }) => [object.quaternion],
  scale: ({ object }) => [object.scale],
  weights: ({ meshes }) => meshes.map((mesh) => weights(mesh.morphTargetInfluences ?? [])),
  visible: (item) => [visibility(item)],
  color: ({ lamp }) => (lamp ? [lamp.color] : []),
  intensity: ({ lamp }) => (lamp ? [member(lamp, "intensity")] : []),
  range: ({ lamp }) => (lamp && "distance" in lamp ? [member(lamp, "distance")] : []),
  yfov: ({ camera }) => (camera instanceof PerspectiveCamera ? [fieldOfView(camera)] : []),
  baseColorFactor: (_, materials) => materials.map(baseColor),
  emissiveFactor: (_, materials) => materials.flatMap(({ emissive }) => (emissive ? [emissive] : [])),
};

/** The items that use each node, light, camera and material, by names such as `lights/3`. */
function usersOf(parser: GLTFParser, items: Map<number, Item>): Map<string, Set<Item>> {
  const json: GltfJson = parser.json;
  const users = new Map<string, Set<Item>>();
  const add = (holder: string, item: Item) => users.set(holder, (users.get(holder) ?? new Set()).add(item));
  for (const [index, item] of items) {
    const node = json.nodes?.[index];
    add(`nodes/${index}`, item);
    if (item.lamp) add(`lights/${node?.extensions?.KHR_lights_punctual?.light}`, item);
    if (item.camera) add(`cameras/${node?.camera}`, item);
    for (const material of item.meshes.flatMap(materialsOf)) {
      // On the material, since lighting may yet replace it with a copy.
      material.userData.holder = `materials/${parser.associations.get(material)?.materials}`;
      add(material.userData.holder, item);
    }
  }
  return users;
}

function propertiesOf({ target }: GltfChannel, users: Map<string, Set<Item>>): Property[] {
  const pointer = target.extensions?.KHR_animation_pointer?.pointer ?? `/nodes/${target.node}/${target.path}`;
  const [, holder = "", word = ""] = /(\w+\/\d+).*\/(\w+)$/.exec(pointer) ?? [];
  return [...(users.get(holder) ?? [])].flatMap((item) => {
    const materials = item.meshes.flatMap(materialsOf).filter(({ userData }) => userData.holder === holder);
    return properties[word]?.(item, materials as MeshStandardMaterial[]) ?? [];
  });
}

async function motionOf(animation: GltfAnimation, parser: GLTFParser, users: Map<string, Set<Item>>): Promise<Motion> {
  const numbers = async (accessor = -1) => (await parser.getDependency("accessor", accessor)).array as Float32Array;
  const tracks = await Promise.all(
    animation.channels.map(async (channel) => {
      const sampler = animation.samplers[channel.sampler];
      const [times, values] = await Promise.all([numbers(sampler?.input), numbers(sampler?.output)]);
      const Smooth = channel.target.path === "rotation" ? QuaternionLinearInterpolant : LinearInterpolant;
      const Curve = sampler?.interpolation === "STEP" ? DiscreteInterpolant : Smooth;
      const curve = new Curve(times, values, values.length / times.length);
      const targets = propertiesOf(channel, users).map((property) => ({ property, before: property.toArray() }));
      return { curve, targets, end: times.at(-1) ?? 0 };
    }),
  );
  return {
    duration: tracks.reduce((latest, { end }) => Math.max(latest, end), 0),
    pose(time) {
      for (const { curve, targets } of tracks)
        for (const { property } of targets) property.fromArray(curve.evaluate(time));
    },
    rest() {
      for (const { targets } of tracks) for (const { property, before } of targets) property.fromArray(before);
    },
  };
}

/** It also marks the items that the clips move. */
export function clipsOf(animations: GltfAnimation[], parser: GLTFParser, items: Map<number, Item>): Clip[] {
  if (animations.length === 0) return [];
  const moved = new Set(animations.flatMap(({ channels }) => channels.map(({ target }) => target.node)));
  for (const [index, item] of items) item.moves = moved.has(index) || item.parent?.moves;
  const users = usersOf(parser, items);
  return animations.map((animation, index) => ({
    name: animation.name ?? `Clip ${index + 1}`,
    loops: animation.extras?.loop ?? true,
    origin: animation.extras?.unity,
    item: items.get(animation.channels[0]?.target.node ?? -1),
    load: () => motionOf(animation, parser, users),
  }));
}
