import { Bone } from "three";
import { el, iconButton, searchBox } from "../../ui/dom";
import { type IconName, icon } from "../../ui/icons";
import { List } from "../../ui/list";
import { type Item, isShown, lineageOf } from "../content";

export interface HierarchyEvents {
  onSelect(item: Item): void;
  onFrame(): void;
  onToggle(item: Item): void;
}

export function iconOf({ extras, meshes, lamp, camera, collider, object, children }: Item): IconName {
  // A light or camera is on a helper below its object.
  const helpers = children.slice(-4).filter((child) => child.extras.helper);
  const choices: [unknown, IconName][] = [
    [extras.terrain, "scene"],
    [extras.prefab, "prefab"],
    [meshes.length, "model"],
    [lamp || helpers.some((helper) => helper.lamp), "light"],
    [camera || helpers.some((helper) => helper.camera), "camera"],
    [collider, "collider"],
    [object instanceof Bone, "bone"],
  ];
  return choices.find(([applies]) => applies)?.[1] ?? "empty";
}

/** A button in a row. The list's own keys do the same, so it takes no focus. */
function rowButton(picture: IconName, label: string, action: () => void): HTMLElement {
  return Object.assign(iconButton(picture, label, action), {
    tabIndex: -1,
    onmousedown: (event: Event) => event.preventDefault(),
    onclick: (event: Event) => {
      event.stopPropagation();
      action();
    },
  });
}

/** The tree of objects. A search shows its matches as a flat list. */
export class HierarchyPanel {
  readonly element: HTMLElement;
  readonly search = searchBox("Search objects", (matches) => this.find(matches));
  readonly list: List<Item>;
  private readonly count = el("span", "count");
  private readonly open = new Set<Item>();
  private items: Item[] = [];
  private found: Item[] | undefined;
  private selected: Item | undefined;

  constructor(private readonly events: HierarchyEvents) {
    this.list = new List<Item>({
      label: "Objects",
      role: "tree",
      rowHeight: 26,
      nothing: "No objects.",
      draw: (item, row) => this.draw(item, row),
      onMove: events.onSelect,
      onDoubleClick: events.onFrame,
      keys: {
        Enter: events.onFrame,
        ArrowRight: (item) => this.setOpen(item, true),
        ArrowLeft: (item) => (this.open.has(item) ? this.setOpen(item, false) : events.onSelect(item.parent ?? item)),
      },
    });
    this.list.followFrom(this.search);
    this.element = el("section", "pane objects", el("h2", {}, "Objects", this.count), this.search, this.list.element);
  }

  show(items: Item[]): void {
    this.items = items;
    this.open.clear();
    this.selected = undefined;
    let level = items.filter(({ parent }) => !parent);
    for (; level[0] && level.length === 1; level = level[0].children) this.open.add(level[0]);
    this.search.value = "";
    this.find(undefined);
  }

  reveal(item: Item | undefined): void {
    this.selected = item;
    if (item && this.found && !this.found.includes(item)) {
      this.search.value = "";
      this.found = undefined;
    }
    if (item?.parent) for (const above of lineageOf(item.parent)) this.open.add(above);
    this.refresh();
    this.list.moveTo(item);
  }

  private find(matches: ((text: string) => boolean) | undefined): void {
    const id = this.search.value.trim().toLowerCase();
    this.found = matches && this.items.filter(({ name, extras }) => matches(name) || extras.id === id);
    this.refresh();
    this.list.element.scrollTop = 0;
    this.list.moveTo(this.selected);
  }

  private refresh(): void {
    const rows: Item[] = [];
    const add = (item: Item) => {
      rows.push(item);
      if (this.open.has(item)) for (const child of item.children) add(child);
    };
    if (!this.found) for (const item of this.items) if (!item.parent) add(item);
    const counts = [...(this.found ? [this.found.length] : []), this.items.length];
    this.count.textContent = counts.map((count) => count.toLocaleString("en")).join(" of ");
    this.list.show(this.found ?? rows);
  }

  private setOpen(item: Item, isOpen: boolean): void {
    if (isOpen && item.children.length) this.open.add(item);
    else this.open.delete(item);
    this.refresh();
  }

  private draw(item: Item, row: HTMLElement): void {
    const depth = this.found ? 1 : lineageOf(item).length;
    const isOpen = this.open.has(item);
    const folds = !this.found && item.children.length > 0;
    Object.assign(row, { ariaLevel: `${depth}`, ariaLabel: item.name, ariaExpanded: folds ? `${isOpen}` : null });
    row.style.paddingLeft = `min(${(depth - 1) * 12}px, 50%)`;
    row.classList.toggle("hidden", !isShown(item.branch));
    row.classList.toggle("helper", !!item.extras.helper);
    const { visible } = item.branch;
    row.append(
      folds ? rowButton("chevron", isOpen ? "Fold" : "Unfold", () => this.setOpen(item, !isOpen)) : el("span", "gap"),
      icon(iconOf(item)),
      el("span", { className: "name", title: item.name }, item.name),
      el("span", "aside", this.found && item.parent?.name),
      rowButton(visible ? "eye" : "shut", visible ? "Hide" : "Show", () => this.events.onToggle(item)),
    );
  }
}
