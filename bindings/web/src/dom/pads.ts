// Polls game controllers. The browser's pad n is device n + 1.
import type { AxisName, KeyName } from "../classes.js";
import type { Input } from "../input.js";
import { PAD_AXES, PAD_BUTTONS } from "./keys.js";

const MAX_PADS = 15;

export function padsNow(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // the page is not secure, or is in a frame that may not read pads
  }
}

export class Pads {
  /** What was last pushed for each pad, by name. */
  readonly #states = new Map<number, Map<string, number>>();

  constructor(private readonly input: Input) {}

  /** Pads that are not in the list are let go of. */
  poll(pads: (Gamepad | null)[]): void {
    for (let index = 0; index < MAX_PADS; index++) {
      const pad = pads[index]?.mapping === "standard" ? pads[index] : null; // another's axes may rest at -1
      if (pad || this.#states.has(index)) this.#read(index, pad);
      if (!pad) this.#states.delete(index);
    }
  }

  #read(index: number, pad: Gamepad | null | undefined): void {
    const state = this.#states.get(index) ?? new Map<string, number>();
    this.#states.set(index, state);
    const changes = (name: string, value: number): boolean =>
      value !== (state.get(name) ?? 0) && !!state.set(name, value);
    const pushAxis = (axis: AxisName, value = 0): void => {
      if (changes(axis, value)) this.input.pushAxis(axis, value, index + 1);
    };
    const pushKey = (key: KeyName, down = false): void => {
      if (changes(key, Number(down))) this.input.pushKey(key, down, index + 1);
    };
    for (const [i, axis] of PAD_AXES.entries()) pushAxis(axis, pad?.axes[i]);
    for (const [i, button] of PAD_BUTTONS.entries()) {
      if (typeof button === "string") pushKey(button, pad?.buttons[i]?.pressed);
      else pushAxis(button.axis, pad?.buttons[i]?.value);
    }
  }
}
