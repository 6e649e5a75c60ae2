import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { CameraKit, type Cameras, type Frame, type Surface, type Vec3, type View, type World } from "camera-kit";

export const kit = await CameraKit.load(await readFile(new URL(import.meta.resolve("camera-kit/camera_kit.wasm"))));

export const PLAYER = 1;

/** A path that `cargo xtask web` gives. */
export function pathFrom(variable: string): string {
  const path = process.env[variable];
  assert(path, `${variable} isn't set`);
  return path;
}

export function standing(feet: Vec3 = { x: 0, y: 0, z: 0 }): Frame {
  return { dt: 1 / 60, subjects: [{ id: PLAYER, feet }] };
}

export function play(cameras: Cameras, camera: string, frames: number, frame = standing()): View {
  for (let count = 0; count < frames; count++) {
    cameras.request(camera);
    cameras.update(frame);
  }
  return cameras.view;
}

/** 20 m square, across the Z axis. */
export function addWall(world: World, id: number, z: number, surface?: Surface): void {
  world.setMesh(id, [-10, -10, z, 10, -10, z, 10, 10, z, -10, 10, z], [0, 1, 2, 0, 2, 3], surface);
}

export function assertNear(value: number, wanted: number, tolerance: number): void {
  assert(Math.abs(value - wanted) <= tolerance, `${value} isn't within ${tolerance} of ${wanted}`);
}
