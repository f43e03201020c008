import { type IconName, icon } from "./icons";

/** A string always becomes text, never markup. What is false or undefined is skipped. */
export type Child = Node | string | false | undefined;

type Tags = HTMLElementTagNameMap;
type Action = (() => void) | null;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** `properties` may be just a class name. */
export function el<Tag extends keyof Tags>(
  tag: Tag,
  properties: string | Partial<Omit<Tags[Tag], "style" | "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

export function button(label: string, onclick: Action, className = "", picture?: IconName): HTMLButtonElement {
  return el("button", { type: "button", className, onclick }, picture && icon(picture), el("span", {}, label));
}

export function iconButton(picture: IconName, label: string, onclick: Action): HTMLButtonElement {
  return el("button", { type: "button", className: "icon", title: label, ariaLabel: label, onclick }, icon(picture));
}

export function searchBox(label: string, onSearch: (matches: ((text: string) => boolean) | undefined) => void) {
  const input = el("input", { type: "search", placeholder: label, ariaLabel: label, spellcheck: false });
  input.oninput = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    onSearch(words.length ? (text) => words.every((word) => text.toLowerCase().includes(word)) : undefined);
  };
  return input;
}

export function slider(label: string, value: number, onChange: (value: number) => void, min = 0, max = 1) {
  const input = el("input", { type: "range", min: `${min}`, max: `${max}`, step: "0.01", value: `${value}` });
  const shown = el("span", { className: "number", ariaHidden: "true" }, value.toFixed(2));
  input.oninput = () => {
    shown.textContent = input.valueAsNumber.toFixed(2);
    onChange(input.valueAsNumber);
  };
  return el("label", "slider", el("span", { title: label }, label), input, shown);
}

/** A fold whose content is made when it is first opened. */
export function fold(summary: Child[], content: () => Child[], open = false): HTMLDetailsElement {
  const details = el("details", { open }, el("summary", {}, ...summary));
  const complete = () => {
    if (details.open && details.childElementCount === 1) details.append(el("div", {}, ...content()));
  };
  details.ontoggle = complete;
  complete();
  return details;
}

/** The first hundred of `items`, and a button for the next. */
export function paged<T>(items: readonly T[], draw: (item: T) => Node): HTMLElement {
  const page = 100;
  let shown = 0;
  const showMore = () => {
    more.before(...items.slice(shown, shown + page).map(draw));
    shown += page;
    if (shown >= items.length) more.remove();
  };
  const more = button("Show more", showMore, "quiet");
  const list = el("div", "paged", more);
  showMore();
  return list;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
