import { type Child, el, paged } from "../ui/dom";
import type { Problem } from "./source";

export function problemList(problems: Problem[]): Child {
  const row = ({ code, asset, message }: Problem) =>
    el("p", {}, code !== "" && el("span", "level error", code), asset !== "" && el("b", {}, `${asset}: `), message);
  return problems.length > 0 && el("div", { className: "problems", role: "alert" }, paged(problems, row));
}
