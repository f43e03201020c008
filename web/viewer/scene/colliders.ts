import {
  BoxGeometry,
  BufferGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/examples/jsm/geometries/ConvexGeometry.js";
import type { Collider, Item } from "../content";

/** Rings round the ends and outlines from two sides. A sphere is a capsule as high as it is wide. */
function capsuleOutline(radius: number, height: number): BufferGeometry {
  const half = Math.max(height / 2 - radius, 0);
  const steps = 32;
  const ring = Array.from({ length: steps }, (_, step) => ((step + 0.5) * 2 * Math.PI) / steps);
  const loops: ((a: number, b: number) => Vector3)[] = [
    (a, b) => new Vector3(a, half, b),
    (a, b) => new Vector3(a, -half, b),
    (a, b) => new Vector3(a, b + Math.sign(b) * half, 0),
    (a, b) => new Vector3(0, b + Math.sign(b) * half, a),
  ];
  const ends = ring.flatMap((angle) => [angle, angle + (2 * Math.PI) / steps]);
  const points = loops.flatMap((at) => ends.map((angle) => at(radius * Math.cos(angle), radius * Math.sin(angle))));
  return new BufferGeometry().setFromPoints(points);
}

function cornersOf({ attributes: { position } }: BufferGeometry): Vector3[] {
  return position
    ? Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i))
    : [];
}

async function outlineOf({ shape: { box, sphere, capsule }, geometries }: Collider): Promise<BufferGeometry> {
  if (box) return new EdgesGeometry(new BoxGeometry(...box.size));
  if (sphere) return capsuleOutline(sphere.radius, 0);
  if (capsule) return capsuleOutline(capsule.radius, capsule.height);
  return new EdgesGeometry(new ConvexGeometry((await geometries()).flatMap(cornersOf)));
}

function materialsIn(color: number) {
  const look = { color, transparent: true, fog: false, toneMapped: false, depthWrite: false };
  return {
    lines: new LineBasicMaterial({ ...look, depthTest: false, opacity: 0.85 }),
    wires: new MeshBasicMaterial({ ...look, wireframe: true, opacity: 0.5 }),
  };
}

/** Hangs an outline on each collider: green for solid ones, amber for triggers. */
export async function addOutlines(items: Item[]): Promise<Object3D[]> {
  const [solid, trigger] = [materialsIn(0x5cf29a), materialsIn(0xffc24d)];
  const geometries = new Map<string, BufferGeometry>();
  const outlines: Object3D[] = [];
  for (const { collider, object } of items) {
    if (!collider) continue;
    const { lines, wires } = collider.isTrigger ? trigger : solid;
    const parts: Object3D[] = [];
    if (collider.shape.trimesh) {
      parts.push(...(await collider.geometries()).map((geometry) => new Mesh(geometry, wires)));
    } else {
      const key = JSON.stringify(collider.shape);
      const geometry = geometries.get(key) ?? (await outlineOf(collider));
      geometries.set(key, geometry);
      parts.push(new LineSegments(geometry, lines));
    }
    for (const part of parts) object.add(part);
    outlines.push(...parts);
  }
  return outlines;
}
