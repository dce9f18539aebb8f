// Runs the functions of classes that JavaScript has defined.
import type { Bridge } from "./bridge.js";
import { camel, renamed, renamedWithin, snake } from "./names.js";

type Functions = Record<string, ((...args: unknown[]) => unknown) | undefined>;

interface Described {
  properties?: object;
  defaults?: object;
  extends?: string;
  look?: boolean;
  doc?: string;
}

export class ClassHooks {
  readonly #classes = new Map<unknown, Functions>();

  constructor(private readonly bridge: Bridge) {}

  define(name: string, role: string, definition: object): void {
    const { properties = {}, defaults = {}, extends: parent, look, doc, ...functions } = definition as Described;
    const declared = new Map(Object.entries(properties).map(([key, value]) => [snake(key), value as unknown]));
    const changed = new Map(
      Object.entries(defaults).map(([key, value]) => [snake(key), renamedWithin(snake(key), value, snake)]),
    );
    this.bridge.callWithData(
      "define",
      name,
      role,
      declared,
      Object.keys(functions).map(snake),
      look,
      doc,
      parent,
      changed,
    );
    this.#classes.set(name, functions);
  }

  run(hook: string, [self, ...args]: unknown[]): unknown {
    const functions = this.#classes.get(this.bridge.call("running_class")) ?? {};
    if (hook === "input") return functions[camel(args[0] as string)]?.(self, renamed(args[1], camel, 1)) === true;
    if (hook === "match") return functions.onMatch?.(self, ...args) === true;
    if (hook === "seek") {
      functions.onSeek?.(self, ...args);
      return null;
    }
    const shot = renamed(args[0], camel, 1);
    const result = functions[hook === "update" ? hook : "onPublish"]?.(self, shot);
    return [result, renamed(shot, snake, 1)];
  }
}
