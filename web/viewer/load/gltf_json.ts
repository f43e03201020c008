// The members of a glTF that three.js leaves to us.
import type { Extras, Lighting, LodGroup, Shape } from "../output";

export interface GltfNode {
  name?: string;
  mesh?: number;
  skin?: number;
  camera?: number;
  extensions?: {
    KHR_node_visibility?: { visible?: boolean };
    KHR_lights_punctual?: { light: number };
    OMI_physics_body?: { collider?: { shape: number }; trigger?: { shape: number }; motion?: object };
  };
  extras?: { unity?: Extras & { lod_group?: LodGroup<{ node: number; mesh: number; skin?: number }> } };
}

export interface GltfChannel {
  sampler: number;
  target: { node?: number; path: string; extensions?: { KHR_animation_pointer?: { pointer: string } } };
}

export interface GltfAnimation {
  name?: string;
  channels: GltfChannel[];
  samplers: { input: number; output: number; interpolation?: string }[];
  extras?: { loop?: boolean; unity?: { clip?: string; source?: string } };
}

export interface GltfJson {
  scene?: number;
  scenes?: { extras?: { unity?: { lighting?: Lighting } } }[];
  nodes?: GltfNode[];
  meshes?: { primitives: Record<string, never>[] }[];
  cameras?: object[];
  animations?: GltfAnimation[];
  extensions?: { OMI_physics_shape?: { shapes: Shape<number>[] }; KHR_lights_punctual?: { lights: object[] } };
}
