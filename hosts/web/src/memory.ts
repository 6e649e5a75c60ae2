// Passes arguments to the C interface, with no garbage. A place in its memory is an index of four-byte words.

import { CameraKitError, CODES, expect, required } from "./error.js";
import { CK_OK, type Functions } from "./interface.js";
import type { Quat, Vec2, Vec3 } from "./types.js";

export interface Exports extends Functions {
  memory: WebAssembly.Memory;
  allocate(bytes: number): number;
  release(pointer: number, bytes: number): void;
}

export const WORD = 4;
/** Words that are kept for a call's arguments: enough for a frame with some thousand subjects. */
const SCRATCH_WORDS = 1 << 16;
/** Encoded names are forgotten when there are this many, in case a game makes new ones for ever. */
const MOST_NAMES = 1024;
const HIGH_WORD = 2 ** 32;

export class Memory {
  readonly api: Exports;
  // The memory may grow in any call, and in `take` and `name`. Read these afresh after those.
  f32 = new Float32Array(0);
  u32 = new Uint32Array(0);
  private u8 = new Uint8Array(0);

  private readonly scratch: number;
  private used = 0;
  /** What this call has needed beyond the scratch words. */
  private readonly extra: { pointer: number; bytes: number }[] = [];
  private readonly names = new Map<string, Uint8Array>();

  constructor(api: Exports) {
    this.api = api;
    this.scratch = this.allocate(SCRATCH_WORDS * WORD) / WORD;
  }

  /** Starts a call, and frees the last one's arguments. */
  begin(): this {
    this.used = 0;
    for (let block = this.extra.pop(); block; block = this.extra.pop()) {
      this.api.release(block.pointer, block.bytes);
    }
    return this;
  }

  /** Ends a call. */
  check(status: number): void {
    this.followGrowth();
    if (status !== CK_OK) {
      throw new CameraKitError(CODES[status] ?? "bug", this.lastError());
    }
  }

  lastError(): string {
    return this.decode(this.api.ck_last_error());
  }

  /** Zeroed words that last until the next call begins. */
  take(words: number): number {
    // Structs with ids in them start at even words.
    const padded = words + (words & 1);
    if (this.used + padded > SCRATCH_WORDS) {
      const bytes = padded * WORD;
      const pointer = this.allocate(bytes);
      this.extra.push({ pointer, bytes });
      return pointer / WORD;
    }
    const at = this.scratch + this.used;
    this.used += padded;
    this.u32.fill(0, at, at + padded);
    return at;
  }

  /** An array of structs that start with their size. */
  sized(struct: { readonly WORDS: number }, count = 1): number {
    const at = this.take(struct.WORDS * count);
    for (let index = 0; index < count; index++) {
      this.u32[at + index * struct.WORDS] = struct.WORDS * WORD;
    }
    return at;
  }

  /** The address of a copy, which has a zero after it. */
  bytes(bytes: Uint8Array): number {
    const pointer = this.take((bytes.length >>> 2) + 1) * WORD;
    this.u8.set(bytes, pointer);
    return pointer;
  }

  /** The address of a name as C has it. */
  name(name: string): number {
    let encoded = this.names.get(name);
    if (!encoded) {
      if (this.names.size >= MOST_NAMES) {
        this.names.clear();
      }
      encoded = new TextEncoder().encode(name);
      this.names.set(name, encoded);
    }
    return this.bytes(encoded);
  }

  /** Makes a call that gives text at the address that it is handed. */
  text(call: (address: number) => number): string {
    const at = this.begin().take(1);
    this.check(call(at * WORD));
    return this.decode(this.u32[at]);
  }

  decode(pointer: number): string {
    this.followGrowth();
    return new TextDecoder().decode(this.u8.subarray(pointer, this.u8.indexOf(0, pointer)));
  }

  // Each of these leaves zeros for what isn't given. `name` is for messages.

  setVec2(at: number, vector: Vec2 | undefined, name: string): void {
    if (vector) {
      expect(typeof vector.x === "number" && typeof vector.y === "number", name, "an object with x and y");
      this.f32[at] = vector.x;
      this.f32[at + 1] = vector.y;
    }
  }

  setVec3(at: number, vector: Vec3 | undefined, name: string): void {
    if (vector) {
      expect(isVec3(vector), name, "an object with x, y and z");
      this.f32[at] = vector.x;
      this.f32[at + 1] = vector.y;
      this.f32[at + 2] = vector.z;
    }
  }

  setQuat(at: number, rotation: Quat | undefined): void {
    if (rotation) {
      expect(typeof rotation.w === "number", "rotation", "a quaternion with x, y, z and w");
      this.f32[at] = rotation.x;
      this.f32[at + 1] = rotation.y;
      this.f32[at + 2] = rotation.z;
      this.f32[at + 3] = rotation.w;
    }
  }

  setId(at: number, id: number | undefined): void {
    if (id !== undefined) {
      this.u32[at] = checkedId(id);
      this.u32[at + 1] = id / HIGH_WORD;
    }
  }

  /** The address of a copy. */
  vec3(vector: Vec3, name: string): number {
    const at = this.take(3);
    this.setVec3(at, required(vector, name), name);
    return at * WORD;
  }

  getVec3(at: number, into: Vec3): void {
    into.x = this.f32[at];
    into.y = this.f32[at + 1];
    into.z = this.f32[at + 2];
  }

  getId(at: number): number {
    return this.u32[at] + this.u32[at + 1] * HIGH_WORD;
  }

  getHandle(at: number): bigint {
    return BigInt(this.getId(at));
  }

  followGrowth(): void {
    // Growing empties every view of the old memory.
    if (this.u8.length === 0) {
      this.u8 = new Uint8Array(this.api.memory.buffer);
      this.u32 = new Uint32Array(this.u8.buffer);
      this.f32 = new Float32Array(this.u8.buffer);
    }
  }

  private allocate(bytes: number): number {
    const pointer = this.api.allocate(bytes) >>> 0;
    if (pointer === 0) {
      throw new CameraKitError("invalid", `there is no room for ${bytes} bytes`);
    }
    this.followGrowth();
    return pointer;
  }
}

export function checkedId(id: number): number {
  if (!Number.isSafeInteger(id) || id < 0) {
    throw new CameraKitError("invalid", `an id must be a whole number from 0 up, not ${id}`);
  }
  return id;
}

export function isVec3(value: object): value is Vec3 {
  const { x, y, z } = value as Partial<Vec3>;
  return typeof x === "number" && typeof y === "number" && typeof z === "number";
}
