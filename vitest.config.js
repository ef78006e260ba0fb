import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { workerSourceForVite } from "./scripts/worker-source.js";

/** Tests of the source run on the kernel that checks itself. It comes as bytes, as from the bundler's loader. */
const wasmBytes = {
  name: "wasm-bytes",
  enforce: "pre",
  load: (id) =>
    id.endsWith("kernel.wasm")
      ? `export default Buffer.from("${readFileSync("build/kernel-checked.wasm", "base64")}", "base64")`
      : undefined,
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
  test: { include: ["test/**/*.test.js"], testTimeout: 120_000, hookTimeout: 120_000 },
});
