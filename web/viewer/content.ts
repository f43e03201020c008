// One output as the viewer holds it, whether it came as glTF or as an entity list.
import type { VRM } from "@pixiv/three-vrm";
import type { BufferGeometry, Camera, DirectionalLight, Material, Mesh, Object3D, PointLight, SpotLight } from "three";
import type { Extras, Lighting, LodGroup, Shape } from "./output";

export type Lamp = DirectionalLight | PointLight | SpotLight;

export interface Collider {
  shape: Shape<unknown>;
  isTrigger: boolean;
  /** Of a shape that is a mesh. */
  geometries(): Promise<BufferGeometry[]>;
}

/** A row of the hierarchy. */
export interface Item {
  name: string;
  parent?: Item;
  children: Item[];
  /** Holds the objects of all items below, so that hiding it hides them. */
  branch: Object3D;
  /** Where it stands. In glTF this is the branch too. */
  object: Object3D;
  meshes: Mesh[];
  extras: Extras;
  /** All that the file says of it, to be shown. */
  data: object;
  /** As the file has it. */
  isHidden: boolean;
  /** A clip moves it, or something above it. */
  moves?: boolean;
  lamp?: Lamp;
  camera?: Camera;
  collider?: Collider;
}

export interface Levels {
  item: Item;
  group: LodGroup<unknown>;
  meshes: Mesh[][];
}

/** A clip that is ready to play. */
export interface Motion {
  duration: number;
  pose(time: number): void;
  /** Puts back all that it changed. */
  rest(): void;
}

export interface Clip {
  name: string;
  loops: boolean;
  /** The clip's own name in Unity, and its file. */
  origin?: { clip?: string; source?: string };
  /** The first that it moves. */
  item?: Item;
  load(): Promise<Motion>;
}

export interface Content {
  root: Object3D;
  /** Each before those below it. */
  items: Item[];
  levels: Levels[];
  clips: Clip[];
  lighting?: Lighting;
  vrm?: VRM;
}

export function materialsOf(mesh: Mesh): Material[] {
  return [mesh.material].flat();
}

export function meshesOf(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  // Lines and points are drawn, picked and bounded as meshes are.
  object.traverse((part) => "geometry" in part && meshes.push(part as Mesh));
  return meshes;
}

export function isShown(object: Object3D): boolean {
  for (let above: Object3D | null = object; above; above = above.parent) if (!above.visible) return false;
  return true;
}

/** From the top down to the item itself. */
export function lineageOf(item: Item): Item[] {
  const lineage: Item[] = [];
  for (let above: Item | undefined = item; above; above = above.parent) lineage.push(above);
  return lineage.reverse();
}

export function pathOf(item: Item): string {
  return lineageOf(item)
    .map(({ name }) => name)
    .join("/");
}

export function withAllBelow(item: Item): Item[] {
  const items = [item];
  for (const { children } of items) for (const child of children) items.push(child);
  return items;
}

export function trianglesOf(mesh: Mesh): number {
  const corners = mesh.geometry.index?.count ?? mesh.geometry.attributes.position?.count ?? 0;
  return mesh.isMesh ? (corners / 3) * (mesh.count ?? 1) : 0;
}
