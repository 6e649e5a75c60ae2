// Builds the example page into the folder that is named.

import { cp } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const site = process.argv[2];
await build({ entryPoints: ["example/main.ts"], bundle: true, minify: true, format: "esm", outdir: site });
for (const file of ["index.html", "style.css"]) {
  await cp(join("example", file), join(site, file));
}
const installed = {
  "camera_kit.wasm": "camera-kit/camera_kit.wasm",
  "draco/draco_wasm_wrapper.js": "three/addons/libs/draco/gltf/draco_wasm_wrapper.js",
  "draco/draco_decoder.wasm": "three/addons/libs/draco/gltf/draco_decoder.wasm",
};
for (const [name, module] of Object.entries(installed)) {
  await cp(fileURLToPath(import.meta.resolve(module)), join(site, name));
}
