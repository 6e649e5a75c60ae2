import assert from "node:assert/strict";
import { test } from "node:test";

import type { Frame, Surface } from "camera-kit";

import { addWall, assertNear, kit, play, PLAYER, standing } from "./support.js";

const DEGREE = Math.PI / 180;

test("a wall stops the eye until it is moved, removed or made see-through", () => {
  const world = kit.createWorld();
  const cameras = world.createCameras();
  const wall = 2 ** 40 + 7;
  addWall(world, wall, 2);
  assert(play(cameras, "follow", 60).position.z < 2);

  world.setSurface(wall, "see-through");
  assert(play(cameras, "follow", 240).position.z > 3);
  assert.deepEqual(
    cameras.fades.map((fade) => [fade.id, fade.opacity < 0.3]),
    [[wall, true]],
  );

  world.moveMesh(wall, { position: { x: 0, y: 0, z: -9 } });
  play(cameras, "follow", 60);
  assert.equal(cameras.fades.length, 0);
  assert.equal(cameras.aim().hit?.surface, "see-through");
  assertNear(cameras.aim().point.z, -7, 1e-3);
  world.removeMesh(wall);
  assert.equal(cameras.aim().hit, null);
});

test("a world takes the game's axes and units", () => {
  const cameras = kit.createWorld({ axes: "left-handed-z-up", unitsPerMetre: 100 }).createCameras();
  const view = play(cameras, "follow", 1);
  assert(view.position.x < -300 && view.position.z > 200);
  assertNear(view.near, 10, 1e-3);
  assertNear(cameras.moveDirection({ x: 1, y: 0 }).y, 1, 1e-5);
});

test("a mesh that makes the memory grow is whole", () => {
  const world = kit.createWorld();
  const count = 200_000;
  const positions = Float32Array.from({ length: 9 * count }, (_, at) =>
    at % 3 === 2 ? Math.floor(at / 9) : Number(at % 9 === 3 || at % 9 === 7),
  );
  world.setMesh(
    5,
    positions,
    Uint32Array.from({ length: 3 * count }, (_, at) => at),
  );
  const ray = { origin: { x: 0.2, y: 0.2, z: count + 1 }, direction: { x: 0, y: 0, z: -1 }, distance: 9, radius: 0 };
  assertNear(world.sweep(ray)?.distance ?? 0, 2, 0.1);
  assertNear(world.overlap({ centre: { x: 0.2, y: 0.2, z: -0.1 }, radius: 0.3 })?.pushOut.z ?? 0, -0.2, 1e-3);
  world.dispose();
});

test("mistakes throw with a code and a cause, and the cameras play on", () => {
  const world = kit.createWorld();
  const cameras = world.createCameras();
  cameras.loadRig("\ufeffversion = 1\r\n[cameras.follow]\r\nfov_y = 80");
  assert.throws(() => cameras.loadRig("version = 1\n[cameras.follow]\nfov = 2"), { code: "file", message: /line 3/ });
  assert.throws(() => cameras.request("folow"), { code: "unknown-name", message: /follow/ });
  assert.throws(() => cameras.warp(1.5), { code: "invalid", message: /whole number/ });
  assert.throws(() => addWall(world, 1, 0, "glass" as Surface), { code: "invalid", message: /see-through/ });
  assert.throws(() => world.setMesh(1, [0, 0, 0], [0, 0, 4]), { code: "invalid", message: /index 4/ });
  assertNear(play(cameras, "follow", 1).fovY, 80 * DEGREE, 1e-5);

  const eye = { ...cameras.view.position };
  play(cameras, "follow", 1, standing({ x: NaN, y: 0, z: 0 }));
  assert(cameras.fault);
  assert.deepEqual({ ...cameras.view.position }, eye);
  cameras.dispose();
  assert.throws(() => cameras.request("follow"), { code: "disposed" });
});

test("what a game with no type checker gets wrong is named", () => {
  const cameras = kit.createWorld().createCameras();
  const place = { x: 1, y: 0, z: 0 };
  const mistakes: [() => unknown, RegExp][] = [
    [() => cameras.update({ dt: 1, subjects: [{ id: 1, position: place }] } as never), /`feet` must be given/],
    [() => cameras.update({ dt: 1, subjects: [{ feet: place }] } as never), /`id`/],
    [() => cameras.update({ dt: 1, subjects: [{ id: 1, feet: [1, 0, 0] }] } as never), /`feet`.*x, y and z/],
    [() => cameras.update({ dt: 1 } as never), /`subjects`/],
    [() => cameras.update({ subjects: [] } as never), /`dt`/],
    [() => cameras.request("fixed", { anchor: place as never }), /`position`/],
    [() => cameras.targeting.update(standing(), [{ id: 2, feet: place } as never]), /`position`/],
    [() => cameras.moveDirection({ x: 0, z: 1 } as never), /`stick`.*x and y/],
    [() => cameras.restore(null as never), /`saved`/],
  ];
  for (const [mistake, message] of mistakes) {
    assert.throws(mistake, { code: "invalid", message });
  }
});

test("a setting takes a vector or a list of lists, and an ease has defaults", () => {
  const cameras = kit.createWorld().createCameras();
  cameras.setSetting("follow", "eye_spline", [
    [-70, 2],
    [50, 2],
  ]);
  cameras.setOverride("wide", "follow", "fov_y", 80, { easeIn: 0 });
  assertNear(play(cameras, "follow", 2).fovY, 80 * DEGREE, 1e-3);
  assert(cameras.view.position.z > 7);
  cameras.setSetting("fixed", "position", { x: 3, y: 2, z: 9 });
  assertNear(play(cameras, "fixed", 200).position.z, 9, 1e-3);
});

test("zones and sequences report their events, and go by values", () => {
  const cameras = kit.createWorld().createCameras();
  cameras.loadRig(`version = 1
    zones.hall = { sphere = { centre = [0, 1, 0], radius = 3 }, value = "fear", overrides.follow.fov_y = 80 }
    zones.map = { camera = "top_down" }
    sequences.intro = { shots = [{ camera = "orbit", time = 2 }] }
    cameras.follow.values.vignette = 0.5`);
  cameras.setValue("fear", 0.5);
  assertNear(play(cameras, "follow", 1).fovY, 70 * DEGREE, 1e-3);
  assert.deepEqual(cameras.events[0], { kind: "zone-began", name: "hall" });
  assert.equal(cameras.blendedValue("vignette"), 0.5);

  const steps: [() => void, string][] = [
    [() => cameras.fireZone("map"), "top_down"],
    [() => cameras.playSequence("intro"), "orbit"],
    [() => cameras.skipSequence(), "top_down"],
    [() => cameras.stopZone("map"), "follow"],
  ];
  for (const [step, camera] of steps) {
    step();
    play(cameras, "follow", 1);
    assert.equal(cameras.activeCamera(), camera);
  }
});

test("overrides, settings and requests reach the view", () => {
  const cameras = kit.createWorld().createCameras();
  cameras.setOverride("sprint", "follow", "fov_y", 80, { weight: 0.5, easeIn: 0, easeOut: 0 });
  assertNear(play(cameras, "follow", 2).fovY, 70 * DEGREE, 1e-3);
  cameras.releaseOverride("sprint");
  cameras.setSetting("follow", "screen_position", [0.5, 0]);
  assert(play(cameras, "follow", 60).position.x < -1);

  cameras.requestPersistent("post", "fixed", { anchor: { position: { x: 3, y: 2, z: 9 } }, blendTime: 0 });
  const view = play(cameras, "follow", 1);
  assert(view.cut);
  assertNear(view.position.z, 9, 1e-4);
});

test("a save brings the view and the options back", () => {
  const world = kit.createWorld();
  const [saved, loaded] = [world.createCameras(), world.createCameras()];
  saved.setComfort("invert_x", true);
  play(saved, "follow", 30, { ...standing(), look: { filteredStick: { x: 0.5, y: 0 } } });
  assert(saved.view.yaw > 0.5);
  assert.deepEqual(loaded.restore(saved.save()), []);
  assertNear(play(loaded, "follow", 1).position.x, saved.view.position.x, 0.01);
});

test("a lock can be filmed, and the director films a talk", () => {
  const cameras = kit.createWorld().createCameras();
  const frame: Frame = {
    dt: 1 / 60,
    subjects: [...standing().subjects, { id: 2, role: "actor", feet: { x: 0, y: 0, z: -2 } }],
  };
  play(cameras, "follow", 1, frame);
  cameras.targeting.enable();
  const lock = cameras.targeting.update(frame, [
    { id: 8, position: { x: 1, y: 1, z: -6 }, points: [{ x: 1, y: 0.5, z: -6 }] },
  ]);
  assert(lock);
  assert.deepEqual([lock.target, lock.targetPoint.y], [8, 0.5]);
  cameras.request("lock_on", lock);
  cameras.update(frame);
  assert.equal(cameras.activeCamera(), "lock_on");

  cameras.director.enable();
  cameras.director.cue("speak", { subject: 2, target: PLAYER });
  play(cameras, "follow", 300, frame);
  assert.match(cameras.director.notes(), /over_shoulder/);
});
