/** Outlines on a grid of 16 by 16. */
const outlines = {
  scene: "M1.5 13 6 5.5l3 4.5 2-2.5 3.5 5.5zM11.5 3.5v.01",
  prefab: "M8 1.5 13.5 4.7v6.6L8 14.5l-5.5-3.2V4.7zM2.5 4.7 8 8l5.5-3.3M8 8v6.5",
  model: "M8 2l6 9-6 3-6-3zM8 2v12",
  empty: "M8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  bone: "M3 13l3-7 7-3-3 7zM6 6l4 4",
  light:
    "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  camera: "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
  collider: "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3",
  chevron: "M6 4l4 4-4 4",
  eye: "M1.5 8Q8 0 14.5 8 8 16 1.5 8M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  shut: "M2 6.5q6 7 12 0M4 9l-1.2 2M8 10v2.5M12 9l1.2 2",
  frame: "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3M8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2",
  orbit: "M8 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4M13.7 6A6 6 0 1 0 13 11.3M14 2.5V6h-3.5",
  fly: "M14 2 2 7l5 2 2 5zM7 9l7-7",
  settings: "M2 4.5h7M12.5 4.5H14M10.7 2.7v3.6M2 11.5h1.5M7 11.5h7M5.3 9.7v3.6",
  keys: "M1.5 4h13v8h-13zM4.5 6.7v.01M8 6.7v.01M11.5 6.7v.01M5.5 9.5h5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  back: "M13 8H3M7 4 3 8l4 4",
  folder: "M1.5 3.5h4.5l1.5 2h7v7.5h-13z",
  check: "M3.5 8.5l3 3 6-7",
  texture: "M2.5 2.5h11v11h-11zM2.5 11l3.5-4 4.5 6.5M10.5 5.5v.01",
  sprite: "M5 2.5h6v3h2.5v5H11v3H5v-3H2.5v-5H5z",
  audio: "M2.5 6.5v3M5.5 4v8M8.5 2v12M11.5 5v6M14 7v2",
  animation: "M1.5 12Q5 0 8 8t6.5-4",
  data: "M6 2.5q-2 0-2 2.5T2 8q2 .5 2 3t2 2.5M10 2.5q2 0 2 2.5T14 8q-2 .5-2 3t-2 2.5",
};

export type IconName = keyof typeof outlines;

export function icon(name: IconName): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.ariaHidden = "true";
  svg.classList.add(`is-${name}`);
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outlines[name]);
  return svg;
}

/** For the `kind` of a root or an asset. */
export function kindIcon(kind: string): SVGElement {
  return icon(kind in outlines ? (kind as IconName) : kind === "script-data" ? "data" : "model");
}
