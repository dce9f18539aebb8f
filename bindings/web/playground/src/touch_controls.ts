// Two sticks and some buttons, for a touch screen.
import type { KeyName } from "../../src/classes.js";
import type { Input } from "../../src/input.js";
import type { Buttons } from "./gallery.js";
import type { Legend } from "./legend.js";
import { element } from "./page.js";

/** Left, right, up and down. */
const FIRST_KEYS: KeyName[] = ["a", "d", "w", "s"];
const SECOND_KEYS: KeyName[] = ["j", "l", "i", "k"];

function onPointer(target: HTMLElement, listener: (event: PointerEvent) => void, types: string[]): void {
  for (const type of types) target.addEventListener(`pointer${type}`, listener as EventListener);
}

export class TouchControls {
  #stick: Legend["stick"] = "walks";
  #shown = "";
  readonly #held = new Set<KeyName>();
  /** A tap lasts until the game has seen it. */
  #lifted: KeyName[][] = [[], []];

  constructor(
    private readonly inputs: () => Input[],
    private readonly onUse: () => void,
  ) {
    this.#listen(element("stick", HTMLElement), (x, y) => {
      const walks = this.#stick === "walks";
      for (const input of this.inputs()) {
        input.pushAxis("left_x", walks ? x : 0);
        input.pushAxis("left_y", walks ? y : 0);
      }
      this.#holdKeys(FIRST_KEYS, walks ? 0 : x, walks ? 0 : y);
    });
    this.#listen(element("second-stick", HTMLElement), (x, y) => {
      this.#holdKeys(SECOND_KEYS, x, y);
    });
  }

  /** Call this before each frame. */
  update({ stick, buttons }: Legend, hasSecondPlayer: boolean): void {
    const [due = [], next = []] = this.#lifted;
    for (const key of due) this.#press(key, false);
    this.#lifted = [next, []];
    this.#stick = stick;
    element("stick", HTMLElement).style.visibility = stick === "none" ? "hidden" : "";
    element("second-stick", HTMLElement).hidden = !hasSecondPlayer;
    if (this.#shown !== JSON.stringify(buttons)) this.#showButtons(buttons);
  }

  /** A button that goes while it is held gets no release. */
  #showButtons(buttons: Buttons): void {
    this.#shown = JSON.stringify(buttons);
    this.#lifted[1]?.push(...this.#held);
    const made = Object.entries(buttons).map(([textContent, action]) => {
      const button = Object.assign(document.createElement("button"), { textContent, tabIndex: -1 });
      const listener = ({ type }: PointerEvent): void => {
        this.onUse();
        if (typeof action === "number") this.#wheel(type === "pointerdown" ? action : 0);
        else if (type === "pointerdown") this.#press(action, true);
        else this.#lifted[1]?.push(action);
      };
      onPointer(button, listener, ["down", "up", "cancel"]);
      return button;
    });
    element("buttons", HTMLElement).replaceChildren(...made);
  }

  #wheel(steps: number): void {
    const { clientWidth, clientHeight } = element("stage", HTMLElement);
    for (const input of steps ? this.inputs() : []) {
      input.pushMouse(0, 0, clientWidth / 2, clientHeight / 2);
      input.pushWheel(steps);
    }
  }

  #press(key: KeyName, down: boolean): void {
    if (down) this.#held.add(key);
    else if (!this.#held.delete(key)) return;
    for (const input of this.inputs()) input.pushKey(key, down);
  }

  #holdKeys(keys: KeyName[], x: number, y: number): void {
    for (const [i, key] of keys.entries()) {
      const down = ([-x, x, -y, y][i] ?? 0) > 0.4;
      if (down !== this.#held.has(key)) this.#press(key, down);
    }
  }

  #listen(stick: HTMLElement, tilt: (x: number, y: number) => void): void {
    const listener = (event: PointerEvent): void => {
      this.onUse();
      const box = stick.getBoundingClientRect();
      const [x, y] = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
      const reach =
        event.buttons && event.type !== "pointercancel" ? Math.max(Math.hypot(x, y), box.width / 3) : Infinity;
      (stick.firstElementChild as HTMLElement).style.translate =
        `${String((30 * x) / reach)}px ${String((30 * y) / reach)}px`;
      tilt(x / reach, y / reach);
    };
    onPointer(stick, listener, ["down", "move", "up", "cancel"]);
  }
}
