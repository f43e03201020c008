import { type VRM, VRMUtils } from "@pixiv/three-vrm";

const swaySeconds = 1.6;
const settleSeconds = 2.5;

/** A VRM's expressions and springs. The springs run only while there is something to see. */
export class Avatar {
  private time = Number.POSITIVE_INFINITY;
  private readonly heading: number;

  constructor(private readonly vrm: VRM) {
    VRMUtils.rotateVRM0(vrm);
    this.heading = vrm.scene.rotation.y;
    vrm.scene.updateMatrixWorld();
    vrm.springBoneManager?.reset();
    vrm.update(0);
  }

  get expressions(): { name: string; weight: number }[] {
    return (
      this.vrm.expressionManager?.expressions.map(({ expressionName, weight }) => ({ name: expressionName, weight })) ??
      []
    );
  }

  get springJoints(): number {
    return this.vrm.springBoneManager?.joints.size ?? 0;
  }

  express(name: string, weight: number): void {
    this.vrm.expressionManager?.setValue(name, weight);
    this.vrm.expressionManager?.update();
  }

  /** Sways it from side to side, which sets its springs swinging. */
  shake(): void {
    this.time = 0;
  }

  /** Returns whether it moved. */
  advance(seconds: number): boolean {
    if (this.time > swaySeconds + settleSeconds) return false;
    this.time += seconds;
    const phase = Math.min(this.time / swaySeconds, 1) * Math.PI;
    const swing = Math.sin(phase) * Math.sin(5 * phase);
    this.vrm.scene.rotation.y = this.heading + 0.5 * swing;
    this.vrm.scene.position.x = 0.08 * swing;
    this.vrm.scene.updateMatrixWorld();
    this.vrm.nodeConstraintManager?.update();
    this.vrm.springBoneManager?.update(seconds);
    return true;
  }
}
