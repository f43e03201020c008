import {
  type Box3,
  BufferGeometry,
  LinearToneMapping,
  LineBasicMaterial,
  LineSegments,
  OrthographicCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { el } from "../../ui/dom";
import { type Item, withAllBelow } from "../content";
import { defaultSettings, type Settings } from "../settings";
import { boundsOf } from "./bounds";
import { Navigation } from "./navigation";
import { Reflections } from "./reflections";
import type { World } from "./world";

export interface StageEvents {
  onPick(item: Item | undefined): void;
  /** Lets a clip advance. Returns whether it is playing. */
  onFrame(seconds: number): boolean;
  onDrawn(triangles: number): void;
}

/** Brackets at the corners of a unit cube. */
function brackets(): LineSegments {
  const corners = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].flatMap((y) => [-0.5, 0.5].map((z) => new Vector3(x, y, z))));
  const points = corners.flatMap((corner) =>
    [0, 1, 2].flatMap((axis) => [corner, corner.clone().setComponent(axis, corner.getComponent(axis) * 0.55)]),
  );
  const material = new LineBasicMaterial({
    color: 0xffb454,
    depthTest: false,
    transparent: true,
    fog: false,
    toneMapped: false,
  });
  return Object.assign(new LineSegments(new BufferGeometry().setFromPoints(points), material), { renderOrder: 1 });
}

/** The side from which a 2D scene is meant to be seen, or a lone sprite. */
function frontOfFlat({ content, subject }: World): Vector3 | undefined {
  const lens = content.items.find(({ camera }) => camera instanceof OrthographicCamera)?.camera;
  const size = subject.getSize(new Vector3());
  // Straight from above there is no way up to orbit about.
  if (lens) return new Vector3(0, 0.001, 1).transformDirection(lens.matrixWorld);
  return size.z < 0.02 * size.y ? new Vector3(0, 0, -1) : undefined;
}

/** Ways to look at something, for when a wall is in the way. */
const sides = [0.3, 1.5].flatMap((y) =>
  [0, 1, 2, 3, 4, 5].map((turn) => new Vector3(Math.sin(turn), y, Math.cos(turn)).normalize()),
);

/** The canvas. It draws only when something has changed. */
export class Stage {
  readonly canvas = el("canvas", { tabIndex: 0, ariaLabel: "The 3D view" });
  readonly navigation = new Navigation(this.canvas, () => this.redraw());
  readonly settings = { ...defaultSettings };
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true, alpha: true });
  private readonly reflections = new Reflections(this.renderer);
  private readonly marker = brackets();
  private readonly sizes = new ResizeObserver(() => this.resize());
  private world: World | undefined;
  private marked: Item | undefined;
  private isMarkerStale = false;
  private request = 0;
  /** Of the last frame, if this one follows straight on it. */
  private lastTime: number | undefined;

  constructor(private readonly events: StageEvents) {
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = LinearToneMapping;
    this.sizes.observe(this.canvas);
    this.canvas.addEventListener("webglcontextrestored", () => this.change({}));
    let pressed = new Vector2();
    this.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
      pressed = new Vector2(offsetX, offsetY);
    });
    this.canvas.onclick = ({ offsetX, offsetY }) => {
      if (pressed.distanceTo({ x: offsetX, y: offsetY }) < 5) events.onPick(this.pick(offsetX, offsetY));
    };
    this.canvas.ondblclick = () => this.frame();
  }

  /** It takes the world over, and disposes of the one before. */
  async show(world: World | undefined): Promise<void> {
    this.marker.removeFromParent();
    this.world?.dispose();
    this.world = world;
    this.mark(undefined);
    if (!world) return;
    world.scene.add(this.marker);
    this.resize();
    const size = world.subject.getSize(new Vector3());
    const isUpright = size.y > 0.7 * Math.max(size.x, size.z);
    // Low enough to have a sky in the picture.
    const height = world.offers.sky ? 0.34 : 0.6;
    this.navigation.frame(
      world.subject,
      frontOfFlat(world) ?? (isUpright ? new Vector3(0.35, 0.18, 1) : new Vector3(0.6, height, 1)),
    );
    await this.change(world.firstSettings);
  }

  async change(settings: Partial<Settings>): Promise<void> {
    Object.assign(this.settings, settings);
    await this.world?.apply(this.settings, this.reflections);
    this.redraw();
  }

  /** Something was moved, hidden or shown. */
  changed(): void {
    this.world?.changed();
    this.mark(this.marked);
  }

  mark(item: Item | undefined): void {
    this.marked = item;
    this.isMarkerStale = true;
    this.redraw();
  }

  /** Brings what is marked into the picture, or else everything. */
  frame(): void {
    const box = this.markedBox();
    if (box) this.navigation.glideTo(box, this.clearViewOf(box));
    else if (this.world) this.navigation.frame(this.world.subject);
  }

  /** Shows a world and hands over the picture at once. */
  async photograph<T>(world: World, use: (canvas: HTMLCanvasElement) => T): Promise<T> {
    // The shaders of the one before serve again while it lives.
    const before = this.world;
    this.world = undefined;
    await this.show(world);
    await this.change({ grid: false, shadows: false });
    this.draw(performance.now());
    before?.dispose();
    cancelAnimationFrame(this.request);
    this.request = 0;
    return use(this.canvas);
  }

  redraw(): void {
    this.request ||= requestAnimationFrame((time) => {
      let goesOn = false;
      try {
        goesOn = this.draw(time);
      } finally {
        this.request = 0;
      }
      this.lastTime = goesOn ? time : undefined;
      if (goesOn) this.redraw();
    });
  }

  dispose(): void {
    this.sizes.disconnect();
    this.world?.dispose();
    cancelAnimationFrame(this.request);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** From the box's middle to a place that sees it: from the present side if it can, and nearer if it must. */
  private clearViewOf(box: Box3): Vector3 {
    const target = box.getCenter(new Vector3());
    const own = new Set(this.marked && withAllBelow(this.marked));
    let best = { share: -1, offset: new Vector3() };
    for (const side of [this.navigation.side, ...sides]) {
      const wanted = this.navigation.distanceToSee(box, side);
      const raycaster = new Raycaster(target, side, 0, wanted);
      const isBlocked = this.world?.nearestWall(raycaster, own);
      const share = isBlocked ? (0.9 * raycaster.far) / wanted : 1;
      if (share > best.share) best = { share, offset: side.clone().setLength(share * wanted) };
      if (!isBlocked) break;
    }
    return best.offset;
  }

  private markedBox(): Box3 | undefined {
    return this.marked && boundsOf(withAllBelow(this.marked));
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || !clientHeight) return;
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.navigation.camera.aspect = clientWidth / clientHeight;
    this.redraw();
  }

  private pick(x: number, y: number): Item | undefined {
    const raycaster = new Raycaster();
    const point = new Vector2((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight);
    raycaster.setFromCamera(point, this.navigation.camera);
    raycaster.params.Line.threshold = raycaster.params.Points.threshold = this.navigation.focus.radius / 300;
    return this.world?.pick(raycaster);
  }

  private placeMarker(isPosing: boolean): void {
    // Bounding a skinned mesh for every frame of a clip would be slow.
    this.marker.visible = !!this.marked && !isPosing;
    if (isPosing || !this.isMarkerStale) return;
    const box = this.markedBox();
    box?.getCenter(this.marker.position);
    box?.getSize(this.marker.scale);
    this.marker.updateMatrixWorld();
    this.isMarkerStale = false;
  }

  /** Returns whether something is on the move. */
  private draw(time: number): boolean {
    const { world, navigation, renderer, settings } = this;
    const seconds = (time - (this.lastTime ?? time - 16)) / 1000;
    const isPosing = this.events.onFrame(seconds) || !!world?.avatar?.advance(Math.min(seconds, 0.05));
    const isMoving = navigation.advance(Math.min(seconds, 0.25));
    if (world) {
      if (isPosing) this.changed();
      this.placeMarker(isPosing);
      navigation.fitDepth(world.bounds);
      world.beforeDrawing(settings, navigation.camera, navigation.focus);
      renderer.toneMappingExposure = 2 ** settings.exposure;
      renderer.render(world.scene, navigation.camera);
      if (settings.screen && !world.screen.isEmpty) world.screen.render(renderer, navigation.camera.aspect);
    } else renderer.render(new Scene(), navigation.camera);
    this.events.onDrawn(world?.triangles ?? 0);
    return isPosing || isMoving;
  }
}
