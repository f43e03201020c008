import { type Child, el } from "./dom";
import { icon } from "./icons";
import "./theme.css";

/** The bar at the top of the window. */
export function header(title: string, ...actions: Child[]): HTMLElement {
  document.title = title ? `${title} · unprefab` : "unprefab";
  const brand = el("span", "brand", icon("prefab"), el("span", {}, "unprefab"));
  return el("header", {}, brand, el("span", "name", title), el("div", "actions", ...actions));
}
