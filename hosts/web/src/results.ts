// What a game gets back. Each object is filled in again by the next call of its kind, so copy what must last.

import * as c from "./interface.js";
import type { Memory } from "./memory.js";
import type { Quat, Surface, Vec3 } from "./types.js";

/** @internal */
export const SURFACES: Record<Surface, number> = {
  solid: c.CK_SURFACE_SOLID,
  "see-through": c.CK_SURFACE_SEE_THROUGH,
  "camera-blocker": c.CK_SURFACE_CAMERA_BLOCKER,
};
const SURFACE_NAMES = Object.keys(SURFACES) as Surface[];
const MATRIX_NUMBERS = 16;

// These have classes of their own so that an engine keeps their numbers unboxed, whatever a game puts in its own vectors.
/** @internal */
export class Vector implements Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

class Rotation implements Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;
}

/** A view to draw from. Use the two matrices, or copy the pose and the lens to the engine's camera. */
export class View {
  /** It jumped in this frame: drop the history of motion blur and temporal anti-aliasing. */
  cut = false;
  readonly position: Vec3 = new Vector();
  readonly rotation: Quat = new Rotation();
  readonly forward: Vec3 = new Vector();
  readonly right: Vec3 = new Vector();
  readonly up: Vec3 = new Vector();
  /** The vertical field of view in radians; 0 if it is orthographic. */
  fovY = 0;
  /** The view's height at the eye; 0 if it is perspective. In a blend between the two, only `projection` is right. */
  orthographicHeight = 0;
  aspect = 0;
  /** Draw with this near plane: a further one may enter walls. */
  near = 0;
  far = 0;
  focusDistance = 0;
  /** The f-number. */
  aperture = 0;
  /** Radians left of ahead that the player has turned to. */
  yaw = 0;
  /** Radians above level. */
  pitch = 0;
  underWater = false;
  /** From the world to a space in which +X is right, +Y up and -Z ahead, column by column. */
  readonly viewMatrix: Float32Array = new Float32Array(MATRIX_NUMBERS);
  /** From that space to clip space, column by column. */
  readonly projection: Float32Array = new Float32Array(MATRIX_NUMBERS);

  /** @internal */
  read(memory: Memory, at: number): this {
    const field = c.CkView;
    const { f32, u32 } = memory;
    this.cut = u32[at + field.cut] !== 0;
    this.underWater = u32[at + field.under_water] !== 0;
    memory.getVec3(at + field.pose + c.CkPose.position, this.position);
    memory.getVec3(at + field.forward, this.forward);
    memory.getVec3(at + field.right, this.right);
    memory.getVec3(at + field.up, this.up);
    const rotation = at + field.pose + c.CkPose.rotation;
    this.rotation.x = f32[rotation + c.CkQuat.x];
    this.rotation.y = f32[rotation + c.CkQuat.y];
    this.rotation.z = f32[rotation + c.CkQuat.z];
    this.rotation.w = f32[rotation + c.CkQuat.w];
    this.fovY = f32[at + field.fov_y];
    this.orthographicHeight = f32[at + field.orthographic_height];
    this.aspect = f32[at + field.aspect];
    this.near = f32[at + field.near_plane];
    this.far = f32[at + field.far_plane];
    this.focusDistance = f32[at + field.focus_distance];
    this.aperture = f32[at + field.aperture];
    this.yaw = f32[at + field.yaw];
    this.pitch = f32[at + field.pitch];
    for (let index = 0; index < MATRIX_NUMBERS; index++) {
      this.viewMatrix[index] = f32[at + field.view_matrix + index];
      this.projection[index] = f32[at + field.projection + index];
    }
    return this;
  }
}

/** The first thing that a sweep touches. */
export class Hit {
  id = 0;
  surface: Surface = "solid";
  /** How far the centre moved first; 0 if it started inside. */
  distance = 0;
  readonly normal: Vec3 = new Vector();

  /** @internal */
  read(memory: Memory, at: number): this | null {
    if (memory.u32[at + c.CkHit.found] === 0) {
      return null;
    }
    this.id = memory.getId(at + c.CkHit.id);
    this.surface = SURFACE_NAMES[memory.u32[at + c.CkHit.surface]];
    this.distance = memory.f32[at + c.CkHit.distance];
    memory.getVec3(at + c.CkHit.normal, this.normal);
    return this;
  }
}

/** The thing that a sphere is deepest in. */
export class Overlap {
  id = 0;
  /** The shortest move that frees the sphere from it. */
  readonly pushOut: Vec3 = new Vector();

  /** @internal */
  read(memory: Memory, at: number): this | null {
    if (memory.u32[at + c.CkOverlap.found] === 0) {
      return null;
    }
    this.id = memory.getId(at + c.CkOverlap.id);
    memory.getVec3(at + c.CkOverlap.push_out, this.pushOut);
    return this;
  }
}

/** What lies under the reticle. */
export class Aim {
  /** Where the line of sight starts: level with the subject. */
  readonly origin: Vec3 = new Vector();
  readonly direction: Vec3 = new Vector();
  /** What is aimed at, or else the end of the line. Shoot from `muzzle` at this. */
  readonly point: Vec3 = new Vector();
  readonly muzzle: Vec3 = new Vector();
  hit: Hit | null = null;
  /** What a shot from the muzzle would hit before it got to the point. */
  blocked: Hit | null = null;
  readonly #hit = new Hit();
  readonly #blocked = new Hit();

  /** @internal */
  read(memory: Memory, at: number): this {
    memory.getVec3(at + c.CkAim.origin, this.origin);
    memory.getVec3(at + c.CkAim.direction, this.direction);
    memory.getVec3(at + c.CkAim.point, this.point);
    memory.getVec3(at + c.CkAim.muzzle, this.muzzle);
    this.hit = this.#hit.read(memory, at + c.CkAim.hit);
    this.blocked = this.#blocked.read(memory, at + c.CkAim.blocked);
    return this;
  }
}

/** Something to draw see-through: it is in the way, or it is the subject and the eye is close. */
export class Fade {
  /** The mesh's or the subject's. */
  id = 0;
  /** What to draw it with. What is in the way goes to 0.2, and what is at the eye to 0. */
  opacity = 0;
  /** How far it has faded, from 0 to 1. */
  amount = 0;
  /** From 0 to 1, at which any trace of it would veil the picture. */
  closeness = 0;

  /** @internal */
  read(memory: Memory, at: number): this {
    this.id = memory.getId(at + c.CkFade.id);
    this.opacity = memory.f32[at + c.CkFade.opacity];
    this.amount = memory.f32[at + c.CkFade.amount];
    this.closeness = memory.f32[at + c.CkFade.closeness];
    return this;
  }
}

/** The target that is held. It fits as the options of a request for `lock_on`. */
export class Lock {
  /** The candidate's id. */
  target = 0;
  /** The place that is locked. */
  readonly targetPoint: Vec3 = new Vector();
  /** Which of the candidate's points that is. */
  pointIndex = 0;
  readonly velocity: Vec3 = new Vector();
  /** False while the lock outlasts a loss of sight. */
  inSight = false;

  /** @internal */
  read(memory: Memory, at: number): this | null {
    if (memory.u32[at + c.CkLock.found] === 0) {
      return null;
    }
    this.target = memory.getId(at + c.CkLock.id);
    this.pointIndex = memory.u32[at + c.CkLock.point_index];
    this.inSight = memory.u32[at + c.CkLock.in_sight] !== 0;
    memory.getVec3(at + c.CkLock.point, this.targetPoint);
    memory.getVec3(at + c.CkLock.velocity, this.velocity);
    return this;
  }
}

export type EventKind =
  | "activated"
  | "blend-began"
  | "blend-ended"
  | "cut"
  | "clip-finished"
  | "zone-began"
  | "zone-ended"
  | "sequence-ended"
  | "other";

/** Something that happened in a frame. Unlike the rest, it can be kept. */
export interface CameraEvent {
  readonly kind: EventKind;
  /** The camera, the zone or the sequence. */
  readonly name: string;
}

const EVENT_KINDS: Record<number, EventKind | undefined> = {
  [c.CK_EVENT_ACTIVATED]: "activated",
  [c.CK_EVENT_BLEND_BEGAN]: "blend-began",
  [c.CK_EVENT_BLEND_ENDED]: "blend-ended",
  [c.CK_EVENT_CUT]: "cut",
  [c.CK_EVENT_CLIP_FINISHED]: "clip-finished",
  [c.CK_EVENT_ZONE_BEGAN]: "zone-began",
  [c.CK_EVENT_ZONE_ENDED]: "zone-ended",
  [c.CK_EVENT_SEQUENCE_ENDED]: "sequence-ended",
};

/** @internal */
export function readEvent(memory: Memory, at: number): CameraEvent {
  return {
    kind: EVENT_KINDS[memory.u32[at + c.CkEvent.kind]] ?? "other",
    name: memory.decode(memory.u32[at + c.CkEvent.name]),
  };
}
