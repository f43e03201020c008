import type { Format, Problem, Root } from "../core";
import { button, counted, el, fill, searchBox } from "../ui/dom";
import { icon, rootIcon } from "../ui/icons";
import { List } from "../ui/list";
import { problemList } from "./problems";

/** For the formats whose names say little. */
const labels: Record<string, string> = {
  glb: "glTF",
  gltf: "glTF",
  godot: "Godot 4 project",
  vrm: "VRM avatars",
  vrm0: "VRM 0.x avatars",
  entities: "Entity lists",
};
const kinds = ["scene", "prefab", "model", "mesh"];

/** Of more roots than this, none is ticked at first: all of a game may not fit in a tab. */
const mostTickedAtFirst = 200;

/** The screen on which roots are ticked. */
export class Picker {
  readonly element: HTMLElement;
  private readonly ticked: Set<Root>;
  private readonly problems = el("div");
  private readonly convertButton: HTMLButtonElement;
  private readonly list = new List<Root>({
    label: "Scenes, prefabs and models",
    role: "listbox",
    rowHeight: 34,
    nothing: "Nothing matches.",
    draw: (root, row) => {
      row.ariaSelected = `${this.ticked.has(root)}`;
      row.append(
        el("span", "tick", icon("check")),
        rootIcon(root.kind),
        el("span", "name", root.name),
        el("span", "aside", root.source),
      );
    },
    onClick: (root) => this.tick([root], !this.ticked.has(root)),
    keys: { " ": (root) => this.tick([root], !this.ticked.has(root)), Enter: () => this.convertButton.click() },
  });

  constructor(unsorted: Root[], formats: Format[], onConvert: (roots: Root[], format: string) => void) {
    const roots = unsorted.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
    let shown = roots;
    this.ticked = new Set(roots.length <= mostTickedAtFirst ? roots : []);
    const options = formats.map(({ name, extension }) => new Option(`${labels[name] ?? name} (${extension})`, name));
    const format = el("select", { ariaLabel: "Format" }, ...options);
    this.convertButton = button("", () => onConvert([...this.ticked], format.value), "primary");
    const search = searchBox("Search by name, folder or kind", (matches) => {
      shown = matches ? roots.filter(({ kind, source, name }) => matches(`${kind} ${source} ${name}`)) : roots;
      this.list.show(shown);
    });
    this.list.followFrom(search);
    this.list.element.ariaMultiSelectable = "true";
    this.list.show(roots);
    this.tick([], true);
    const counts = [...new Set(roots.map(({ kind }) => kind))].map((kind) =>
      counted(roots.filter((root) => root.kind === kind).length, kind),
    );
    this.element = el(
      "main",
      "sheet picker",
      el("h1", {}, "What would you like?"),
      el("p", "lead", counts.join(", ")),
      this.problems,
      el(
        "div",
        "actions",
        search,
        button("All", () => this.tick(shown, true)),
        button("None", () => this.tick(shown, false)),
      ),
      this.list.element,
      el("div", "actions end", format, this.convertButton),
    );
  }

  showProblems(problems: Problem[]): void {
    fill(this.problems, problemList(problems));
  }

  private tick(roots: Root[], isTicked: boolean): void {
    for (const root of roots) this.ticked[isTicked ? "add" : "delete"](root);
    this.convertButton.textContent = `Convert ${this.ticked.size.toLocaleString("en")}`;
    this.convertButton.disabled = this.ticked.size === 0;
    this.list.draw();
  }
}
