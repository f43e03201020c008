// From an entry of the report to its object.
import { type Clip, type Content, type Item, materialsOf } from "./content";
import { type Conversion, type Output, type ReportEntry, read } from "./output";

export interface Place {
  item: Item;
  /** The object itself was left out, and this is the nearest above it. */
  isAbove: boolean;
  /** Set if the entry is about a clip that the item plays. */
  clip?: Clip;
}

/** The deepest item along `path`, from one of `starts`, and what is left of the path. Names may hold slashes. */
function follow(starts: Item[], path: string): { item: Item; rest: string } | undefined {
  let best: { item: Item; rest: string } | undefined;
  for (const item of starts) {
    if (path === item.name) return { item, rest: "" };
    if (!path.startsWith(item.name) || path[item.name.length] !== "/") continue;
    const rest = path.slice(item.name.length + 1);
    const found = follow(item.children, rest) ?? { item, rest };
    if (!best || found.rest.length < best.rest.length) best = found;
  }
  return best;
}

/** An entry about a material, texture or mesh leads to the first object that uses it. */
function uses({ meshes }: Item, name: string): boolean {
  const names = (holder: object) => Object.values(holder).map((member) => member?.isTexture && member.name);
  return meshes.flatMap(materialsOf).some((material) => material.name === name || names(material).includes(name));
}

export function nameOf({ object, asset }: ReportEntry): string {
  return object || asset.replace(/^.*\/|\.[^./]*$/g, "");
}

export function locate({ items, clips }: Content, entry: ReportEntry): Place | undefined {
  const name = nameOf(entry);
  const ids = new Set(entry.ids);
  const identified = items.filter(({ extras }) => extras.id !== undefined && ids.has(extras.id));
  const own = identified.find((item) => name.endsWith(item.name)) ?? identified[0];
  if (own) return { item: own, isAbove: false };
  const clip = clips.find(({ origin }) => origin?.clip === name && (origin.source ?? entry.asset) === entry.asset);
  const player = clip && (clip.item ?? items[0]);
  if (player) return { item: player, isAbove: false, clip };
  const found =
    follow(
      items.filter(({ parent }) => !parent),
      name,
    ) ?? follow(items, name);
  if (found) return { item: found.item, isAbove: found.rest !== "" };
  const item = items.find((item) => item.extras.prefab === entry.asset || uses(item, name));
  return item && { item, isAbove: false };
}

/** The JSON of an output, without the megabytes that may follow it. */
async function jsonOf({ folder }: Conversion, file: string): Promise<string> {
  const blob = await (await read(folder, file)).blob();
  if (!/\.(glb|vrm)$/i.test(file)) return blob.text();
  const length = new DataView(await blob.slice(12, 16).arrayBuffer()).getUint32(0, true);
  return blob.slice(20, 20 + length).text();
}

/** The outputs that an entry is about, those made from its asset first. */
export async function outputsOf(conversion: Conversion, entry: ReportEntry): Promise<Output[]> {
  const { outputs } = conversion;
  const concerned = entry.files ? outputs.filter(({ file }) => entry.files?.includes(file)) : outputs;
  const own = concerned.filter(({ source }) => source === entry.asset);
  if (entry.files || own.length) return [...own, ...concerned.filter((output) => entry.files && !own.includes(output))];
  const naming = await outputNaming(conversion, entry);
  return naming ? [naming] : [];
}

/** The first output that holds the name of the entry's object. */
async function outputNaming(conversion: Conversion, entry: ReportEntry): Promise<Output | undefined> {
  const name = JSON.stringify(nameOf(entry).split("/")[0]);
  for (const output of conversion.outputs)
    if ((await jsonOf(conversion, output.file).catch(() => "")).includes(name)) return output;
}
