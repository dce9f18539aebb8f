import { type WasmSource, bytesOf, hasStarted, runtime } from "./runtime.js";
import { World, type WorldOptions } from "./world.js";

export type * from "./classes.js";
export type * from "./definitions.js";
export type * from "./types.js";
export type { Input } from "./input.js";
export type { Personality, Script, ScriptOptions } from "./script.js";
export type { Timer } from "./timers.js";
export type { DebugDrawing, Draw } from "./draw.js";
export type { World, WorldOptions };
export { VantageError } from "./error.js";

/** Makes a world. The WebAssembly is inside the package, unless the first call names another copy in `wasm`. */
export async function createWorld(options: WorldOptions & { wasm?: WasmSource } = {}): Promise<World> {
  if (options.wasm && !hasStarted()) runtime(await bytesOf(options.wasm));
  return new World(options);
}

/** The bytes that all worlds and their scripts hold in WebAssembly's memory. */
export function memoryUsed(): Promise<number> {
  return Promise.resolve(runtime().exports._web_memory_used());
}
