import { el, fill, iconButton } from "../../ui/dom";
import { icon } from "../../ui/icons";
import type { Clip, Motion } from "../content";

/** Chooses, plays and scrubs clips. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly choice = el("select", { ariaLabel: "Clip", onchange: () => this.choose() });
  private readonly playButton = iconButton("play", "Play", () => this.toggle());
  private readonly scrubber = el("input", { type: "range", ariaLabel: "Time", min: "0", step: "any" });
  private readonly clock = el("span", "number");
  private readonly speed = el(
    "select",
    { ariaLabel: "Speed" },
    ...[0.25, 0.5, 1, 2].map((speed) => new Option(`${speed}×`, `${speed}`, speed === 1, speed === 1)),
  );
  private clips: Clip[] = [];
  private current: (Motion & { loops: boolean }) | undefined;
  private time = 0;
  private isPlaying = false;

  constructor(
    private readonly onPosed: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.scrubber.oninput = () => {
      this.time = this.scrubber.valueAsNumber;
      this.setPlaying(false);
    };
    this.element = el(
      "div",
      { className: "timeline floating", hidden: true },
      this.playButton,
      this.choice,
      this.scrubber,
      this.clock,
      this.speed,
    );
  }

  show(clips: Clip[]): void {
    this.clips = clips;
    this.current = undefined;
    this.element.hidden = clips.length === 0;
    fill(this.choice, new Option("Rest pose"), ...clips.map(({ name }) => new Option(name)));
    this.time = 0;
    this.setPlaying(false);
  }

  toggle(): void {
    if (this.current) {
      if (this.time >= this.current.duration) this.time = 0;
      this.setPlaying(!this.isPlaying);
    } else if (this.clips.length) {
      this.choice.selectedIndex = 1;
      this.choose();
    }
  }

  play(clip: Clip): void {
    this.choice.selectedIndex = this.clips.indexOf(clip) + 1;
    this.choose();
  }

  /** Returns whether a clip is playing. */
  advance(seconds: number): boolean {
    if (!this.isPlaying || !this.current) return false;
    const { duration, loops } = this.current;
    this.time += seconds * Number(this.speed.value);
    if (this.time >= duration && (!loops || duration === 0)) {
      this.time = duration;
      this.setPlaying(false);
      return false;
    }
    this.time %= duration;
    this.pose();
    return true;
  }

  private async choose(): Promise<void> {
    const chosen = () => this.clips[this.choice.selectedIndex - 1];
    const clip = chosen();
    this.current?.rest();
    this.current = undefined;
    this.time = 0;
    const motion = await clip?.load().catch(this.onFailure);
    if (clip !== chosen()) return;
    if (clip && motion) this.current = { ...motion, loops: clip.loops };
    this.setPlaying(!!this.current);
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.playButton.title = this.playButton.ariaLabel = isPlaying ? "Pause" : "Play";
    fill(this.playButton, icon(isPlaying ? "pause" : "play"));
    this.pose();
    this.onPosed();
  }

  private pose(): void {
    const duration = this.current?.duration ?? 0;
    this.current?.pose(this.time);
    Object.assign(this.scrubber, { max: `${duration}`, value: `${this.time}`, disabled: !this.current });
    this.clock.textContent = `${this.time.toFixed(2)} / ${duration.toFixed(2)} s`;
  }
}
