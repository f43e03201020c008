import {
  type Box3,
  type Group,
  InstancedMesh,
  type Object3D,
  type PerspectiveCamera,
  Raycaster,
  Scene,
  ShaderMaterial,
  SkinnedMesh,
  Sphere,
  Texture,
  Vector3,
} from "three";
import { type Content, type Item, isShown, materialsOf, meshesOf } from "../content";
import { loadEntities } from "../load/entities";
import { Files } from "../load/files";
import { loadGltf } from "../load/gltf";
import type { Folder } from "../output";
import type { Settings, Switch } from "../settings";
import { Avatar } from "./avatar";
import { extentOf } from "./bounds";
import { addOutlines } from "./colliders";
import { Drawing, isDrawn } from "./drawing";
import { floorUnder } from "./floor";
import { Lamps } from "./lamps";
import type { Reflections } from "./reflections";
import { Screen } from "./screen";
import { Shading } from "./shading";
import { SkeletonLines } from "./skeleton";
import { Surroundings } from "./surroundings";
import { TerrainLayers } from "./terrain";

function prepare({ root, items }: Content): void {
  root.updateMatrixWorld();
  for (const { branch, isHidden, meshes, extras } of items) {
    branch.visible = !isHidden;
    for (const mesh of meshes) {
      mesh.castShadow = extras.shadows !== "off" && !materialsOf(mesh)[0]?.transparent;
      mesh.receiveShadow = true;
      // Its bounds are those of one pose.
      if (mesh instanceof SkinnedMesh) mesh.frustumCulled = false;
    }
  }
}

/** One output, loaded and lit. */
export class World {
  /** Matrices are worked out only when something has moved, since there may be 100,000 of them. */
  readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  readonly subject: Box3;
  readonly bounds: Sphere;
  readonly avatar: Avatar | undefined;
  readonly hasMeshes: boolean;
  readonly screen: Screen;
  private readonly skeleton: SkeletonLines | undefined;
  private readonly shading = new Shading();
  private readonly terrain = new TerrainLayers();
  private readonly surroundings: Surroundings;
  private readonly lamps: Lamps;
  private readonly floor: Group;
  private drawing: Drawing | undefined;
  private outlines: Promise<Object3D[] | undefined> | undefined;
  private showsHidden = false;

  static async load(folder: Folder, file: string): Promise<World> {
    const files = new Files(folder);
    const content = await (/\.json$/i.test(file) ? loadEntities : loadGltf)(files, file);
    const world = new World(content, files);
    await world.shading.apply(content, files);
    await world.terrain.apply(content.items, files);
    await world.screen.load(files);
    await world.surroundings.load(files, world.lamps.sunDirection);
    // Last, since it groups meshes by the materials that they have by now.
    world.drawing = new Drawing(content);
    world.scene.add(world.drawing.group);
    return world;
  }

  private constructor(
    readonly content: Content,
    readonly files: Files,
  ) {
    this.avatar = content.vrm && new Avatar(content.vrm);
    prepare(content);
    this.hasMeshes = content.items.some(({ meshes }) => meshes.length);
    this.screen = new Screen(content.items);
    this.skeleton = this.hasMeshes ? undefined : new SkeletonLines(content.items);
    if (this.skeleton) this.scene.add(this.skeleton.lines);
    const { all, subject } = extentOf(content.items);
    this.subject = subject;
    this.bounds = all.getBoundingSphere(new Sphere());
    this.lamps = new Lamps(content.items);
    this.surroundings = new Surroundings(content.lighting ?? {});
    this.floor = floorUnder(all);
    this.floor.updateMatrixWorld();
    this.scene.add(content.root, this.lamps.group, this.surroundings.group, this.floor);
  }

  /** Which switches would change something here. */
  get offers(): Record<Switch, boolean> {
    const { items, lighting } = this.content;
    return {
      sceneLighting: !!lighting || this.lamps.sources.length > 0,
      lightmaps: this.shading.hasBake,
      sky: !!this.surroundings.sky,
      fog: !!lighting?.fog,
      shadows: true,
      terrainLayers: this.terrain.textures.length > 0,
      grid: true,
      colliders: items.some(({ collider }) => collider),
      hidden: items.some(({ isHidden }) => isHidden),
      screen: !this.screen.isEmpty,
    };
  }

  /** The settings that suit it. A scene with no light of its own leaves that to scripts or to another scene. */
  get firstSettings(): Partial<Settings> {
    const isLit = this.shading.hasBake || this.lamps.sources.some(({ lamp }) => isShown(lamp));
    const shadows = !isLit || this.lamps.sun?.extras.light?.shadows !== "off";
    return { sceneLighting: isLit, grid: !isLit, shadows, level: -1, screen: !this.hasMeshes };
  }

  get triangles(): number {
    return this.drawing?.triangles ?? 0;
  }

  async apply(settings: Settings, reflections: Reflections): Promise<void> {
    this.surroundings.apply(this.shading, settings, reflections);
    this.shading.uniforms.bakedShare.value = Number(
      settings.sceneLighting && settings.lightmaps && this.shading.hasBake,
    );
    this.terrain.share.value = Number(settings.terrainLayers);
    this.floor.visible = settings.grid;
    if (settings.hidden !== this.showsHidden) {
      this.showsHidden = settings.hidden;
      for (const { branch, isHidden } of this.content.items) if (isHidden) branch.visible = settings.hidden;
    }
    if (settings.colliders) this.outlines ??= this.files.attempt(() => addOutlines(this.content.items));
    for (const outline of (await this.outlines) ?? []) outline.visible = settings.colliders;
    this.changed();
  }

  /** Something was moved, hidden or shown. */
  changed(): void {
    this.content.root.updateMatrixWorld();
    this.drawing?.invalidate();
    this.skeleton?.update();
    this.screen.invalidate();
  }

  beforeDrawing(settings: Settings, camera: PerspectiveCamera, focus: Sphere): void {
    this.drawing?.update(camera, settings.level);
    this.lamps.update(settings, this.shading.uniforms.bakedShare.value > 0, focus, this.bounds);
    this.lamps.group.updateMatrixWorld();
    this.surroundings.placeFog(this.scene, settings, this.subject.distanceToPoint(camera.position));
  }

  /** What hides the ray's origin from its far end. The ray is cut short to it. */
  nearestWall(raycaster: Raycaster, ignored: Set<Item>): Item | undefined {
    // Only the faces that are turned to the eye hide anything, so it looks from there.
    const { ray, far } = raycaster;
    const back = new Raycaster(ray.at(far, new Vector3()), ray.direction.clone().negate(), 0, far);
    const others = this.content.items.filter((item) => !ignored.has(item));
    let wall: Item | undefined;
    for (let hit = this.pick(back, others); hit; hit = this.pick(back, others)) {
      wall = hit;
      raycaster.far = far - back.far;
      Object.assign(back, { near: back.far + far / 100, far });
    }
    return wall;
  }

  /** The ray is cut short to what it meets. */
  pick(raycaster: Raycaster, among = this.content.items): Item | undefined {
    let picked: Item | undefined;
    for (const item of among)
      for (const mesh of item.meshes) {
        if (!isDrawn(mesh)) continue;
        if (mesh instanceof SkinnedMesh) Object.assign(mesh, { boundingBox: null, boundingSphere: null });
        raycaster.layers.mask = mesh.layers.mask;
        const [hit] = raycaster.intersectObject(mesh, false);
        if (!hit) continue;
        raycaster.far = hit.distance;
        picked = item;
      }
    return picked;
  }

  dispose(): void {
    const meshes = meshesOf(this.scene);
    const materials = new Set(meshes.flatMap(materialsOf));
    const members = [...materials].flatMap((material) =>
      material instanceof ShaderMaterial
        ? Object.values(material.uniforms).map(({ value }) => value)
        : Object.values(material),
    );
    const textures = [...members.filter((member) => member instanceof Texture), ...this.terrain.textures];
    const geometries = meshes.map(({ geometry }) => geometry);
    const buffers = meshes.flatMap((mesh) => (mesh instanceof SkinnedMesh ? [mesh.skeleton] : []));
    const batches = meshes.filter((mesh) => mesh instanceof InstancedMesh);
    for (const held of new Set([
      ...materials,
      ...textures,
      ...geometries,
      ...buffers,
      ...batches,
      this.lamps,
      this.screen,
    ]))
      held?.dispose();
  }
}
