import { Cameras } from "./cameras.js";
import { codeOf, required } from "./error.js";
import * as c from "./interface.js";
import { checkedId, type Memory, WORD } from "./memory.js";
import { Hit, Overlap, SURFACES } from "./results.js";
import type { Pose, Sphere, Surface, Sweep, Vec3, WorldOptions } from "./types.js";
import * as write from "./write.js";

const AXES = {
  "right-handed-y-up": c.CK_AXES_RIGHT_HANDED_Y_UP,
  "left-handed-y-up": c.CK_AXES_LEFT_HANDED_Y_UP,
  "right-handed-z-up": c.CK_AXES_RIGHT_HANDED_Z_UP,
  "left-handed-z-up": c.CK_AXES_LEFT_HANDED_Z_UP,
};
const DEPTH_RANGES = {
  webgl: c.CK_DEPTH_OPENGL,
  webgpu: c.CK_DEPTH_ZERO_TO_ONE,
  "reversed-infinite": c.CK_DEPTH_REVERSED_INFINITE,
};
/** A null filter asks about solid things. */
const SOLID_THINGS = 0;

/** The meshes that cameras collide with. */
export class World {
  readonly #memory: Memory;
  readonly #handle: bigint;
  /** Making a bigint is garbage, so each mesh keeps its own. */
  readonly #wideIds = new Map<number, bigint>();
  readonly #hit = new Hit();
  readonly #overlap = new Overlap();

  /** @internal */
  constructor(memory: Memory, options: WorldOptions) {
    const field = c.CkWorldOptions;
    const at = memory.begin().sized(field);
    const handle = memory.take(c.CkWorld.WORDS);
    memory.u32[at + field.axes] = codeOf(AXES, options.axes ?? "right-handed-y-up");
    memory.u32[at + field.depth_range] = codeOf(DEPTH_RANGES, options.depthRange ?? "webgl");
    memory.f32[at + field.units_per_metre] = options.unitsPerMetre ?? 1;
    memory.check(memory.api.ck_world_create(at * WORD, handle * WORD));
    this.#memory = memory;
    this.#handle = memory.getHandle(handle);
  }

  /** The cameras of one screen, with the default rig. */
  createCameras(): Cameras {
    return new Cameras(this.#memory, this.#handle);
  }

  /**
   * Adds two-sided triangles, in place of any with this id. `positions` has three numbers for each vertex, with any
   * scale in them, and `indices` three vertices for each triangle.
   */
  setMesh(id: number, positions: ArrayLike<number>, indices: ArrayLike<number>, surface: Surface = "solid"): void {
    const memory = this.#memory.begin();
    const vertices = memory.take(required(positions, "positions").length);
    const triangles = memory.take(required(indices, "indices").length);
    const field = c.CkMesh;
    const at = memory.sized(field);
    const { f32, u32 } = memory;
    f32.set(positions, vertices);
    u32.set(indices, triangles);
    u32[at + field.surface] = codeOf(SURFACES, surface);
    u32[at + field.vertex_count] = positions.length / c.CkVec3.WORDS;
    u32[at + field.index_count] = indices.length;
    u32[at + field.vertices] = vertices * WORD;
    u32[at + field.indices] = triangles * WORD;
    const wideId = this.#wide(id);
    memory.check(memory.api.ck_world_set_mesh(this.#handle, wideId, at * WORD));
    this.#wideIds.set(id, wideId);
  }

  /** Puts a mesh somewhere else. The cost doesn't depend on its triangles. */
  moveMesh(id: number, pose: Pose): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_world_move_mesh(this.#handle, this.#wide(id), write.pose(memory, pose)));
  }

  setSurface(id: number, surface: Surface): void {
    const memory = this.#memory;
    memory.check(memory.api.ck_world_set_surface(this.#handle, this.#wide(id), codeOf(SURFACES, surface)));
  }

  /** Takes a mesh out, if it is there. */
  removeMesh(id: number): void {
    this.#memory.check(this.#memory.api.ck_world_remove_mesh(this.#handle, this.#wide(id)));
    this.#wideIds.delete(id);
  }

  /** Adds `offset` to every mesh's position. Tell the cameras too. */
  shiftOrigin(offset: Vec3): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_world_shift_origin(this.#handle, memory.vec3(offset, "offset")));
  }

  /** The first solid thing that a sphere or a ray touches. */
  sweep(sweep: Sweep): Hit | null {
    const memory = this.#memory.begin();
    const at = memory.take(c.CkSweep.WORDS);
    const hit = memory.take(c.CkHit.WORDS);
    memory.setVec3(at + c.CkSweep.origin, required(sweep.origin, "origin"), "origin");
    memory.setVec3(at + c.CkSweep.direction, required(sweep.direction, "direction"), "direction");
    memory.f32[at + c.CkSweep.distance] = sweep.distance;
    memory.f32[at + c.CkSweep.radius] = sweep.radius;
    memory.check(memory.api.ck_world_sweep(this.#handle, at * WORD, SOLID_THINGS, hit * WORD));
    return this.#hit.read(memory, hit);
  }

  /** The solid thing that a sphere is deepest in. */
  overlap(sphere: Sphere): Overlap | null {
    const memory = this.#memory.begin();
    const at = memory.take(c.CkSphere.WORDS);
    const overlap = memory.take(c.CkOverlap.WORDS);
    memory.setVec3(at + c.CkSphere.centre, required(sphere.centre, "centre"), "centre");
    memory.f32[at + c.CkSphere.radius] = sphere.radius;
    memory.check(memory.api.ck_world_overlap(this.#handle, at * WORD, SOLID_THINGS, overlap * WORD));
    return this.#overlap.read(memory, overlap);
  }

  /** Frees it. Its cameras can't be updated any more. */
  dispose(): void {
    this.#memory.check(this.#memory.api.ck_world_destroy(this.#handle));
  }

  #wide(id: number): bigint {
    return this.#wideIds.get(id) ?? BigInt(checkedId(id));
  }
}
