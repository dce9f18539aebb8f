// Who has the keyboard: the game or the page.
import { write } from "./page.js";

const PAGE_KEYS = /^(Tab|Space|Arrow|Page|F[23]$)/;
const LIST_KEYS = /^(Arrow|Page|Home|End)/;

export class PlayerInput {
  #isPlaying = false;
  #isBrowsing = false;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly onUse: () => void,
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
      else if (!/^(Tab|Shift|F\d)/.test(event.code) || this.#isPlaying) this.#setPlaying(true);
      if (event.code === "Tab" && !this.#isPlaying) event.stopImmediatePropagation();
      else if (PAGE_KEYS.test(event.code)) event.preventDefault();
    });
    document.addEventListener("keydown", this.#onPageKey, true);
    document.addEventListener("pointerdown", () => (this.#isBrowsing = false), true);
  }

  /** After a choice on the page, the keys are the game's again, unless the keyboard is going through a menu. */
  giveBack(): void {
    if (this.#isBrowsing) return;
    this.canvas.focus({ preventScroll: true });
    this.#isPlaying = true;
    this.#showHint();
  }

  /** A letter means nothing to a button, and would choose from a menu. */
  readonly #onPageKey = (event: KeyboardEvent): void => {
    const { target, code } = event;
    const isOnControl =
      target instanceof HTMLElement && target.matches("body, a, button, select") && !target.closest("dialog, #tuning");
    this.#isBrowsing = isOnControl && LIST_KEYS.test(code);
    if (!isOnControl || !code.startsWith("Key") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.canvas.focus({ preventScroll: true });
    this.canvas.dispatchEvent(new KeyboardEvent("keydown", { code }));
  };

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#showHint();
    if (isPlaying) this.onUse();
  }

  #showHint(): void {
    write(
      "hint",
      this.#isPlaying
        ? "Escape gives the mouse and Tab back to the page."
        : "Click the picture, or tab to it, to play.",
    );
  }
}
