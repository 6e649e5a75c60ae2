// A character that walks by the cameras' own world, so that the page needs no physics engine.

import type { Vec3, World } from "camera-kit";
import { Box3, type Object3D, Vector3 } from "three";

// Metres and seconds.
const HEIGHT = 1.8;
const RADIUS = 0.35;
const STEP_HEIGHT = 0.4;
const RUN_SPEED = 5;
const JUMP_SPEED = 6;
const GRAVITY = 16;
const TURN_RATE = 14;
/** It moves less than its radius in this time, so it can't pass through a wall. */
const LONGEST_STEP = 1 / 60;
/** It has fallen off the level when it is this far below it. */
const LONGEST_FALL = 15;
/** The heights of the spheres that are its body. Whatever is below them is stepped onto. */
const SPHERES = [STEP_HEIGHT + RADIUS, 1.1, HEIGHT - RADIUS];
/** The radius of the sphere that finds the ground, so that it doesn't fall through cracks. */
const FOOT_RADIUS = 0.15;
const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);

export class Walker {
  readonly feet = new Vector3();
  readonly facing = new Vector3(0, 0, -1);
  isGrounded = true;

  private readonly world: World;
  private readonly start = new Vector3();
  private bottom = 0;
  private climbRate = 0;
  private readonly heading = new Vector3();
  private readonly sphere = { centre: new Vector3(), radius: RADIUS };
  private readonly foot = { origin: new Vector3(), direction: DOWN, distance: 0, radius: FOOT_RADIUS };

  constructor(world: World) {
    this.world = world;
  }

  startAt(feet: Vector3, level: Object3D): void {
    this.start.copy(feet);
    this.feet.copy(feet);
    this.facing.set(0, 0, -1);
    this.climbRate = 0;
    this.bottom = new Box3().setFromObject(level).min.y;
  }

  /** If it has fallen off the level, it is back at the start. */
  step(direction: Vec3, jumps: boolean, dt: number): "walked" | "fell" {
    if (jumps && this.isGrounded) {
      this.climbRate = JUMP_SPEED;
    }
    this.heading.copy(direction);
    const steps = Math.ceil(dt / LONGEST_STEP);
    for (let step = 0; step < steps; step++) {
      this.turn(dt / steps);
      this.feet.addScaledVector(this.heading, (RUN_SPEED * dt) / steps);
      this.pushOutOfWalls();
      this.fall(dt / steps);
    }
    if (this.feet.y > this.bottom - LONGEST_FALL) {
      return "walked";
    }
    this.feet.copy(this.start);
    this.climbRate = 0;
    return "fell";
  }

  private turn(dt: number): void {
    const { facing, heading } = this;
    const left = Math.atan2(facing.z * heading.x - facing.x * heading.z, facing.dot(heading));
    if (heading.lengthSq() > 0) {
      facing.applyAxisAngle(UP, left * Math.min(TURN_RATE * dt, 1));
    }
  }

  private pushOutOfWalls(): void {
    for (const height of SPHERES) {
      this.sphere.centre.copy(this.feet).y += height;
      const push = this.world.overlap(this.sphere)?.pushOut;
      if (push) {
        this.feet.x += push.x;
        this.feet.z += push.z;
        const hitsCeiling = push.y < -Math.hypot(push.x, push.z);
        if (hitsCeiling) {
          this.climbRate = Math.min(this.climbRate, 0);
        }
      }
    }
  }

  private fall(dt: number): void {
    this.climbRate -= GRAVITY * dt;
    const drop = -this.climbRate * dt;
    // On the ground, it keeps to stairs that go down.
    this.foot.distance = STEP_HEIGHT + Math.max(drop, this.isGrounded ? STEP_HEIGHT : 0);
    this.foot.origin.copy(this.feet).y += STEP_HEIGHT + FOOT_RADIUS;
    const ground = drop > 0 ? this.world.sweep(this.foot) : null;
    this.isGrounded = ground !== null;
    if (ground) {
      this.feet.y += STEP_HEIGHT - ground.distance;
      this.climbRate = 0;
    } else {
      this.feet.y -= drop;
    }
  }
}
