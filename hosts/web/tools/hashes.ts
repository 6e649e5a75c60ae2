// Prints each scene's hash, as the WebAssembly file that is named gives it.

import { readFile } from "node:fs/promises";

interface Games {
  scene_count(): number;
  scene_hash(index: number): bigint;
}

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const games = instance.exports as unknown as Games;
for (let scene = 0; scene < games.scene_count(); scene++) {
  console.log(BigInt.asUintN(64, games.scene_hash(scene)).toString(16).padStart(16, "0"));
}
