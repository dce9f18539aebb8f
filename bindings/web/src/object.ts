// What stands for one of the library's objects. It has every method; the library refuses those of another class.
import type { Bridge } from "./bridge.js";
import { isPlain, renamed, snake } from "./names.js";
import type { Blend, Clock } from "./types.js";

const CURVE_SAMPLES = 257;

export const ID = Symbol("id");
export const HOME = Symbol("home");

export interface Home {
  readonly bridge: Bridge;
  settingsFor(given: object): Map<string, unknown>;
  basesOf(object: Handle): string[];
  forget(id: bigint): void;
}

/** Methods that pass their arguments on as they are, each with the name of its call. */
const PLAIN_METHODS = {
  teleport: "teleport",
  at: "path_at",
  match: "match",
  snap: "snap",
  isDown: "cursor_is_down",
  axis: "cursor_axis",
  lookAlong: "look_along",
  receive: "receive",
  fitBox: "fit_box",
  moveBy: "move_by",
  zoomBy: "zoom_by",
  fling: "fling",
  flingZoom: "fling_zoom",
  toWorld: "to_world",
  toScreen: "to_screen",
  instance: "instance",
  play: "play",
  skip: "skip",
  duration: "duration",
  finishBlend: "finish_blend",
  borrow: "borrow",
  project: "project",
  ray: "ray",
  matrices: "matrices",
  interests: "interests",
  pack: "pack",
  packState: "pack_state",
  unpackState: "unpack_state",
};

function blendFor(blend: Blend | undefined): unknown {
  const curve = typeof blend === "object" ? blend.curve : undefined;
  if (!isPlain(blend) || typeof curve !== "function") return renamed(blend, snake);
  const weights = Array.from({ length: CURVE_SAMPLES }, (_, i) => curve(i / (CURVE_SAMPLES - 1)));
  return renamed({ ...blend, curve: weights }, snake);
}

export class Handle {
  readonly [ID]: bigint;
  readonly [HOME]: Home;

  constructor(home: Home, id: bigint) {
    this[ID] = id;
    this[HOME] = home;
  }

  static {
    for (const [method, call] of Object.entries(PLAIN_METHODS)) {
      const value = function (this: Handle, ...args: unknown[]): unknown {
        return this.#call(call, ...args);
      };
      Object.defineProperty(Handle.prototype, method, { value });
    }
  }

  #call(name: string, ...args: unknown[]): unknown {
    return this[HOME].bridge.call(name, this, ...args);
  }

  exists(): boolean {
    return this[HOME].bridge.isOpen && this.#call("exists") === true;
  }

  is(className: string): boolean {
    return this[HOME].basesOf(this).includes(className);
  }

  destroy(): void {
    this.#call("destroy");
    this[HOME].forget(this[ID]);
  }

  set(settings: object): void {
    this.#call("set_many", this[HOME].settingsFor(settings));
  }

  ease(goals: object, halfLife: number, clock?: Clock): void {
    this.#call("ease", this[HOME].settingsFor(goals), halfLife, clock);
  }

  sample(time: number, position: unknown, rotation: unknown = [0, 0, 0, 1]): void {
    this.#call("sample", time, position, rotation);
  }

  activate(camera: unknown, blend?: Blend): void {
    this.#call("activate", camera, blendFor(blend));
  }

  clearCamera(blend?: Blend): void {
    this.activate(null, blend);
  }

  setCursor(cursor: unknown): void {
    this.#call("set", "cursor", cursor);
  }

  direct(director: unknown, camera: unknown, blend?: Blend): void {
    this.#call("direct", director, camera, blendFor(blend));
  }

  giveBack(behaviour: unknown, blend?: Blend): void {
    this.#call("give_back", behaviour, blendFor(blend));
  }

  aim({ range = 1000, mask = 0xffffffff } = {}): unknown {
    return this.#call("aim", range, mask >>> 0);
  }
}
