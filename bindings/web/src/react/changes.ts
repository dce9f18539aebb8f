import { useLayoutEffect, useRef } from "react";

interface Settable {
  exists(): boolean;
  set(settings: never): void;
}

/** Objects of the library are told apart by who they are, and lists and vectors by what they hold. */
function snapshotOf(value: unknown): unknown {
  const isData = typeof value === "object" && value !== null && (Array.isArray(value) || "toArray" in value);
  return isData && [value].flat().every((each) => typeof each !== "object" || "toArray" in (each as object))
    ? JSON.stringify(value)
    : value;
}

/** Writes only the settings that have changed, so that a render does not undo what the player has done. */
export function useSettings(object: Settable | null | undefined, settings: object): void {
  const written = useRef<{ object?: Settable; values: Map<string, unknown> }>({ values: new Map() });
  useLayoutEffect(() => {
    if (!object?.exists()) return;
    if (written.current.object !== object) written.current = { object, values: new Map() };
    const { values } = written.current;
    const changed = Object.entries(settings).filter(([key, value]) => values.get(key) !== snapshotOf(value));
    if (changed.length > 0) object.set(Object.fromEntries(changed) as never);
    for (const [key, value] of changed) values.set(key, snapshotOf(value));
  });
}
