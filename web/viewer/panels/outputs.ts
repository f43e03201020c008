import { el, searchBox } from "../../ui/dom";
import { kindIcon } from "../../ui/icons";
import { List } from "../../ui/list";
import type { Output } from "../output";

/** The list of the outputs. */
export class OutputsPanel {
  readonly element: HTMLElement;
  readonly list: List<Output>;

  constructor(outputs: Output[], open: (output: Output) => void) {
    const namesakes = new Map<string, number>();
    for (const { name } of outputs) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    this.list = new List<Output>({
      label: "Outputs",
      role: "listbox",
      rowHeight: 26,
      nothing: "No output matches.",
      draw: ({ kind, name, file }, row) => {
        row.title = file;
        row.append(
          kindIcon(kind),
          el("span", "name", name),
          el("span", "aside", (namesakes.get(name) ?? 0) > 1 ? el("bdi", {}, file) : kind),
        );
      },
      onMove: open,
    });
    const search = searchBox("Search outputs", (matches) =>
      this.list.show(
        matches ? outputs.filter(({ source, name, file }) => matches(`${source} ${name} ${file}`)) : outputs,
      ),
    );
    this.list.followFrom(search);
    this.list.show(outputs);
    const heading = el("h2", {}, "Outputs", el("span", "count", outputs.length.toLocaleString("en")));
    this.element = el("section", "pane outputs", heading, outputs.length > 8 && search, this.list.element);
  }
}
