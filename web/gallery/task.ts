import { button, type Child, el, messageOf } from "../ui/dom";
import { problemList } from "./problems";

import type { OnProgress, Problem } from "./source";

/** Work failed for these reasons. */
export class Failure extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message);
  }
}

function showDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const dialog = el("dialog", { ariaLabel: title }, el("h2", {}, title), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A dialog that has only to be read. */
export function tell(title: string, content: Child): void {
  const notice = showDialog(
    title,
    content,
    el(
      "div",
      "actions end",
      button("Close", () => notice.close()),
    ),
  );
}

/** Shows the work's progress, with a way to cancel. It gives nothing if that was used, or if the work failed. */
export async function task<T>(
  title: string,
  work: (signal: AbortSignal, onProgress: OnProgress) => Promise<T>,
): Promise<T | undefined> {
  const cancelling = new AbortController();
  const bar = el("progress", { ariaLabel: "Progress" });
  const figures = el("span", "number");
  const dialog = showDialog(
    title,
    bar,
    el(
      "div",
      "actions end",
      figures,
      button("Cancel", () => dialog.close()),
    ),
  );
  dialog.onclose = () => cancelling.abort();
  try {
    const result = await work(cancelling.signal, (done, total) => {
      if (done > 0) Object.assign(bar, { max: total, value: done });
      figures.textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
    });
    return dialog.open ? result : undefined;
  } catch (error) {
    if (!dialog.open) return;
    const problems = error instanceof Failure ? error.problems : [{ code: "", asset: "", message: messageOf(error) }];
    tell("That did not work", problemList(problems));
  } finally {
    dialog.close();
  }
}
