// Passes on the pointer, touches, the wheel, keys and pads from an element.
import type { KeyName } from "../classes.js";
import type { World } from "../world.js";
import { MOUSE_BUTTONS, keyNamed } from "./keys.js";
import { Pads, padsNow } from "./pads.js";
import { holdsPointer, isForWidget, isTyping, placeOf } from "./places.js";

const PIXELS_PER_STEP = 100;
const LINES_PER_STEP = 3;
const PINCH_PIXELS_PER_STEP = 14; // a trackpad's pinch comes as a wheel with Ctrl held
const MOST_WAITING = 2048; // events for one step. More than that means that the game's loop is paused

/** A drag, a touch or a turn of the wheel begins, moves and ends. */
export type Gesture = "controlstart" | "control" | "controlend";

export interface DomInputOptions {
  /** Where keys are listened for. By default, the element's whole document. */
  keysFrom?: EventTarget;
  /** Input is waiting, so a page that draws on demand should draw. */
  onInput?: () => void;
  onGesture?: (gesture: Gesture) => void;
}

export class DomInput {
  /** A click locks the pointer, for cameras that look by the mouse. Without the lock, a drag looks. */
  pointerLock = true;

  readonly #listening = new AbortController();
  readonly #touchAction: string;
  readonly #pads: Pads;
  readonly #keys = new Set<KeyName>();
  readonly #fingers = new Set<number>();
  #enabled = true;
  #buttons = 0;
  #pointer: [number, number] | undefined;
  #isHeld = false;
  #wasLastClicked = false;
  #waiting = { count: 0, since: 0 };

  constructor(
    private readonly world: World,
    readonly element: HTMLElement,
    private readonly options: DomInputOptions = {},
  ) {
    this.#pads = new Pads(world.input);
    this.#touchAction = element.style.touchAction;
    element.style.touchAction = "none";
    const on = (target: EventTarget | null, types: string, handle: (event: never) => void, capture = false): void => {
      const listener = (event: Event): void => {
        if (this.#enabled && this.#hasRoom()) handle.call(this, event as never);
      };
      for (const type of types.split(" "))
        target?.addEventListener(type, listener, { signal: this.#listening.signal, passive: false, capture });
    };
    const page = element.ownerDocument;
    const keysFrom = options.keysFrom ?? page;
    // A drag is followed on the document. Capturing the pointer would take clicks from the element's children.
    on(element, "pointerdown pointermove pointerup pointercancel", this.#onPointer);
    on(page, "pointerdown pointermove pointerup pointercancel", this.#onPagePointer, true);
    on(element, "pointerleave", this.#onLeave);
    on(element, "wheel", this.#onWheel);
    on(element, "contextmenu selectstart", (event: Event) => {
      if (!isForWidget(event, element)) event.preventDefault();
    });
    on(keysFrom, "keydown keyup", this.#onKey);
    for (const target of [keysFrom, page.defaultView]) on(target, "blur", this.#letGo);
  }

  /** False ignores the player, and lets a finger scroll the page. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(isOn: boolean) {
    this.#enabled = isOn && !this.#listening.signal.aborted;
    this.element.style.touchAction = this.#enabled ? "none" : this.#touchAction;
    if (this.#enabled) return;
    this.#letGo();
    this.#unlock();
  }

  /** Call this before each step. It reads the pads, and frees the pointer for a camera that has no use for it. */
  update(): void {
    this.#pads.poll(this.#enabled && this.element.ownerDocument.hasFocus() ? padsNow() : []);
    if (!this.world.view.capturesMouse) this.#unlock();
    this.#startCounting();
  }

  dispose(): void {
    this.#listening.abort();
    this.enabled = false;
    if (this.world.view.exists()) this.#pads.poll([]);
  }

  #unlock(): void {
    if (holdsPointer(this.element)) this.element.ownerDocument.exitPointerLock();
  }

  #hasRoom(): boolean {
    if (!this.world.view.exists()) return false;
    if (this.world.time("real") !== this.#waiting.since) this.#startCounting();
    return ++this.#waiting.count <= MOST_WAITING;
  }

  #startCounting(): void {
    const hasMissedSome = this.#waiting.count > MOST_WAITING;
    this.#waiting = { count: 0, since: this.world.time("real") };
    if (hasMissedSome) this.#letGo();
  }

  #letGo(): void {
    if (this.#keys.size === 0 && !this.#isHeld) return;
    this.#keys.clear();
    this.#fingers.clear();
    this.#buttons = 0;
    if (this.world.view.exists()) for (const hasFocus of [false, true]) this.world.input.pushFocus(hasFocus);
    this.#announce(false);
  }

  #announce(hasMoved: boolean): void {
    const wasHeld = this.#isHeld;
    this.#isHeld = this.#buttons !== 0 || this.#fingers.size > 0;
    this.options.onInput?.();
    if (this.#isHeld !== wasHeld) this.options.onGesture?.(this.#isHeld ? "controlstart" : "controlend");
    else if (hasMoved) this.options.onGesture?.("control");
  }

  #onPagePointer(event: PointerEvent): void {
    if (event.type === "pointerdown")
      this.#wasLastClicked = false; // until it reaches the element
    else if (this.#isHeld && !this.#mayReach(event)) this.#onPointer(event);
  }

  /** From the document, the inside of a closed shadow root cannot be seen. */
  #mayReach(event: Event): boolean {
    const root = this.element.getRootNode();
    return event
      .composedPath()
      .includes(root instanceof ShadowRoot && root.mode === "closed" ? root.host : this.element);
  }

  #onPointer(event: PointerEvent): void {
    const isMouse = event.pointerType === "mouse";
    if (event.type === "pointerdown") {
      if (isForWidget(event, this.element)) return;
      this.#wasLastClicked = true;
      if (isMouse && this.pointerLock && this.world.view.capturesMouse && !holdsPointer(this.element)) {
        // A browser may refuse, as it does just after Escape. Dragging still looks.
        Promise.resolve(this.element.requestPointerLock()).catch(() => undefined);
      }
    }
    if (isMouse) this.#onMouse(event);
    else this.#onFinger(event);
  }

  #onMouse(event: PointerEvent): void {
    const { input, view } = this.world;
    const at = placeOf(event, this.element);
    const last = this.#pointer ?? at;
    const isLocked = holdsPointer(this.element);
    this.#pointer = at;
    if (isLocked) input.pushMouse(event.movementX, event.movementY, ...at);
    else if (this.#buttons === 0 && view.capturesMouse) input.pushMouse(0, 0, ...at);
    else input.pushMouse(at[0] - last[0], at[1] - last[1], ...at);

    // A drag that began elsewhere is not ours.
    const buttons = event.type === "pointerdown" || this.#buttons !== 0 ? event.buttons : 0;
    for (const [bit, key] of MOUSE_BUTTONS.entries()) {
      if ((buttons ^ this.#buttons) & (1 << bit)) input.pushKey(key, (buttons & (1 << bit)) !== 0);
    }
    this.#buttons = buttons;
    if (isLocked || buttons !== 0 || this.#isHeld) this.#announce(true);
    else if (!this.#showsOrbit()) this.options.onInput?.(); // another camera may pan at the picture's edge
  }

  #onFinger(event: PointerEvent): void {
    const phase = event.type === "pointerdown" ? "down" : event.type === "pointermove" ? "move" : "up";
    if (phase === "down") this.#fingers.add(event.pointerId);
    if (!this.#fingers.has(event.pointerId)) return;
    if (phase === "up") this.#fingers.delete(event.pointerId);
    this.world.input.pushTouch(event.pointerId, phase, ...placeOf(event, this.element));
    this.#announce(phase === "move");
  }

  #onLeave(): void {
    if (this.#buttons !== 0) return;
    this.#pointer = undefined;
    this.world.input.pushLeave();
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.ctrlKey && Math.abs(event.deltaY) < 50 ? PINCH_PIXELS_PER_STEP : PIXELS_PER_STEP;
    const unit = [pixels, LINES_PER_STEP][event.deltaMode] ?? 1;
    this.world.input.pushMouse(0, 0, ...placeOf(event, this.element));
    this.world.input.pushWheel(-event.deltaY / unit);
    if (!this.#isHeld) this.options.onGesture?.("controlstart");
    this.#announce(true);
    if (!this.#isHeld) this.options.onGesture?.("controlend");
  }

  #onKey(event: KeyboardEvent): void {
    const key = keyNamed(event.code);
    const down = event.type === "keydown";
    if (!key || down === this.#keys.has(key) || (down && (event.repeat || !this.#isForUs(event)))) return;
    if (down) this.#keys.add(key);
    else this.#keys.delete(key);
    this.world.input.pushKey(key, down);
    this.#announce(false);
  }

  /** An orbit is often one part of a page, whose arrow keys scroll it until the visitor turns to the picture. */
  #isForUs(event: KeyboardEvent): boolean {
    const isAttended =
      this.#wasLastClicked || this.options.keysFrom !== undefined || this.element.matches(":focus-within");
    return !isTyping(event) && (isAttended || !event.code.startsWith("Arrow") || !this.#showsOrbit());
  }

  #showsOrbit(): boolean {
    return this.world.view.camera?.is("OrbitCamera") === true;
  }
}
