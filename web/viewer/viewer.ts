import { button, counted, el, fill, messageOf } from "../ui/dom";
import type { Item } from "./content";
import { locate, nameOf, outputsOf } from "./locate";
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

function remarkOn({ name }: Output, { hasMeshes, screen, content }: World): string {
  if (hasMeshes || !screen.isEmpty) return "";
  return content.clips.length ? `${name} holds only clips, which its skeleton plays.` : `${name} has no meshes.`;
}

/** Shows the outputs of one conversion. It throws where the browser has no WebGL 2. */
export class Viewer {
  readonly element: HTMLElement;
  /** Told when an output starts to load, and when it is on show. */
  onChoose: ((output: Output) => void) | undefined;
  onOpen: ((output: Output, isAvatar: boolean) => void) | undefined;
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
    addEventListener("keyup", (event) => this.stage.navigation.onKey(event), this.listening);
    addEventListener("blur", () => this.stage.navigation.releaseKeys(), this.listening);
    if (outputs.length === 0)
      this.say("There is no glTF, VRM or entity list in this output. A Godot project opens in Godot.");
  }

  /** Outputs load one at a time, and one that has been passed over meanwhile is skipped. */
  open(output: Output): Promise<void> {
    if (output === this.output) return this.opening;
    this.output = output;
    this.onChoose?.(output);
    this.outputs.list.moveTo(output);
    this.element.ariaBusy = "true";
    this.say(`Opening ${output.name}…`);
    this.opening = this.opening.then(() => (output === this.output ? this.load(output) : undefined));
    return this.opening;
  }

  /** The first that has something to show, among the first few. */
  async openFirst(): Promise<void> {
    const { outputs } = this.conversion;
    for (const output of [...outputs.slice(0, 8), ...outputs.slice(0, 1)]) {
      await this.open(output);
      if (output !== this.output || !this.world || this.world.hasMeshes || !this.world.screen.isEmpty) return;
    }
  }

  /** Selects and frames the object with that id. */
  reveal(id: string): void {
    this.select(this.world?.content.items.find(({ extras }) => extras.id === id.toLowerCase()));
    this.stage.frame();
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
    this.say(failure || (world ? remarkOn(output, world) : ""));
    this.element.ariaBusy = "false";
    this.onOpen?.(output, !!world?.hasMeshes && world.content.items.some(({ extras }) => extras.humanoid));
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
    const outputs = await outputsOf(this.conversion, entry);
    const here = () => this.world && locate(this.world.content, entry);
    const output = this.output && outputs.includes(this.output) && here() ? this.output : outputs[0];
    if (!output) return this.say(`${nameOf(entry)} is in no output.`);
    await this.open(output);
    const place = output.source === entry.asset && !entry.object ? undefined : here();
    this.select(place?.item);
    this.showPane("Details");
    this.stage.frame();
    if (place?.clip) this.timeline.play(place.clip);
    if (place?.isAbove) this.say(`${nameOf(entry)} was left out. This is the object above it.`);
    else if (!place && output.source !== entry.asset) this.say(`This is an output that uses ${entry.asset}.`);
    else if (!place && entry.object) this.say(`${entry.object} has no object of its own in this output.`);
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
    const outputs = this.outputs.list.items;
    const next = this.output && outputs[outputs.indexOf(this.output) + by];
    if (next) this.open(next);
  }

  private onKey(event: KeyboardEvent): void {
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
    if (event.ctrlKey || event.metaKey || event.defaultPrevented || within("[type=search]")) return;
    if (document.querySelector("dialog[open]") || (event.key === " " && within("button, summary, [type=checkbox]")))
      return;
    if (event.key === "Escape" && document.querySelector(":popover-open")) return;
    this.stage.navigation.onKey(event);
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
