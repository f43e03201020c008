import { type Child, counted, el, fill, fold, paged, searchBox } from "../../ui/dom";
import type { Report, ReportEntry } from "../output";
import { fact } from "./data";

function entryRow(entry: ReportEntry, follow: (entry: ReportEntry) => void): HTMLElement {
  const { object, asset, message, count } = entry;
  const link = el("button", { type: "button", className: "link", onclick: () => follow(entry) }, object || asset);
  const times = count > 1 && el("span", "count", `× ${count.toLocaleString("en")}`);
  return el("div", "entry", el("div", {}, link, times), el("p", {}, message), object !== "" && el("p", "path", asset));
}

/** One fold for each level and code. */
function groupsOf(entries: ReportEntry[], follow: (entry: ReportEntry) => void): Child[] {
  const groups = new Map<string, ReportEntry[]>();
  for (const entry of entries) {
    const key = `${entry.level} ${entry.code}`;
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(entry);
  }
  return [...groups.values()].map((group) => {
    const { level = "info", code } = group[0] ?? {};
    const summary = [el("span", `level ${level}`, level), code, el("span", "count", `${group.length}`)];
    return fold(
      summary,
      () => [paged(group, (entry) => entryRow(entry, follow))],
      level === "error" || entries.length <= 12,
    );
  });
}

/** All that was left out or changed. `follow` leads to an entry's object. */
export function reportPanel(report: Report | undefined, follow: (entry: ReportEntry) => void): HTMLElement {
  const panel = el("section", { className: "pane report", ariaLabel: "Report" });
  if (!report) {
    fill(panel, el("p", "nothing", "There is no report here. It comes with a whole output folder."));
    return panel;
  }
  const { entries, totals, shaders } = report;
  const groups = el("div", "groups");
  const show = (shown: ReportEntry[], nothing: string) =>
    fill(groups, ...groupsOf(shown, follow), shown.length === 0 && el("p", "nothing", nothing));
  const search = searchBox("Search the report", (matches) =>
    show(
      entries.filter((entry) => matches?.(Object.values(entry).join(" ")) ?? true),
      "No entry matches.",
    ),
  );
  show(entries, "Nothing was left out or changed.");
  const totalRows = Object.entries(totals).map(([kind, { seen, converted }]) =>
    fact(kind.replaceAll("_", " "), `${converted.toLocaleString("en")} of ${seen.toLocaleString("en")}`),
  );
  const shaderRows = paged(shaders, ({ name, materials, mapping }) =>
    el("div", "entry", el("p", {}, name), el("p", "path", `${mapping}, ${counted(materials, "material")}`)),
  );
  fill(
    panel,
    entries.length > 0 && search,
    groups,
    el("section", {}, el("h3", {}, "Converted"), ...totalRows),
    shaders.length > 0 && el("section", {}, el("h3", {}, "Shaders"), shaderRows),
  );
  return panel;
}
