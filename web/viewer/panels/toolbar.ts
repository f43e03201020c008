import { button, el, fill, iconButton, slider } from "../../ui/dom";
import type { Stage } from "../scene/stage";
import type { World } from "../scene/world";
import type { Switch } from "../settings";

const switches: { setting: Switch; label: string; key?: string }[] = [
  { setting: "sceneLighting", label: "The scene's own lighting", key: "l" },
  { setting: "lightmaps", label: "Lightmaps and probes", key: "b" },
  { setting: "sky", label: "Sky" },
  { setting: "fog", label: "Fog" },
  { setting: "shadows", label: "Shadows" },
  { setting: "terrainLayers", label: "Terrain layers" },
  { setting: "grid", label: "Grid", key: "g" },
  { setting: "colliders", label: "Colliders", key: "c" },
  { setting: "hidden", label: "Hidden objects", key: "i" },
  { setting: "screen", label: "UI on the screen", key: "u" },
];

const help = [
  ["Drag, arrows", "Orbit, or look about in flight"],
  ["Right drag, wheel", "Pan and zoom"],
  ["W A S D Q E", "Move; faster with Shift"],
  ["V", "Orbit or fly"],
  ["Click, Esc", "Select; select nothing"],
  ["F, double click", "Frame"],
  ["H", "Hide or show"],
  ["Space", "Play or pause"],
  ["/", "Search objects"],
  ["[ ]", "Previous or next output"],
];

/** The buttons over the picture, and their menus. */
export class Toolbar {
  readonly element: HTMLElement;
  /** What the keys that belong to it do. */
  readonly keys: Record<string, () => void> = { v: () => this.fly(!this.stage.navigation.isFlying) };
  private readonly orbitButton = button("Orbit", () => this.fly(false), "quiet", "orbit");
  private readonly flyButton = button("Fly", () => this.fly(true), "quiet", "fly");
  private readonly display = el("div", { className: "menu floating", role: "group", ariaLabel: "Display" });
  private readonly boxes = new Map<Switch, HTMLInputElement>();

  constructor(
    private readonly stage: Stage,
    private readonly onChange: () => void,
  ) {
    const keys = el(
      "div",
      "menu floating",
      ...help.map(([key, action]) => el("div", "option", action, el("kbd", {}, key))),
    );
    const openers = [
      this.opener(button("Display", null, "quiet", "settings"), this.display),
      this.opener(iconButton("keys", "Keys", null), keys),
    ];
    const frame = iconButton("frame", "Frame (F)", () => stage.frame());
    this.element = el(
      "div",
      "toolbar floating",
      this.orbitButton,
      this.flyButton,
      frame,
      ...openers,
      this.display,
      keys,
    );
    for (const { setting, key } of switches) if (key) this.keys[key] = () => this.boxes.get(setting)?.click();
    this.keys["?"] = () => openers[1]?.click();
    this.markMode();
  }

  /** Offers what makes a difference to that world. */
  show(world: World): void {
    const { offers } = world;
    const levels = world.content.levels.reduce((most, { meshes }) => Math.max(most, meshes.length), 0);
    const exposure = slider(
      "Exposure",
      this.stage.settings.exposure,
      (stops) => {
        this.stage.settings.exposure = stops;
        this.stage.redraw();
      },
      -5,
      5,
    );
    this.boxes.clear();
    const rows = switches
      .filter(({ setting }) => offers[setting])
      .map(({ setting, label, key }) => {
        const box = el("input", { type: "checkbox", ariaLabel: label, checked: this.stage.settings[setting] });
        box.onchange = () => this.stage.change({ [setting]: box.checked }).then(this.onChange);
        this.boxes.set(setting, box);
        return el("label", "option", box, label, key && el("kbd", {}, key.toUpperCase()));
      });
    fill(this.display, ...rows, levels > 1 && this.levelChoice(levels), exposure);
  }

  private levelChoice(count: number): HTMLElement {
    const options = Array.from({ length: count }, (_, level) => new Option(`Level ${level}`));
    const choice = el("select", { ariaLabel: "Level of detail" }, new Option("By distance"), ...options);
    choice.onchange = () => this.stage.change({ level: choice.selectedIndex - 1 });
    return el("label", "option", "Level of detail", choice);
  }

  private opener(control: HTMLButtonElement, menu: HTMLElement): HTMLElement {
    menu.popover = "auto";
    control.popoverTargetElement = menu;
    menu.onbeforetoggle = () => {
      const { left, bottom } = this.element.getBoundingClientRect();
      menu.style.inset = `${bottom + 6}px auto auto ${left}px`;
    };
    return control;
  }

  private fly(flies: boolean): void {
    this.stage.navigation.isFlying = flies;
    this.stage.canvas.focus();
    this.markMode();
  }

  private markMode(): void {
    const { isFlying } = this.stage.navigation;
    this.orbitButton.ariaPressed = `${!isFlying}`;
    this.flyButton.ariaPressed = `${isFlying}`;
  }
}
