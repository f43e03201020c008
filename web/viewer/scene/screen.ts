import {
  CanvasTexture,
  Euler,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PlaneGeometry,
  SRGBColorSpace,
  Vector4,
  type Vector4Tuple,
  type WebGLRenderer,
} from "three";
import { type Item, isShown, withAllBelow } from "../content";
import type { Files } from "../load/files";
import { read } from "../output";
import type { UiElement } from "../ui_json";
import { drawImage, drawText, type Pen, type Place } from "./screen_graphics";

/** The screen that canvases are laid out for. */
const [width, height] = [1920, 1080];

function placeOf({ pivot, size }: UiElement): Place {
  return [-pivot[0] * size[0], (pivot[1] - 1) * size[1], ...size];
}

/** Unity's canvases on the screen, drawn from their extras and laid over the picture. */
export class Screen {
  private readonly canvases: Item[];
  private readonly pictures = new Map<string | undefined, ImageBitmap>();
  private readonly fonts = new Map<string | undefined, FontFace>();
  /** By id: what a widget does to its graphic. */
  private readonly tints = new Map<string | undefined, Vector4Tuple>();
  private overlay: Mesh<PlaneGeometry, MeshBasicMaterial> | undefined;

  constructor(items: Item[]) {
    const orderOf = ({ extras }: Item) => extras.ui?.canvas?.sorting_order ?? 0;
    this.canvases = items.filter(({ extras }) => extras.ui?.canvas?.on_screen).sort((a, b) => orderOf(a) - orderOf(b));
  }

  get isEmpty(): boolean {
    return this.canvases.length === 0;
  }

  async load(files: Files): Promise<void> {
    for (const { extras } of this.canvases.flatMap(withAllBelow)) {
      const picture = extras.ui?.image?.sprite?.image;
      const font = extras.text?.font_file;
      const { kind, value, interactive, tints, target, content } = extras.ui?.widget ?? {};
      if (target) this.tints.set(target, tints?.at(interactive ? 0 : -1) ?? [1, 1, 1, 1]);
      if (kind === "toggle" && content && !value) this.tints.set(content, [1, 1, 1, 0]);
      await files.attempt(async () => {
        if (picture && !this.pictures.has(picture))
          this.pictures.set(picture, await createImageBitmap(await (await read(files.folder, picture)).blob()));
        if (!font || font.endsWith(".fnt") || this.fonts.has(font)) return;
        const face = new FontFace(`font-${crypto.randomUUID()}`, await (await read(files.folder, font)).arrayBuffer());
        this.fonts.set(font, face);
        document.fonts.add(await face.load());
      });
    }
  }

  /** Something was hidden or shown. */
  invalidate(): void {
    for (const held of [this.overlay?.geometry, this.overlay?.material.map, this.overlay?.material]) held?.dispose();
    this.overlay = undefined;
  }

  render(renderer: WebGLRenderer, aspect: number): void {
    this.overlay ??= this.paint();
    const half = Math.max(height, width / aspect) / 2;
    renderer.autoClear = false;
    renderer.render(this.overlay, new OrthographicCamera(-half * aspect, half * aspect, half, -half, -1, 1));
    renderer.autoClear = true;
  }

  dispose(): void {
    this.invalidate();
    for (const face of this.fonts.values()) document.fonts.delete(face);
  }

  private paint() {
    const canvas = new OffscreenCanvas(width, height);
    const pen = canvas.getContext("2d");
    for (const item of this.canvases) if (pen && isShown(item.branch)) this.draw(pen, item, undefined);
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
    return new Mesh(
      new PlaneGeometry(width, height),
      new MeshBasicMaterial({ map, transparent: true, depthTest: false, toneMapped: false }),
    );
  }

  private draw(pen: Pen, item: Item, parent: UiElement | undefined): void {
    const { ui, id, helper } = item.extras;
    if (!ui || helper || !item.branch.visible) return;
    pen.save();
    this.moveTo(pen, item, ui, parent);
    pen.globalAlpha *= ui.opacity ?? 1;
    const graphic = (color: Vector4Tuple, paint: (tinted: Vector4Tuple) => void) => {
      pen.save();
      paint(new Vector4(...color).multiply(new Vector4(...(this.tints.get(id) ?? [1, 1, 1, 1]))).toArray());
      pen.restore();
    };
    const { image } = ui;
    if (image && image.enabled !== false && ui.mask !== "hidden_image")
      graphic(image.color, (color) =>
        drawImage(pen, placeOf(ui), image, color, this.pictures.get(image.sprite?.image)),
      );
    for (const {
      extras: { text },
      branch,
    } of item.children)
      if (text && branch.visible)
        graphic(text.color, (color) =>
          drawText(pen, text, color, this.fonts.get(text.font_file)?.family ?? "sans-serif"),
        );
    if (ui.mask) {
      pen.beginPath();
      pen.rect(...placeOf(ui));
      pen.clip();
    }
    for (const child of item.children) this.draw(pen, child, ui);
    pen.restore();
  }

  private moveTo(pen: Pen, { object }: Item, ui: UiElement, parent: UiElement | undefined): void {
    const along = (axis: 0 | 1) =>
      parent
        ? parent.size[axis] *
            (MathUtils.lerp(ui.anchor_min[axis], ui.anchor_max[axis], ui.pivot[axis]) - parent.pivot[axis]) +
          ui.position[axis]
        : ui.pivot[axis] * (axis ? height : width) - axis * height;
    pen.translate(along(0), -along(1));
    // Both the mirror and Y running down reverse the turn.
    if (parent) pen.rotate(new Euler().setFromQuaternion(object.quaternion).z);
    pen.scale(ui.canvas?.scale ?? object.scale.x, ui.canvas?.scale ?? object.scale.y);
  }
}
