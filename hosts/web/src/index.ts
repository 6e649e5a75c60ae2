import { CameraKitError } from "./error.js";
import { type Exports, Memory } from "./memory.js";
import type { WorldOptions } from "./types.js";
import { World } from "./world.js";

export type { Cameras } from "./cameras.js";
export type { Director } from "./director.js";
export { CameraKitError, type ErrorCode } from "./error.js";
export type { Aim, CameraEvent, EventKind, Fade, Hit, Lock, Overlap, View } from "./results.js";
export type { Targeting } from "./targeting.js";
export type * from "./types.js";
export type { World } from "./world.js";

/** The library, once it is loaded. */
export class CameraKit {
  readonly #memory: Memory;

  private constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** `wasm` is the URL or the bytes of the package's `camera_kit.wasm`. By default it is fetched from beside this module. */
  static async load(
    wasm: string | URL | BufferSource = new URL("camera_kit.wasm", import.meta.url),
  ): Promise<CameraKit> {
    const bytes = typeof wasm === "string" || wasm instanceof URL ? await download(wasm) : wasm;
    const { instance } = await WebAssembly.instantiate(bytes);
    return new CameraKit(new Memory(instance.exports as unknown as Exports));
  }

  /** An empty level. Its cameras take their axes and units from it. */
  createWorld(options: WorldOptions = {}): World {
    return new World(this.#memory, options);
  }
}

async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new CameraKitError("file", `${url} can't be fetched (${cause}); in Node.js, give CameraKit.load its bytes`);
  });
  // A development server answers for a file that it lacks with its front page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new CameraKitError(
      "file",
      `${url} isn't there; serve the package's camera_kit.wasm, and give its URL to CameraKit.load`,
    );
  }
  return response.arrayBuffer();
}
