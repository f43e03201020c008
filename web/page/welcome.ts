import type { InputFile } from "../core";
import { button, el } from "../ui/dom";
import { type IconName, icon } from "../ui/icons";
import { chosenFiles } from "./inputs";

const promises: [IconName, string, string][] = [
  ["scene", "Whole scenes", "With their materials, lights, terrain, colliders and animation."],
  ["model", "For any program", "GLB for Blender, Godot and three.js, and VRM for avatars."],
  ["check", "Nothing is uploaded", "It all happens in this tab, and your files stay on your computer."],
];

/** The first screen. */
export function welcome(onFiles: (files: InputFile[]) => void): HTMLElement {
  const chooser = (webkitdirectory: boolean) => {
    const input = el("input", { type: "file", multiple: true, hidden: true, webkitdirectory });
    input.onchange = () => {
      onFiles(chosenFiles(input.files ?? []));
      input.value = "";
    };
    return input;
  };
  const [files, folder] = [chooser(false), chooser(true)];
  const choices = [
    button("Choose files", () => files.click(), "primary"),
    button("Choose a folder", () => folder.click(), "", "folder"),
  ];
  return el(
    "main",
    "sheet welcome",
    el("h1", {}, "Get your 3D content out of Unity"),
    el("p", "lead", "No Unity, and nothing to install."),
    el(
      "div",
      "drop",
      icon("prefab"),
      el("h2", {}, "Drop a .unitypackage here"),
      el("p", {}, "or an AssetBundle, a zip, a project or a game's folder"),
      el("div", "actions", ...choices, files, folder),
    ),
    el(
      "div",
      "promises",
      ...promises.map(([picture, title, text]) => el("div", {}, el("h3", {}, icon(picture), title), el("p", {}, text))),
    ),
  );
}
