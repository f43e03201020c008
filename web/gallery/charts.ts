// Flat pictures of images, sounds and curves.
import { el } from "../ui/dom";
import type { ClipJson } from "./looks";

function drawn(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = el("canvas", { width, height });
  const pen = canvas.getContext("2d");
  if (pen) draw(pen);
  return canvas;
}

/** At most `side` pixels across. */
export function pictureOf(image: ImageBitmap | HTMLCanvasElement, side: number): HTMLCanvasElement {
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = drawn(width, height, (pen) => pen.drawImage(image, 0, 0, width, height));
  canvas.classList.toggle("coarse", Math.max(width, height) <= 64);
  return canvas;
}

export function waveformOf(sound: AudioBuffer, width: number): HTMLCanvasElement {
  const samples = sound.getChannelData(0);
  const height = width / 2;
  return drawn(width, height, (pen) => {
    pen.fillStyle = "#8fd694";
    for (let x = 0; x < width; x++) {
      const part = samples.subarray((x * samples.length) / width, ((x + 1) * samples.length) / width + 1);
      const peak = Math.max(1, height * part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0));
      pen.fillRect(x, (height - peak) / 2, 1, peak);
    }
  });
}

/** The first curves that change, each stretched to the full height. */
export function chartOf({ curves, duration }: ClipJson, width: number): HTMLCanvasElement {
  const height = width / 2;
  const changing = curves.filter(({ values }) => values.some((value) => value !== values[0])).slice(0, 12);
  return drawn(width, height, (pen) => {
    for (const [index, { times, values }] of changing.entries()) {
      const low = values.reduce((least, value) => Math.min(least, value));
      const high = values.reduce((most, value) => Math.max(most, value));
      pen.strokeStyle = `hsl(${index * 67} 70% 70%)`;
      pen.beginPath();
      for (const [key, value] of values.entries())
        pen.lineTo((width * (times[key] ?? 0)) / duration, (height * (high - value)) / (high - low));
      pen.stroke();
    }
  });
}
