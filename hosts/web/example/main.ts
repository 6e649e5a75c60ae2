// A small game around the cameras. `play` is the part that any game has.

import { CameraKit, type Frame, type Subject } from "camera-kit";
import { ThreeCameras } from "camera-kit/three";
import { BoxGeometry, type Object3D, Vector3 } from "three";

import { Controls } from "./controls.js";
import { Fader } from "./fader.js";
import { builtInLevel, type Level, levelFromFile } from "./levels.js";
import { Page } from "./page.js";
import { placeBeside, startingPlace } from "./places.js";
import { SpringArm } from "./spring-arm.js";
import { Stage } from "./stage.js";
import { Walker } from "./walker.js";

const PLAYER = 1;
const OTHER = 2;
/** Seconds. After a longer gap, such as in a hidden tab, the game goes on from where it was. */
const LONGEST_FRAME = 0.1;
/** These cameras film the other figure too. */
const FILM_TWO = new Set([
  "lock_on",
  "melee",
  "establishing",
  "over_shoulder",
  "close_shot",
  "gun_fight",
  "close_fight",
]);
const OF_BOTH = { target: OTHER };
/** With these, the move keys fly the camera. */
const FLOWN = new Set(["fly", "photo", "strategy"]);
/** Degrees from top to bottom. An upright phone is too narrow for the usual lens. */
const USUAL_FIELD_OF_VIEW = 60;
const UPRIGHT_FIELD_OF_VIEW = 85;

const page = new Page();
const stage = new Stage(page.canvas);
const controls = new Controls(page.canvas, page.stick);
const three = new ThreeCameras(await CameraKit.load(), stage.camera);
const { cameras, world } = three;
const walker = new Walker(world);
const springArm = new SpringArm(world);
const figures = new Map([
  [PLAYER, stage.player],
  [OTHER, stage.other],
]);
const fader = new Fader((id): Object3D | undefined => figures.get(id) ?? three.meshOf(id));

const player: Subject = { id: PLAYER, feet: walker.feet, facing: walker.facing, grounded: true };
const other: Subject = { id: OTHER, role: "actor", feet: stage.other.position, facing: new Vector3(0, 0, 1) };
const frame: Frame = { dt: 0, subjects: [player, other], look: controls.look, aspect: 1 };
let level: Level | undefined;

function play(dt: number): void {
  const camera = page.usesSpringArm ? SpringArm.CAMERA : page.camera;
  controls.poll(FLOWN.has(camera));
  if (walker.step(cameras.moveDirection(controls.move), controls.jumps, dt) === "fell") {
    cameras.warp(PLAYER);
  }
  player.grounded = walker.isGrounded;

  frame.dt = dt;
  frame.aspect = stage.fitToCanvas();
  cameras.request("follow");
  cameras.request(camera, FILM_TWO.has(camera) ? OF_BOTH : undefined);
  three.update(frame);
  controls.endFrame();

  if (page.usesSpringArm) {
    springArm.shorten(stage.camera, walker.feet);
  }
  fader.apply(cameras.fades);
  stage.draw(walker.feet, walker.facing);
}

function addToWorld(added: Level): void {
  three.add(added.solid);
  three.add(added.seeThrough, "see-through");
}

function removeFromWorld(removed: Level): void {
  three.remove(removed.solid);
  three.remove(removed.seeThrough);
}

/** If it throws, the old level is still in play. */
function enter(next: Level): void {
  if (level) {
    removeFromWorld(level);
  }
  let start: Vector3;
  try {
    addToWorld(next);
    start = next.start ?? startingPlace(world, next.solid);
  } catch (error) {
    removeFromWorld(next);
    if (level) {
      addToWorld(level);
    }
    throw error;
  }

  level = next;
  stage.show(next);
  walker.startAt(start, next.solid);
  stage.other.position.copy(placeBeside(world, start));
  world.moveMesh(OTHER, { position: stage.other.position });
  cameras.warp(PLAYER);
  cameras.warp(OTHER);
}

function fitLens(): void {
  cameras.setComfort("field_of_view", innerWidth < innerHeight ? UPRIGHT_FIELD_OF_VIEW : USUAL_FIELD_OF_VIEW);
}

fitLens();
addEventListener("resize", fitLens);
const body = new BoxGeometry(0.6, 1.8, 0.6).translate(0, 0.9, 0);
world.setMesh(OTHER, body.attributes.position.array, body.index?.array ?? [], "see-through");
enter(builtInLevel());
page.onLevel(async (file) => enter(file ? await levelFromFile(file) : builtInLevel()));
page.onRig((toml) => {
  const warnings = cameras.loadRig(toml);
  page.listCameras(cameras.cameraNames());
  return warnings;
});
page.keepShowing(() => ({
  // `fly` is drawn in place of the camera on top.
  camera: page.camera === "fly" ? page.camera : cameras.activeCamera(),
  feet: walker.feet,
  eye: stage.camera.position,
  yaw: cameras.view.yaw,
}));

let lastTime: number | undefined;
stage.renderer.setAnimationLoop((milliseconds) => {
  play(Math.min((milliseconds - (lastTime ?? milliseconds)) / 1000, LONGEST_FRAME));
  lastTime = milliseconds;
});
