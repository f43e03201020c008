import { el, searchBox } from "../../ui/dom";
import { rootIcon } from "../../ui/icons";
import { List } from "../../ui/list";
import type { Output } from "../output";

/** The list of the outputs. */
export class OutputsPanel {
  readonly element: HTMLElement;
  readonly list: List<Output>;

  constructor(outputs: Output[], open: (output: Output) => void) {
    this.list = new List<Output>({
      label: "Outputs",
      role: "listbox",
      rowHeight: 26,
      nothing: "No output matches.",
      draw: ({ kind, name, source }, row) => {
        row.title = source;
        row.append(rootIcon(kind), el("span", "name", name), el("span", "aside", kind));
      },
      onMove: open,
    });
    const search = searchBox("Search outputs", (matches) =>
      this.list.show(matches ? outputs.filter(({ source, name }) => matches(`${source} ${name}`)) : outputs),
    );
    this.list.followFrom(search);
    this.list.show(outputs);
    const heading = el("h2", {}, "Outputs", el("span", "count", outputs.length.toLocaleString("en")));
    this.element = el("section", "pane outputs", heading, outputs.length > 8 && search, this.list.element);
  }
}
