import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { workerSourceForVite } from "./scripts/worker-source.js";

/** Tests of the source run on the kernel that checks itself. It comes as bytes, as from the bundler's loader. */
const wasmBytes = {
  name: "wasm-bytes",
  enforce: "pre",
  load(id) {
    if (!id.endsWith(".wasm")) return undefined;
    const path = id.endsWith("kernel.wasm") ? "build/kernel-checked.wasm" : id;
    return `export default Buffer.from("${readFileSync(path, "base64")}", "base64")`;
  },
};

export default defineConfig({
  plugins: [wasmBytes, workerSourceForVite],
  resolve: {
    alias: [
      { find: /^tilewave$/, replacement: resolve("src/index.ts") },
      { find: /^tilewave\/workers$/, replacement: resolve("src/node/workers.ts") },
      { find: /^tilewave\/store$/, replacement: resolve("src/node/store/index.ts") },
      { find: /^tilewave\/(\w+)$/, replacement: resolve("src/$1/index.ts") },
    ],
  },
  test: {
    include: ["test/**/*.test.js"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { inline: [/\.wasm$/] } },
  },
});
