import {
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  type Object3D,
  type PerspectiveCamera,
  Quaternion,
  SkinnedMesh,
  Vector3,
} from "three";

import type { CameraKit, Cameras, Frame, Surface, View, World, WorldOptions } from "./index.js";

/** A mesh's id is its three.js id plus this, which leaves the smaller numbers to the game's subjects. */
const FIRST_MESH_ID = 1 << 24;
const NO_SCALE = new Vector3(1, 1, 1);

/** Moves a three.js camera, and keeps it out of a scene's meshes. */
export class ThreeCameras {
  readonly camera: PerspectiveCamera;
  readonly world: World;
  /** For requests, rigs, shakes and the rest. */
  readonly cameras: Cameras;

  readonly #meshes = new Map<number, Mesh>();
  readonly #pose = { position: new Vector3(), rotation: new Quaternion() };
  readonly #scale = new Vector3();
  readonly #matrix = new Matrix4();

  /** `level` is added as solid. Leave the player out of it. */
  constructor(kit: CameraKit, camera: PerspectiveCamera, level?: Object3D, options: WorldOptions = {}) {
    this.camera = camera;
    this.world = kit.createWorld(options);
    this.cameras = this.world.createCameras();
    if (level) {
      this.add(level);
    }
  }

  /**
   * Adds an object's meshes where they are now, or replaces them. Skinned meshes are left out, as are those that
   * markup makes not solid, and unless they are blockers, invisible ones.
   */
  add(object: Object3D, surface: Surface = "solid"): void {
    object.updateWorldMatrix(true, true);
    const addOne = (mesh: Object3D): void => {
      if (mesh instanceof Mesh && !(mesh instanceof SkinnedMesh) && isSolid(mesh)) {
        this.#addMesh(mesh, surface);
      }
    };
    if (surface === "camera-blocker") {
      object.traverse(addOne);
    } else {
      object.traverseVisible(addOne);
    }
  }

  /** Says that an object has moved or turned. After a change of its scale or its shape, `add` it again. */
  moved(object: Object3D): void {
    object.updateWorldMatrix(true, true);
    object.traverse(this.#moveOne);
  }

  remove(object: Object3D): void {
    object.traverse((mesh) => {
      this.#meshes.delete(FIRST_MESH_ID + mesh.id);
      this.world.removeMesh(FIRST_MESH_ID + mesh.id);
    });
  }

  /** The mesh that a hit or a fade names. */
  meshOf(id: number): Mesh | undefined {
    return this.#meshes.get(id);
  }

  /**
   * Runs one frame, and gives the camera its pose and its projection. Don't call its `updateProjectionMatrix` afterwards:
   * that would lose an orthographic or a shifted lens.
   */
  update(frame: Frame): View {
    const view = this.cameras.update(frame);
    const camera = this.camera;
    camera.position.copy(view.position);
    camera.quaternion.copy(view.rotation);
    if (camera.parent) {
      camera.parent.updateWorldMatrix(true, false);
      camera.matrix.compose(camera.position, camera.quaternion, NO_SCALE);
      camera.matrix.premultiply(this.#matrix.copy(camera.parent.matrixWorld).invert());
      camera.matrix.decompose(camera.position, camera.quaternion, camera.scale);
    }
    camera.updateMatrixWorld();

    camera.fov = view.fovY * MathUtils.RAD2DEG;
    camera.aspect = view.aspect;
    camera.near = view.near;
    camera.far = view.far;
    camera.focus = view.focusDistance;
    camera.projectionMatrix.fromArray(view.projection);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
    return view;
  }

  /** Frees the cameras and the world. */
  dispose(): void {
    this.cameras.dispose();
    this.world.dispose();
  }

  readonly #moveOne = (mesh: Object3D): void => {
    if (this.#meshes.has(FIRST_MESH_ID + mesh.id)) {
      this.#readPose(mesh);
      this.world.moveMesh(FIRST_MESH_ID + mesh.id, this.#pose);
    }
  };

  #readPose(mesh: Object3D): void {
    mesh.matrixWorld.decompose(this.#pose.position, this.#pose.rotation, this.#scale);
    // Under a parent that is scaled unevenly, it isn't quite a rotation.
    this.#pose.rotation.normalize();
  }

  #addMesh(mesh: Mesh, surface: Surface): void {
    // The world moves a mesh only rigidly, so the rest of its transform goes into the vertices.
    this.#readPose(mesh);
    const rigid = new Matrix4().compose(this.#pose.position, this.#pose.rotation, NO_SCALE);
    const { positions, indices } = trianglesOf(mesh, rigid.invert().multiply(mesh.matrixWorld));
    const id = FIRST_MESH_ID + mesh.id;
    this.world.setMesh(id, positions, indices, surface);
    this.world.moveMesh(id, this.#pose);
    this.#meshes.set(id, mesh);
  }
}

/** Whether a mesh from a glTF file only gives a zone or a rail its shape, and so shouldn't be drawn. */
export function isOnlyMarkup(mesh: Object3D): boolean {
  return "cam" in extrasOf(mesh) && !isSolid(mesh);
}

function isSolid(mesh: Object3D): boolean {
  const extras = extrasOf(mesh);
  return Boolean(extras["cam.solid"] ?? !("cam" in extras));
}

function extrasOf(mesh: Object3D): Record<string, unknown> {
  // A node with several materials is loaded as a group of meshes, and only the group has the node's name and extras.
  const isPartOfNode = Object.keys(mesh.userData).length === 0 && mesh.parent?.type === "Group";
  return (isPartOfNode ? mesh.parent?.userData : mesh.userData) ?? {};
}

/** With every instance, and with morph targets as they are now. */
function trianglesOf(mesh: Mesh, transform: Matrix4): { positions: Float32Array; indices: Uint32Array } {
  const vertexCount = mesh.geometry.getAttribute("position")?.count ?? 0;
  const index = mesh.geometry.index;
  const given = index?.count ?? vertexCount;
  const indexCount = given - (given % 3);
  const copies = mesh instanceof InstancedMesh ? mesh.count : 1;
  const positions = new Float32Array(3 * vertexCount * copies);
  const indices = new Uint32Array(indexCount * copies);

  const matrix = new Matrix4();
  const point = new Vector3();
  for (let copy = 0; copy < copies; copy++) {
    matrix.identity();
    if (mesh instanceof InstancedMesh) {
      mesh.getMatrixAt(copy, matrix);
    }
    matrix.premultiply(transform);
    const firstVertex = copy * vertexCount;
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
      point.toArray(positions, 3 * (firstVertex + vertex));
    }
    for (let corner = 0; corner < indexCount; corner++) {
      indices[copy * indexCount + corner] = firstVertex + (index ? index.getX(corner) : corner);
    }
  }
  return { positions, indices };
}
