// The browser's storage, which may be refused or full. What it will not take lasts until the page closes.
const unsaved = new Map<string, string | null>();

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function read(key: string): string | null {
  return (unsaved.has(key) ? unsaved.get(key) : attempt(() => localStorage.getItem(key))) ?? null;
}

/** Null removes. False if the browser would not take it. */
export function write(key: string, text: string | null): boolean {
  const isKept = attempt(() => {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  });
  if (isKept) unsaved.delete(key);
  else unsaved.set(key, text);
  return isKept === true;
}

export function keysFrom(prefix: string): string[] {
  const all = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  return [...all].filter((key) => key.startsWith(prefix) && read(key) !== null).sort();
}

/** A short key for a long text. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x1000193);
  return `${(hash >>> 0).toString(36)}-${String(text.length)}`;
}
