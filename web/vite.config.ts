import { defineConfig } from "vite";

export default defineConfig({
  // The folder works wherever on a host it is put.
  base: "./",
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1024 },
});
