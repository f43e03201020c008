import {
  DirectionalLight,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  type Mesh,
  type Object3D,
  PerspectiveCamera,
  PointLight,
  Quaternion,
  SpotLight,
  Vector3,
  type Vector3Tuple,
} from "three";
import { clone } from "three/examples/jsm/utils/SkeletonUtils.js";
import { type Content, type Item, type Lamp, type Levels, meshesOf } from "../content";
import { type Extras, type Lighting, type LodGroup, type Placement, read, type Shape } from "../output";
import type { Files } from "./files";
import { parseGltf } from "./gltf";

interface LightJson {
  type: string;
  color: Vector3Tuple;
  intensity: number;
  range?: number;
  spot?: { innerConeAngle: number; outerConeAngle: number };
}

type Renderer = Placement & { id: string; mesh: string };

interface Entity extends Placement, Extras {
  type: string;
  id: string;
  name: string;
  path: string;
  hidden?: boolean;
  mesh?: string;
  morph_weights?: number[];
  instances?: Placement[];
  lod_group?: LodGroup<Renderer>;
  shape?: Shape<string>;
  trigger?: boolean;
  light?: LightJson & Extras["light"];
  camera?: { perspective?: { yfov: number } };
}

type Models = Map<string | undefined, Object3D | undefined>;

function matrixOf({ matrix, position, rotation, scale }: Placement): Matrix4 {
  if (matrix) return new Matrix4().fromArray(matrix);
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...scale));
}

function placed(placement: Placement): Group {
  const group = new Group();
  group.applyMatrix4(matrixOf(placement));
  // Composing it again would lose its shear.
  return Object.assign(group, { matrix: matrixOf(placement), matrixAutoUpdate: false });
}

function lampOf({ type, color, intensity, range = 0, spot }: LightJson): Lamp {
  const lamp = spot
    ? new SpotLight(undefined, intensity, range, spot.outerConeAngle, 1 - spot.innerConeAngle / spot.outerConeAngle)
    : type === "point"
      ? new PointLight(undefined, intensity, range)
      : new DirectionalLight(undefined, intensity);
  lamp.color.fromArray(color);
  lamp.position.setScalar(0);
  return lamp;
}

function instancesOf(model: Object3D, places: Placement[]): Mesh[] {
  return meshesOf(model).map(({ geometry, material }) => {
    const mesh = new InstancedMesh(geometry, material, places.length);
    for (const [index, place] of places.entries()) mesh.setMatrixAt(index, matrixOf(place));
    return mesh;
  });
}

function addModel(item: Item, model: Object3D, { instances, morph_weights }: Entity): void {
  const parts = instances ? instancesOf(model, instances) : [clone(model)];
  // Instances are placed in the world.
  (instances ? item.branch : item.object).add(...parts);
  item.meshes = parts.flatMap(meshesOf);
  for (const mesh of item.meshes) Object.assign(mesh.morphTargetInfluences ?? [], morph_weights);
}

function itemOf(entity: Entity, parent: Item | undefined, models: Models): Item {
  const { name, path, position, rotation, scale, ...data } = entity;
  const isFurther = parent?.extras.id === entity.id;
  const object = placed(entity);
  const item: Item = {
    name: isFurther ? entity.type : name,
    parent,
    children: [],
    branch: new Group().add(object),
    object,
    meshes: [],
    extras: { ...data, helper: isFurther },
    data,
    isHidden: entity.hidden ?? false,
  };
  const { type, light, camera, shape } = entity;
  const model = models.get(entity.mesh);
  if (type === "model" && model) addModel(item, model, entity);
  // Lists from version 0.1.0 have this key twice, and the one that counts has only the mode.
  if (type === "light" && light?.color) item.lamp = lampOf(light);
  if (type === "camera") item.camera = new PerspectiveCamera(MathUtils.radToDeg(camera?.perspective?.yfov ?? 1));
  for (const part of [item.lamp, item.camera]) if (part) object.add(part);
  if (shape) {
    const hull = models.get((shape.trimesh ?? shape.convex)?.mesh);
    const geometries = async () => (hull ? meshesOf(hull).map(({ geometry }) => geometry) : []);
    item.collider = { shape, isTrigger: entity.trigger ?? false, geometries };
  }
  return item;
}

async function modelsOf(files: Files, entities: Entity[]): Promise<Models> {
  const named = entities.flatMap(({ mesh, shape, lod_group }) => [
    mesh ?? (shape?.trimesh ?? shape?.convex)?.mesh,
    ...(lod_group?.levels.flatMap(({ renderers }) => renderers.map(({ mesh }) => mesh)) ?? []),
  ]);
  const models: Models = new Map();
  const queue = new Set(named).values();
  const work = async () => {
    for (const file of queue) if (file) models.set(file, (await files.attempt(() => parseGltf(files, file)))?.scene);
  };
  // A browser refuses thousands of requests at once.
  await Promise.all(Array.from({ length: 8 }, work));
  return models;
}

/** Only the first level's renderers are entities, so those of the others get their meshes here. */
function levelsOf(item: Item, group: LodGroup<Renderer>, drawers: Map<string, Item>, models: Models): Levels {
  const meshesOfRenderer = (renderer: Renderer & { shadow_only?: boolean }) => {
    const drawer = drawers.get(renderer.id) ?? item;
    const model = models.get(renderer.mesh);
    if (drawer.meshes.length === 0 && model && !renderer.shadow_only) {
      const object = placed(renderer).add(clone(model));
      drawer.branch.add(object);
      drawer.meshes = meshesOf(object);
    }
    return drawer.meshes;
  };
  return { item, group, meshes: group.levels.map(({ renderers }) => renderers.flatMap(meshesOfRenderer)) };
}

/** The hierarchy is made again from the paths. An object's further entities hang below its first. */
export async function loadEntities(files: Files, file: string): Promise<Content> {
  const { entities, lighting }: { entities: Entity[]; lighting?: Lighting } = await (
    await read(files.folder, file)
  ).json();
  if (!Array.isArray(entities)) throw new Error("it is not an entity list");
  const models = await modelsOf(files, entities);
  const root = new Group();
  const objects = new Map<string, Item>();
  const latestAt = new Map<string, Item>();
  // By id: the item that has the object's mesh, or else the object's own.
  const drawers = new Map<string, Item>();
  const made = entities.map((entity) => {
    const { id, name, path } = entity;
    const first = objects.get(id);
    const item = itemOf(entity, first ?? latestAt.get(path.slice(0, -name.length - 1)), models);
    item.parent?.children.push(item);
    (item.parent?.branch ?? root).add(item.branch);
    if (!first) objects.set(id, item);
    if (!first) latestAt.set(path, item);
    if (!first || (item.meshes.length > 0 && !entity.instances)) drawers.set(id, item);
    if (entity.terrain) Object.assign(drawers.get(id)?.extras ?? {}, { terrain: entity.terrain });
    return { item, group: entity.lod_group };
  });
  const levels = made.flatMap(({ item, group }) => (group ? [levelsOf(item, group, drawers, models)] : []));
  return { root, items: made.map(({ item }) => item), levels, clips: [], lighting };
}
