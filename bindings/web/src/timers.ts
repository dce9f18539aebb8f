// Timers on a world's clocks. They run at the end of a step.
import { VantageError } from "./error.js";

const MAX_CATCH_UP = 64; // calls in one frame, as in Lua

export interface Timer {
  cancel(): void;
}

export class Timers {
  readonly #waiting = new Set<() => void>();

  /** `now` reads the clock. */
  start(seconds: number, action: () => void, now: () => number, repeats: boolean): Timer {
    if (!(repeats ? seconds > 0 : seconds >= 0)) throw new VantageError(`expected seconds, got ${String(seconds)}`);
    let due = now() + seconds;
    const check = (): void => {
      for (let calls = 0; calls < MAX_CATCH_UP && this.#waiting.has(check) && now() >= due - 1e-9; calls++) {
        due += seconds;
        if (!repeats) this.#waiting.delete(check);
        action();
      }
    };
    this.#waiting.add(check);
    return { cancel: () => this.#waiting.delete(check) };
  }

  until(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!condition()) return;
        this.#waiting.delete(check);
        resolve();
      };
      this.#waiting.add(check);
    });
  }

  run(): void {
    if (this.#waiting.size > 0) for (const check of [...this.#waiting]) if (this.#waiting.has(check)) check();
  }

  clear(): void {
    this.#waiting.clear();
  }
}
