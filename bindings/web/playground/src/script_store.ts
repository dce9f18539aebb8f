// Where scripts are kept: edits in the browser's storage, and shared scripts in a link's fragment.
import { type Example, FIRST, exampleNamed } from "./gallery.js";

export interface Entry {
  example: Example;
  /** The text before any edit. */
  original: string;
  isShared: boolean;
  fragment: string;
}

/** A browser may refuse its storage, or have none left. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function fragmentFor(example: Example, script?: string): string {
  return `#${new URLSearchParams({ example: example.id, ...(script === undefined ? {} : { script }) }).toString()}`;
}

export function entryAt(fragment: string): Entry {
  const fields = new URLSearchParams(fragment.slice(1));
  const example = exampleNamed(fields.get("example")) ?? FIRST;
  const script = fields.get("script") ?? undefined;
  return {
    example,
    original: script ?? example.text,
    isShared: script !== undefined,
    fragment: fragmentFor(example, script),
  };
}

const unsaved = new Map<string, string>();

export function textOf(entry: Entry): string {
  return (
    unsaved.get(entry.fragment) ?? attempt(() => localStorage.getItem(`vantage${entry.fragment}`)) ?? entry.original
  );
}

/** False if it will last only until the page closes. */
export function keep(entry: Entry, text: string): boolean {
  const isKept = attempt(() => {
    if (text === entry.original) localStorage.removeItem(`vantage${entry.fragment}`);
    else localStorage.setItem(`vantage${entry.fragment}`, text);
    return true;
  });
  if (isKept) unsaved.delete(entry.fragment);
  else unsaved.set(entry.fragment, text);
  return isKept === true;
}

/** Nothing can stop one call into Lua's library that never ends. A text that froze the page must not freeze it again. */
export const trial = {
  begin(text: string): void {
    attempt(() => {
      localStorage.setItem("vantage-trial", text);
    });
  },
  end(): void {
    attempt(() => {
      localStorage.removeItem("vantage-trial");
    });
  },
  failed: attempt(() => localStorage.getItem("vantage-trial")),
};
