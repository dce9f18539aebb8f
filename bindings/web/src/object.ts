// What stands for one of the library's objects. It has every method; the library refuses those of another class.
import type { Bridge } from "./bridge.js";
import { METHOD_NAMES, QUERY_NAMES } from "./classes.js";
import { camel, isPlain, renamed, snake } from "./names.js";
import type { Clock } from "./types.js";

const CURVE_SAMPLES = 257;

export const ID = Symbol("id");
export const HOME = Symbol("home");

export interface Home {
  readonly bridge: Bridge;
  settingsFor(given: object, className?: string): Map<string, unknown>;
  basesOf(object: Handle): string[];
  forget(id: bigint): void;
}

/** A plain object is a table of options, or a transform. A blend's curve is sampled now. */
function argumentFor(value: unknown): unknown {
  if (!isPlain(value)) return value;
  if (typeof value.curve !== "function") return renamed(value, snake);
  const curve = value.curve as (share: number) => number;
  const weights = Array.from({ length: CURVE_SAMPLES }, (_, i) => curve(i / (CURVE_SAMPLES - 1)));
  return renamed({ ...value, curve: weights }, snake);
}

export class Handle {
  readonly [ID]: bigint;
  readonly [HOME]: Home;

  constructor(home: Home, id: bigint) {
    this[ID] = id;
    this[HOME] = home;
  }

  static {
    for (const name of METHOD_NAMES.filter((each) => !Object.hasOwn(this.prototype, camel(each)))) {
      const value = function (this: Handle, ...args: unknown[]): unknown {
        return renamed(this.#call(name, ...args.map(argumentFor)), camel, 1);
      };
      Object.defineProperty(this.prototype, camel(name), { value });
    }
  }

  #call(name: string, ...args: unknown[]): unknown {
    const { bridge } = this[HOME];
    const result = bridge.call("method", this, name, ...args);
    if (!QUERY_NAMES.includes(name)) bridge.noteChange();
    return result;
  }

  exists(): boolean {
    const { bridge } = this[HOME];
    return bridge.isOpen && bridge.call("exists", this) === true;
  }

  is(className: string): boolean {
    return this[HOME].basesOf(this).includes(className);
  }

  destroy(): void {
    this.#call("destroy");
    this[HOME].forget(this[ID]);
  }

  set(settings: object): void {
    this.#call("set", this[HOME].settingsFor(settings, this.constructor.name));
  }

  ease(goals: object, halfLife: number, clock?: Clock): void {
    this.#call("ease", this[HOME].settingsFor(goals), halfLife, clock);
  }
}
