import { el } from "../ui/dom";
import { Stage } from "../viewer/scene/stage";
import { chartOf, pictureOf, waveformOf } from "./charts";
import { type ClipJson, type Look, withLook } from "./looks";
import type { Source } from "./source";

const side = 160;
const mostKept = 600;

/** Makes the small pictures of the entries that are in sight, one at a time. */
export class Thumbnails {
  /** It has to be in the page, out of sight. */
  readonly element = el("div", "darkroom");
  /** Oldest first. An entry that has no picture has none here either. */
  private readonly made = new Map<number, HTMLCanvasElement | undefined>();
  private stage: Stage | undefined;
  private isBusy = false;

  constructor(
    private readonly source: Source,
    private readonly inSight: () => number[],
    private readonly onMade: () => void,
  ) {}

  /** Undefined until it has been made. */
  of(entry: number): HTMLCanvasElement | undefined {
    if (!this.made.has(entry) && !this.isBusy) this.makeAll();
    return this.made.get(entry);
  }

  dispose(): void {
    this.stage?.dispose();
  }

  private async makeAll(): Promise<void> {
    this.isBusy = true;
    for (;;) {
      // What is only scrolled past is not worth the work.
      await new Promise((resume) => setTimeout(resume));
      const entry = this.inSight().find((index) => !this.made.has(index));
      if (entry === undefined || !this.element.isConnected) break;
      // Its preview tells why it has no picture.
      this.made.set(entry, await withLook(this.source, entry, true, (look) => this.draw(look)).catch(() => undefined));
      for (const oldest of this.made.keys()) if (this.made.size > mostKept) this.made.delete(oldest);
      this.onMade();
    }
    this.isBusy = false;
  }

  private async draw(look: Look): Promise<HTMLCanvasElement | undefined> {
    if ("picture" in look) return pictureOf(look.picture, side);
    if ("sound" in look) return waveformOf(look.sound, side);
    if ("data" in look) return chartOf(look.data as ClipJson, side);
    if (!look.world.hasMeshes) return;
    this.stage ??= new Stage({ onPick() {}, onFrame: () => false, onDrawn() {} });
    this.element.append(this.stage.canvas);
    return this.stage.photograph(look.world, (canvas) => pictureOf(canvas, side));
  }
}
