import { Director } from "./director.js";
import { expect, required } from "./error.js";
import * as c from "./interface.js";
import { checkedId, type Memory, WORD } from "./memory.js";
import { Aim, type CameraEvent, Fade, readEvent, Vector, View } from "./results.js";
import { Targeting } from "./targeting.js";
import type { Ease, Frame, RequestOptions, SettingValue, Vec2, Vec3 } from "./types.js";
import * as write from "./write.js";

const NO_EVENTS: readonly CameraEvent[] = Object.freeze([]);

/**
 * The cameras of one screen. Each frame, `request` those that apply, `update`, and draw from the view.
 *
 * What it returns is filled in again by the next call of the same kind, so that a frame makes no garbage.
 */
export class Cameras {
  readonly targeting: Targeting;
  readonly director: Director;
  /** The view that `update` last gave. */
  readonly view: View = new View();
  /** What was wrong with the last frame, such as a number that isn't finite. The view can be drawn all the same. */
  fault: string | null = null;
  /** What happened in the last frame, in order. */
  events: readonly CameraEvent[] = NO_EVENTS;

  readonly #memory: Memory;
  readonly #handle: bigint;
  readonly #fades: Fade[] = [];
  readonly #gameplayView = new View();
  readonly #direction = new Vector();
  readonly #aim = new Aim();

  /** @internal */
  constructor(memory: Memory, world: bigint) {
    const handle = memory.begin().take(c.CkCameras.WORDS);
    memory.check(memory.api.ck_cameras_create(world, handle * WORD));
    this.#memory = memory;
    this.#handle = memory.getHandle(handle);
    this.targeting = new Targeting(memory, this.#handle);
    this.director = new Director(memory, this.#handle);
  }

  /** Runs one frame, after the game has moved and made its requests. */
  update(frame: Frame): View {
    const memory = this.#memory.begin();
    const at = memory.sized(c.CkView);
    const status = memory.api.ck_update(this.#handle, write.frame(memory, frame), at * WORD);
    if (status === c.CK_ERROR_FRAME) {
      this.fault = memory.lastError();
    } else {
      memory.check(status);
      this.fault = null;
    }
    this.view.read(memory, at);
    this.#readFades(memory.u32[at + c.CkView.fade_count]);
    this.#readEvents(memory.u32[at + c.CkView.event_count]);
    return this.view;
  }

  /** What to draw see-through in this frame. Everything else is opaque. */
  get fades(): readonly Fade[] {
    return this.#fades;
  }

  /** The view for movement, aiming and audio: blended, but with no shake and no last push out of walls. */
  gameplayView(): View {
    const memory = this.#memory.begin();
    const at = memory.sized(c.CkView);
    memory.check(memory.api.ck_gameplay_view(this.#handle, at * WORD));
    return this.#gameplayView.read(memory, at);
  }

  /** The level direction in the world for a move stick, as long as its deflection. It holds across a cut until the stick moves. */
  moveDirection(stick: Vec2): Vec3 {
    const memory = this.#memory.begin();
    const given = memory.take(c.CkVec2.WORDS);
    const at = memory.take(c.CkVec3.WORDS);
    memory.setVec2(given, required(stick, "stick"), "stick");
    memory.check(memory.api.ck_move_direction(this.#handle, given * WORD, at * WORD));
    memory.getVec3(at, this.#direction);
    return this.#direction;
  }

  /** What is under a reticle; the screen's centre by default. */
  aim(reticle?: Vec2): Aim {
    const memory = this.#memory.begin();
    const given = memory.take(c.CkVec2.WORDS);
    const at = memory.sized(c.CkAim);
    memory.setVec2(given, reticle, "reticle");
    memory.check(memory.api.ck_aim(this.#handle, given * WORD, at * WORD));
    return this.#aim.read(memory, at);
  }

  /** The name of the camera on top. It makes a new string. */
  activeCamera(): string {
    return this.#memory.text((address) => this.#memory.api.ck_active_camera(this.#handle, address));
  }

  cameraNames(): string[] {
    return lines(this.#memory.text((address) => this.#memory.api.ck_camera_names(this.#handle, address)));
  }

  /** Loads a rig file's TOML at any time, and returns warnings. If it has a mistake, this throws and the last good rig runs on. */
  loadRig(toml: string): string[] {
    expect(typeof toml === "string", "toml", "a rig file's text");
    const bytes = new TextEncoder().encode(toml);
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_load_rig(this.#handle, memory.bytes(bytes), bytes.length));
    return this.#warnings();
  }

  /** The lasting state, for a save game. Keep it as text: it has numbers that `JSON.parse` would round. */
  save(): string {
    return this.#memory.text((address) => this.#memory.api.ck_save(this.#handle, address));
  }

  /** Cuts back to what `save` gave. Load the rig first. Returns what no longer fits it. */
  restore(saved: string): string[] {
    expect(typeof saved === "string", "saved", "the text that `save` gave");
    const bytes = new TextEncoder().encode(saved);
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_restore(this.#handle, memory.bytes(bytes), bytes.length));
    return this.#warnings();
  }

  /** Asks for a camera, such as `follow`, in the next frame only. */
  request(camera: string, options?: RequestOptions): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_request(this.#handle, memory.name(camera), write.request(memory, options)));
  }

  /** Asks for a camera until `name` is abandoned. */
  requestPersistent(name: string, camera: string, options?: RequestOptions): void {
    const memory = this.#memory.begin();
    memory.check(
      memory.api.ck_request_persistent(
        this.#handle,
        memory.name(name),
        memory.name(camera),
        write.request(memory, options),
      ),
    );
  }

  /** Takes a persistent request out of the running, or puts it back. */
  enableRequest(name: string, enabled: boolean): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_enable_request(this.#handle, memory.name(name), Number(enabled)));
  }

  abandonRequest(name: string): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_abandon_request(this.#handle, memory.name(name)));
  }

  /** Changes a setting at once, until the rig is loaded again. */
  setSetting(camera: string, setting: string, value: SettingValue): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_set_setting(this.#handle, memory.name(camera), write.setting(memory, setting, value)));
  }

  /** Eases a setting toward another value until `name` is released; by default all the way, in 0.3 s. */
  setOverride(name: string, camera: string, setting: string, value: SettingValue, ease?: Ease): void {
    const memory = this.#memory.begin();
    const change = write.setting(memory, setting, value);
    memory.check(
      memory.api.ck_set_override(
        this.#handle,
        memory.name(name),
        memory.name(camera),
        change,
        write.ease(memory, ease),
      ),
    );
  }

  releaseOverride(name: string): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_release_override(this.#handle, memory.name(name)));
  }

  /** Changes one of the player's options, such as `invert_y`, `sensitivity`, `field_of_view` or `shake_scale`. */
  setComfort(option: string, value: SettingValue): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_set_comfort(this.#handle, write.setting(memory, option, value)));
  }

  /** Gives zones and driven settings a game value to go by. */
  setValue(name: string, value: number): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_set_value(this.#handle, memory.name(name), value));
  }

  /** One of the game's own numbers that cameras carry, blended as the view is. A camera that lacks it counts as `fallback`. */
  blendedValue(name: string, fallback = 0): number {
    const memory = this.#memory.begin();
    const at = memory.take(1);
    memory.check(memory.api.ck_blended_value(this.#handle, memory.name(name), fallback, at * WORD));
    return memory.f32[at];
  }

  /** Sets a zone off, whatever its trigger. */
  fireZone(zone: string): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_fire_zone(this.#handle, memory.name(zone)));
  }

  stopZone(zone: string): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_stop_zone(this.#handle, memory.name(zone)));
  }

  enableZone(zone: string, enabled: boolean): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_enable_zone(this.#handle, memory.name(zone), Number(enabled)));
  }

  playSequence(sequence: string): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_play_sequence(this.#handle, memory.name(sequence)));
  }

  skipSequence(): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_skip_sequence(this.#handle));
  }

  /** Plays one of the rig's shakes, such as `shake`. */
  shake(shake: string, strength = 1): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_shake(this.#handle, memory.name(shake), strength));
  }

  /** Sends a shake out from a place. It plays when it reaches the subject, weakened by the distance. */
  impulse(shake: string, origin: Vec3, strength = 1): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_impulse(this.#handle, memory.name(shake), memory.vec3(origin, "origin"), strength));
  }

  /** Kicks the aim left and up by these radians. */
  recoil(yaw: number, pitch: number): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_recoil(this.#handle, yaw, pitch));
  }

  /** Turns the cameras that the player steers to these radians left of ahead and above level. */
  setAngles(yaw: number, pitch: number): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_set_angles(this.#handle, yaw, pitch));
  }

  /** Says that a subject has been teleported. Its cameras keep their framing, and the frame is a cut. */
  warp(subject: number): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_warp(this.#handle, BigInt(checkedId(subject))));
  }

  /** Says that the game has added `offset` to every position. */
  shiftOrigin(offset: Vec3): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_shift_origin(this.#handle, memory.vec3(offset, "offset")));
  }

  /** Frees them. */
  dispose(): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_cameras_destroy(this.#handle));
  }

  #readFades(count: number): void {
    const memory = this.#memory;
    const at = memory.sized(c.CkFade);
    this.#fades.length = count;
    for (let index = 0; index < count; index++) {
      memory.check(memory.api.ck_fade(this.#handle, index, at * WORD));
      this.#fades[index] ??= new Fade();
      this.#fades[index].read(memory, at);
    }
  }

  #readEvents(count: number): void {
    if (count === 0) {
      this.events = NO_EVENTS;
      return;
    }
    const memory = this.#memory;
    const at = memory.sized(c.CkEvent);
    const events = [];
    for (let index = 0; index < count; index++) {
      memory.check(memory.api.ck_event(this.#handle, index, at * WORD));
      events.push(readEvent(memory, at));
    }
    this.events = events;
  }

  #warnings(): string[] {
    return lines(this.#memory.text((address) => this.#memory.api.ck_warnings(this.#handle, address)));
  }
}

function lines(text: string): string[] {
  return text ? text.split("\n") : [];
}
