// A world's objects and functions, by their ids. Each class gets a prototype with its properties.
import { Bridge, type Conventions, type HookHandler } from "./bridge.js";
import { VantageError } from "./error.js";
import { finiteLimit, isLimit } from "./limits.js";
import { camel, renamed, renamedWithin, snake } from "./names.js";
import { HOME, Handle, type Home, ID } from "./object.js";
import type { ClassInfo, PropertyInfo } from "./types.js";

type Callback = (argument: unknown) => unknown;

class BareId {
  constructor(readonly id: bigint) {}
}

// The last prototype. A name that no other has goes to the library, which knows it or says what is wrong with it.
const UNKNOWN_NAMES = new Proxy(Object.prototype, {
  get(target, name, self: Handle): unknown {
    if (typeof name === "symbol" || name in target || !Object.hasOwn(self, ID)) return Reflect.get(target, name, self);
    const { bridge } = self[HOME];
    return bridge.isOpen && bridge.call("has", self, snake(name)) ? bridge.call("get", self, snake(name)) : undefined;
  },
  set(_, name, value: unknown, self: Handle): boolean {
    if (typeof name === "symbol") return Reflect.defineProperty(self, name, { value, writable: true });
    self.set({ [name]: value });
    return true;
  },
});
Object.setPrototypeOf(Handle.prototype, UNKNOWN_NAMES);

function accessorFor(objects: Objects, property: PropertyInfo): PropertyDescriptor {
  const { name, type } = property;
  const { bridge } = objects;
  const key = bridge.keyOf(name);
  const isVector = type === "vector" || type === "point";
  const mayBeInfinite = isLimit(name);
  return {
    configurable: true,
    enumerable: true,
    get(this: Handle): unknown {
      const value = bridge.get(this[ID], key);
      if (type === "function") return objects.callbackOf(value) ?? value;
      return type === "data" ? renamedWithin(name, value, camel) : value;
    },
    set(this: Handle, given: unknown): void {
      const value = mayBeInfinite ? finiteLimit(property, given) : given;
      if (!bridge.setSmall(this[ID], key, value, isVector))
        bridge.call("set", this, name, renamedWithin(name, value, snake));
    },
  };
}

function speedUpTarget(prototype: object, bridge: Bridge): void {
  const rotationKey = bridge.keyOf("rotation");
  Object.defineProperty(prototype, "position", {
    set(this: Handle, position: unknown): void {
      if (!bridge.move(this[ID], rotationKey, position)) bridge.call("set", this, "position", position);
    },
  });
  Object.defineProperty(prototype, "transform", {
    set(this: Handle, transform: unknown): void {
      if (!bridge.place(this[ID], transform)) bridge.call("set", this, "transform", transform);
    },
  });
}

export class Objects implements Home {
  readonly bridge: Bridge;
  readonly #handles = new Map<bigint, WeakRef<Handle>>();
  readonly #classes = new Map<string, typeof Handle>();
  readonly #functions = new Map<bigint, Callback>();
  readonly #garbage = new FinalizationRegistry<bigint>((id) => {
    if (!this.#handles.get(id)?.deref()) this.forget(id);
    if (this.bridge.isOpen) this.bridge.call("release", new BareId(id));
  });
  #functionsToSweepAt = 16;

  constructor(conventions: Conventions, handler: HookHandler) {
    const context = { idOf: (value: object) => this.#idOf(value), objectOf: (id: bigint) => this.#objectOf(id) };
    this.bridge = new Bridge(conventions, context, handler);
  }

  close(): void {
    this.bridge.close();
    this.#functions.clear();
    this.#handles.clear();
  }

  forget(id: bigint): void {
    this.#handles.delete(id);
  }

  /** A class in Lua may have a property whose own name has capitals. */
  settingsFor(given: object, className?: string): Map<string, unknown> {
    const settings = new Map<string, unknown>();
    for (const [key, value] of Object.entries(given)) {
      const name = snake(key) === key || this.bridge.keyOf(key) ? key : snake(key);
      const limit = className && isLimit(name) && this.properties(className).find((each) => each.name === name);
      if (value !== undefined)
        settings.set(name, limit ? finiteLimit(limit, value) : renamedWithin(name, value, snake));
    }
    return settings;
  }

  callbackOf(value: unknown): Callback | undefined {
    return value instanceof Handle ? this.#functions.get(value[ID]) : undefined;
  }

  classes(): ClassInfo[] {
    return this.bridge.call("classes") as ClassInfo[];
  }

  /** With the library's own names. */
  properties(className: string): PropertyInfo[] {
    return renamed(this.bridge.call("properties", className), camel, 2) as PropertyInfo[];
  }

  basesOf(object: Handle): string[] {
    const bases: string[] = [];
    for (let type: unknown = object.constructor; type !== Handle; type = Object.getPrototypeOf(type)) {
      bases.push((type as typeof Handle).name);
    }
    return bases;
  }

  #classNamed(name: string): typeof Handle {
    const known = this.#classes.get(name);
    if (known) return known;
    const base = this.classes().find((each) => each.name === name)?.base;
    const type = class extends (base ? this.#classNamed(base) : Handle) {};
    Object.defineProperty(type, "name", { value: name });
    for (const property of this.properties(name)) {
      if (name === "Layer" && property.name === "set") continue; // it would hide the method
      Object.defineProperty(type.prototype, camel(property.name), accessorFor(this, property));
    }
    if (name === "Target") speedUpTarget(type.prototype, this.bridge);
    this.#classes.set(name, type);
    return type;
  }

  #objectOf(id: bigint): Handle | null {
    const known = this.#handles.get(id)?.deref();
    if (known) return known;
    const className = this.bridge.call("class_of", new BareId(id)) as string | null;
    if (!className) return null;
    const handle = new (this.#classNamed(className))(this, id);
    this.bridge.call("hold", handle);
    this.#handles.set(id, new WeakRef(handle));
    this.#garbage.register(handle, id);
    return handle;
  }

  #idOf(value: object): bigint {
    if (value instanceof BareId) return value.id;
    if (typeof value === "function") return this.#functionFor(value as Callback);
    if (!(value instanceof Handle)) throw new VantageError(`Vantage cannot take a ${value.constructor.name}`);
    if (value[HOME] !== this) throw new VantageError("the object belongs to another world");
    return value[ID];
  }

  #functionFor(callback: Callback): bigint {
    if (this.#functions.size >= this.#functionsToSweepAt) {
      for (const id of this.#functions.keys())
        if (!this.bridge.call("exists", new BareId(id))) this.#functions.delete(id);
      this.#functionsToSweepAt = 2 * this.#functions.size + 16;
    }
    const id = this.bridge.makeFunction();
    this.#functions.set(id, callback);
    return id;
  }
}
