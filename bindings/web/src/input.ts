import type { Bridge } from "./bridge.js";
import type { AxisName, KeyName } from "./classes.js";
import type { Vec3Like } from "./types.js";

const ANY_DEVICE = -1;

/** Input waits for the next step. Device 0 is the keyboard, mouse and screen. */
export class Input {
  readonly #bridge: Bridge;

  /** @internal */
  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  pushKey(key: KeyName, down: boolean, device = 0): void {
    this.#bridge.call("push_key", key, down, device);
  }

  /** The move, and the place after it, in pixels. */
  pushMouse(dx: number, dy: number, x = 0, y = 0, device = 0): void {
    this.#bridge.pushMouse(dx, dy, x, y, device);
  }

  /** Positive is away from the player. */
  pushWheel(steps: number, device = 0): void {
    this.#bridge.call("push_wheel", steps, device);
  }

  pushAxis(axis: AxisName, value: number, device = 0): void {
    this.#bridge.call("push_axis", axis, value, device);
  }

  pushTouch(id: number, phase: "down" | "move" | "up", x: number, y: number, device = 0): void {
    this.#bridge.call("push_touch", id, phase, x, y, device);
  }

  /** A turn in radians, left and up, that counts as the player's own. */
  pushLook(yaw: number, pitch: number, device = 0): void {
    this.#bridge.call("push_look", yaw, pitch, device);
  }

  /** The turn in rad/s about the device's right, up and back axes, and the way down in them. It holds until the next. */
  pushGyro(rate: Vec3Like, gravity: Vec3Like = [0, 0, 0], device = 0): void {
    this.#bridge.call("push_gyro", rate, gravity, device);
  }

  /** Losing focus releases all that the device holds. */
  pushFocus(hasFocus: boolean, device = 0): void {
    this.#bridge.call("push_focus", hasFocus, device);
  }

  /** The pointer has left the window. */
  pushLeave(device = 0): void {
    this.#bridge.call("push_leave", device);
  }

  /** On one device, or on any. */
  isDown(key: KeyName, device = ANY_DEVICE): boolean {
    return this.#bridge.call("is_down", key, device) as boolean;
  }

  axis(axis: AxisName, device = ANY_DEVICE): number {
    return this.#bridge.call("axis", axis, device) as number;
  }
}
