import { el } from "../ui/dom";
import type { Format, Options } from "./source";

/** For the formats whose names say little. */
const labels: Record<string, string> = {
  glb: "glTF",
  gltf: "glTF",
  godot: "Godot 4 project",
  vrm: "VRM avatars",
  vrm0: "VRM 0.x avatars",
  entities: "Entity lists",
};

/** Each is an option's name, the value that ticking it gives, and what that does. */
const switches = [
  ["inactive", "keep", "Keep inactive objects"],
  ["lod", "all", "All levels of detail"],
  ["animations", "once", "Each clip only once"],
  ["no-animations", "true", "No clips"],
  ["root-motion", "drop", "Clips play on the spot"],
  ["apply-scale", "true", "Rigs get unit scale"],
  ["blender-extras", "true", "Data that Blender can hold"],
  ["no-colliders", "true", "No colliders"],
  ["instancing", "true", "Instance repeated meshes"],
  ["grid", "true", "Combine side by side"],
  ["share", "true", "Text glTF files share meshes and clips"],
] as const;

/** Each is an option's name and an example. Those that repeat take several values, with semicolons between. */
const texts = [
  ["object", "Guard; Town/Well"],
  ["combine", "All"],
  ["max-texture-size", "1024"],
  ["clip", "Walk*"],
  ["attach", "Coat"],
  ["expression", "blink=Eyes shut"],
  ["parameter", "Hat=off"],
  ["avatar-name", ""],
  ["author", ""],
  ["license", "CC-BY"],
  ["name-encoding", "shift_jis"],
  ["unity-version", "2021.3.16f1"],
] as const;

/** The format, and the options that the report's messages name. */
export class OptionsForm {
  readonly format: HTMLSelectElement;
  readonly opener = el("button", { type: "button" }, "Options");
  readonly menu = el("div", {
    className: "menu options floating",
    popover: "auto",
    role: "group",
    ariaLabel: "Options",
  });

  constructor(formats: Format[]) {
    const choices = formats.map(({ name, extension }) => new Option(`${labels[name] ?? name} (${extension})`, name));
    this.format = el("select", { ariaLabel: "Format" }, ...choices);
    this.opener.popoverTargetElement = this.menu;
    for (const [name, value, label] of switches) {
      const spelled = value === "true" ? `--${name}` : `--${name} ${value}`;
      this.menu.append(
        el("label", "option", el("input", { type: "checkbox", name, value }), label, el("kbd", {}, spelled)),
      );
    }
    for (const [name, placeholder] of texts)
      this.menu.append(
        el("label", "option", el("kbd", {}, `--${name}`), el("input", { type: "text", name, placeholder })),
      );
  }

  /** But for the format. */
  get chosen(): Options {
    return [...this.menu.querySelectorAll("input")]
      .filter(({ type, checked }) => type === "text" || checked)
      .flatMap(({ name, value }) => value.split(";").map((part): Options[number] => [name, part.trim()]))
      .filter(([, value]) => value !== "");
  }
}
