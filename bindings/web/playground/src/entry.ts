// What the page has open: an example, or a script from a link or a file. A link's fragment says which.
import { type Example, FIRST, exampleNamed } from "./gallery.js";

export interface Entry {
  example: Example;
  /** The text before any edit. */
  original: string;
  isShared: boolean;
  fileName: string;
  fragment: string;
}

export function fragmentFor(example: Example, script?: string, name?: string): string {
  const fields = new URLSearchParams({ example: example.id });
  if (name !== undefined) fields.set("name", name);
  if (script !== undefined) fields.set("script", script);
  return `#${fields.toString()}`;
}

export function entryAt(fragment: string): Entry {
  const fields = new URLSearchParams(fragment.slice(1));
  const example = exampleNamed(fields.get("example")) ?? FIRST;
  const script = fields.get("script") ?? undefined;
  const name = script === undefined ? undefined : fields.get("name")?.slice(0, 100);
  return {
    example,
    original: script?.replace(/\r\n?/g, "\n") ?? example.text,
    isShared: script !== undefined,
    fileName: name ?? `${script === undefined ? example.id : "shared"}.lua`,
    fragment: fragmentFor(example, script, name),
  };
}
