// JavaScript writes "no limit" as Infinity, and the library takes only finite numbers.
import type { PropertyInfo } from "./types.js";
import { unwrapped } from "./values.js";

const FAR_CORNER = 1e8;

export function isLimit(name: string): boolean {
  return /^(min|max)_/.test(name);
}

/** An infinite limit becomes the end of its property's range. */
export function finiteLimit({ type, min, max }: PropertyInfo, value: unknown): unknown {
  const [low, high] = type === "point" ? [-FAR_CORNER, FAR_CORNER] : [min, max];
  const finite = (each: unknown): unknown => (each === -Infinity ? low : each === Infinity ? high : null) ?? each;
  const parts = unwrapped(value);
  return Array.isArray(parts) ? parts.map(finite) : finite(value);
}
