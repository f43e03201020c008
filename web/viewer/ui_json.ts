// `extras.unity.ui` and `text`, as far as the viewer draws them. docs/ui.md has them in full.
import type { Vector2Tuple, Vector4Tuple } from "three";

export interface UiImage {
  color: Vector4Tuple;
  mode: "simple" | "sliced" | "tiled" | "filled";
  enabled?: boolean;
  pixel_size?: number;
  keep_aspect?: boolean;
  sprite?: { image?: string; size: Vector2Tuple; border: Vector4Tuple };
  fill?: string;
  fill_origin?: number;
  fill_amount?: number;
}

export interface UiElement {
  anchor_min: Vector2Tuple;
  anchor_max: Vector2Tuple;
  pivot: Vector2Tuple;
  position: Vector2Tuple;
  size: Vector2Tuple;
  opacity?: number;
  mask?: string;
  canvas?: { on_screen: boolean; sorting_order: number; scale: number };
  image?: UiImage;
  widget?: {
    kind: string;
    value: number;
    interactive: boolean;
    tints: Vector4Tuple[];
    target?: string;
    content?: string;
  };
}

export interface UiText {
  text: string;
  font_file?: string;
  size: number;
  color: Vector4Tuple;
  /** Left, bottom, width and height. */
  box: Vector4Tuple;
  align: "left" | "center" | "right";
  vertical_align: "top" | "middle" | "bottom";
  wrap: boolean;
  line_height: number;
  bold: boolean;
  italic: boolean;
}
