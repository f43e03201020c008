import { button, type Child, fill } from "../ui/dom";
import { header } from "../ui/header";
import { Gallery } from "./gallery";
import { Converted, type ResultScreen, result } from "./result";
import type { Options, Source } from "./source";
import { task } from "./task";

/** One set of inputs: its gallery, and the latest result, between which the browser's Back and Forward go. */
export class Browsing {
  private readonly gallery: Gallery;
  private readonly listening = new AbortController();
  private converted: Converted | undefined;
  private screen: ResultScreen | undefined;

  /** `actions` stand in the gallery's header. */
  constructor(
    private readonly source: Source,
    private readonly actions: Child[] = [],
  ) {
    this.gallery = new Gallery(source, (options) => this.convert(options));
    history.replaceState(null, "");
    addEventListener("popstate", () => this.show(), this.listening);
    this.show();
  }

  dispose(): void {
    this.listening.abort();
    for (const part of [this.screen, this.converted, this.gallery, this.source]) part?.dispose();
  }

  private async convert(options: Options): Promise<void> {
    const converted = await task("Converting", (signal, onProgress) =>
      Converted.from(this.source, options, signal, onProgress),
    );
    if (!converted) return;
    this.converted?.dispose();
    this.converted = converted;
    this.goToResult();
  }

  private goToResult(): void {
    history.pushState("result", "");
    this.show();
  }

  private show(): void {
    this.screen?.dispose();
    this.gallery.pause();
    this.screen =
      history.state === "result" && this.converted ? result(this.converted, () => history.back()) : undefined;
    if (this.screen) {
      fill(document.body, ...this.screen.parts);
      this.screen.start();
      return;
    }
    const again = this.converted && button("Last result", () => this.goToResult(), "quiet");
    fill(document.body, header(this.source.name, again, ...this.actions), this.gallery.element);
    this.gallery.search.focus();
  }
}
