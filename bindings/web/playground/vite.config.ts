import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { guide } from "./guide.js";

const built = fileURLToPath(new URL("../../../build/dist-work/web/playground", import.meta.url));

export default defineConfig({
  base: "./",
  plugins: [guide(fileURLToPath(new URL("../../../docs", import.meta.url)))],
  resolve: { alias: [{ find: /^\.\/(vantage|embedded)\.js$/, replacement: `${built}/$1.js` }] },
  build: { target: "es2022", chunkSizeWarningLimit: 3000, license: { fileName: "NOTICES.txt" } },
});
