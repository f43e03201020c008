import { button, counted, el, fill, messageOf } from "../ui/dom";
import type { Item } from "./content";
import { locate, nameOf, outputNaming } from "./locate";
import type { Conversion, Output, ReportEntry } from "./output";
import { DetailsPanel } from "./panels/details";
import { HierarchyPanel } from "./panels/hierarchy";
import { OutputsPanel } from "./panels/outputs";
import { reportPanel } from "./panels/report";
import { Timeline } from "./panels/timeline";
import { Toolbar } from "./panels/toolbar";
import { Stage } from "./scene/stage";
import { World } from "./scene/world";
import "./viewer.css";

const panes = ["Outputs", "Objects", "Details", "Report"] as const;
type Pane = (typeof panes)[number];

/** Shows the outputs of one conversion. It throws where the browser has no WebGL 2. */
export class Viewer {
  readonly element: HTMLElement;
  /** Told when an output is on show. */
  onOpen: ((output: Output, isHumanoid: boolean) => void) | undefined;
  private readonly stage: Stage = new Stage({
    onPick: (item) => this.select(item),
    onFrame: (seconds) => this.timeline.advance(seconds),
    onDrawn: (triangles) => this.onDrawn(triangles),
  });
  private readonly hierarchy = new HierarchyPanel({
    onSelect: (item) => this.select(item),
    onFrame: () => this.stage.frame(),
    onToggle: (item) => this.toggle(item),
  });
  private readonly details = new DetailsPanel(this.stage, (item) => this.select(item));
  private readonly toolbar = new Toolbar(this.stage, () => this.hierarchy.list.draw());
  private readonly timeline = new Timeline(
    () => this.onChanged(),
    (error) => this.say(`The clip cannot be played: ${messageOf(error)}`),
  );
  private readonly outputs: OutputsPanel;
  private readonly tabs = new Map(
    panes.map((pane) => [pane, button(pane, () => this.showPane(pane), `to-${pane.toLowerCase()}`)]),
  );
  private readonly notice = el("p", { className: "notice floating", role: "status" });
  private readonly figures = el("p", "figures");
  private readonly listening = new AbortController();
  private output: Output | undefined;
  private world: World | undefined;
  private selected: Item | undefined;
  private opening = Promise.resolve();

  constructor(private readonly conversion: Conversion) {
    const { outputs, report } = conversion;
    this.outputs = new OutputsPanel(outputs, (output) => this.open(output));
    const serious = report?.entries.filter(({ level }) => level !== "info") ?? [];
    if (serious[0]) this.tabs.get("Report")?.append(el("span", `level ${serious[0].level}`, `${serious.length}`));
    this.element = el(
      "main",
      "viewer",
      this.outputs.element,
      this.hierarchy.element,
      el("div", "stage", this.stage.canvas, this.toolbar.element, this.figures, this.notice, this.timeline.element),
      el("nav", "tabs", ...this.tabs.values()),
      this.details.element,
      reportPanel(report, (entry) => this.follow(entry)),
    );
    this.showPane(outputs.length === 0 || serious[0]?.level === "error" ? "Report" : "Details");
    addEventListener("keydown", (event) => this.onKey(event), this.listening);
    if (outputs.length === 0) this.say("There is no scene, prefab or model in this output.");
  }

  /** Outputs load one at a time, and one that has been passed over meanwhile is skipped. */
  open(output: Output): Promise<void> {
    if (output === this.output) return this.opening;
    this.output = output;
    this.outputs.list.moveTo(output);
    this.element.ariaBusy = "true";
    this.say(`Opening ${output.name}…`);
    this.opening = this.opening.then(() => (output === this.output ? this.load(output) : undefined));
    return this.opening;
  }

  dispose(): void {
    this.listening.abort();
    this.output = undefined;
    this.stage.dispose();
  }

  private async load(output: Output): Promise<void> {
    let failure = "";
    const world = await World.load(this.conversion.folder, output.file).catch((error) => {
      failure = `${output.file} cannot be shown: ${messageOf(error)}`;
      return undefined;
    });
    if (output !== this.output) return;
    this.world = world;
    this.timeline.show(world?.content.clips ?? []);
    this.hierarchy.show(world?.content.items ?? []);
    await this.stage.show(world);
    this.select(undefined);
    if (world) this.toolbar.show(world);
    const isEmpty = !world?.content.items.some(({ meshes }) => meshes.length);
    this.say(failure || (isEmpty ? `${output.name} has no meshes. The report lists what was left out.` : ""));
    this.element.ariaBusy = "false";
    this.onOpen?.(output, !!world?.content.items.some(({ extras }) => extras.humanoid));
  }

  private select(item: Item | undefined): void {
    this.selected = item;
    this.stage.mark(item);
    this.hierarchy.reveal(item);
    if (item) this.details.showItem(item);
    else if (this.output && this.world) this.details.showOutput(this.output, this.world);
    else fill(this.details.element);
    if (this.element.ariaBusy !== "true") this.say("");
  }

  private toggle(item: Item | undefined): void {
    if (item) item.branch.visible = !item.branch.visible;
    this.onChanged();
  }

  private async follow(entry: ReportEntry): Promise<void> {
    const here = () => locate(this.world?.content.items ?? [], entry);
    const own = this.conversion.outputs.filter(({ source }) => source === entry.asset);
    const named = own.find(({ name }) => entry.object.startsWith(name)) ?? own[0];
    const output = named ?? (here() ? this.output : await outputNaming(this.conversion, entry));
    if (output) await this.open(output);
    if (named && !entry.object) return this.select(undefined);
    const place = here();
    this.select(place?.item);
    if (place) this.stage.frame();
    if (!place) this.say(`${nameOf(entry)} is not among the objects that were written.`);
    else if (place.isAbove) this.say(`${nameOf(entry)} was left out. This is the object above it.`);
  }

  private showPane(pane: Pane): void {
    this.element.dataset.pane = pane.toLowerCase();
    for (const [name, tab] of this.tabs) tab.ariaPressed = `${name === pane}`;
  }

  private say(text: string): void {
    this.notice.textContent = text;
  }

  private onChanged(): void {
    this.stage.changed();
    this.hierarchy.list.draw();
  }

  private onDrawn(triangles: number): void {
    this.figures.textContent = this.world ? counted(triangles, "triangle") : "";
  }

  private step(by: number): void {
    const { outputs } = this.conversion;
    const next = this.output && outputs[outputs.indexOf(this.output) + by];
    if (next) this.open(next);
  }

  private onKey(event: KeyboardEvent): void {
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
    if (event.ctrlKey || event.metaKey || event.defaultPrevented || within("[type=search], select")) return;
    if (document.querySelector("dialog[open]") || (event.key === " " && within("button, summary, [type=checkbox]")))
      return;
    if (event.key === "Escape" && document.querySelector(":popover-open")) return;
    const actions: Record<string, () => void> = {
      ...this.toolbar.keys,
      f: () => this.stage.frame(),
      h: () => this.toggle(this.selected),
      " ": () => this.timeline.toggle(),
      "[": () => this.step(-1),
      "]": () => this.step(1),
      escape: () => this.select(undefined),
      "/": () => {
        if (!this.hierarchy.search.offsetParent) this.showPane("Objects");
        this.hierarchy.search.select();
      },
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
