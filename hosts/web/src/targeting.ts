import * as c from "./interface.js";
import { type Memory, WORD } from "./memory.js";
import { Lock } from "./results.js";
import type { Candidate, Frame, SettingValue } from "./types.js";
import * as write from "./write.js";

/** Chooses and holds a target for the player. */
export class Targeting {
  readonly #memory: Memory;
  readonly #handle: bigint;
  readonly #lock = new Lock();

  /** @internal */
  constructor(memory: Memory, cameras: bigint) {
    this.#memory = memory;
    this.#handle = cameras;
  }

  /** It starts off. Switching it off drops the lock. */
  enable(enabled = true): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_enable_targeting(this.#handle, Number(enabled)));
  }

  /** Changes a setting, such as `range`, `sticky` or `grace_time`. */
  set(setting: string, value: SettingValue): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_set_targeting(this.#handle, write.setting(memory, setting, value)));
  }

  /** Call it before the cameras' `update`. A flick of the frame's look input moves to the next target. */
  update(frame: Frame, candidates: readonly Candidate[]): Lock | null {
    const memory = this.#memory.begin();
    const at = memory.sized(c.CkLock);
    const first = write.candidates(memory, candidates);
    memory.check(
      memory.api.ck_update_targeting(this.#handle, write.frame(memory, frame), first, candidates.length, at * WORD),
    );
    return this.#lock.read(memory, at);
  }
}
