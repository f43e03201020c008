import { button, counted, el, fill, messageOf, searchBox } from "../ui/dom";
import { icon, kindIcon } from "../ui/icons";
import { List } from "../ui/list";
import { OptionsForm } from "./options";
import { PreviewPane } from "./preview";
import { problemList } from "./problems";
import { type Entry, isRoot, type Options, type Source } from "./source";
import { Thumbnails } from "./thumbnails";
import "./gallery.css";

const kinds: Record<string, string> = {
  scene: "Scenes",
  prefab: "Prefabs",
  model: "Models",
  mesh: "Meshes",
  texture: "Textures",
  sprite: "Sprites",
  audio: "Sounds",
  animation: "Clips",
  "script-data": "Script data",
};

interface Tile extends Entry {
  /** Its number in the source. */
  index: number;
  words: string;
  /** Another has the same kind and name, so it shows where it is from. */
  hasTwin?: boolean;
}

/** The screen on which all that the inputs hold is searched, looked at and ticked. */
export class Gallery {
  readonly element: HTMLElement;
  readonly search = searchBox("Search by name, folder or kind", (matches) => this.filter(matches));
  private readonly tiles: Tile[] = [];
  private readonly ticked = new Set<Tile>();
  private readonly chips = el("div", { className: "chips", role: "group", ariaLabel: "Kinds", ariaBusy: "true" });
  private readonly tally = el("span", { className: "aside", role: "status" });
  private readonly convertButton = button("", () => this.onConvert(this.choice()), "primary");
  private readonly form: OptionsForm;
  private readonly preview: PreviewPane;
  private readonly thumbnails: Thumbnails;
  private readonly list: List<Tile> = new List<Tile>({
    label: "Gallery",
    role: "listbox",
    rowHeight: 164,
    columnWidth: 132,
    nothing: "Nothing matches.",
    draw: (tile, cell) => this.draw(tile, cell),
    onMove: (tile) => this.preview.show(tile, tile.index),
    onClick: (tile) => this.tick([tile], !this.ticked.has(tile)),
    keys: { " ": (tile) => this.tick([tile], !this.ticked.has(tile)), Enter: () => this.convertButton.click() },
  });
  private shown: Tile[] = [];
  private kind = "";
  private matches: ((text: string) => boolean) | undefined;

  constructor(
    source: Source,
    private readonly onConvert: (options: Options) => void,
  ) {
    this.form = new OptionsForm(source.formats);
    this.preview = new PreviewPane(source);
    const inSight = () => this.list.inSight.filter(({ kind }) => kind !== "script-data").map(({ index }) => index);
    this.thumbnails = new Thumbnails(source, inSight, () => this.list.draw());
    this.list.followFrom(this.search);
    this.list.element.ariaMultiSelectable = "true";
    const all = button("All", () => this.tick(this.shown, true));
    const none = button("None", () => this.tick([...this.ticked], false));
    const top = el("div", "top", problemList(source.errors), el("div", "actions", this.search, all, none), this.chips);
    this.element = el(
      "main",
      "gallery",
      top,
      this.list.element,
      this.preview.element,
      el("div", "actions bottom", this.tally, this.form.opener, this.form.menu, this.form.format, this.convertButton),
      this.thumbnails.element,
    );
    this.add(source.roots);
    source
      .assets()
      .then((assets) => this.add(assets))
      .catch((error) => top.prepend(el("p", "problem", messageOf(error))))
      .finally(() => Object.assign(this.chips, { ariaBusy: "false" }));
  }

  /** It is leaving the screen for now. */
  pause(): void {
    this.preview.silence();
  }

  dispose(): void {
    this.preview.dispose();
    this.thumbnails.dispose();
  }

  private add(entries: Entry[]): void {
    const firsts = new Map<string, Tile>();
    for (const entry of entries) {
      const { kind, name, source, holder } = entry;
      const tile: Tile = {
        ...entry,
        index: this.tiles.length,
        words: `${kind} ${kinds[kind]} ${name} ${source} ${holder}`,
      };
      const first = firsts.get(`${kind} ${name}`);
      if (first) first.hasTwin = tile.hasTwin = true;
      else firsts.set(`${kind} ${name}`, tile);
      this.tiles.push(tile);
    }
    this.filter(this.matches, true);
  }

  private filter(matches: typeof this.matches, staysInPlace = false): void {
    this.matches = matches;
    const found = matches ? this.tiles.filter(({ words }) => matches(words)) : this.tiles;
    const counts = new Map([["", found.length]]);
    for (const { kind } of found) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const chip = (kind: string) => {
      const choose = () => {
        this.kind = kind;
        this.filter(this.matches);
      };
      const control = button(kinds[kind] ?? "Everything", choose, "quiet");
      control.ariaPressed = `${kind === this.kind}`;
      control.append(el("span", "count", (counts.get(kind) ?? 0).toLocaleString("en")));
      return control;
    };
    fill(this.chips, ...["", ...Object.keys(kinds)].filter((kind) => counts.has(kind) || kind === this.kind).map(chip));
    this.shown = this.kind ? found.filter(({ kind }) => kind === this.kind) : found;
    if (!staysInPlace) this.list.element.scrollTop = 0;
    this.list.show(this.shown);
    this.tick([], true);
  }

  private draw(tile: Tile, cell: HTMLElement): void {
    const { kind, name, source, holder, handle, hasTwin } = tile;
    Object.assign(cell, {
      ariaSelected: `${this.ticked.has(tile)}`,
      ariaLabel: `${name}, ${kind}`,
      title: `${name}\n${source}`,
    });
    const picture = kind === "script-data" ? undefined : this.thumbnails.of(tile.index);
    const place = holder === source ? source : `${holder} ${handle.replace(/^.*#/, "#")}`;
    cell.append(
      el("div", "picture", picture ?? kindIcon(kind)),
      el("span", "tick", icon("check")),
      el("div", "caption", kindIcon(kind), el("span", "name", name)),
      el("span", "aside", hasTwin && el("bdi", {}, place)),
    );
  }

  private get isNarrowed(): boolean {
    return !!this.matches || this.kind !== "";
  }

  /** With nothing ticked: what a search has found, or else what `convert` writes unasked. */
  private get wanted(): Tile[] {
    if (this.ticked.size) return [...this.ticked];
    return this.isNarrowed ? this.shown : this.shown.filter((tile) => isRoot(tile) && !tile.is_part);
  }

  private choice(): Options {
    const named = this.ticked.size || this.isNarrowed ? this.wanted : [];
    const types = new Set(named.filter((tile) => !isRoot(tile)).map(({ kind }) => kind));
    return [
      ["format", this.form.format.value],
      ...this.form.chosen,
      ...named.map((tile): Options[number] => [isRoot(tile) ? "select" : "asset", tile.handle]),
      ...[...types].map((kind): Options[number] => ["type", kind]),
    ];
  }

  private tick(tiles: Tile[], isTicked: boolean): void {
    for (const tile of tiles) this.ticked[isTicked ? "add" : "delete"](tile);
    const count = this.wanted.length;
    const hidden = this.ticked.size - this.shown.filter((tile) => this.ticked.has(tile)).length;
    this.tally.textContent = hidden ? `${counted(hidden, "tick")} out of sight` : "";
    this.convertButton.textContent = `Convert ${this.ticked.size ? "" : "all "}${count.toLocaleString("en")}`;
    this.convertButton.disabled = count === 0;
    this.list.draw();
  }
}
