// One world's calls into the library, and the library's calls back. bindings/calls lists both.
import { VantageError } from "./error.js";
import { isPlain } from "./names.js";
import { runtime } from "./runtime.js";
import type { Vec3 } from "./types.js";
import { type Context, VALUE_BYTES, Values, isNumbers, unwrapped } from "./values.js";

export type HookHandler = (name: string, args: unknown[]) => unknown;

export interface Conventions {
  seed: number;
  zeroToOne: boolean;
  leftHanded: boolean;
}

/** The calls, other than methods, after which the next step may show something else. */
const CHANGES = new Set(["set", "set_param", "create", "emit", "load", "reload", "restart", "eval", "restore"]);

let lastHandle = 0;

export class Bridge {
  /** Each is called when JavaScript writes to the world. */
  readonly watchers = new Set<() => void>();
  readonly #runtime = runtime();
  readonly #c = this.#runtime.exports;
  readonly #handle = ++lastHandle;
  readonly #values: Values;
  readonly #caller: number;
  readonly #slot: number; // one value, for the calls that every frame makes
  #world: number;
  #depth = 0;
  #hasScratch = false;
  #thrown: { error: unknown } | undefined;

  constructor({ seed, zeroToOne, leftHanded }: Conventions, objects: Omit<Context, "allocate">, handler: HookHandler) {
    this.#caller = this.#c._web_open(this.#handle, BigInt(seed), zeroToOne, leftHanded);
    this.#slot = this.#c._malloc(VALUE_BYTES) >>> 0;
    if (!this.#caller || !this.#slot) throw new VantageError("out of memory");
    this.#world = this.#c._caller_world(this.#caller);
    this.#values = new Values(this.#runtime, { ...objects, allocate: (size) => this.#allocate(size) });
    this.#runtime.hooks.set(this.#handle, (name, args, result) => this.#runHook(handler, name, args, result));
  }

  get isOpen(): boolean {
    return this.#world !== 0;
  }

  /** The vtg_world. */
  get address(): number {
    if (!this.#world) throw new VantageError("the world has been disposed");
    return this.#world;
  }

  close(): void {
    if (!this.#world) return;
    if (this.#c._vtg_world_busy(this.#world))
      throw new VantageError("a world cannot be disposed inside its own callback");
    this.#c._caller_destroy(this.#caller);
    this.#c._free(this.#slot);
    this.#runtime.hooks.delete(this.#handle);
    this.#world = 0;
  }

  call(name: string, ...args: unknown[]): unknown {
    return this.#withScratch(() => this.#values.read(this.#run(name, args, false)));
  }

  /** For params and events, which have no property to say what is a vector. */
  callWithData(name: string, ...args: unknown[]): unknown {
    return this.#withScratch(() => this.#values.read(this.#run(name, args, true)));
  }

  /** The id of a new function, whose calls come to the hook. */
  makeFunction(): bigint {
    return this.#withScratch(() => {
      const result = this.#run("function", [], false);
      return this.#runtime.data.getBigInt64(result + 8, true);
    });
  }

  keyOf(property: string): number {
    return this.#withScratch((world) => this.#c._vtg_key_of(world, this.#values.writeText(property)[0]));
  }

  get(id: bigint, key: number): unknown {
    this.#finish(this.#c._vtg_get_key(this.address, id, key, this.#slot));
    return this.#values.read(this.#slot);
  }

  /** False, with nothing done, unless the value is a number, a boolean or a vector. */
  setSmall(id: bigint, key: number, value: unknown, isVector: boolean): boolean {
    const world = this.address;
    if (!this.#values.writeSmall(this.#slot, value, isVector)) return false;
    this.#finish(this.#c._vtg_set_key_p(world, id, key, this.#slot));
    this.noteChange();
    return true;
  }

  noteChange(): void {
    if (this.watchers.size > 0) for (const watcher of this.watchers) watcher();
  }

  /** A target's position, which games write in every frame. If this is false, the general way says what is wrong. */
  move(id: bigint, rotationKey: number, given: unknown): boolean {
    const to = (Array.isArray(given) ? given : unwrapped(given)) as Vec3;
    return isNumbers(to, 3) && this.#c._web_move(this.address, id, rotationKey, to[0], to[1], to[2]) === 0;
  }

  /** The same for its transform. */
  place(id: bigint, pose: unknown): boolean {
    if (!isPlain(pose)) return false;
    const [position, rotation] = [unwrapped(pose.position), unwrapped(pose.rotation)];
    const isPose = isNumbers(position, 3) && isNumbers(rotation, 4);
    return isPose && this.#c._web_place(this.address, id, ...position, ...rotation) === 0;
  }

  pushMouse(dx: number, dy: number, x: number, y: number, device: number): void {
    this.#finish(this.#c._vtg_push_mouse(this.address, dx, dy, x, y, device));
  }

  step(dt: number): void {
    this.#finish(this.#c._vtg_world_step(this.address, dt));
  }

  /** Gives the address of the result. */
  #run(name: string, args: unknown[], findsVectors: boolean): number {
    if (CHANGES.has(name)) this.noteChange();
    const list = this.#allocate(2 * VALUE_BYTES);
    this.#values.writeArguments(list, args, findsVectors);
    this.#finish(this.#c._caller_call(this.#caller, this.#values.writeText(name)[0], list, list + VALUE_BYTES));
    return list + VALUE_BYTES;
  }

  #withScratch<T>(action: (world: number) => T): T {
    const world = this.address;
    this.#depth++;
    try {
      return action(world);
    } finally {
      this.#depth--;
      this.#tidy();
    }
  }

  #allocate(size: number): number {
    const start = size < 2 ** 31 ? this.#c._caller_scratch(this.#caller, size) : 0;
    if (!start) throw new VantageError("out of memory");
    this.#hasScratch = true;
    return start;
  }

  #tidy(): void {
    if (!this.#hasScratch || this.#depth > 0) return;
    this.#c._caller_tidy(this.#caller);
    this.#hasScratch = false;
  }

  #finish(status: number): void {
    this.#tidy();
    if (this.#thrown && !this.#c._vtg_world_busy(this.#world)) {
      const { error } = this.#thrown;
      this.#thrown = undefined;
      throw error;
    }
    if (status !== 0) throw new VantageError(this.#runtime.textAt(this.#c._vtg_last_error(this.#world)));
  }

  // An exception must not cross the library. It waits until the call that led here has returned.
  #runHook(handler: HookHandler, name: number, args: number, result: number): boolean {
    this.#depth++;
    try {
      this.#values.write(result, handler(this.#runtime.textAt(name), this.#values.read(args) as unknown[]), true);
      return true;
    } catch (error) {
      this.#values.write(result, null);
      this.#thrown ??= { error };
      return false;
    } finally {
      this.#depth--;
    }
  }
}
