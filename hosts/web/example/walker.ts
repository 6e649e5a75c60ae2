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
/** A floor's normal is at least this much along up: 45°. */
const LEVEL_ENOUGH = 0.7;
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

/** The place to stand that is nearest to `wanted`, which by default is the middle of the level's bottom. */
export function standingPlace(world: World, level: Object3D, wanted?: Vector3): Vector3 {
  const GRID = 24;
  const bounds = new Box3().setFromObject(level);
  if (bounds.isEmpty()) {
    throw new Error("it has no triangles");
  }
  const size = bounds.getSize(new Vector3());
  const goal = wanted ?? bounds.getCenter(new Vector3()).setY(bounds.min.y);
  const places = floorsAt(world, bounds, goal.x, goal.z);
  for (let column = 0.5; column < GRID; column++) {
    for (let row = 0.5; row < GRID; row++) {
      places.push(
        ...floorsAt(world, bounds, bounds.min.x + (size.x * column) / GRID, bounds.min.z + (size.z * row) / GRID),
      );
    }
  }
  if (places.length === 0) {
    throw new Error("it has no floor with room to stand on; is it in metres, with +Y up?");
  }
  return places.reduce((best, place) => (place.distanceTo(goal) < best.distanceTo(goal) ? place : best));
}

/** Every floor on a vertical line that has room for the character. */
function floorsAt(world: World, bounds: Box3, x: number, z: number): Vector3[] {
  const GAP = 0.05;
  const floors = [];
  const point = new Vector3(x, bounds.max.y + 1, z);
  for (;;) {
    const hit = world.sweep({
      origin: point,
      direction: DOWN,
      distance: Math.max(point.y - bounds.min.y + GAP, 0),
      radius: 0,
    });
    if (!hit) {
      return floors;
    }
    point.y -= hit.distance;
    if (hit.normal.y > LEVEL_ENOUGH && hasRoom(world, point)) {
      floors.push(point.clone());
    }
    point.y -= GAP;
  }
}

function hasRoom(world: World, feet: Vector3): boolean {
  const origin = feet.clone().addScaledVector(UP, SPHERES[0]);
  const belowBody = { origin, direction: DOWN, distance: SPHERES[0] - 0.01, radius: 0 };
  const body = { origin, direction: UP, distance: HEIGHT - RADIUS - SPHERES[0], radius: RADIUS };
  return !world.sweep(belowBody) && !world.sweep(body);
}
