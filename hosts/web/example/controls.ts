// Keys, mouse, touch and gamepad.

import { Vector2, Vector3 } from "three";

/** Mouse counts for each pixel that a pointer is dragged. A finger has little room. */
const COUNTS_PER_PIXEL = { mouse: 2, touch: 4 };
/** Pixels from where a finger lands to the edge of its move stick. */
const STICK_RADIUS = 50;
/** A touch that moves by fewer pixels than this is a tap. */
const TAP_SLOP = 8;
const PIXELS_PER_NOTCH = 100;
const MOVE_DEAD_ZONE = 0.2;
/** Of a standard gamepad. */
const BUTTONS = { jump: 0, recentre: 11, zoomIn: 12, zoomOut: 13 };
const NOTCHES_PER_FRAME_OF_PAD = 0.15;

interface Drag {
  start: Vector2;
  now: Vector2;
  isStick: boolean;
}

export class Controls {
  readonly look = {
    mouse: new Vector2(),
    stick: new Vector2(),
    cursor: new Vector2(),
    fly: new Vector3(),
    zoom: 0,
    pinch: 0,
    recentre: false,
  };
  readonly move = new Vector2();
  jumps = false;

  private readonly keys = new Set<string>();
  private readonly drags = new Map<number, Drag>();
  private readonly touchStick = new Vector2();
  private readonly stickRing: HTMLElement;

  constructor(canvas: HTMLCanvasElement, stickRing: HTMLElement) {
    this.stickRing = stickRing;
    canvas.addEventListener("keydown", (event) => {
      this.keys.add(event.code);
      this.jumps ||= event.code === "Space";
    });
    canvas.addEventListener("keyup", (event) => this.keys.delete(event.code));
    canvas.addEventListener("blur", () => this.keys.clear());
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.look.zoom -= event.deltaY / PIXELS_PER_NOTCH;
      },
      { passive: false },
    );
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.press(event);
    });
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    canvas.addEventListener("lostpointercapture", (event) => this.release(event));
    canvas.focus();
  }

  /** Reads what is held. If the camera `flies`, the move stick flies it. */
  poll(flies: boolean): void {
    this.move.copy(this.touchStick);
    this.move.x += this.held("KeyD", "ArrowRight") - this.held("KeyA", "ArrowLeft");
    this.move.y += this.held("KeyW", "ArrowUp") - this.held("KeyS", "ArrowDown");
    // Browsers have gamepads only on secure pages.
    const pad = navigator.getGamepads?.().find(Boolean);
    if (pad) {
      this.pollGamepad(pad);
    }
    this.look.fly.set(0, 0, 0);
    if (flies) {
      this.look.fly.set(this.move.x, 0, -this.move.y);
      this.move.set(0, 0);
    }
  }

  endFrame(): void {
    this.look.mouse.set(0, 0);
    this.look.stick.set(0, 0);
    this.look.zoom = 0;
    this.look.pinch = 0;
    this.look.recentre = false;
    this.jumps = false;
  }

  private held(key: string, alternative: string): number {
    return Number(this.keys.has(key) || this.keys.has(alternative));
  }

  private pollGamepad({ axes, buttons }: Gamepad): void {
    if (Math.hypot(axes[0], axes[1]) > MOVE_DEAD_ZONE) {
      this.move.set(axes[0], -axes[1]);
    }
    this.look.stick.set(axes[2] ?? 0, -(axes[3] ?? 0));
    const pressed = (button: number): number => Number(buttons[button]?.pressed ?? false);
    this.look.zoom += (pressed(BUTTONS.zoomIn) - pressed(BUTTONS.zoomOut)) * NOTCHES_PER_FRAME_OF_PAD;
    this.look.recentre = pressed(BUTTONS.recentre) > 0;
    this.jumps ||= pressed(BUTTONS.jump) > 0;
  }

  private press(event: PointerEvent): void {
    const start = new Vector2(event.clientX, event.clientY);
    const hasStick = [...this.drags.values()].some((drag) => drag.isStick);
    const isStick = event.pointerType === "touch" && start.x < innerWidth / 2 && !hasStick;
    this.drags.set(event.pointerId, { start, now: start.clone(), isStick });
    if (isStick) {
      this.stickRing.hidden = false;
      this.stickRing.style.left = `${start.x}px`;
      this.stickRing.style.top = `${start.y}px`;
    }
  }

  private drag(event: PointerEvent): void {
    const now = new Vector2(event.clientX, event.clientY);
    this.look.cursor.set((2 * now.x) / innerWidth - 1, 1 - (2 * now.y) / innerHeight);
    const drag = this.drags.get(event.pointerId);
    if (!drag) {
      return;
    }
    const otherFinger = [...this.drags.values()].find((other) => other !== drag && !other.isStick);
    if (drag.isStick) {
      this.touchStick.set(now.x - drag.start.x, drag.start.y - now.y).divideScalar(STICK_RADIUS);
    } else if (otherFinger) {
      const gapTo = (point: Vector2): number => Math.max(point.distanceTo(otherFinger.now), TAP_SLOP);
      this.look.pinch += Math.log(gapTo(now) / gapTo(drag.now));
    } else {
      const counts = COUNTS_PER_PIXEL[event.pointerType === "touch" ? "touch" : "mouse"];
      this.look.mouse.x += (now.x - drag.now.x) * counts;
      this.look.mouse.y -= (now.y - drag.now.y) * counts;
    }
    drag.now = now;
  }

  private release(event: PointerEvent): void {
    const drag = this.drags.get(event.pointerId);
    if (!drag) {
      return;
    }
    this.drags.delete(event.pointerId);
    this.jumps ||= event.pointerType === "touch" && drag.now.distanceTo(drag.start) < TAP_SLOP;
    if (drag.isStick) {
      this.touchStick.set(0, 0);
      this.stickRing.hidden = true;
    }
  }
}
