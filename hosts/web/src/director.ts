import type { Memory } from "./memory.js";
import type { CueOptions } from "./types.js";
import * as write from "./write.js";

/** Films talks and fights by the rig's screenplay. */
export class Director {
  readonly #memory: Memory;
  readonly #handle: bigint;

  /** @internal */
  constructor(memory: Memory, cameras: bigint) {
    this.#memory = memory;
    this.#handle = cameras;
  }

  /** While it is on, it requests shots in each `update`. It starts off. */
  enable(enabled = true): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_enable_director(this.#handle, Number(enabled)));
  }

  /** Says what is happening: `speak` with a subject and a target, `gun_fight` or `close_fight` with a target, or `explore`. */
  cue(name: string, options: CueOptions = {}): void {
    const memory = this.#memory.begin();
    memory.check(memory.api.ck_cue(this.#handle, memory.name(name), write.cue(memory, options)));
  }

  /** Its reasons for its shot, for a debug display. */
  notes(): string {
    return this.#memory.text((address) => this.#memory.api.ck_director_notes(this.#handle, address));
  }
}
