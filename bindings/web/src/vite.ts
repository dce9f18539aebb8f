// A Vite plugin. `import camera from "./camera.lua"` gives what `world.load` takes, and a save reloads it in the page.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** The part of Vite's Plugin that this fills. */
export interface VantagePlugin {
  name: string;
  config(): { optimizeDeps: { exclude: string[] } };
  configResolved(config: { root: string }): void;
  load(this: { addWatchFile(path: string): void }, id: string): string | null;
}

const REQUIRE = /\brequire\s*\(?\s*["']([^"'\n]+)["']/g;

/** Reads the modules that a text requires by a literal name, and theirs. */
function gather(text: string, folder: string, modules: Map<string, string>, watch: (path: string) => void): void {
  for (const [, name = ""] of text.matchAll(REQUIRE)) {
    const stem = join(folder, name.replaceAll(".", "/"));
    const path = [`${stem}.lua`, join(stem, "init.lua")].find(existsSync);
    if (!path || modules.has(name)) continue;
    const module = readFileSync(path, "utf8");
    modules.set(name, module);
    watch(path);
    gather(module, folder, modules, watch);
  }
}

export default function vantage(): VantagePlugin {
  let root = "";
  return {
    name: "vantage-camera",
    config: () => ({ optimizeDeps: { exclude: ["vantage-camera"] } }), // so that vantage.wasm stays beside its loader
    configResolved(config) {
      root = config.root;
    },
    load(id) {
      if (!id.endsWith(".lua")) return null;
      const text = readFileSync(id, "utf8");
      const modules = new Map<string, string>();
      gather(text, dirname(id), modules, (path) => {
        this.addWatchFile(path);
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
