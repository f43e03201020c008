import { button, type Child, el, fill, messageOf } from "../ui/dom";
import { kindIcon } from "../ui/icons";
import { dataTree, fact } from "../viewer/panels/data";
import { Timeline } from "../viewer/panels/timeline";
import { Stage } from "../viewer/scene/stage";
import type { World } from "../viewer/scene/world";
import { chartOf, pictureOf, waveformOf } from "./charts";
import { type ClipJson, type Look, withLook } from "./looks";
import type { Entry, Source } from "./source";

const bytes = new Intl.NumberFormat("en", { notation: "compact", style: "unit", unit: "byte", unitDisplay: "narrow" });

/** Shows, plays or spells out one entry. */
export class PreviewPane {
  readonly element = el(
    "section",
    { className: "preview details", ariaLabel: "Preview" },
    el("p", "nothing", "Click anything to look at it."),
  );
  private readonly timeline = new Timeline(
    () => this.stage?.changed(),
    (error) => this.element.append(el("p", "problem", messageOf(error))),
  );
  private stage: Stage | undefined;
  private speaker: AudioContext | undefined;
  private wanted: Entry | undefined;
  private showing = Promise.resolve();

  constructor(private readonly source: Source) {}

  /** Previews are made one at a time, and one that has been passed over meanwhile is skipped. */
  show(entry: Entry, index: number): void {
    if (entry === this.wanted) return;
    this.wanted = entry;
    this.silence();
    const body = el("div", { ariaBusy: "true" }, el("p", "nothing", "Opening…"));
    fill(
      this.element,
      el("h2", "title", kindIcon(entry.kind), el("span", {}, entry.name)),
      el("p", "path", entry.source),
      body,
      entry.holder !== entry.source && fact("In", entry.holder),
      entry.size > 0 && fact("Stored in", bytes.format(entry.size)),
      fact("--select", entry.handle),
    );
    this.showing = this.showing.then(async () => {
      if (entry !== this.wanted) return;
      await withLook(this.source, index, false, async (look) => {
        if (entry === this.wanted) await this.present(look, entry, body);
      }).catch((error) => fill(body, el("p", "problem", `It cannot be shown: ${messageOf(error)}`)));
      body.ariaBusy = "false";
    });
  }

  silence(): void {
    this.speaker?.close();
    this.speaker = undefined;
  }

  dispose(): void {
    this.wanted = undefined;
    this.silence();
    this.stage?.dispose();
  }

  private async present(look: Look, entry: Entry, body: HTMLElement): Promise<void> {
    const framed = (canvas: HTMLCanvasElement): Child => el("div", "picture", canvas);
    if ("world" in look) return this.presentWorld(look.world, entry, body);
    if ("picture" in look)
      return fill(
        body,
        framed(pictureOf(look.picture, 2048)),
        fact("Pixels shown", `${look.picture.width} × ${look.picture.height}`),
      );
    if ("sound" in look) {
      const play = button("Play", () => this.play(look.sound), "", "play");
      return fill(
        body,
        framed(waveformOf(look.sound, 512)),
        el("div", "actions", play, `${look.sound.duration.toFixed(2)} s`),
      );
    }
    fill(body, entry.kind === "animation" && framed(chartOf(look.data as ClipJson, 512)), dataTree(look.data, true));
  }

  private async presentWorld(world: World, entry: Entry, body: HTMLElement): Promise<void> {
    const figures = el("p", "path");
    this.stage ??= new Stage({ onPick() {}, onFrame: (seconds) => this.timeline.advance(seconds), onDrawn() {} });
    fill(body, el("div", "stage", this.stage.canvas, this.timeline.element), figures);
    this.timeline.show(world.content.clips);
    await this.stage.show(world);
    figures.textContent = world.hasMeshes ? "" : "It has no meshes.";
    if (entry.kind === "animation") this.timeline.toggle();
  }

  private play(buffer: AudioBuffer): void {
    this.silence();
    this.speaker = new AudioContext();
    const player = new AudioBufferSourceNode(this.speaker, { buffer });
    player.connect(this.speaker.destination);
    player.start();
  }
}
