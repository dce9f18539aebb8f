// Between JavaScript's values and vtg_value: a type, a size, and at byte 8 the value itself.
import { VantageError } from "./error.js";
import { isPlain } from "./names.js";
import type { Runtime } from "./runtime.js";
import type { Quat, Vec3 } from "./types.js";

export const VALUE_BYTES = 40;
const MAX_DEPTH = 32;
const MAX_ITEMS = 1_000_000;

enum Type {
  Nil,
  Boolean,
  Integer,
  Number,
  String,
  Vec3,
  Quat,
  Transform,
  Object,
  List,
  Map,
  Pointer,
}

export interface Context {
  allocate(size: number): number;
  /** For a function or one of the world's objects. */
  idOf(value: object): bigint;
  objectOf(id: bigint): unknown;
}

const encoder = new TextEncoder();

export function isNumbers(value: unknown, count: number): value is number[] {
  if (!Array.isArray(value) || value.length !== count) return false;
  for (let i = 0; i < count; i++) if (typeof value[i] !== "number") return false;
  return true;
}

/** The numbers of a three.js vector or quaternion. Any other value is left as it is. */
export function unwrapped(value: unknown): unknown {
  const isThrees = typeof value === "object" && value !== null && ("isVector3" in value || "isQuaternion" in value);
  return isThrees ? (value as unknown as { toArray(): number[] }).toArray() : value;
}

export class Values {
  #itemsLeft = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly context: Context,
  ) {}

  /** With `findsVectors`, any three numbers are a vector. Otherwise the property that takes them decides. */
  write(at: number, value: unknown, findsVectors = false): void {
    this.#itemsLeft = MAX_ITEMS;
    this.#write(at, value, findsVectors, 0);
  }

  writeArguments(at: number, args: unknown[], findsVectors: boolean): void {
    const outer = this.#itemsLeft; // a function among another call's arguments is made by a call
    this.#itemsLeft = MAX_ITEMS;
    this.#writeItems(at, Type.List, args, findsVectors, -1);
    this.#itemsLeft = outer;
  }

  writeText(text: string | Uint8Array): [start: number, size: number] {
    const bytes = typeof text === "string" ? encoder.encode(text) : text;
    const start = this.context.allocate(bytes.length + 1);
    this.runtime.exports.HEAPU8.set(bytes, start);
    this.runtime.data.setUint8(start + bytes.length, 0);
    return [start, bytes.length];
  }

  /** Writes what needs no memory of its own, and says whether the value was such. */
  writeSmall(at: number, value: unknown, isVector: boolean): boolean {
    const data = this.runtime.data;
    if (typeof value === "number") {
      const isWhole = Number.isSafeInteger(value);
      this.#head(at, isWhole ? Type.Integer : Type.Number);
      if (isWhole) data.setBigInt64(at + 8, BigInt(value), true);
      else data.setFloat64(at + 8, value, true);
    } else if (typeof value === "boolean") {
      this.#head(at, Type.Boolean);
      data.setUint8(at + 8, Number(value));
    } else if (isVector && isNumbers(value, 3)) {
      this.#head(at, Type.Vec3);
      this.#floats(at + 8, value);
    } else {
      return false;
    }
    return true;
  }

  read(at: number): unknown {
    const data = this.runtime.data;
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the library wrote it
    const type: Type = data.getUint32(at, true);
    const size = data.getUint32(at + 4, true);
    const start = data.getUint32(at + 8, true);
    switch (type) {
      case Type.Nil:
        return null;
      case Type.Boolean:
        return data.getUint8(at + 8) !== 0;
      case Type.Integer:
        return Number(data.getBigInt64(at + 8, true));
      case Type.Number:
        return data.getFloat64(at + 8, true);
      case Type.String:
        return this.runtime.textAt(start, size);
      case Type.Vec3:
        return vec3At(data, at + 8);
      case Type.Quat:
        return quatAt(data, at + 8);
      case Type.Transform:
        return { position: vec3At(data, at + 8), rotation: quatAt(data, at + 20) };
      case Type.Object:
        return this.context.objectOf(data.getBigInt64(at + 8, true));
      case Type.List:
        return this.#items(start, size);
      case Type.Map:
        return this.#entries(start, size);
      case Type.Pointer:
        return this.runtime.exports.HEAPU8.slice(start, start + size);
    }
  }

  #items(start: number, count: number): unknown[] {
    return Array.from({ length: count }, (_, i) => this.read(start + i * VALUE_BYTES));
  }

  #entries(start: number, count: number): Record<string, unknown> {
    const items = this.#items(start, 2 * count);
    return Object.fromEntries(Array.from({ length: count }, (_, i) => [String(items[2 * i]), items[2 * i + 1]]));
  }

  #head(at: number, type: Type, size = 0): void {
    const data = this.runtime.data;
    data.setUint32(at, type, true);
    data.setUint32(at + 4, size, true);
  }

  #floats(at: number, numbers: number[]): void {
    const data = this.runtime.data;
    for (let i = 0; i < numbers.length; i++) data.setFloat32(at + 4 * i, numbers[i] ?? NaN, true);
  }

  #refer(at: number, type: Type, start: number, size: number): void {
    this.#head(at, type, size);
    this.runtime.data.setUint32(at + 8, start, true);
  }

  #write(at: number, given: unknown, findsVectors: boolean, depth: number): void {
    if (depth > MAX_DEPTH) throw new VantageError("a value is nested more than 32 deep, or holds itself");
    const value = unwrapped(given);
    if (this.writeSmall(at, value, findsVectors || value !== given)) return;

    if (value === null || value === undefined) {
      this.#head(at, Type.Nil);
      this.runtime.data.setBigInt64(at + 8, 0n, true);
    } else if (typeof value === "string" || value instanceof Uint8Array) {
      this.#refer(at, Type.String, ...this.writeText(value));
    } else if (value !== given && isNumbers(value, 4)) {
      this.#head(at, Type.Quat);
      this.#floats(at + 8, value);
    } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      this.#writeItems(at, Type.List, value as ArrayLike<unknown>, findsVectors, depth);
    } else if (value instanceof Map) {
      this.#writeItems(at, Type.Map, [...(value as Map<unknown, unknown>)].flat(), findsVectors, depth);
    } else if (isPlain(value)) {
      if (this.#writeTransform(at, value)) return;
      const entries = Object.entries(value).filter(([, item]) => item !== undefined);
      this.#writeItems(at, Type.Map, entries.flat(), findsVectors, depth);
    } else if (typeof value === "object" || typeof value === "function") {
      const id = this.context.idOf(value);
      this.#head(at, Type.Object);
      this.runtime.data.setBigInt64(at + 8, id, true);
    } else {
      throw new VantageError(`Vantage cannot take a ${typeof value}`);
    }
  }

  #writeTransform(at: number, value: Record<string, unknown>): boolean {
    const position = unwrapped(value.position);
    const rotation = unwrapped(value.rotation);
    if (!isNumbers(position, 3) || !isNumbers(rotation, 4) || Object.keys(value).length !== 2) return false;
    this.#head(at, Type.Transform);
    this.#floats(at + 8, position);
    this.#floats(at + 20, rotation);
    return true;
  }

  #writeItems(at: number, type: Type, items: ArrayLike<unknown>, findsVectors: boolean, depth: number): void {
    this.#itemsLeft -= items.length;
    if (!(this.#itemsLeft >= 0)) throw new VantageError("a value has more than 1,000,000 items");
    const start = this.context.allocate(items.length * VALUE_BYTES);
    for (let i = 0; i < items.length; i++) this.#write(start + i * VALUE_BYTES, items[i], findsVectors, depth + 1);
    this.#refer(at, type, start, type === Type.Map ? items.length / 2 : items.length);
  }
}

function vec3At(data: DataView, at: number): Vec3 {
  return [data.getFloat32(at, true), data.getFloat32(at + 4, true), data.getFloat32(at + 8, true)];
}

function quatAt(data: DataView, at: number): Quat {
  return [...vec3At(data, at), data.getFloat32(at + 12, true)];
}
