import type { WasmSource } from "./runtime.js";
import { start } from "./start.js";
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

/** Makes a world. The first call loads vantage.wasm, from beside this file unless `wasm` says otherwise. */
export async function createWorld(options: WorldOptions & { wasm?: WasmSource } = {}): Promise<World> {
  await start(options.wasm);
  return new World(options);
}

/** The bytes that all worlds and their scripts hold in WebAssembly's memory. */
export async function memoryUsed(): Promise<number> {
  return (await start()).exports._web_memory_used();
}
