import { Color, Euler, type Material, MathUtils, type Mesh, Quaternion, Texture, Vector3 } from "three";
import { button, type Child, counted, el, fill, paged, slider } from "../../ui/dom";
import { icon, kindIcon } from "../../ui/icons";
import { type Item, materialsOf, pathOf, trianglesOf } from "../content";
import type { Output } from "../output";
import type { Avatar } from "../scene/avatar";
import type { Stage } from "../scene/stage";
import type { World } from "../scene/world";
import { dataTree, fact } from "./data";
import { iconOf } from "./hierarchy";

function section(title: string, ...content: Child[]): HTMLElement {
  return el("section", {}, el("h3", {}, title), ...content);
}

function swatchOf(material: Material): HTMLElement {
  const swatch = el("canvas", { className: "swatch", width: 40, height: 40 });
  const context = swatch.getContext("2d");
  if (!context) return swatch;
  const { color, map } = material as { color?: unknown; map?: unknown };
  context.fillStyle = color instanceof Color ? `#${color.getHexString()}` : "white";
  context.fillRect(0, 0, 40, 40);
  context.globalCompositeOperation = "multiply";
  if (map instanceof Texture && map.image instanceof ImageBitmap) context.drawImage(map.image, 0, 0, 40, 40);
  return swatch;
}

function materialList(meshes: Mesh[]): HTMLElement {
  const materials = new Set(meshes.flatMap((mesh) => materialsOf(mesh).slice(0, 1)));
  // Lighting makes copies, which have the same name.
  const named = new Map([...materials].map((material) => [material.name, material]));
  return paged([...named.values()], (material) =>
    el(
      "div",
      "material",
      swatchOf(material),
      el("span", "name", material.name || "Default"),
      el("span", "aside", material.userData.unity?.shader),
    ),
  );
}

function placeOf({ object }: Item): object {
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  object.matrixWorld.decompose(position, rotation, scale);
  const { x, y, z } = new Euler().setFromQuaternion(rotation, "YXZ");
  const degrees = [x, y, z].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(2)));
  return { Position: position.toArray(), "Rotation, °": degrees, Scale: scale.toArray() };
}

function morphNames({ meshes }: Item): [string, number][] {
  return Object.entries(meshes[0]?.morphTargetDictionary ?? {}).sort((a, b) => a[1] - b[1]);
}

/** What there is to know of the selected object, or else of the whole output. */
export class DetailsPanel {
  readonly element = el("section", { className: "pane details", ariaLabel: "Details" });

  constructor(
    private readonly stage: Stage,
    private readonly select: (item: Item) => void,
  ) {}

  showOutput(output: Output, world: World): void {
    const { items, clips, lighting } = world.content;
    const meshes = items.flatMap((item) => item.meshes);
    const size = world.subject.getSize(new Vector3()).toArray();
    const problems = [...world.files.problems];
    fill(
      this.element,
      el("h2", "title", kindIcon(output.kind), el("span", {}, output.name)),
      el("p", { className: "path", title: `From ${output.source}` }, output.file),
      problems.length > 0 &&
        section(
          "Could not be read",
          paged(problems, (problem) => el("p", "problem", problem)),
        ),
      section(
        "Contents",
        fact("Size, m", size.map((metres) => Number(metres.toPrecision(3))).join(" × ")),
        clips.length > 0 && fact("Clips", `${clips.length}`),
      ),
      ...(world.avatar ? this.avatarSections(world.avatar) : []),
      this.links(
        "Cameras",
        items.filter(({ camera }) => camera),
      ),
      this.links(
        "With morph targets",
        items.filter(({ meshes }) => meshes[0]?.morphTargetDictionary),
      ),
      meshes.length > 0 && section("Materials", materialList(meshes)),
      lighting && section("Lighting", dataTree(lighting)),
    );
    this.element.scrollTop = 0;
  }

  showItem(item: Item): void {
    const { meshes, camera, data } = item;
    const triangles = meshes.reduce((sum, mesh) => sum + trianglesOf(mesh), 0);
    const morphs = morphNames(item);
    fill(
      this.element,
      el("h2", "title", icon(iconOf(item)), el("span", {}, item.name)),
      el("p", "path", pathOf(item)),
      el(
        "div",
        "actions",
        button("Frame", () => this.stage.frame(), "", "frame"),
        camera && button("Look through", () => this.stage.navigation.lookThrough(camera), "", "camera"),
      ),
      section("In the world", dataTree(placeOf(item))),
      meshes.length > 0 && section("Mesh", el("p", {}, counted(triangles, "triangle")), materialList(meshes)),
      morphs.length > 0 &&
        section(
          "Morph targets",
          paged(morphs, ([name, index]) => this.morphSlider(meshes, name, index)),
        ),
      Object.keys(data).length > 0 && section("Data", dataTree(data, true)),
    );
    this.element.scrollTop = 0;
  }

  private links(title: string, items: Item[]): Child {
    const link = (item: Item) =>
      button(((item.extras.helper && item.parent) || item).name, () => this.select(item), "link", iconOf(item));
    return items.length > 0 && section(title, paged(items, link));
  }

  private morphSlider(meshes: Mesh[], name: string, index: number): HTMLElement {
    return slider(name, meshes[0]?.morphTargetInfluences?.[index] ?? 0, (weight) => {
      for (const { morphTargetInfluences } of meshes) morphTargetInfluences?.splice(index, 1, weight);
      this.stage.redraw();
    });
  }

  private avatarSections(avatar: Avatar): Child[] {
    const redrawing =
      <T>(action: (value: T) => void) =>
      (value: T) => {
        action(value);
        this.stage.redraw();
      };
    const { expressions, springJoints } = avatar;
    const shake = button(
      "Shake",
      redrawing<void>(() => avatar.shake()),
      "",
      "play",
    );
    const sliders = paged(expressions, ({ name, weight }) =>
      slider(
        name,
        weight,
        redrawing((to) => avatar.express(name, to)),
      ),
    );
    return [
      springJoints > 0 && section("Springs", el("div", "actions", shake, counted(springJoints, "joint"))),
      expressions.length > 0 && section("Expressions", sliders),
    ];
  }
}
