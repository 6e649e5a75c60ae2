// Plays the track that every host is compared on: play-track.ts LEVEL.obj TRACK.csv > TRACE.csv

import { readFile } from "node:fs/promises";

import { kit, PLAYER } from "./support.js";

const LEVEL = 0;

async function rowsOf(path: string, separator: string): Promise<string[][]> {
  const text = await readFile(path, "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => line.split(separator));
}

const level = await rowsOf(process.argv[2], " ");
const numbersOf = (kind: string): number[] =>
  level.filter(([first]) => first === kind).flatMap((row) => row.slice(1).map(Number));
const world = kit.createWorld();
world.setMesh(
  LEVEL,
  numbersOf("v"),
  numbersOf("f").map((index) => index - 1),
);
const cameras = world.createCameras();

let lastTime = 0;
for (const row of (await rowsOf(process.argv[3], ",")).slice(1)) {
  const [time, x, y, z, facing, lookX, lookY] = row.map(Number);
  const [request, event] = row.slice(-2);
  cameras.request(request);
  if (event === "warp") {
    cameras.warp(PLAYER);
  } else if (event) {
    cameras.shake(event);
  }
  const yaw = Math.fround(facing);
  const player = { id: PLAYER, feet: { x, y, z }, facing: { x: -Math.sin(yaw), y: 0, z: -Math.cos(yaw) } };
  const view = cameras.update({
    dt: time - lastTime,
    subjects: [player],
    look: { filteredStick: { x: lookX, y: lookY } },
  });
  lastTime = time;

  const pose = [...Object.values(view.position), ...Object.values(view.rotation)];
  console.log([...pose, view.fovY, view.near, Number(view.cut), cameras.activeCamera()].join(","));
}
