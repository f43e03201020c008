import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Camera, Light, type Mesh, type Object3D } from "three";
import { type GLTF, GLTFLoader, type GLTFParser } from "three/examples/jsm/loaders/GLTFLoader.js";
import type { Collider, Content, Item, Lamp, Levels } from "../content";
import { read } from "../output";
import { clipsOf } from "./clips";
import type { Files } from "./files";
import type { GltfAnimation, GltfJson, GltfNode } from "./gltf_json";

export async function parseGltf(files: Files, file: string, prepare?: (json: GltfJson) => void): Promise<GLTF> {
  const loader = new GLTFLoader(files.managerFor(file));
  loader.register((parser) => {
    prepare?.(parser.json);
    const isVrm = parser.json.extensions?.VRMC_vrm || parser.json.extensions?.VRM;
    return isVrm ? new VRMLoaderPlugin(parser) : { name: "none" };
  });
  const bytes = await (await read(files.folder, file)).arrayBuffer();
  const isWhole = () => bytes.byteLength >= 12 && new DataView(bytes).getUint32(8, true) <= bytes.byteLength;
  if (!/\.gltf$/i.test(file) && !isWhole()) throw new Error("it is cut short or damaged; convert it again");
  return loader.parseAsync(bytes, "");
}

/** MSFT_lod's stand-ins have no lightmaps and no clips, so each further level's mesh goes back on its own node. */
function restoreLevels({ nodes = [] }: GltfJson): void {
  for (const { extras } of nodes)
    for (const { renderers } of extras?.unity?.lod_group?.levels ?? [])
      for (const { node, mesh, skin, shadow_only } of renderers)
        if (!shadow_only) Object.assign(nodes[node] ?? {}, { mesh, skin });
}

function colliderOf(node: GltfNode, parser: GLTFParser): Collider | undefined {
  const json: GltfJson = parser.json;
  const body = node.extensions?.OMI_physics_body;
  const shape = json.extensions?.OMI_physics_shape?.shapes[(body?.collider ?? body?.trigger)?.shape ?? -1];
  const mesh = json.meshes?.[(shape?.trimesh ?? shape?.convex)?.mesh ?? -1];
  return (
    shape && { shape, isTrigger: !body?.collider, geometries: () => parser.loadGeometries(mesh?.primitives ?? []) }
  );
}

/** Its extras, and what the node only gives the index of. */
function dataOf(node: GltfNode, json: GltfJson, collider?: Collider): object {
  const extras = node.extras?.unity;
  const light = json.extensions?.KHR_lights_punctual?.lights[node.extensions?.KHR_lights_punctual?.light ?? -1];
  return {
    ...extras,
    ...(light && { light: { ...light, ...extras?.light } }),
    ...(node.camera !== undefined && { camera: json.cameras?.[node.camera] }),
    ...(collider && { shape: collider.shape, trigger: collider.isTrigger }),
    ...(node.extensions?.OMI_physics_body?.motion && { motion: node.extensions.OMI_physics_body.motion }),
  };
}

/** By the index of their nodes, each before those below it. */
function itemsOf({ scene, parser }: GLTF): Map<number, Item> {
  const json: GltfJson = parser.json;
  const items = new Map<number, Item>();
  const visit = (object: Object3D, above: Item | undefined) => {
    const index = parser.associations.get(object)?.nodes ?? -1;
    const node = json.nodes?.[index];
    let item = above;
    if (node) {
      const collider = colliderOf(node, parser);
      item = {
        name: node.name ?? "",
        parent: above,
        children: [],
        branch: object,
        object,
        meshes: [],
        extras: node.extras?.unity ?? {},
        data: dataOf(node, json, collider),
        isHidden: node.extensions?.KHR_node_visibility?.visible === false,
        collider,
      };
      above?.children.push(item);
      items.set(index, item);
    }
    if (item && "geometry" in object) item.meshes.push(object as Mesh);
    if (item && object instanceof Light) item.lamp = object as Lamp;
    if (item && object instanceof Camera) item.camera = object;
    for (const child of object.children) visit(child, item);
  };
  visit(scene, undefined);
  return items;
}

function levelsOf(items: Map<number, Item>, json: GltfJson): Levels[] {
  return [...items].flatMap(([index, item]) => {
    const group = json.nodes?.[index]?.extras?.unity?.lod_group;
    const meshes = group?.levels.map(({ renderers }) => renderers.flatMap(({ node }) => items.get(node)?.meshes ?? []));
    return group && meshes ? [{ item, group, meshes }] : [];
  });
}

export async function loadGltf(files: Files, file: string): Promise<Content> {
  let animations: GltfAnimation[] = [];
  const gltf = await parseGltf(files, file, (json) => {
    restoreLevels(json);
    // The loader would read every clip at once, and skip their pointer channels.
    animations = json.animations?.splice(0) ?? [];
  });
  const json: GltfJson = gltf.parser.json;
  const items = itemsOf(gltf);
  return {
    root: gltf.scene,
    items: [...items.values()],
    levels: levelsOf(items, json),
    clips: clipsOf(animations, gltf.parser, items),
    lighting: json.scenes?.[json.scene ?? 0]?.extras?.unity?.lighting,
    vrm: gltf.userData.vrm,
  };
}
