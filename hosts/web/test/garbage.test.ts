import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapStatistics } from "node:v8";

import { ThreeCameras } from "camera-kit/three";
import { BoxGeometry, Mesh, PerspectiveCamera, Vector2, Vector3 } from "three";

import { addWall, kit, PLAYER } from "./support.js";

const ROUNDS = 5;
const FRAMES = 20_000;

/** Until the engine has compiled a function, it boxes every number in it. The code's own garbage is in every round. */
function bytesPerFrame(play: () => void): number {
  return Math.min(...Array.from({ length: ROUNDS }, () => measureRound(play)));
}

function measureRound(play: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let frame = 0; frame < FRAMES; frame++) {
    play();
  }
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes / FRAMES;
}

test("a steady frame makes no garbage", (context) => {
  const door = new Mesh(new BoxGeometry(3, 3, 0.2)).translateZ(-4);
  const three = new ThreeCameras(kit, new PerspectiveCamera(), door);
  const { cameras, world } = three;
  addWall(world, 9, 2, "see-through");
  cameras.targeting.enable();
  const stick = new Vector2(0.3, 0.4);
  const player = { id: PLAYER, feet: new Vector3(0.5, 0.1, 0.2), facing: new Vector3(0.6, 0, -0.8), height: 1.7 };
  const frame = { dt: 1 / 60, aspect: 1.5, subjects: [player], look: { stick: new Vector2(0.01, 0.02), zoom: 0 } };
  const candidates = [{ id: 8, position: new Vector3(0.5, 1.5, -2.5) }];

  const bytes = bytesPerFrame(() => {
    three.moved(door);
    cameras.moveDirection(stick);
    cameras.targeting.update(frame, candidates);
    cameras.request("follow");
    three.update(frame);
    cameras.aim();
  });
  context.diagnostic(`${bytes} bytes a frame`);
  assert.equal(cameras.fades.length, 1);
  // The smallest object has 8 bytes or more. What is left is the measuring's own.
  assert(bytes < 4, `${bytes} bytes a frame`);
});

test("the measure sees one small object a frame", () => {
  const kept: object[] = [];
  assert(bytesPerFrame(() => void (kept[0] = {})) >= 8);
});
