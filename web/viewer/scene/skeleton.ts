import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { Item } from "../content";

/** A line from each object that a clip moves to its parent, for a file that has nothing else to show. */
export class SkeletonLines {
  readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: 0xffb454, toneMapped: false }),
  );
  private readonly ends: Item[];

  constructor(items: Item[]) {
    this.ends = items.flatMap((item) => (item.parent?.moves ? [item.parent, item] : []));
    this.lines.frustumCulled = false;
    this.update();
  }

  update(): void {
    this.lines.geometry.setFromPoints(
      this.ends.map(({ object }) => new Vector3().setFromMatrixPosition(object.matrixWorld)),
    );
  }
}
