// An output folder, and the parts of its JSON that the viewer reads. schemas/ has them in full.
import type { Matrix4Tuple, QuaternionTuple, Vector2Tuple, Vector3Tuple } from "three";
import type { UiElement, UiText } from "./ui_json";

/** Gives the address of a file by its path below the output folder, unless it is known not to be there. */
export type Folder = (path: string) => string | undefined;

export function addressOf(folder: Folder, path: string): string {
  const address = folder(path);
  if (address === undefined) throw new Error(`${path} is not in the output`);
  return address;
}

export async function read(folder: Folder, path: string): Promise<Response> {
  const response = await fetch(addressOf(folder, path));
  if (!response.ok) throw new Error(`${path} is not in the output`);
  return response;
}

export interface Output {
  kind: string;
  source: string;
  name: string;
  file: string;
  serialized_file?: string;
  path_id?: string;
}

export interface ReportEntry {
  level: "error" | "warning" | "info";
  code: string;
  asset: string;
  object: string;
  message: string;
  count: number;
  /** The outputs that it concerns, and the ids of its objects. Reports of release 0.1.0 have neither. */
  files?: string[];
  ids?: string[];
}

export interface Report {
  entries: ReportEntry[];
  shaders: { name: string; materials: number; mapping: string }[];
  totals: Record<string, { seen: number; converted: number }>;
}

export interface Conversion {
  folder: Folder;
  outputs: Output[];
  report?: Report;
}

export async function readOutputs(folder: Folder): Promise<Output[]> {
  const manifest: { outputs: Output[] } = await (await read(folder, "manifest.json")).json();
  return manifest.outputs;
}

export async function readConversion(folder: Folder): Promise<Conversion> {
  const outputs = await readOutputs(folder);
  const report: Report | undefined = await read(folder, "report.json").then(
    (response) => response.json(),
    () => undefined,
  );
  const kinds = ["scene", "prefab", "model", "mesh"];
  const drawable = outputs.filter(({ file }) => /\.(glb|gltf|vrm|json)$/i.test(file));
  return { folder, report, outputs: kinds.flatMap((kind) => drawable.filter((output) => output.kind === kind)) };
}

export interface Lighting {
  lightmaps?: { color?: string }[];
  light_probes?: string;
  ambient?: { mode: "color" | "gradient" | "skybox"; intensity?: number; harmonics?: Vector3Tuple[] } & Partial<
    Record<"color" | "sky" | "equator" | "ground", Vector3Tuple>
  >;
  reflection?: { cubemap: string; intensity: number };
  skybox?: Skybox;
  fog?: { mode: string; color: Vector3Tuple; start?: number; end?: number; density?: number };
}

export interface Skybox {
  cubemap?: string;
  exposure?: number;
  tint?: Vector3Tuple;
  rotation?: QuaternionTuple;
  sky_tint?: Vector3Tuple;
  ground?: Vector3Tuple;
  atmosphere_thickness?: number;
  sun_size?: number;
}

export interface Terrain {
  size: Vector3Tuple;
  weight_maps?: string[];
  layers?: { color_map?: string; tint?: Vector3Tuple; tile_size?: Vector2Tuple; tile_offset?: Vector2Tuple }[];
}

export interface LodGroup<Renderer> {
  center: Vector3Tuple;
  size: number;
  levels: { screen_height: number; renderers: (Renderer & { shadow_only?: boolean })[] }[];
}

export interface Shape<MeshName> {
  type: "box" | "sphere" | "capsule" | "convex" | "trimesh";
  box?: { size: Vector3Tuple };
  sphere?: { radius: number };
  capsule?: { radius: number; height: number };
  convex?: { mesh: MeshName };
  trimesh?: { mesh: MeshName };
}

/** A node's `extras.unity`. An entity has the same members. */
export interface Extras {
  id?: string;
  helper?: boolean;
  prefab?: string;
  humanoid?: object;
  shadows?: string;
  light?: { mode?: string; shadows?: string };
  lightmap?: { index: number; uv_set: number; scale: Vector2Tuple; offset: Vector2Tuple };
  terrain?: Terrain;
  ui?: UiElement;
  text?: UiText;
}

export interface Placement {
  position: Vector3Tuple;
  rotation: QuaternionTuple;
  scale: Vector3Tuple;
  matrix?: Matrix4Tuple;
}
