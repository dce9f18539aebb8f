import { type Runtime, type WasmSource, startRuntime } from "./runtime.js";
import load from "./vantage.js";

export function start(wasm?: WasmSource): Promise<Runtime> {
  return startRuntime(load, wasm ?? new URL("./vantage.wasm", import.meta.url));
}
