// Copies what a game gives into the C interface's structs. Each returns the struct's address.

import { codeOf, expect, required } from "./error.js";
import * as c from "./interface.js";
import { isVec3, type Memory, WORD } from "./memory.js";
import type * as given from "./types.js";

const ROLES = { player: c.CK_ROLE_PLAYER, target: c.CK_ROLE_TARGET, actor: c.CK_ROLE_ACTOR };
const TIERS = {
  game: c.CK_TIER_GAME,
  designer: c.CK_TIER_DESIGNER,
  special: c.CK_TIER_SPECIAL,
  cinematic: c.CK_TIER_CINEMATIC,
};
const NULL = 0;

function flag(holds: boolean | object | undefined, bit: number): number {
  return holds ? bit : 0;
}

export function pose(memory: Memory, pose: given.Pose | undefined): number {
  const at = memory.take(c.CkPose.WORDS);
  setPose(memory, at, pose);
  return at * WORD;
}

function setPose(memory: Memory, at: number, pose: given.Pose | undefined): void {
  if (pose) {
    memory.setVec3(at + c.CkPose.position, required(pose.position, "position"), "position");
    memory.setQuat(at + c.CkPose.rotation, pose.rotation);
  }
}

function setSubject(memory: Memory, at: number, subject: given.Subject): void {
  const field = c.CkSubject;
  const { f32, u32 } = memory;
  u32[at + field.flags] =
    flag(subject.velocity, c.CK_SUBJECT_HAS_VELOCITY) |
    flag(subject.head, c.CK_SUBJECT_HAS_HEAD) |
    flag(subject.muzzle, c.CK_SUBJECT_HAS_MUZZLE) |
    flag(subject.rotation, c.CK_SUBJECT_HAS_ROTATION) |
    flag(subject.weight !== undefined, c.CK_SUBJECT_HAS_WEIGHT) |
    flag(subject.alsoIgnored !== undefined, c.CK_SUBJECT_HAS_ALSO_IGNORED) |
    flag(subject.grounded, c.CK_SUBJECT_GROUNDED) |
    flag(subject.grounded === false, c.CK_SUBJECT_AIRBORNE);
  u32[at + field.role] = codeOf(ROLES, subject.role ?? "player");
  memory.setId(at + field.id, required(subject.id, "id"));
  memory.setId(at + field.also_ignored, subject.alsoIgnored);
  memory.setVec3(at + field.feet, required(subject.feet, "feet"), "feet");
  memory.setVec3(at + field.facing, subject.facing, "facing");
  memory.setVec3(at + field.velocity, subject.velocity, "velocity");
  memory.setVec3(at + field.head, subject.head, "head");
  memory.setVec3(at + field.muzzle, subject.muzzle, "muzzle");
  memory.setVec3(at + field.platform_velocity, subject.platformVelocity, "platformVelocity");
  memory.setQuat(at + field.rotation, subject.rotation);
  f32[at + field.height] = subject.height ?? 0;
  f32[at + field.radius] = subject.radius ?? 0;
  f32[at + field.platform_turn_rate] = subject.platformTurnRate ?? 0;
  f32[at + field.weight] = subject.weight ?? 0;
}

function look(memory: Memory, look: given.Look): number {
  const field = c.CkLook;
  const at = memory.sized(field);
  const { f32, u32 } = memory;
  u32[at + field.flags] =
    flag(look.recentre, c.CK_LOOK_RECENTRE) | flag(look.lookBack, c.CK_LOOK_BACK) | flag(look.grab, c.CK_LOOK_GRAB);
  memory.setVec2(at + field.stick, look.stick, "stick");
  memory.setVec2(at + field.filtered_stick, look.filteredStick, "filteredStick");
  memory.setVec2(at + field.mouse, look.mouse, "mouse");
  memory.setVec2(at + field.cursor, look.cursor, "cursor");
  memory.setVec3(at + field.fly, look.fly, "fly");
  f32[at + field.zoom] = look.zoom ?? 0;
  f32[at + field.pinch] = look.pinch ?? 0;
  f32[at + field.roll] = look.roll ?? 0;
  f32[at + field.focus] = look.focus ?? 0;
  return at * WORD;
}

export function frame(memory: Memory, frame: given.Frame): number {
  expect(typeof frame.dt === "number", "dt", "a number of seconds");
  const count = required(frame.subjects, "subjects").length;
  const subjects = memory.sized(c.CkSubject, count);
  for (let index = 0; index < count; index++) {
    setSubject(memory, subjects + index * c.CkSubject.WORDS, frame.subjects[index]);
  }
  const controls = frame.look ? look(memory, frame.look) : NULL;

  const field = c.CkFrame;
  const at = memory.sized(field);
  const { f32, u32 } = memory;
  u32[at + field.flags] =
    flag(frame.combat, c.CK_FRAME_COMBAT) |
    flag(frame.water, c.CK_FRAME_HAS_WATER) |
    flag(frame.aimAssist, c.CK_FRAME_AIM_ASSIST);
  u32[at + field.subject_count] = count;
  u32[at + field.subjects] = subjects * WORD;
  u32[at + field.look] = controls;
  f32[at + field.dt] = frame.dt;
  f32[at + field.real_dt] = frame.realDt ?? 0;
  f32[at + field.aspect] = frame.aspect ?? 0;
  memory.setVec3(at + field.up, frame.up, "up");
  memory.setVec3(at + field.water, frame.water, "water");
  return at * WORD;
}

export function request(memory: Memory, options: given.RequestOptions | undefined): number {
  if (!options) {
    return NULL;
  }
  const clip = options.clip === undefined ? NULL : memory.name(options.clip);
  const field = c.CkRequest;
  const at = memory.sized(field);
  const { f32, u32 } = memory;
  u32[at + field.flags] =
    flag(options.subject !== undefined, c.CK_REQUEST_HAS_SUBJECT) |
    flag(options.target !== undefined, c.CK_REQUEST_HAS_TARGET) |
    flag(options.targetPoint, c.CK_REQUEST_HAS_TARGET_POINT) |
    flag(options.anchor, c.CK_REQUEST_HAS_ANCHOR) |
    flag(options.anchorMoves, c.CK_REQUEST_ANCHOR_MOVES) |
    flag(options.blendTime !== undefined, c.CK_REQUEST_HAS_BLEND_TIME) |
    flag(options.phase !== undefined, c.CK_REQUEST_HAS_PHASE) |
    flag(options.masks, c.CK_REQUEST_MASKS);
  u32[at + field.clip] = clip;
  u32[at + field.tier] = options.tier ? codeOf(TIERS, options.tier) : c.CK_TIER_DEFAULT;
  u32[at + field.priority] = options.priority ?? 0;
  u32[at + field.take] = options.take ?? 0;
  u32[at + field.avoid_cuts] = flag(options.avoidCuts, 1);
  f32[at + field.blend_time] = options.blendTime ?? 0;
  f32[at + field.phase] = options.phase ?? 0;
  memory.setId(at + field.subject, options.subject);
  memory.setId(at + field.target, options.target);
  memory.setVec3(at + field.target_point, options.targetPoint, "targetPoint");
  setPose(memory, at + field.anchor, options.anchor);
  return at * WORD;
}

function flattened(value: Extract<given.SettingValue, object>): number[] {
  if (isVec3(required(value, "value"))) {
    const { x, y, z } = value as given.Vec3;
    return [x, y, z];
  }
  expect(Array.isArray(value), "value", "a number, a flag, a word, a list or a vector");
  return (value as number[]).flat();
}

export function setting(memory: Memory, name: string, setting: given.SettingValue): number {
  const value = typeof setting === "object" ? flattened(setting) : required(setting, "value");
  const text = memory.name(name);
  const word = typeof value === "string" ? memory.name(value) : NULL;
  const numbers = memory.take(typeof value === "object" ? value.length : 1);
  const field = c.CkSetting;
  const at = memory.sized(field);
  const { f32, u32 } = memory;
  if (typeof value === "object") {
    f32.set(value, numbers);
    u32[at + field.count] = value.length;
  } else if (typeof value !== "string") {
    f32[numbers] = Number(value);
    u32[at + field.count] = 1;
  }
  u32[at + field.name] = text;
  u32[at + field.numbers] = numbers * WORD;
  u32[at + field.word] = word;
  return at * WORD;
}

export function ease(memory: Memory, ease: given.Ease | undefined): number {
  if (!ease) {
    return NULL;
  }
  const at = memory.sized(c.CkEase);
  memory.u32[at + c.CkEase.flags] =
    flag(ease.weight !== undefined, c.CK_EASE_HAS_WEIGHT) |
    flag(ease.easeIn !== undefined, c.CK_EASE_HAS_EASE_IN) |
    flag(ease.easeOut !== undefined, c.CK_EASE_HAS_EASE_OUT);
  memory.f32[at + c.CkEase.weight] = ease.weight ?? 0;
  memory.f32[at + c.CkEase.ease_in] = ease.easeIn ?? 0;
  memory.f32[at + c.CkEase.ease_out] = ease.easeOut ?? 0;
  return at * WORD;
}

export function candidates(memory: Memory, candidates: readonly given.Candidate[]): number {
  const field = c.CkCandidate;
  const first = memory.sized(field, candidates.length);
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index];
    const at = first + index * field.WORDS;
    const pointCount = candidate.points?.length ?? 0;
    const points = memory.take(pointCount * c.CkVec3.WORDS);
    for (let point = 0; point < pointCount; point++) {
      memory.setVec3(points + point * c.CkVec3.WORDS, candidate.points?.[point], "points");
    }
    memory.u32[at + field.points] = points * WORD;
    memory.u32[at + field.point_count] = pointCount;
    memory.u32[at + field.priority] = candidate.priority ?? 0;
    memory.setId(at + field.id, required(candidate.id, "id"));
    memory.setVec3(at + field.position, required(candidate.position, "position"), "position");
    memory.setVec3(at + field.velocity, candidate.velocity, "velocity");
  }
  return first * WORD;
}

export function cue(memory: Memory, options: given.CueOptions): number {
  const field = c.CkCue;
  const at = memory.sized(field);
  memory.u32[at + field.flags] =
    flag(options.subject !== undefined, c.CK_CUE_HAS_SUBJECT) |
    flag(options.target !== undefined, c.CK_CUE_HAS_TARGET) |
    flag(options.seconds !== undefined, c.CK_CUE_HAS_SECONDS);
  memory.setId(at + field.subject, options.subject);
  memory.setId(at + field.target, options.target);
  memory.f32[at + field.seconds] = options.seconds ?? 0;
  return at * WORD;
}
