// Plays the example page in headless Chromium, and goes by its status line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { context as bundler } from "esbuild";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

import { pathFrom } from "./support.js";

/** Milliseconds. It is drawn in software, and perhaps beside a build. */
const PATIENCE = 60_000;

interface Status {
  camera: string;
  distance: number;
  heading: number;
  x: number;
  y: number;
  z: number;
}

const server = await bundler({});
const { port } = await server.serve({ host: "127.0.0.1", port: 0, servedir: "site" });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  await server.dispose();
});

/** Waits for a status of which something holds. */
async function until(page: Page, holds: (status: Status) => boolean): Promise<Status> {
  const start = Date.now();
  for (;;) {
    const text = (await page.textContent("#status")) ?? "";
    const [camera, ...rest] = text.split(" · ");
    const [distance, heading, x, y, z] = (rest.join(" ").match(/-?[\d.]+/g) ?? []).map(Number);
    const status = { camera, distance, heading, x, y, z };
    if (holds(status)) {
      return status;
    }
    assert(Date.now() - start < PATIENCE, `waited for ${holds}, and the page says: ${text}`);
    await page.waitForTimeout(50);
  }
}

/** Plays a new page, which must throw nothing. */
async function visit(options: BrowserContextOptions, play: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage(options);
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(PATIENCE);
  try {
    await page.goto(`http://127.0.0.1:${port}/`);
    await until(page, ({ camera }) => camera === "follow");
    await play(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

async function photograph(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(pathFrom("SCREENSHOTS"), `${name}.png`) });
}

async function holdUntil(page: Page, key: string, holds: (status: Status) => boolean): Promise<void> {
  await page.focus("#view");
  await page.keyboard.down(key);
  await until(page, holds);
  await page.keyboard.up(key);
}

const DESKTOP = { viewport: { width: 1100, height: 620 } };
const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

test("with keys and a mouse, the player walks into the house, and tries other cameras", () =>
  visit(DESKTOP, async (page) => {
    await photograph(page, "desktop-start");
    await holdUntil(page, "w", ({ z }) => z < -9.7);
    await page.mouse.move(500, 300);
    await page.mouse.down();
    await page.mouse.move(800, 300, { steps: 10 });
    await page.mouse.up();
    await until(page, ({ heading, z }) => heading > 30 && z > -10);
    await photograph(page, "desktop-house");

    await page.check("#spring-arm");
    await until(page, ({ camera, distance }) => camera === "plain spring arm" && distance < 5);
    await page.uncheck("#spring-arm");
    await page.selectOption("#camera", "isometric");
    await until(page, ({ camera, distance }) => camera === "isometric" && distance > 15);
    await photograph(page, "desktop-isometric");
  }));

test("an edit of the rig shows at once, and a bad one shows its line while the page plays on", () =>
  visit(DESKTOP, async (page) => {
    await page.click("#open-rig");
    const rig = await page.inputValue("#rig");
    await page.fill("#rig", rig.replace("distance = 4", "distance = 9"));
    await until(page, ({ distance }) => distance > 9);
    await page.fill("#rig", rig.replace("distance = 4", "distanse = 2"));
    assert.match((await page.textContent("#rig-message")) ?? "", /line 5.*distance/);
    await holdUntil(page, "a", ({ x, distance }) => x < -1 && distance > 8);
    await photograph(page, "desktop-bad-rig");
    await page.fill("#rig", rig);
    assert(await page.isHidden("#rig-message"));
  }));

test("a bad level shows its error while the page plays on, and a good one is walked", () =>
  visit(DESKTOP, async (page) => {
    const level = await readFile(pathFrom("MARKED_LEVEL"));
    const badFiles = {
      "notes.glb": Buffer.from("not a level"),
      "cut-short.glb": level.subarray(0, 5000),
    };
    for (const [name, buffer] of Object.entries(badFiles)) {
      await page.setInputFiles("#level", { name, buffer, mimeType: "model/gltf-binary" });
      await page.locator("#level-message.error", { hasText: name }).waitFor();
    }
    await holdUntil(page, "w", ({ y, z }) => z < 3 && y === 0);
    await photograph(page, "desktop-bad-level");

    const dataTransfer = await page.evaluateHandle((bytes) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([new Uint8Array(bytes)], "studio.glb"));
      return dropped;
    }, Array.from(level));
    await page.dispatchEvent("#view", "drop", { dataTransfer });
    await page.locator("#built-in").waitFor();
    await holdUntil(page, "w", ({ z }) => z < -24);
    await photograph(page, "desktop-own-level");
    await page.click("#built-in");
    await until(page, ({ camera, z }) => camera === "follow" && z === 5);
  }));

test("a gamepad runs and looks", () =>
  visit(DESKTOP, async (page) => {
    await page.evaluate("navigator.getGamepads = () => [{ axes: [0, -1, 0.6, 0], buttons: [] }]");
    await until(page, ({ x, heading }) => x > 0.5 && heading > 20);
  }));

test("on a phone, one finger runs while another looks", () =>
  visit(PHONE, async (page) => {
    await photograph(page, "phone-start");
    const screen = await page.context().newCDPSession(page);
    const fingers = (runY: number, lookX: number): { id: number; x: number; y: number }[] => [
      { id: 1, x: 90, y: runY },
      { id: 2, x: lookX, y: 450 },
    ];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(560, 300) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(500, 240) });
    await until(page, ({ z, heading }) => z < 3 && heading < -10);
    await photograph(page, "phone-running");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await page.tap("#open-rig");
    await page.fill("#rig", "version = 1\n[cameras.follow]\ndistance = far");
    await page.locator("#rig-message.error").waitFor();
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
    await photograph(page, "phone-rig");
  }));
