import { rmSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { resolve } from "node:path";
import { defineConfig } from "tsup";
import { buildPlayground } from "./scripts/build-playground.js";
import { exportedNames, privateNames, shortName } from "./scripts/core-names.js";
import { embedKernel } from "./scripts/embed-kernel.js";
import { workerSourceForEsbuild } from "./scripts/worker-source.js";

/** Entry points that run anywhere, beside the core. */
const portable = { gallery: "src/gallery/index.ts", formats: "src/formats/index.ts", workers: "src/workers/index.ts" };
/** Entry points that need Node. */
const nodeOnly = { node: "src/node/index.ts", "workers-node": "src/node/workers.ts", store: "src/node/store/index.ts" };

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

/** zarrita can load three more codecs, of 1.4 MB. A store that names one of them is refused before that. */
const withoutCodecs = {
  name: "without-codecs",
  setup(build) {
    build.onResolve({ filter: /^numcodecs\// }, () => ({ path: "codec", namespace: "unused" }));
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "export default undefined;" }));
  },
};

const library = { format: ["esm", "cjs"], target: "es2022", splitting: false, loader: { ".wasm": "binary" } };
const core = { index: "src/index.ts" };

const forNode = {
  ...library,
  platform: "node",
  esbuildPlugins: [shareCore, workerSourceForEsbuild, withoutCodecs],
  shims: true,
  // Bundled CommonJS packages require Node's own modules.
  banner: ({ format }) => ({
    js:
      format === "esm"
        ? 'import { createRequire as $require } from "module"; const require = $require(import.meta.url);'
        : "",
  }),
  esbuildOptions(options) {
    // The main file of jsonc-parser cannot be bundled.
    options.mainFields = ["module", "main"];
    options.chunkNames = "cli-[name]-[hash]";
  },
};

/** The core has a size limit, so it alone is minified. With esbuild's `keepNames`, no bundler could drop unused parts. */
const minified = {
  minify: "terser",
  minifySyntax: true,
  sourcemap: true,
  // At the start of the file, the kernel's text does not part code that gzip packs better together.
  inject: ["build/kernel.wasm"],
  terserOptions: {
    sourceMap: true,
    ecma: 2022,
    // The exports keep their names, for stack traces and the console.
    mangle: {
      reserved: exportedNames(),
      nth_identifier: { get: shortName },
      properties: { regex: privateNames(), nth_identifier: { get: shortName } },
    },
    // A function that is moved into its only caller would be made anew on each call.
    compress: { passes: 3, keep_fargs: false, reduce_funcs: false, lhs_constants: false },
    // Node prints the whole line from which an uncaught error was thrown, and loads ASCII fastest.
    format: { semicolons: false, ascii_only: true },
  },
};

/** From `build:types`. Bundling these takes a fraction of the time that it takes from the source. */
const declarations = Object.fromEntries(
  Object.entries({ ...core, ...portable, ...nodeOnly }).map(([name, path]) => [
    name,
    `build/types/${path.replace(/\.ts$/, ".d.ts")}`,
  ]),
);

// The builds below run at once into one folder, so none of them can clean it.
rmSync("dist", { recursive: true, force: true });

export default defineConfig(({ env }) =>
  [
    {
      ...library,
      ...minified,
      entry: core,
      platform: "neutral",
      esbuildPlugins: [embedKernel],
      onSuccess: () => copyFile("build/kernel.wasm", "dist/kernel.wasm"),
    },
    { ...library, entry: portable, platform: "browser", esbuildPlugins: [shareCore, workerSourceForEsbuild] },
    { ...forNode, entry: nodeOnly },
    {
      ...forNode,
      entry: { cli: "src/cli/index.ts" },
      format: "esm",
      // So that it loads only what a command needs.
      splitting: true,
      shims: false,
      onSuccess: buildPlayground,
    },
    { ...library, entry: env?.TYPES === "no" ? {} : declarations, dts: { only: true } },
  ]
    .filter(({ entry }) => Object.keys(entry).length > 0)
    .map((config) => ({ ...config, silent: true })),
);
