// The page behind `unprefab view`, which serves the output folder at its root.
import { el, fill, messageOf } from "../ui/dom";
import { header } from "../ui/header";
import { type Conversion, type Folder, read, readConversion } from "../viewer/output";
import { Viewer } from "../viewer/viewer";

const folder: Folder = (path) => {
  const names = path.split("/");
  return names.includes("") ? undefined : `/${names.map(encodeURIComponent).join("/")}`;
};

function loneFile(file: string): Conversion {
  return { folder, outputs: [{ kind: "model", source: file, name: file.replace(/^.*\/|\.[^.]*$/g, ""), file }] };
}

try {
  const { name, file }: { name: string; file?: string } = await (await read(folder, "viewed.json")).json();
  const conversion = file ? loneFile(file) : await readConversion(folder);
  const viewer = new Viewer(conversion);
  fill(document.body, header(name), viewer.element);
  // The address names the output, so that reloading after another conversion shows it again.
  viewer.onOpen = (output) => history.replaceState(null, "", `#${encodeURI(output.file)}`);
  const first =
    conversion.outputs.find((output) => `#${encodeURI(output.file)}` === location.hash) ?? conversion.outputs[0];
  if (first) await viewer.open(first);
} catch (error) {
  fill(
    document.body,
    header(""),
    el("p", { className: "nothing", role: "alert" }, `Nothing can be shown: ${messageOf(error)}`),
  );
}
