import { rmSync } from "node:fs";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { decode, encode } from "@jridgewell/sourcemap-codec";
import { defineConfig } from "tsup";
import { buildEntries, ENTRIES } from "./scripts/build-entries.js";
import { buildPlayground } from "./scripts/build-playground.js";
import { exportedNames, privateNames, shortName } from "./scripts/core-names.js";
import { embedKernel } from "./scripts/embed-kernel.js";

const core = { index: "src/index.ts" };

/** The core has a size limit, so it goes through terser. With esbuild's `keepNames`, no bundler could drop unused parts. */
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

/** The CommonJS core differs from the other only at its two ends, so one source map serves both. */
async function writeCommonJsCore() {
  const assign = (_, names) => names.replace(/(\w+),?/g, "exports.$1=$1;");
  const code = (await readFile("dist/index.js", "utf8")).replace(/\bexport\{([\w,]+)\}/, assign);
  await writeFile("dist/index.cjs", `"use strict";Object.defineProperty(exports,"__esModule",{value:true});${code}`);
}

/** A stack trace needs the file and the line. Every column and name would make the map six times as large. */
async function thinSourceMap() {
  const map = JSON.parse(await readFile("dist/index.js.map", "utf8"));
  const startsLine = ([, source, line], at, all) => source !== all[at - 1]?.[1] || line !== all[at - 1]?.[2];
  const lines = decode(map.mappings).map((segments) => segments.filter(startsLine).map((each) => each.slice(0, 4)));
  await writeFile("dist/index.js.map", JSON.stringify({ ...map, names: [], mappings: encode(lines) }));
}

/** From `build:types`. Bundling these takes a fraction of the time that it takes from the source. */
const declarations = Object.fromEntries(
  Object.entries({ ...core, ...ENTRIES }).map(([name, path]) => [
    name,
    `build/types/${path.replace(/\.ts$/, ".d.ts")}`,
  ]),
);

/** An ES module may take its types from CommonJS, so they are declared once. */
const writeModuleTypes = (name) => writeFile(`dist/${name}.d.ts`, `export * from "./${name}.cjs";\n`);

async function buildTheRest() {
  await Promise.all([
    writeCommonJsCore(),
    thinSourceMap(),
    copyFile("build/kernel.wasm", "dist/kernel.wasm"),
    buildEntries(),
    buildPlayground(),
    ...Object.keys(declarations).map(writeModuleTypes),
  ]);
}

// The builds below run at once into one folder, so neither can clean it.
rmSync("dist", { recursive: true, force: true });

export default defineConfig(({ env }) =>
  [
    {
      ...minified,
      entry: core,
      format: "esm",
      target: "es2022",
      platform: "neutral",
      splitting: false,
      loader: { ".wasm": "binary" },
      esbuildPlugins: [embedKernel],
      // The sources' text would be a fifth of the package.
      esbuildOptions: (options) => void (options.sourcesContent = false),
      onSuccess: buildTheRest,
    },
    ...(env?.TYPES === "no" ? [] : [{ entry: declarations, format: "cjs", dts: { only: true } }]),
  ].map((config) => ({ ...config, silent: true })),
);
