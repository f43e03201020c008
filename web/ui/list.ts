import { el, fill } from "./dom";

export interface ListOptions<T> {
  label: string;
  role: "listbox" | "tree";
  rowHeight: number;
  /** Shown when there are no rows. */
  nothing: string;
  draw(item: T, row: HTMLElement): void;
  /** The cursor came to it, by a key or a click. */
  onMove?(item: T): void;
  onClick?(item: T): void;
  onDoubleClick?(item: T): void;
  /** What keys do to the row at the cursor. */
  keys?: Record<string, (item: T) => void>;
}

/** A list of any length, since only the rows in sight exist. */
export class List<T> {
  readonly element: HTMLElement;
  private readonly body = el("div", "rows");
  private items: readonly T[] = [];
  private cursor: T | undefined;

  constructor(private readonly options: ListOptions<T>) {
    this.element = el(
      "div",
      { className: "list", role: options.role, ariaLabel: options.label, tabIndex: 0 },
      this.body,
    );
    this.element.onscroll = () => this.draw();
    this.element.onkeydown = (event) => this.onKey(event);
    this.body.onclick = (event) => this.onClick(event);
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  show(items: readonly T[]): void {
    this.items = items;
    this.body.style.height = `${items.length * this.options.rowHeight}px`;
    this.draw();
  }

  /** Puts the cursor there and scrolls it into sight. */
  moveTo(item: T | undefined): void {
    this.cursor = item;
    const top = this.cursorIndex() * this.options.rowHeight;
    const lowest = top + this.options.rowHeight - this.element.clientHeight;
    if (top >= 0) this.element.scrollTop = Math.min(top, Math.max(lowest, this.element.scrollTop));
    this.draw();
  }

  draw(): void {
    const { rowHeight, role, nothing } = this.options;
    const first = Math.floor(this.element.scrollTop / rowHeight);
    const count = Math.ceil(this.element.clientHeight / rowHeight) + 1;
    const rows = this.items.slice(first, first + count).map((item, index) => {
      const row = el("div", { className: "row", role: role === "tree" ? "treeitem" : "option" });
      row.style.top = `${(first + index) * rowHeight}px`;
      row.style.height = `${rowHeight}px`;
      row.ariaSelected = `${item === this.cursor}`;
      row.classList.toggle("cursor", item === this.cursor);
      this.options.draw(item, row);
      return row;
    });
    fill(this.body, ...rows, this.items.length === 0 && el("p", "nothing", nothing));
    this.element.ariaActiveDescendantElement = this.body.querySelector(".cursor");
  }

  private cursorIndex(): number {
    return this.cursor === undefined ? -1 : this.items.indexOf(this.cursor);
  }

  private go(index: number): T | undefined {
    const item = this.items[Math.max(0, Math.min(index, this.items.length - 1))];
    if (item === undefined) return;
    this.moveTo(item);
    this.options.onMove?.(item);
    return item;
  }

  private onClick(event: MouseEvent): void {
    const item = this.go(Math.floor((event.clientY - this.body.getBoundingClientRect().top) / this.options.rowHeight));
    if (item === undefined) return;
    this.options.onClick?.(item);
    if (event.detail === 2) this.options.onDoubleClick?.(item);
  }

  private onKey(event: KeyboardEvent): void {
    const page = Math.floor(this.element.clientHeight / this.options.rowHeight);
    const far = this.items.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: far, Home: -far }[event.key];
    const action = this.options.keys?.[event.key];
    if (step !== undefined) this.go(this.cursorIndex() + step);
    else if (action && this.cursor !== undefined) action(this.cursor);
    else return;
    event.preventDefault();
  }

  /** Lets Enter or the down arrow in a search box lead to the first row. */
  followFrom(input: HTMLInputElement): void {
    input.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.element.focus();
      this.go(0);
    };
  }
}
