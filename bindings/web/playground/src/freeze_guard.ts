// Nothing can stop one call into Lua's library that never ends. So a text is marked in the storage while it runs, and a
// mark that stays is of a text that froze a page.
import * as storage from "./storage.js";

export function markOf(text: string): string {
  return `vantage-running ${storage.digest(text)}`;
}

export function hasFrozen(text: string): boolean {
  return storage.read(markOf(text)) !== null;
}

export function guarded<T>(text: string, action: () => T): T {
  storage.write(markOf(text), "");
  try {
    return action();
  } finally {
    storage.write(markOf(text), null);
  }
}
