import { el, fill } from "./dom";

export interface ListOptions<T> {
  label: string;
  role: "listbox" | "tree";
  rowHeight: number;
  /** With it, the items fill as many columns of at least that width as fit. */
  columnWidth?: number;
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
  items: readonly T[] = [];
  /** Those that exist in the page just now. */
  inSight: T[] = [];
  private cursor: T | undefined;

  constructor(private readonly options: ListOptions<T>) {
    this.element = el(
      "div",
      { className: "list", role: options.role, ariaLabel: options.label, tabIndex: 0 },
      this.body,
    );
    this.element.onscroll = () => this.draw();
    this.element.onkeydown = (event) => this.onKey(event);
    // A row may be drawn anew between the press and the release, and then no click is reported.
    this.body.addEventListener("mousedown", (event) => event.button === 0 && this.onPress(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  show(items: readonly T[]): void {
    this.items = items;
    this.draw();
  }

  /** Puts the cursor there and scrolls it into sight. */
  moveTo(item: T | undefined): void {
    this.cursor = item;
    const top = Math.floor(this.cursorIndex() / this.columns) * this.options.rowHeight;
    const lowest = top + this.options.rowHeight - this.element.clientHeight;
    if (top >= 0) this.element.scrollTop = Math.min(top, Math.max(lowest, this.element.scrollTop));
    this.draw();
  }

  draw(): void {
    const { rowHeight, role, nothing } = this.options;
    const { columns } = this;
    this.body.style.height = `${Math.ceil(this.items.length / columns) * rowHeight}px`;
    const first = Math.floor(this.element.scrollTop / rowHeight) * columns;
    this.inSight = this.items.slice(first, first + (Math.ceil(this.element.clientHeight / rowHeight) + 1) * columns);
    const rows = this.inSight.map((item, index) => {
      const row = el("div", { className: "row", role: role === "tree" ? "treeitem" : "option" });
      row.style.top = `${Math.floor((first + index) / columns) * rowHeight}px`;
      row.style.left = `${(100 * (index % columns)) / columns}%`;
      row.style.width = `${100 / columns}%`;
      row.style.height = `${rowHeight}px`;
      row.ariaSelected = `${item === this.cursor}`;
      row.classList.toggle("cursor", item === this.cursor);
      this.options.draw(item, row);
      return row;
    });
    fill(this.body, ...rows, this.items.length === 0 && el("p", "nothing", nothing));
    this.element.ariaActiveDescendantElement = this.body.querySelector(".cursor");
  }

  private get columns(): number {
    return Math.max(1, Math.floor(this.element.clientWidth / (this.options.columnWidth ?? Infinity)));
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

  private onPress(event: MouseEvent): void {
    if (event.target instanceof Element && event.target.closest("button")) return;
    event.preventDefault();
    this.element.focus();
    const { top, left, width } = this.body.getBoundingClientRect();
    const column = Math.floor(((event.clientX - left) / width) * this.columns);
    const index = Math.floor((event.clientY - top) / this.options.rowHeight) * this.columns + column;
    const item = index < this.items.length ? this.go(index) : undefined;
    if (item === undefined) return;
    this.options.onClick?.(item);
    if (event.detail === 2) this.options.onDoubleClick?.(item);
  }

  private onKey(event: KeyboardEvent): void {
    const { columns } = this;
    const page = Math.floor(this.element.clientHeight / this.options.rowHeight) * columns;
    const far = this.items.length;
    const steps: Record<string, number> = {
      ArrowDown: columns,
      ArrowUp: -columns,
      PageDown: page,
      PageUp: -page,
      End: far,
      Home: -far,
    };
    if (this.options.columnWidth) Object.assign(steps, { ArrowRight: 1, ArrowLeft: -1 });
    const step = steps[event.key];
    const action = this.options.keys?.[event.key];
    if (step !== undefined) this.go(this.cursorIndex() + step);
    else if (action && this.cursor !== undefined && this.cursorIndex() >= 0) action(this.cursor);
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
