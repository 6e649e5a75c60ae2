// The built-in level, and levels from files.

import { isOnlyMarkup } from "camera-kit/three";
import {
  BoxGeometry,
  CylinderGeometry,
  GridHelper,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type Object3D,
  Vector3,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export interface Level {
  solid: Object3D;
  seeThrough: Object3D;
  start?: Vector3;
}

type Corner = [number, number, number];

const COLOURS = { ground: 0x8fa77c, stone: 0xcfc6b4, house: 0xd9a679, roof: 0x9c5b4a, leaves: 0x3f8f4a };
const GLB_MAGIC = "glTF";

/** A walled yard with what troubles cameras: pillars, poles, a house with doorways, a low tunnel, stairs and bushes. */
export function builtInLevel(): Level {
  const solid = new Group();
  const box = (color: number, low: Corner, high: Corner): void => {
    const size = new Vector3(...high).sub(new Vector3(...low));
    const mesh = new Mesh(new BoxGeometry(size.x, size.y, size.z), new MeshLambertMaterial({ color }));
    mesh.position.set(...low).addScaledVector(size, 0.5);
    solid.add(mesh);
  };
  const pillar = (x: number, z: number, radius: number): void => {
    const mesh = new Mesh(
      new CylinderGeometry(radius, radius, 4, 16),
      new MeshLambertMaterial({ color: COLOURS.stone }),
    );
    mesh.position.set(x, 2, z);
    solid.add(mesh);
  };

  box(COLOURS.ground, [-20, -1, -20], [20, 0, 20]);
  solid.add(new GridHelper(40, 20, 0x74896a, 0x74896a).translateY(0.01));
  for (const side of [-20, 19.5]) {
    box(COLOURS.stone, [side, 0, -20], [side + 0.5, 3, 20]);
    box(COLOURS.stone, [-19.5, 0, side], [19.5, 3, side + 0.5]);
  }
  for (let z = -14; z <= 6; z += 4) {
    pillar(-7, z, 0.45);
    pillar(-11, z, 0.45);
    pillar(-15, z + 2, 0.06);
  }

  // The house has a doorway in its front, in the wall between its rooms, and in its back.
  for (const [z, door] of [
    [-6, 0],
    [-10.5, 2.4],
    [-15, -2],
  ]) {
    box(COLOURS.house, [-3.7, 0, z], [door - 0.7, 3, z + 0.3]);
    box(COLOURS.house, [door + 0.7, 0, z], [3.7, 3, z + 0.3]);
    box(COLOURS.house, [door - 0.7, 2.3, z], [door + 0.7, 3, z + 0.3]);
  }
  box(COLOURS.house, [-4, 0, -15], [-3.7, 3, -5.7]);
  box(COLOURS.house, [3.7, 0, -15], [4, 3, -5.7]);
  box(COLOURS.roof, [-4.3, 3, -15.3], [4.3, 3.3, -5.4]);

  // Stairs lead onto the roof of the tunnel.
  box(COLOURS.stone, [9, 0, -14], [9.5, 2.2, -3]);
  box(COLOURS.stone, [11.5, 0, -14], [15, 2.2, -3]);
  box(COLOURS.roof, [9, 2.2, -14], [15, 2.5, -3]);
  for (let step = 0; step < 10; step++) {
    box(COLOURS.stone, [12, 0, -3 + 0.5 * step], [15, 2.5 - 0.25 * step, -2.5 + 0.5 * step]);
  }

  const seeThrough = new Group();
  for (const [x, z] of [
    [4, 1],
    [6, 4],
    [-4, 10],
    [3, 12],
  ]) {
    const leaves = new MeshLambertMaterial({ color: COLOURS.leaves, flatShading: true, transparent: true });
    seeThrough.add(new Mesh(new IcosahedronGeometry(1.4, 1), leaves).translateX(x).translateY(1.1).translateZ(z));
  }
  return { solid, seeThrough, start: new Vector3(0, 0, 5) };
}

const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath("draco/"));

/** The player starts at an object named `Start`, if it has one. */
export async function levelFromFile(chosen: File): Promise<Level> {
  if ((await chosen.slice(0, GLB_MAGIC.length).text()) !== GLB_MAGIC) {
    throw new Error("it isn't a binary glTF file; export the level as .glb");
  }
  const { scene } = await loader.parseAsync(await chosen.arrayBuffer(), "").catch((cause: unknown) => {
    throw new Error(`it is damaged, cut short or needs another file (${cause})`, { cause });
  });
  scene.traverse((mesh) => {
    mesh.visible = !isOnlyMarkup(mesh) || mesh.children.length > 0;
    // Metal shows only what it reflects, and this page has no sky for that.
    if (mesh instanceof Mesh && mesh.material instanceof MeshStandardMaterial) {
      mesh.material.metalness = 0;
    }
  });
  const start = scene.getObjectByName("Start")?.getWorldPosition(new Vector3());
  return { solid: scene, seeThrough: new Group(), start };
}
