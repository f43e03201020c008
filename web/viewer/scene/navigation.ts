import {
  type Box3,
  Euler,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  Sphere,
  Vector3,
  type Vector3Tuple,
} from "three";
import { OrbitControls } from "three/examples/jsm/controls/OrbitControls.js";

/** By the keys' places, so that they lie together on any layout. */
const steps: Record<string, Vector3Tuple> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};
const turns: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const fieldOfView = 45;

function glideSeconds(): number {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 0.35;
}

/** The camera. It orbits a target, or flies and takes the target along. */
export class Navigation {
  readonly camera = new PerspectiveCamera(fieldOfView);
  private readonly orbit: OrbitControls;
  private readonly held = new Set<string>();
  private isHurried = false;
  private glide: { position: Vector3; target: Vector3; left: number } | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onChange: () => void,
  ) {
    this.orbit = Object.assign(new OrbitControls(this.camera, canvas), { zoomToCursor: true });
    this.orbit.addEventListener("change", onChange);
    canvas.addEventListener("keydown", (event) => this.onKey(event));
    canvas.addEventListener("keyup", (event) => this.onKey(event));
    canvas.addEventListener("blur", () => this.releaseKeys());
    this.listenInFlight(canvas);
  }

  get isFlying(): boolean {
    return !this.orbit.enabled;
  }

  set isFlying(flies: boolean) {
    this.orbit.enabled = !flies;
  }

  /** The direction from the target to the camera. */
  get side(): Vector3 {
    return this.camera.position.clone().sub(this.orbit.target).normalize();
  }

  /** Roughly what is looked at. */
  get focus(): Sphere {
    return new Sphere(this.orbit.target, 1.5 * this.distance);
  }

  /** Glides to where the box fills the picture. With `from`, it jumps there and looks from that side. */
  frame(box: Box3, from?: Vector3): void {
    const side = from?.clone().normalize() ?? this.side;
    this.glideTo(box, side.setLength(this.distanceToSee(box, side)), from ? 0 : glideSeconds());
  }

  /** To look at the box's middle from that far off. */
  glideTo(box: Box3, offset: Vector3, seconds = glideSeconds()): void {
    this.camera.fov = fieldOfView;
    const target = box.getCenter(new Vector3());
    this.glide = { position: target.clone().add(offset), target, left: seconds };
    this.onChange();
  }

  lookThrough(camera: Object3D): void {
    if (camera instanceof PerspectiveCamera) this.camera.fov = camera.fov;
    const position = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    const ahead = new Vector3(0, 0, -1).transformDirection(camera.matrixWorld).setLength(Math.min(this.distance, 15));
    this.glide = { position, target: ahead.add(position), left: glideSeconds() };
    this.onChange();
  }

  /** Returns whether it is still on the move. */
  advance(seconds: number): boolean {
    if (this.glide) {
      const share = seconds >= this.glide.left ? 1 : 1 - (1 - seconds / this.glide.left) ** 2;
      this.camera.position.lerp(this.glide.position, share);
      this.camera.lookAt(this.orbit.target.lerp(this.glide.target, share));
      this.glide.left -= seconds;
      if (share === 1) this.glide = undefined;
    }
    for (const key of this.held) {
      const [step, turn] = [steps[key], turns[key]];
      if (step) this.move(new Vector3(...step), seconds * (this.isHurried ? 2 : 0.5));
      if (turn) this.turn(turn[0] * seconds * 1.5, turn[1] * seconds * 1.5);
    }
    return !!this.glide || this.held.size > 0;
  }

  /** Keeps the clipping planes close round `bounds`, so that depth is exact at any scale. */
  fitDepth(bounds: Sphere): void {
    const away = this.camera.position.distanceTo(bounds.center);
    this.camera.far = away + 5 * bounds.radius + 2 * this.distance;
    const nearest = Math.min(this.distance / 100, 0.2);
    this.camera.near = Math.max(
      nearest,
      (away - 4 * bounds.radius) / 2,
      Math.min(this.camera.far / 20_000, this.distance / 20),
    );
    this.camera.updateProjectionMatrix();
  }

  private get distance(): number {
    return Math.max(this.camera.position.distanceTo(this.orbit.target), 1e-4);
  }

  distanceToSee(box: Box3, back: Vector3): number {
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const right = new Vector3(0, 1, 0).cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = 0.94 * Math.tan(MathUtils.degToRad(fieldOfView / 2));
    const needs = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
      const corner = new Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1).multiply(half);
      return (
        corner.dot(back) + Math.max(Math.abs(corner.dot(up)), Math.abs(corner.dot(right)) / this.camera.aspect) / slope
      );
    });
    return Math.max(...needs, 1e-3);
  }

  /** `share` is of the distance to the target, so that the speed suits the scale. */
  private move(direction: Vector3, share: number): void {
    const step = direction.applyQuaternion(this.camera.quaternion).multiplyScalar(share * this.distance);
    this.camera.position.add(step);
    this.orbit.target.add(step);
  }

  /** On the spot in flight, and otherwise round the target. */
  private turn(yaw: number, pitch: number): void {
    const { position, quaternion } = this.camera;
    const angles = new Euler().setFromQuaternion(quaternion, "YXZ");
    const sign = this.isFlying ? 1 : -1;
    quaternion.setFromEuler(
      angles.set(MathUtils.clamp(angles.x + sign * pitch, -1.55, 1.55), angles.y + sign * yaw, 0),
    );
    const ahead = new Vector3(0, 0, -this.distance).applyQuaternion(quaternion);
    if (this.isFlying) this.orbit.target.addVectors(position, ahead);
    else position.subVectors(this.orbit.target, ahead);
  }

  releaseKeys(): void {
    this.held.clear();
  }

  /** Outside the canvas, the arrows belong to whatever has the focus. */
  onKey(event: KeyboardEvent): void {
    this.isHurried = event.shiftKey;
    if (event.type === "keyup") this.held.delete(event.code);
    else if (
      (steps[event.code] || (turns[event.code] && event.target === this.orbit.domElement)) &&
      !event.ctrlKey &&
      !event.metaKey &&
      !event.altKey
    ) {
      event.preventDefault();
      this.held.add(event.code);
      this.onChange();
    }
  }

  private listenInFlight(canvas: HTMLCanvasElement): void {
    canvas.addEventListener("pointermove", (event) => {
      if (!this.isFlying || !event.buttons) return;
      canvas.setPointerCapture(event.pointerId);
      this.turn(event.movementX * -0.004, event.movementY * -0.004);
      this.onChange();
    });
    const onWheel = (event: WheelEvent) => {
      if (!this.isFlying) return;
      // Closing in on the target also slows the flight down.
      const ahead = this.camera.getWorldDirection(new Vector3());
      this.camera.position.addScaledVector(ahead, -0.1 * Math.sign(event.deltaY) * this.distance);
      this.onChange();
    };
    canvas.addEventListener("wheel", onWheel, { passive: true });
  }
}
