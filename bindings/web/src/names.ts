// JavaScript's names are the library's, in camelCase.

export function camel(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

export function snake(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A copy in which the keys of plain objects are renamed. */
export function renamed(value: unknown, rename: (key: string) => string, depth = 4): unknown {
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => renamed(item, rename, depth - 1));
  if (!isPlain(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [rename(key), renamed(item, rename, depth - 1)]),
  );
}

const STRUCTURED = new Set([
  "blend",
  "blends",
  "blend_out",
  "shots",
  "keys",
  "weights",
  "regions",
  "set",
  "scale",
  "add",
]);

/** Renames inside a property's value only where the library chose the keys. Those of `values` are the user's own. */
export function renamedWithin(property: string, value: unknown, rename: (key: string) => string): unknown {
  return STRUCTURED.has(property) || (property === "cameras" && Array.isArray(value)) ? renamed(value, rename) : value;
}
