// The page behind `unprefab view`, which serves an output folder at its root, or else a gallery of inputs.
import { Browsing } from "../gallery/browsing";
import { el, fill, messageOf } from "../ui/dom";
import { header } from "../ui/header";
import { type Conversion, type Folder, read, readConversion } from "../viewer/output";
import { Viewer } from "../viewer/viewer";
import { serverSource } from "./server_source";

const folder: Folder = (path) => {
  const names = path.split("/");
  return names.includes("") ? undefined : `/${names.map(encodeURIComponent).join("/")}`;
};

function loneFile(file: string): Conversion {
  return { folder, outputs: [{ kind: "model", source: file, name: file.replace(/^.*\/|\.[^.]*$/g, ""), file }] };
}

/** The address is `#FILE` or `#FILE?ID`, so that a reload shows the same output, and the report can link to an object. */
async function showOutput(name: string, conversion: Conversion): Promise<void> {
  const viewer = new Viewer(conversion);
  const report = conversion.report && el("a", { href: "report.html" }, "What to redo");
  fill(document.body, header(name, report), viewer.element);
  const followAddress = async () => {
    const [file, id] = location.hash.slice(1).split("?").map(decodeURIComponent);
    const output = conversion.outputs.find((other) => other.file === file);
    await (output ? viewer.open(output) : viewer.openFirst());
    if (id) viewer.reveal(id);
  };
  viewer.onOpen = ({ file }) => history.replaceState(null, "", `#${file.split("/").map(encodeURIComponent).join("/")}`);
  addEventListener("hashchange", followAddress);
  await followAddress();
}

try {
  const viewed = await (await read(folder, "viewed.json")).json();
  if (viewed.formats) new Browsing(await serverSource(viewed));
  else await showOutput(viewed.name, viewed.file ? loneFile(viewed.file) : await readConversion(folder));
} catch (error) {
  fill(
    document.body,
    header(""),
    el("p", { className: "nothing", role: "alert" }, `Nothing can be shown: ${messageOf(error)}`),
  );
}
