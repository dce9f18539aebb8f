import type { Bridge } from "./bridge.js";
import { ClassHooks } from "./class_hooks.js";
import type * as C from "./classes.js";
import type { Definition } from "./definitions.js";
import { Draw } from "./draw.js";
import { VantageError } from "./error.js";
import { Input } from "./input.js";
import { camel, renamed } from "./names.js";
import { Objects } from "./objects.js";
import { paramsOf } from "./params.js";
import { type Personality, Script, type ScriptHome, type ScriptOptions } from "./script.js";
import { type Timer, Timers } from "./timers.js";
import type {
  ClassInfo,
  Clock,
  Hit,
  MethodInfo,
  PropertyInfo,
  Quat,
  QuatLike,
  Transform,
  Vec3,
  Vec3Like,
} from "./types.js";

export interface WorldOptions {
  /** Of noise, and of Lua's `math.random`. */
  seed?: number;
  /** Projections map depth to 0..1, as WebGPU wants, and not to -1..1. */
  zeroToOne?: boolean;
  /** +Z is forward, as in Babylon.js. Scripts still see Vantage's own axes. */
  leftHanded?: boolean;
  /** A script has faulted, and the game goes on. By default this is `console.error`. */
  onFault?: (fault: VantageError) => void;
  /** What scripts print, and warnings. By default they go to the console. */
  onLog?: (text: string, level: "print" | "warning") => void;
}

type Maker<Base, Settings, Own> = (settings?: Settings & Partial<Own>) => Base & Own;

function bytesOf(numbers: Float32Array | Uint32Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

/** Cameras, views and targets, and the scripts that move them. */
export class World {
  /** The default view. */
  readonly view: C.View;
  readonly input: Input;
  readonly draw: Draw;
  /** Values that the game and its scripts share. Three numbers reach Lua as a vector. */
  readonly params: Record<string, unknown>;

  readonly #options: WorldOptions;
  readonly #objects: Objects;
  readonly #bridge: Bridge;
  readonly #classHooks: ClassHooks;
  readonly #timers = new Timers();
  readonly #scriptHome: ScriptHome;
  #heldFaults: string[] | undefined;

  /** @internal */
  constructor(options: WorldOptions = {}) {
    const { seed = 0, zeroToOne = false, leftHanded = false } = options;
    if (!Number.isSafeInteger(seed)) throw new VantageError("seed: expected a whole number");
    this.#options = options;
    this.#objects = new Objects({ seed, zeroToOne, leftHanded }, (name, args) => this.#runHook(name, args));
    this.#bridge = this.#objects.bridge;
    this.#classHooks = new ClassHooks(this.#bridge);
    this.#scriptHome = {
      bridge: this.#bridge,
      files: new Map(),
      scripts: new Set(),
      quietly: (action) => this.#quietly(action),
      report: options.onFault ?? console.error,
    };
    this.view = this.#bridge.call("view") as C.View;
    this.input = new Input(this.#bridge);
    this.draw = new Draw(this.#bridge);
    this.params = paramsOf(this.#bridge);
  }

  /** @internal */
  get address(): number {
    return this.#bridge.address;
  }

  /** @internal */
  get watchers(): Set<() => void> {
    return this.#bridge.watchers;
  }

  get version(): string {
    return this.#bridge.call("version") as string;
  }

  /** One frame of `dt` seconds. Call it after moving targets, and before drawing. */
  step(dt: number): void {
    this.#bridge.step(dt);
    this.#timers.run();
  }

  /** Frees it, with all its objects and scripts. */
  dispose(): void {
    this.#objects.close();
    this.#timers.clear();
    for (const script of this.#scriptHome.scripts) script.detach();
  }

  /** Runs a personality. */
  load(lua: string | Personality, options: ScriptOptions = {}): Script {
    return new Script(this.#scriptHome, typeof lua === "object" ? lua : { text: lua }, options);
  }

  // Objects

  create<Name extends keyof C.Settings>(className: Name, settings?: C.Settings[Name]): C.Classes[Name];
  /** For a class that a script has defined. */
  create<Name extends string>(
    className: Name extends keyof C.Settings ? never : Name,
    settings?: object,
  ): C.VantageObject;
  create(className: string, settings: object = {}): unknown {
    return this.#bridge.call("create", className, this.#objects.settingsFor(settings, className));
  }

  /** Finds or makes the target of this name. */
  target(name: string): C.Target {
    return this.#bridge.call("target", name) as C.Target;
  }

  find(name: string): C.VantageObject | null {
    return this.#bridge.call("find", name) as C.VantageObject | null;
  }

  /** Every object, with a name or without. */
  objects(): C.VantageObject[] {
    return this.#bridge.call("objects") as C.VantageObject[];
  }

  /** Shakes the views in range. */
  impulse(settings?: C.ImpulseSettings): C.Impulse {
    return this.create("Impulse", settings);
  }

  classes(): ClassInfo[] {
    return this.#objects.classes();
  }

  properties(className: string): PropertyInfo[] {
    return this.#objects.properties(className).map((property) => ({ ...property, name: camel(property.name) }));
  }

  methods(className: string): MethodInfo[] {
    const listed = renamed(this.#objects.bridge.call("methods", className), camel) as MethodInfo[];
    return listed.map((method) => ({ ...method, name: camel(method.name) }));
  }

  // Classes of your own. Each gives a function that makes one. `Own` is the type of its properties.

  defineCamera<Own>(name: string, definition: Definition<C.Camera & Own>): Maker<C.Camera, C.CameraSettings, Own> {
    return this.#define(name, "camera", definition);
  }

  defineModifier<Own>(
    name: string,
    definition: Definition<C.Modifier & Own>,
  ): Maker<C.Modifier, C.ModifierSettings, Own> {
    return this.#define(name, "modifier", definition);
  }

  defineCursor<Own>(
    name: string,
    definition: Definition<C.Provider & Own>,
  ): Maker<C.Provider, C.ProviderSettings, Own> {
    return this.#define(name, "cursor", definition);
  }

  /** Its `update` returns `[dx, dy, zoom]`, or null to leave the Camera2D alone. */
  defineControl<Own>(
    name: string,
    definition: Definition<C.Control & Own, Vec3 | null>,
  ): Maker<C.Control, C.ControlSettings, Own> {
    return this.#define(name, "control", definition);
  }

  defineBehaviour<Own>(
    name: string,
    definition: Definition<C.Behaviour & Own, void>,
  ): Maker<C.Behaviour, C.BehaviourSettings, Own> {
    return this.#define(name, "behaviour", definition);
  }

  // Collision

  addBox(min: Vec3Like, max: Vec3Like): C.Collider {
    return this.#bridge.call("add_box", min, max) as C.Collider;
  }

  /** Both lists are flat, and indices start at 0. With none, each three vertices are a triangle. */
  addMesh(xyz: ArrayLike<number>, indices?: ArrayLike<number>): C.Collider {
    const corners = indices && bytesOf(new Uint32Array(indices));
    return this.#bridge.call("add_mesh", bytesOf(new Float32Array(xyz)), corners) as C.Collider;
  }

  sweep(from: Vec3Like, to: Vec3Like, radius = 0, filter: { mask?: number; ignore?: C.Target[] } = {}): Hit | null {
    return this.#bridge.call("sweep", from, to, radius, (filter.mask ?? -1) >>> 0, filter.ignore) as Hit | null;
  }

  /** Adds `delta` to every position, with no visible effect. */
  shiftOrigin(delta: Vec3Like): void {
    this.#bridge.call("shift_origin", delta);
  }

  // Time

  time(clock?: Clock): number {
    return this.#bridge.call("time", clock) as number;
  }

  get timeScale(): number {
    return this.#bridge.call("time_scale") as number;
  }

  set timeScale(scale: number) {
    this.#bridge.call("set_time_scale", scale);
  }

  after(seconds: number, action: () => void, clock?: Clock): Timer {
    return this.#timers.start(seconds, action, () => this.time(clock), false);
  }

  every(seconds: number, action: () => void, clock?: Clock): Timer {
    return this.#timers.start(seconds, action, () => this.time(clock), true);
  }

  wait(seconds = 0, clock?: Clock): Promise<void> {
    return new Promise((resolve) => this.after(seconds, resolve, clock));
  }

  waitBlend(view = this.view): Promise<void> {
    return this.#timers.until(() => !view.exists() || !view.blending);
  }

  // Messages and saves

  /** Calls each personality's `on_event` in the next step. */
  emit(name: string, value?: unknown): void {
    this.#bridge.callWithData("emit", name, value);
  }

  /** Gives this frame's value of a line in a view's explanation. */
  plot(name: string, value: number): void {
    this.#bridge.call("plot", name, value);
  }

  notify(name: string, value?: unknown): void {
    this.#bridge.callWithData("notify", name, value);
  }

  /** Takes what scripts have sent with `vt.notify`. */
  *notifications(): Generator<[name: string, value: unknown]> {
    for (let next; (next = this.#bridge.call("next_notification"));) yield next as [string, unknown];
  }

  save(): Uint8Array {
    return this.#bridge.call("save") as Uint8Array;
  }

  restore(saved: Uint8Array): void {
    this.#bridge.call("restore", saved);
  }

  // Arithmetic that agrees with the built-in classes

  euler(yaw = 0, pitch = 0, roll = 0): Quat {
    return this.#bridge.call("euler", yaw, pitch, roll) as Quat;
  }

  angles(rotation: QuatLike): { yaw: number; pitch: number; roll: number } {
    return this.#bridge.call("angles", rotation) as { yaw: number; pitch: number; roll: number };
  }

  lookAt(eye: Vec3Like, point: Vec3Like, up: Vec3Like = [0, 1, 0]): Transform {
    return this.#bridge.call("look_at", eye, point, up) as Transform;
  }

  /** The vertical field of view, from millimetres. */
  fovOf(focalLength: number, sensorHeight = 24): number {
    return this.#bridge.call("fov_of", focalLength, sensorHeight) as number;
  }

  /** Smooths a number or a vector toward a still goal. */
  damp<T extends number | Vec3>(value: T, goal: T, halfLife: number, dt: number): T extends number ? number : Vec3 {
    return this.follow(value, goal, goal, halfLife, dt);
  }

  /** Smooths one exactly toward a goal that has moved from `lastGoal` in this frame. */
  follow<T extends number | Vec3>(
    value: T,
    lastGoal: T,
    goal: T,
    halfLife: number,
    dt: number,
  ): T extends number ? number : Vec3;
  follow(value: number | Vec3, lastGoal: number | Vec3, goal: number | Vec3, halfLife: number, dt: number): unknown {
    const part = (of: number | Vec3, axis: number): number => (typeof of === "number" ? of : (of[axis] ?? NaN));
    const along = (axis: number): number => {
      const [now, from, to] = [part(value, axis), part(lastGoal, axis), part(goal, axis)];
      return to + (this.#bridge.call("lag", now - from, to - from, halfLife, dt) as number);
    };
    return typeof value === "number" ? along(0) : [0, 1, 2].map(along);
  }

  #define(name: string, role: string, definition: object): (settings?: object) => never {
    this.#classHooks.define(name, role, definition);
    return (settings) => this.create(name, settings) as never;
  }

  #runHook(name: string, args: unknown[]): unknown {
    switch (name) {
      case "function":
        return this.#objects.callbackOf(args[0])?.(args[1]);
      case "read":
        return this.#scriptHome.files.get(args[0] as string);
      case "version":
        return 0;
      case "log":
        this.#log(args[0] as "print" | "warning" | "fault", args[1] as string);
        return null;
      default:
        return this.#classHooks.run(name, args);
    }
  }

  #log(level: "print" | "warning" | "fault", text: string): void {
    if (level === "fault" && this.#heldFaults) this.#heldFaults.push(text);
    else if (level === "fault") this.#scriptHome.report(new VantageError(text));
    else if (this.#options.onLog) this.#options.onLog(text, level);
    else console[level === "print" ? "log" : "warn"](text);
  }

  #quietly<T>(action: () => T): T {
    const faults: string[] = (this.#heldFaults = []);
    let result: T;
    try {
      result = action();
    } finally {
      this.#heldFaults = undefined;
    }
    for (const fault of faults) this.#log("fault", fault);
    return result;
  }
}
