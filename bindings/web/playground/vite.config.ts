import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { alias: { "@built": fileURLToPath(new URL("../../../build/dist-work/web/playground", import.meta.url)) } },
  build: { target: "es2022", chunkSizeWarningLimit: 1500, license: { fileName: "NOTICES.txt" } },
});
