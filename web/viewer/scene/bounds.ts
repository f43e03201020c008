import { Box3, InstancedMesh, type Mesh, SkinnedMesh, Vector3 } from "three";
import { type Item, isShown } from "../content";

function boxOf(mesh: Mesh): Box3 {
  const bounded = mesh instanceof SkinnedMesh || mesh instanceof InstancedMesh ? mesh : mesh.geometry;
  // A skinned mesh may have been posed since.
  if (!bounded.boundingBox || bounded instanceof SkinnedMesh) bounded.computeBoundingBox();
  return (bounded.boundingBox?.clone() ?? new Box3()).applyMatrix4(mesh.matrixWorld);
}

function unionOf(boxes: Box3[]): Box3 {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}

function diagonalOf(box: Box3): number {
  return box.getSize(new Vector3()).length();
}

/** Of the meshes that are shown; failing that, of the hidden ones; failing that, of where the items stand. */
function boxesOf(items: Item[]): Box3[] {
  const meshes = items.flatMap((item) => item.meshes);
  const shown = meshes.filter(isShown);
  const boxes = (shown.length ? shown : meshes)
    .map(boxOf)
    .filter((box) => Number.isFinite(diagonalOf(box)) && !box.isEmpty());
  const around = ({ object }: Item) =>
    new Box3().setFromPoints([new Vector3().setFromMatrixPosition(object.matrixWorld)]).expandByScalar(0.1);
  return boxes.length ? boxes : items.map(around);
}

export function boundsOf(items: Item[]): Box3 {
  return unionOf(boxesOf(items));
}

/** `all`, and the `subject` worth framing: all but a floor, sea or sky dome that dwarfs the rest. */
export function extentOf(items: Item[]): { all: Box3; subject: Box3 } {
  const boxes = boxesOf(items);
  const all = boxes.length ? unionOf(boxes) : new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
  const whole = diagonalOf(all);
  const small = boxes.filter((box) => diagonalOf(box) < whole / 2);
  const subject = unionOf(small);
  return { all, subject: small.length >= 8 && diagonalOf(subject) < whole / 3 ? subject : all };
}
