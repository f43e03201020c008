import { Group, InstancedMesh, type Material, Mesh, type PerspectiveCamera, Vector3 } from "three";
import { type Content, isShown, type Levels, trianglesOf } from "../content";

/** Layer masks. The camera sees only the first. */
const layers = { alone: 1, batched: 2, otherLevel: 0 };

export function isDrawn(mesh: Mesh): boolean {
  return mesh.layers.mask !== layers.otherLevel && isShown(mesh);
}

/** Fewer copies of a mesh than this are drawn one by one, and so are culled one by one. */
const smallestBatch = 64;

function canBatch(mesh: Mesh): boolean {
  const isPlain = mesh.constructor === Mesh && !mesh.morphTargetInfluences && !Array.isArray(mesh.material);
  return isPlain && mesh.matrixWorld.determinant() > 0;
}

/** The last level stays when Unity would cull it, so that an overview shows everything. */
function levelFor({ item, group }: Levels, camera: PerspectiveCamera): number {
  const world = item.object.matrixWorld;
  const distance = new Vector3(...group.center).applyMatrix4(world).distanceTo(camera.position);
  const height = (group.size * world.getMaxScaleOnAxis() * camera.projectionMatrix.elements[5]) / (2 * distance);
  const level = group.levels.findIndex(({ screen_height }) => height >= screen_height);
  return level < 0 ? group.levels.length - 1 : level;
}

/** Decides which level of detail is drawn, and draws the many copies of a mesh, such as trees, in one call. */
export class Drawing {
  readonly group = new Group();
  /** Of all that is shown, in or out of sight. */
  triangles = 0;
  private readonly meshes: Mesh[];
  private readonly batches = new Map<InstancedMesh, Mesh[]>();
  private readonly batched = new Set<Mesh>();
  private readonly current = new Map<Levels, number>();
  private isStale = true;

  constructor(private readonly content: Content) {
    this.meshes = content.items.flatMap(({ meshes }) => meshes);
    const alike = new Map<string, Mesh[]>();
    for (const mesh of content.items.flatMap(({ moves, meshes }) => (moves ? [] : meshes)).filter(canBatch)) {
      const key = `${mesh.geometry.id}/${(mesh.material as Material).uuid}/${mesh.castShadow}`;
      (alike.get(key) ?? alike.set(key, []).get(key))?.push(mesh);
    }
    for (const meshes of alike.values())
      if (meshes[0] && meshes.length >= smallestBatch) this.addBatch(meshes[0], meshes);
  }

  /** Something was hidden or shown. */
  invalidate(): void {
    this.isStale = true;
  }

  /** A `forced` level below zero leaves the choice to the camera. */
  update(camera: PerspectiveCamera, forced: number): void {
    for (const levels of this.content.levels) {
      const level = forced < 0 ? levelFor(levels, camera) : Math.min(forced, levels.meshes.length - 1);
      if (level === this.current.get(levels)) continue;
      this.current.set(levels, level);
      for (const mesh of levels.meshes.flat()) mesh.layers.mask = layers.otherLevel;
      for (const mesh of levels.meshes[level] ?? [])
        mesh.layers.mask = this.batched.has(mesh) ? layers.batched : layers.alone;
      this.isStale = true;
    }
    if (!this.isStale) return;
    this.fillBatches();
    this.triangles = this.meshes.reduce((sum, mesh) => sum + (isDrawn(mesh) ? trianglesOf(mesh) : 0), 0);
    this.isStale = false;
  }

  private addBatch({ geometry, material, castShadow }: Mesh, meshes: Mesh[]): void {
    const batch = new InstancedMesh(geometry, material, meshes.length);
    this.group.add(Object.assign(batch, { castShadow, receiveShadow: true, frustumCulled: false }));
    this.batches.set(batch, meshes);
    for (const mesh of meshes) {
      mesh.layers.mask = layers.batched;
      this.batched.add(mesh);
    }
  }

  private fillBatches(): void {
    for (const [batch, meshes] of this.batches) {
      batch.count = 0;
      for (const mesh of meshes) if (isDrawn(mesh)) batch.setMatrixAt(batch.count++, mesh.matrixWorld);
      batch.instanceMatrix.needsUpdate = true;
    }
  }
}
