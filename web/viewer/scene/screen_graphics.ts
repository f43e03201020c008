// The images and texts of a canvas on the screen. The pen's origin is the element's pivot, and Y runs down.
import { Color, MathUtils, type Vector4Tuple } from "three";
import type { UiImage, UiText } from "../ui_json";

export type Pen = OffscreenCanvasRenderingContext2D;
/** Left, top, width and height. */
export type Place = Vector4Tuple;

function styleOf([red, green, blue]: Vector4Tuple): string {
  return new Color(red, green, blue).getStyle();
}

function tinted(picture: ImageBitmap, color: Vector4Tuple): CanvasImageSource {
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  if (!pen || color.slice(0, 3).every((channel) => channel === 1)) return picture;
  pen.fillStyle = styleOf(color);
  pen.fillRect(0, 0, picture.width, picture.height);
  for (const operation of ["multiply", "destination-in"] as const) {
    pen.globalCompositeOperation = operation;
    pen.drawImage(picture, 0, 0);
  }
  return pen.canvas;
}

/** A radial fill is drawn whole. */
function clipToFill(
  pen: Pen,
  [left, top, width, height]: Place,
  { fill, fill_origin, fill_amount = 1 }: UiImage,
): void {
  const rest = 1 - fill_amount;
  pen.beginPath();
  if (fill === "horizontal") pen.rect(left + (fill_origin ? rest * width : 0), top, width * fill_amount, height);
  else if (fill === "vertical") pen.rect(left, top + (fill_origin ? 0 : rest * height), width, height * fill_amount);
  else pen.rect(left, top, fill_amount > 0 ? width : 0, height);
  pen.clip();
}

/** For each of the three strips along one axis: its start and length in the picture, and on the screen. */
function stripsOf(pixels: number, before: number, after: number, start: number, length: number, pixelSize: number) {
  const scale = Math.min(pixelSize, length / (before + after || 1));
  const strips: Vector4Tuple[] = [
    [0, before, start, before * scale],
    [before, Math.max(pixels - before - after, 0.01), start + before * scale, length - (before + after) * scale],
    [pixels - after, after, start + length - after * scale, after * scale],
  ];
  return strips.filter(([, , , drawn]) => drawn > 0);
}

/** A tiled image is drawn as a sliced one. */
export function drawImage(pen: Pen, place: Place, image: UiImage, color: Vector4Tuple, picture?: ImageBitmap): void {
  const { sprite, mode } = image;
  let [left, top, width, height] = place;
  pen.globalAlpha *= color[3];
  pen.fillStyle = styleOf(color);
  if (!sprite) pen.fillRect(...place);
  if (!sprite || !picture) return;
  if (image.keep_aspect) {
    const scale = Math.min(width / picture.width, height / picture.height);
    [left, top] = [left + (width - picture.width * scale) / 2, top + (height - picture.height * scale) / 2];
    [width, height] = [picture.width * scale, picture.height * scale];
  }
  if (mode === "filled") clipToFill(pen, [left, top, width, height], image);
  const density = picture.width / sprite.size[0];
  const [west = 0, south = 0, east = 0, north = 0] =
    mode === "sliced" || mode === "tiled" ? sprite.border.map((side) => side * density) : [];
  const pixelSize = (image.pixel_size ?? 1) / density;
  const source = tinted(picture, color);
  for (const x of stripsOf(picture.width, west, east, left, width, pixelSize))
    for (const y of stripsOf(picture.height, north, south, top, height, pixelSize))
      pen.drawImage(source, x[0], y[0], x[1], y[1], x[2], y[2], x[3], y[3]);
}

function linesOf(pen: Pen, text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

export function drawText(pen: Pen, text: UiText, color: Vector4Tuple, family: string): void {
  const [left, bottom, width, height] = text.box;
  pen.font = `${text.italic ? "italic" : ""} ${text.bold ? "bold" : ""} ${text.size}px ${family}`;
  pen.textAlign = text.align;
  pen.fillStyle = styleOf(color);
  pen.globalAlpha *= color[3];
  const lines = linesOf(pen, text.text, text.wrap ? width : Infinity);
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = pen.measureText("");
  const step = text.size * text.line_height;
  const spare = height - ascent - descent - step * (lines.length - 1);
  const x = MathUtils.lerp(left, left + width, ["left", "center", "right"].indexOf(text.align) / 2);
  const y = -bottom - height + (spare * ["top", "middle", "bottom"].indexOf(text.vertical_align)) / 2 + ascent;
  for (const [index, line] of lines.entries()) pen.fillText(line, x, y + index * step);
}
