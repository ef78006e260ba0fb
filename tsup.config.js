import { rmSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { defineConfig } from "tsup";
import { embedKernel } from "./scripts/embed-kernel.js";
import { workerSource } from "./scripts/worker-source.js";

const ENTRIES = {
  index: "src/index.ts",
  gallery: "src/gallery/index.ts",
  formats: "src/formats/index.ts",
  workers: "src/workers/index.ts",
  node: "src/node/index.ts",
  "workers-node": "src/node/workers.ts",
  store: "src/node/store/index.ts",
};

/** From `build:types`. Bundling these takes a fraction of the time that it takes from the source. */
const DECLARATIONS = Object.fromEntries(
  Object.entries(ENTRIES).map(([name, path]) => [name, `build/types/${path.replace(/\.ts$/, ".d.ts")}`]),
);

/** zarrita can load three more codecs, which a store never has. They would add 1.4 MB to a user's bundle. */
const withoutCodecs = {
  name: "without-codecs",
  setup: ({ onLoad }) => onLoad({ filter: /node_modules.numcodecs/ }, () => ({ contents: "export default null;" })),
};

/** glTF Transform's reader for Node is never used, but a bundler for browsers would stumble over what it imports. */
const withoutNodeIo = {
  name: "without-node-io",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^node:/ }, ({ path, importer }) =>
      importer.includes("@gltf-transform") ? { path, external: true } : undefined,
    ),
};

/**
 * Rollup leaves `import()` in CommonJS, and loaders such as Jest's refuse it. Each `require` stays in its `try`, by which
 * a bundler knows an optional package. Node's own modules are imported only in the text of a worker.
 */
const requireInCommonJs = {
  name: "require-in-commonjs",
  renderChunk(code) {
    if (this.format !== "cjs") return undefined;
    return { code: code.replace(/\bimport\(("(?!node:)[^"]+")\)/g, "Promise.resolve(require($1))") };
  },
};

const common = { target: "es2022", splitting: true, silent: true };

// The builds below run at once into one folder, so neither can clean it.
rmSync("dist", { recursive: true, force: true });

export default defineConfig(({ env }) => [
  {
    ...common,
    // The entry points share chunks, so that a program has one kernel and one error class.
    entry: { ...ENTRIES, cli: "src/cli/index.ts" },
    format: ["esm", "cjs"],
    dts: env?.TYPES !== "no" && { entry: DECLARATIONS },
    sourcemap: true,
    // Rollup then writes the CommonJS. Sucrase would move the right side of each `??` into a function, even a `yield`.
    treeshake: true,
    removeNodeProtocol: false,
    external: ["#jsonc-parser"],
    esbuildPlugins: [embedKernel, workerSource, withoutCodecs],
    esbuildOptions: (options) => void (options.sourcesContent = false),
    plugins: [requireInCommonJs],
    onSuccess: () => copyFile("build/kernel.wasm", "dist/kernel.wasm"),
  },
  {
    ...common,
    entry: ["index.html", "icon.svg", "main.ts", "styles/styles.css", "workers/*-worker.ts"].map(
      (path) => `src/playground/${path}`,
    ),
    outDir: "dist/playground",
    format: "esm",
    platform: "browser",
    minify: true,
    noExternal: [/./],
    loader: { ".html": "copy", ".svg": "copy" },
    esbuildPlugins: [embedKernel, workerSource, withoutNodeIo],
    esbuildOptions: (options) => void (options.entryNames = "[name]"),
  },
]);
