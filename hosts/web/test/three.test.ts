import assert from "node:assert/strict";
import { test } from "node:test";

import { ThreeCameras } from "camera-kit/three";
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, PerspectiveCamera, Vector3 } from "three";

import { assertNear, kit, standing } from "./support.js";

function settle(three: ThreeCameras, camera = "follow"): Vector3 {
  for (let count = 0; count < 300; count++) {
    three.cameras.request(camera);
    three.update(standing());
  }
  return three.camera.getWorldPosition(new Vector3());
}

/** Metres from the origin to what lies along +Z. */
function gap(three: ThreeCameras): number {
  const ray = { origin: new Vector3(), direction: new Vector3(0, 0, 1), distance: 50, radius: 0 };
  return three.world.sweep(ray)?.distance ?? Infinity;
}

test("a mesh under a scaled and turned parent stops the camera, moves, and goes", () => {
  const wall = new Mesh(new BoxGeometry(1, 1, 1)).translateX(-1);
  const level = new Group().add(wall);
  level.rotateY(Math.PI / 2).scale.set(4, 20, -20);
  const three = new ThreeCameras(kit, new PerspectiveCamera(), level);
  assertNear(gap(three), 2, 1e-4);
  assert(settle(three).z < 2);

  level.position.z = -9;
  three.moved(level);
  assert.equal(three.meshOf(three.cameras.aim().hit?.id ?? -1), wall);
  three.remove(level);
  assert.equal(three.cameras.aim().hit, null);
});

test("instances count, and what is invisible or only markup doesn't", () => {
  const posts = new InstancedMesh(new BoxGeometry(1, 1, 1).toNonIndexed(), undefined, 2);
  posts.setMatrixAt(0, new Matrix4().makeTranslation(5, 0, 0));
  posts.setMatrixAt(1, new Matrix4().makeTranslation(0, 0, 9));
  const [hidden, zone] = [3, 4].map((z) => new Mesh(new BoxGeometry(1, 1, 1)).translateZ(z));
  hidden.visible = false;
  zone.userData.cam = "zone";
  assertNear(gap(new ThreeCameras(kit, new PerspectiveCamera(), new Group().add(posts, hidden, zone))), 8.5, 1e-4);
});

test("the camera shows the player in the middle, also under a parent and when orthographic", () => {
  const camera = new PerspectiveCamera();
  new Group().add(camera).translateX(30).rotateY(1);
  const three = new ThreeCameras(kit, camera);
  for (const name of ["follow", "isometric"]) {
    assertNear(settle(three, name).distanceTo(three.cameras.view.position), 0, 1e-4);
    const onScreen = new Vector3(0, 1.2, 0).project(camera);
    assert(Math.hypot(onScreen.x, onScreen.y) < 0.2 && Math.abs(onScreen.z) < 1, name);
  }
  assert.equal(camera.fov, 0);
});
