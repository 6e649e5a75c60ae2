// What most games have, to compare with: one sphere cast from the player, and the eye wherever that stops.

import type { World } from "camera-kit";
import { type Camera, Vector3 } from "three";

// Metres.
const PIVOT_HEIGHT = 1.5;
const PROBE_RADIUS = 0.2;

export class SpringArm {
  /** It steers and follows much as `follow` does, and ignores walls. */
  static readonly CAMERA = "no_clip";

  private readonly world: World;
  private readonly arm = { origin: new Vector3(), direction: new Vector3(), distance: 0, radius: PROBE_RADIUS };

  constructor(world: World) {
    this.world = world;
  }

  shorten(camera: Camera, feet: Vector3): void {
    const arm = this.arm;
    arm.origin.copy(feet).y += PIVOT_HEIGHT;
    arm.distance = arm.direction.subVectors(camera.position, arm.origin).length();
    const hit = arm.distance > 0 ? this.world.sweep(arm) : null;
    if (hit) {
      camera.position.copy(arm.origin).addScaledVector(arm.direction, hit.distance / arm.distance);
    }
  }
}
