import type { Bridge } from "./bridge.js";
import type { VantageObject } from "./classes.js";
import { VantageError } from "./error.js";
import { renamed, snake } from "./names.js";
import { HOME, type Handle } from "./object.js";

/** Lua with its name and modules, as the Vite plugin gives for a .lua file. */
export interface Personality {
  text: string;
  /** What errors call it. */
  name?: string;
  /** The text of each module, by the name that `require` gives. Scripts of one world share them. */
  modules?: Record<string, string>;
  /** Each of these is called when the text has changed. */
  listeners?: Set<() => void>;
}

export interface ScriptOptions extends Pick<Personality, "name" | "modules"> {
  /** Seconds for a callback and for a load; bytes for the script's Lua and for what it makes in the world. */
  limits?: { callbackSeconds?: number; loadSeconds?: number; memory?: number; worldMemory?: number };
}

export interface ScriptHome {
  readonly bridge: Bridge;
  /** By path. */
  readonly files: Map<string, string>;
  readonly scripts: Set<Script>;
  /** Runs an action whose fault is thrown, and so need not be reported too. */
  quietly<T>(action: () => T): T;
  report(fault: VantageError): void;
}

/** A running personality. */
export class Script {
  readonly name: string;
  readonly #home: ScriptHome;
  readonly #handle: unknown;
  readonly #source: Personality;

  /** @internal */
  constructor(home: ScriptHome, source: Personality, options: ScriptOptions) {
    this.#home = home;
    this.#source = source;
    this.name = options.name ?? source.name ?? "personality.lua";
    if (typeof source.text !== "string") throw new VantageError("load: expected the text of a Lua script");
    const limits = renamed(options.limits, snake);
    this.#handle = this.#withModules({ ...source.modules, ...options.modules }, "load", this.name, source.text, limits);
    source.listeners?.add(this.#follow);
    home.scripts.add(this);
  }

  /** Its last fault or failed load. Null after a good load. */
  get error(): VantageError | null {
    const message = this.#home.bridge.call("script_error", this.#handle) as string | null;
    return message ? new VantageError(message) : null;
  }

  /** Runs new text in its place, with no jump. If that throws, the old script goes on. */
  reload(text: string, modules: Record<string, string> = {}): void {
    if (typeof text !== "string") throw new VantageError("reload: expected the text of a Lua script");
    this.#withModules(modules, "reload", this.#handle, text);
  }

  /** Drops its objects and `vt.state`, and runs `init` again. */
  restart(): void {
    this.#home.quietly(() => this.#home.bridge.call("restart", this.#handle));
  }

  /** Runs Lua in it, and gives the result as text. */
  eval(code: string): string {
    return this.#home.bridge.call("eval", this.#handle, code) as string;
  }

  /** The names that could end this code. */
  complete(code: string): string[] {
    return (this.#home.bridge.call("complete", this.#handle, code) as string).split(/\s+/).filter(Boolean);
  }

  /**
   * The text of the file whose constructor made the object, with these values changed or added and every other byte as
   * it was. It throws for a value that is an expression there, and for a constructor that runs in a loop.
   */
  rewrite(object: VantageObject, values: Record<string, unknown>): { text: string; path: string } {
    const settings = (object as unknown as Handle)[HOME].settingsFor(values);
    const [text, path] = this.#home.bridge.call("rewrite", this.#handle, object, settings) as [string, string];
    return { text, path };
  }

  destroy(): void {
    this.#home.bridge.call("unload", this.#handle);
    this.detach();
  }

  /** @internal */
  detach(): void {
    this.#source.listeners?.delete(this.#follow);
    this.#home.scripts.delete(this);
  }

  readonly #follow = (): void => {
    try {
      this.reload(this.#source.text, this.#source.modules);
    } catch (error) {
      if (!(error instanceof VantageError)) throw error;
      this.#home.report(error);
    }
  };

  #withModules(modules: Record<string, string>, call: string, ...args: unknown[]): unknown {
    const { bridge, files } = this.#home;
    const before = [...files];
    const folder = this.name.slice(0, this.name.lastIndexOf("/") + 1);
    for (const [name, text] of Object.entries(modules)) files.set(`${folder}${name.replaceAll(".", "/")}.lua`, text);
    try {
      return this.#home.quietly(() => bridge.call(call, ...args));
    } catch (error) {
      files.clear();
      for (const [path, text] of before) files.set(path, text);
      throw error;
    }
  }
}
