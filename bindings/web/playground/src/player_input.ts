// The player's input: the keyboard's focus, and a stick and buttons for a touch screen.
import type { KeyName } from "../../src/classes.js";
import type { Input } from "../../src/input.js";
import { element, write } from "./page.js";

const PAGE_KEYS = /^(Tab|Space|Arrow|Page|F[23]$)/;
const STICK_KEYS: [KeyName, KeyName][] = [
  ["a", "d"],
  ["w", "s"],
];

export class PlayerInput {
  /** The stick holds W, A, S and D, for a script that reads those itself. */
  sticksAsKeys = false;
  #isPlaying = false;
  /** A tap lasts until the game has seen it. */
  #lifted: KeyName[][] = [[], []];

  constructor(
    canvas: HTMLElement,
    private readonly inputs: () => Input[],
    private readonly onTakeOver: () => void,
  ) {
    this.#setPlaying(false);
    canvas.addEventListener("pointerdown", () => {
      this.#setPlaying(true);
    });
    canvas.addEventListener("blur", () => {
      this.#setPlaying(false);
    });
    // Scripts use Tab, but it must also lead out of the picture. So it is theirs only once play has begun.
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code === "Escape") this.#setPlaying(false);
      else if (!/^(Tab|Shift|F\d)/.test(event.code)) this.#setPlaying(true);
      if (event.code === "Tab" && !this.#isPlaying) event.stopImmediatePropagation();
      else if (PAGE_KEYS.test(event.code)) event.preventDefault();
    });
    this.#listenToStick(element("stick", HTMLElement), element("knob", HTMLElement));
  }

  /** Call this before each frame. A pad that is in use takes over from the autopilot. */
  poll(): void {
    const [due = [], next = []] = this.#lifted;
    for (const key of due) this.#press(key, false);
    this.#lifted = [next, []];
    const [input] = this.inputs();
    if (input && Math.hypot(input.axis("left_x", 1), input.axis("left_y", 1)) > 0.5) this.onTakeOver();
  }

  #press(key: KeyName, down: boolean): void {
    for (const input of this.inputs()) input.pushKey(key, down);
  }

  showButtons(buttons: Record<string, KeyName>): void {
    const made = Object.entries(buttons).map(([textContent, key]) => {
      const button = Object.assign(document.createElement("button"), { textContent, tabIndex: -1 });
      button.onpointerdown =
        button.onpointerup =
        button.onpointercancel =
          ({ type }) => {
            this.onTakeOver();
            if (type === "pointerdown") this.#press(key, true);
            else this.#lifted[1]?.push(key);
          };
      return button;
    });
    element("buttons", HTMLElement).replaceChildren(...made);
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    write(
      "hint",
      isPlaying ? "Escape gives the mouse and Tab back to the page." : "Click the picture, or tab to it, to play.",
    );
    if (isPlaying) this.onTakeOver();
  }

  #listenToStick(stick: HTMLElement, knob: HTMLElement): void {
    stick.onpointerdown =
      stick.onpointermove =
      stick.onpointerup =
      stick.onpointercancel =
        (event) => {
          this.onTakeOver();
          const box = stick.getBoundingClientRect();
          const away = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
          const reach =
            event.buttons && event.type !== "pointercancel" ? Math.max(Math.hypot(...away), box.width / 3) : Infinity;
          const tilt = away.map((each) => each / reach);
          knob.style.translate = tilt.map((each) => `${String(30 * each)}px`).join(" ");
          for (const [axis, value] of tilt.entries()) this.#tilt(axis, value);
        };
  }

  #tilt(axis: number, value: number): void {
    for (const input of this.inputs()) input.pushAxis(axis ? "left_y" : "left_x", value);
    for (const [side, key] of STICK_KEYS[axis]?.entries() ?? []) {
      const down = this.sticksAsKeys && (side ? value : -value) > 0.4;
      if (down !== this.inputs()[0]?.isDown(key)) this.#press(key, down);
    }
  }
}
