// The page's menus and messages.

import { MathUtils, type Vector3 } from "three";

const STARTING_RIG = `# Change a number, and see it at once.
version = 1

[cameras.follow]
distance = 4
fov_y = 60
screen_position = [0, 0]

# A camera of your own, made of parts.
# It is in the menu above.
[cameras.canted]
extends = "follow"
add_parts = ["roll"]
roll = 12
screen_position = [-0.33, 0]
`;
/** Milliseconds between changes of the status line. */
const STATUS_INTERVAL = 200;

interface Status {
  camera: string;
  feet: Vector3;
  eye: Vector3;
  yaw: number;
}

function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Shows the warnings that `load` returns, or its error. Returns whether it loaded. */
async function report(message: HTMLElement, what: string, load: () => Promise<string[]>): Promise<boolean> {
  let text: string;
  let failed = false;
  try {
    text = (await load()).join("\n");
  } catch (error) {
    text = `${what} wasn't loaded: ${error instanceof Error ? error.message : error}`;
    failed = true;
  }
  message.textContent = text;
  message.hidden = text === "";
  message.classList.toggle("error", failed);
  return !failed;
}

export class Page {
  readonly canvas = element<HTMLCanvasElement>("view");
  readonly stick = element("stick");
  camera = "follow";
  usesSpringArm = false;
  private readonly menu = element<HTMLSelectElement>("camera");

  constructor() {
    // The keys go back to the game once a choice is made.
    this.menu.addEventListener("change", () => {
      this.camera = this.menu.value;
      this.canvas.focus();
    });
    this.menu.addEventListener("keydown", (event) => {
      if (/^Key[WASD]$/.test(event.code)) {
        event.preventDefault();
        this.canvas.focus();
      }
    });
    const springArm = element<HTMLInputElement>("spring-arm");
    springArm.checked = false;
    springArm.addEventListener("change", () => {
      this.usesSpringArm = springArm.checked;
      this.menu.disabled = springArm.checked;
      this.canvas.focus();
    });
    const openRig = element("open-rig");
    openRig.addEventListener("click", () => {
      const isClosed = element("rig-panel").toggleAttribute("hidden");
      openRig.ariaExpanded = String(!isClosed);
      this.canvas.focus();
    });
  }

  listCameras(names: string[]): void {
    if (!names.includes(this.camera)) {
      this.camera = "follow";
    }
    this.menu.replaceChildren(...names.toSorted().map((name) => new Option(name, name)));
    this.menu.value = this.camera;
  }

  /** Calls `load` now, and after each change of the rig's text. */
  onRig(load: (toml: string) => string[]): void {
    const text = element<HTMLTextAreaElement>("rig");
    const apply = (): void => void report(element("rig-message"), "The rig", async () => load(text.value));
    text.value = STARTING_RIG;
    text.addEventListener("input", apply);
    apply();
  }

  /** Calls `load` with each file that is chosen or dropped, and with none for the built-in level. */
  onLevel(load: (file?: File) => Promise<void>): void {
    const builtIn = element("built-in");
    const open = async (file?: File): Promise<void> => {
      if (await report(element("level-message"), file?.name ?? "The level", () => load(file).then(() => []))) {
        builtIn.hidden = !file;
      }
      this.canvas.focus();
    };
    const chooser = element<HTMLInputElement>("level");
    element("open-level").addEventListener("click", () => chooser.click());
    builtIn.addEventListener("click", () => void open());
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0];
      // So that the same file can be chosen again once it has been mended.
      chooser.value = "";
      if (file) {
        void open(file);
      }
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) {
        event.preventDefault();
        void open(file);
      }
    });
  }

  keepShowing(read: () => Status): void {
    setInterval(() => {
      const { camera, feet, eye, yaw } = read();
      const name = this.usesSpringArm ? "plain spring arm" : camera;
      const place = feet.toArray().map((coordinate) => (Math.round(10 * coordinate) / 10).toFixed(1));
      const heading = Math.round(-yaw * MathUtils.RAD2DEG);
      element("status").textContent =
        `${name} · ${eye.distanceTo(feet).toFixed(1)} m away · heading ${heading}° · at ${place.join(", ")}`;
    }, STATUS_INTERVAL);
  }
}
