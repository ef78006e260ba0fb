import { copyFile } from "node:fs/promises";
import { resolve } from "node:path";
import { defineConfig } from "tsup";

/** Entry points that run anywhere, beside the core. */
const portable = { gallery: "src/gallery/index.ts" };
/** Entry points that need Node. */
const nodeOnly = {};

/** The other entry points load the core's bundle, so that a program has one kernel and one error class. */
const shareCore = {
  name: "share-core",
  setup(build) {
    const core = [resolve("src/index.js"), resolve("src/errors.js")];
    const path = build.initialOptions.outExtension[".js"] === ".cjs" ? "./index.cjs" : "./index.js";
    build.onResolve({ filter: /^\..*\/(index|errors)\.js$/ }, (request) =>
      core.includes(resolve(request.resolveDir, request.path)) ? { path, external: true } : undefined,
    );
  },
};

const library = { format: ["esm", "cjs"], target: "es2022", splitting: false, loader: { ".wasm": "binary" } };
const core = { index: "src/index.ts" };

export default defineConfig(({ env }) =>
  [
    {
      ...library,
      entry: core,
      platform: "neutral",
      onSuccess: () => copyFile("build/kernel.wasm", "dist/kernel.wasm"),
    },
    { ...library, entry: portable, platform: "browser", esbuildPlugins: [shareCore] },
    { ...library, entry: nodeOnly, platform: "node", esbuildPlugins: [shareCore], shims: true },
    { ...library, entry: env?.TYPES === "no" ? {} : { ...core, ...portable, ...nodeOnly }, dts: { only: true } },
  ]
    .filter(({ entry }) => Object.keys(entry).length > 0)
    .map((config) => ({ ...config, silent: true })),
);
