import { type Child, el, fold, paged } from "../../ui/dom";

function isBrief(value: unknown): boolean {
  if (Array.isArray(value)) return value.length <= 4 && value.every((member) => typeof member === "number");
  return typeof value !== "object" || value === null;
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (typeof value !== "number" || Number.isInteger(value)) return String(value);
  return String(Number(value.toFixed(4)));
}

export function fact(name: string, ...value: Child[]): HTMLElement {
  return el("div", "fact", el("span", { title: name }, name), el("span", {}, ...value));
}

/** Any JSON, as folds that are filled when they are opened. */
export function dataTree(data: object, opensFirst = false): HTMLElement {
  return paged(Object.entries(data), ([key, value]) => {
    if (isBrief(value)) return fact(key, textOf(value));
    const size = Object.keys(value).length;
    const title = Array.isArray(data)
      ? [value.class, value.name, value.type].find((name) => typeof name === "string")
      : "";
    return fold([title || key, el("span", "count", `${size}`)], () => [dataTree(value)], opensFirst && size <= 12);
  });
}
