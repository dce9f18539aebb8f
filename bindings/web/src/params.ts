import type { Bridge } from "./bridge.js";

/** An object whose properties are the world's params. */
export function paramsOf(bridge: Bridge): Record<string, unknown> {
  const read = (name: string | symbol): unknown =>
    typeof name === "string" ? (bridge.call("param", name) ?? undefined) : undefined;
  const write = (name: string | symbol, value: unknown): boolean => {
    bridge.callWithData("set_param", name, value);
    return true;
  };
  return new Proxy<Record<string, unknown>>(
    {},
    {
      get: (_, name) => read(name),
      set: (_, name, value: unknown) => write(name, value),
      deleteProperty: (_, name) => write(name, null),
      has: (_, name) => read(name) !== undefined,
      ownKeys: () => bridge.call("params") as string[],
      getOwnPropertyDescriptor: (_, name) => {
        const value = read(name);
        return value === undefined ? undefined : { value, enumerable: true, configurable: true, writable: true };
      },
    },
  );
}
