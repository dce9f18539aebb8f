// Passes on the pointer, touches, the wheel and keys from an element.
import type { KeyName, View } from "../classes.js";
import type { Input } from "../input.js";
import { MOUSE_BUTTONS, keyNamed } from "./keys.js";

const PIXELS_PER_STEP = 100;
const LINES_PER_STEP = 3;
const PINCH_PIXELS_PER_STEP = 14; // a trackpad's pinch comes as a wheel with Ctrl held

export interface InputOwner {
  readonly view: View;
  readonly enabled: boolean;
  readonly pointerLock: boolean;
}

function isTyping({ target }: Event): boolean {
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

export class DomInput {
  readonly #listening = new AbortController();
  readonly #touchAction: string;
  readonly #keys = new Set<KeyName>();
  readonly #fingers = new Set<number>();
  #buttons = 0;
  #pointer: [number, number] | undefined;

  constructor(
    private readonly input: Input,
    private readonly owner: InputOwner,
    private readonly element: HTMLElement,
    keysFrom: EventTarget,
  ) {
    this.#touchAction = element.style.touchAction;
    element.style.touchAction = "none";
    const on = (target: EventTarget | null, types: string, handle: (event: never) => void): void => {
      const listener = (event: Event): void => {
        if (owner.enabled) handle.call(this, event as never);
      };
      for (const type of types.split(" "))
        target?.addEventListener(type, listener, { signal: this.#listening.signal, passive: false });
    };
    on(element, "pointerdown pointermove pointerup pointercancel", this.#onPointer);
    on(element, "pointerleave", this.#onLeave);
    on(element, "wheel", this.#onWheel);
    on(element, "contextmenu", (event: Event) => {
      event.preventDefault();
    });
    on(keysFrom, "keydown keyup", this.#onKey);
    for (const target of [keysFrom, element.ownerDocument.defaultView])
      on(target, "blur", () => {
        this.letGo();
      });
  }

  get #isLocked(): boolean {
    return this.element.ownerDocument.pointerLockElement === this.element;
  }

  close(): void {
    this.#listening.abort();
    this.element.style.touchAction = this.#touchAction;
    if (this.#isLocked) this.element.ownerDocument.exitPointerLock();
  }

  update(): void {
    const { enabled, view } = this.owner;
    if (!enabled) this.letGo();
    if (this.#isLocked && !(enabled && view.capturesMouse)) this.element.ownerDocument.exitPointerLock();
  }

  letGo(): void {
    if (this.#keys.size === 0 && this.#fingers.size === 0 && this.#buttons === 0) return;
    this.#keys.clear();
    this.#fingers.clear();
    this.#buttons = 0;
    this.input.pushFocus(false);
    this.input.pushFocus(true);
  }

  #placeOf(event: MouseEvent): [number, number] {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  #onPointer(event: PointerEvent): void {
    const isMouse = event.pointerType === "mouse";
    if (event.type === "pointerdown" && !this.#isLocked) {
      if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
      if (isMouse && this.owner.pointerLock && this.owner.view.capturesMouse) {
        // A browser may refuse, as it does just after Escape. Dragging still looks.
        Promise.resolve(this.element.requestPointerLock()).catch(() => undefined);
      }
    }
    if (isMouse) this.#onMouse(event);
    else this.#onFinger(event);
  }

  #onMouse(event: PointerEvent): void {
    const at = this.#placeOf(event);
    const last = this.#pointer ?? at;
    this.#pointer = at;
    const isHovering = this.#buttons === 0 && this.owner.view.capturesMouse;
    if (this.#isLocked) this.input.pushMouse(event.movementX, event.movementY, ...at);
    else if (isHovering) this.input.pushMouse(0, 0, ...at);
    else this.input.pushMouse(at[0] - last[0], at[1] - last[1], ...at);

    // A drag that began elsewhere is not ours.
    const buttons = event.type === "pointerdown" || this.#buttons !== 0 ? event.buttons : 0;
    for (const [bit, key] of MOUSE_BUTTONS.entries()) {
      if ((buttons ^ this.#buttons) & (1 << bit)) this.input.pushKey(key, (buttons & (1 << bit)) !== 0);
    }
    this.#buttons = buttons;
  }

  #onFinger(event: PointerEvent): void {
    const at = this.#placeOf(event);
    const isDown = this.#fingers.has(event.pointerId);
    if (event.type === "pointerdown") {
      this.#fingers.add(event.pointerId);
      this.input.pushTouch(event.pointerId, "down", ...at);
    } else if (isDown && event.type === "pointermove") {
      this.input.pushTouch(event.pointerId, "move", ...at);
    } else if (isDown) {
      this.#fingers.delete(event.pointerId);
      this.input.pushTouch(event.pointerId, "up", ...at);
    }
  }

  #onLeave(): void {
    this.#pointer = undefined;
    this.input.pushLeave();
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.ctrlKey && Math.abs(event.deltaY) < 50 ? PINCH_PIXELS_PER_STEP : PIXELS_PER_STEP;
    this.input.pushMouse(0, 0, ...this.#placeOf(event));
    this.input.pushWheel(-event.deltaY / ([pixels, LINES_PER_STEP][event.deltaMode] ?? 1));
  }

  #onKey(event: KeyboardEvent): void {
    const key = keyNamed(event.code);
    const down = event.type === "keydown";
    if (!key || down === this.#keys.has(key) || (down && (event.repeat || isTyping(event)))) return;
    if (down) this.#keys.add(key);
    else this.#keys.delete(key);
    this.input.pushKey(key, down);
  }
}
