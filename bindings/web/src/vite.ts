// A Vite plugin. `import camera from "./camera.lua"` gives what `world.load` takes, and a save reloads it in the page.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

interface DevServer {
  watcher: {
    on(event: "add", listener: (path: string) => void): unknown;
    emit(event: "change", path: string): unknown;
  };
}

/** The part of Vite's Plugin that this fills. */
export interface VantagePlugin {
  name: string;
  configureServer(server: DevServer): void;
  configResolved(config: { root: string }): void;
  load(this: { addWatchFile(path: string): void }, id: string): string | null;
}

const REQUIRE = /\brequire\s*\(?\s*["']([^"'\n]+)["']/g;

/** Reads the modules that a text requires by a literal name, and theirs. `watch` hears of each place where one could be. */
function gather(text: string, folder: string, modules: Map<string, string>, watch: (path: string) => void): void {
  for (const [, name = ""] of text.matchAll(REQUIRE)) {
    const stem = join(folder, name.replaceAll(".", "/"));
    const places = [`${stem}.lua`, join(stem, "init.lua")];
    const path = places.find(existsSync);
    for (const place of path ? [path] : places) watch(place);
    if (!path || modules.has(name)) continue;
    const module = readFileSync(path, "utf8");
    modules.set(name, module);
    gather(module, folder, modules, watch);
  }
}

export default function vantage(): VantagePlugin {
  let root = "";
  /** The scripts that wait for a module, by its path. */
  const waiting = new Map<string, Set<string>>();
  return {
    name: "vantage-camera",
    configureServer({ watcher }) {
      watcher.on("add", (path) => {
        for (const script of waiting.get(path) ?? []) watcher.emit("change", script);
        waiting.delete(path);
      });
    },
    configResolved(config) {
      root = config.root;
    },
    load(id) {
      if (!id.endsWith(".lua")) return null;
      const text = readFileSync(id, "utf8");
      const modules = new Map<string, string>();
      gather(text, dirname(id), modules, (path) => {
        if (existsSync(path)) this.addWatchFile(path);
        else waiting.set(path, (waiting.get(path) ?? new Set<string>()).add(id));
      });
      const name = relative(root, id).replaceAll("\\", "/");
      return `const personality = import.meta.hot?.data.personality ?? { listeners: new Set() };
Object.assign(personality, ${JSON.stringify({ name, text, modules: Object.fromEntries(modules) })});
if (import.meta.hot) {
  import.meta.hot.data.personality = personality;
  import.meta.hot.accept();
  for (const listener of personality.listeners) listener();
}
export default personality;
`;
    },
  };
}
