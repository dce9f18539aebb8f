// The WebAssembly module. All worlds share one instance of it.
import embedded from "./embedded.js";
import load from "./vantage.js";

type Pointer = number;
export type Hook = (name: Pointer, args: Pointer, result: Pointer) => boolean;

export interface Exports {
  HEAPU8: Uint8Array;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _web_open(handle: number, seed: bigint, zeroToOne: boolean, leftHanded: boolean): Pointer;
  _web_place(world: Pointer, target: bigint, ...pose: number[]): number;
  _web_move(world: Pointer, target: bigint, rotationKey: number, x: number, y: number, z: number): number;
  _web_memory_used(): number;
  _caller_destroy(caller: Pointer): void;
  _caller_world(caller: Pointer): Pointer;
  _caller_call(caller: Pointer, name: Pointer, args: Pointer, result: Pointer): number;
  _caller_scratch(caller: Pointer, size: number): Pointer;
  _caller_tidy(caller: Pointer): void;
  _vtg_last_error(world: Pointer): Pointer;
  _vtg_key_of(world: Pointer, name: Pointer): number;
  _vtg_get_key(world: Pointer, id: bigint, key: number, value: Pointer): number;
  _vtg_set_key_p(world: Pointer, id: bigint, key: number, value: Pointer): number;
  _vtg_push_mouse(world: Pointer, dx: number, dy: number, x: number, y: number, device: number): number;
  _vtg_world_step(world: Pointer, dt: number): number;
  _vtg_world_busy(world: Pointer): number;
}

export type Loader = (settings: object) => Exports;
/** Where vantage.wasm is, or its bytes. */
export type WasmSource = URL | string | BufferSource;

export class Runtime {
  readonly hooks = new Map<number, Hook>();
  #data: DataView;
  #bytes: Uint8Array;

  constructor(readonly exports: Exports) {
    this.#bytes = exports.HEAPU8;
    this.#data = new DataView(this.#bytes.buffer);
  }

  /** The module's memory. Any call may grow it, so do not keep this. */
  get data(): DataView {
    if (this.#bytes.length === 0) {
      this.#bytes = this.exports.HEAPU8;
      this.#data = new DataView(this.#bytes.buffer);
    }
    return this.#data;
  }

  textAt(start: Pointer, size = this.exports.HEAPU8.indexOf(0, start) - start): string {
    return decoder.decode(this.exports.HEAPU8.subarray(start, start + size));
  }
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let started: Runtime | undefined;

export async function bytesOf(source: WasmSource): Promise<BufferSource> {
  if (!(typeof source === "string" || source instanceof URL)) return source;
  if (String(source).startsWith("file:")) {
    const name = "node:fs/promises"; // not a literal, so that bundlers leave it alone
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile(url: URL): BufferSource;
    };
    return files.readFile(new URL(source));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`Vantage cannot load ${String(source)}: HTTP ${String(response.status)}`);
  return response.arrayBuffer();
}

/** The first call starts it, from the copy inside the JavaScript unless other bytes are given. */
export function runtime(bytes?: BufferSource): Runtime {
  if (started) return started;
  const wasmBinary = bytes ?? Uint8Array.from(atob(embedded), (each) => each.charCodeAt(0));
  const hook = (handle: number, ...rest: Parameters<Hook>): boolean => started?.hooks.get(handle)?.(...rest) ?? false;
  return (started = new Runtime(load({ wasmBinary, hook, locateFile: (name: string) => name })));
}

export function hasStarted(): boolean {
  return started !== undefined;
}
