// Builds the entry points beside the core, which share chunks. A package in `dependencies` is imported, and one in
// `devDependencies` is bundled.
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { transformAsync } from "@babel/core";
import { build, transform } from "esbuild";
import { workerSourceAsText } from "./worker-source.js";

export const ENTRIES = {
  gallery: "src/gallery/index.ts",
  formats: "src/formats/index.ts",
  workers: "src/workers/index.ts",
  node: "src/node/index.ts",
  "workers-node": "src/node/workers.ts",
  store: "src/node/store/index.ts",
};

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const PACKAGES = Object.keys({ ...dependencies, ...peerDependencies });

/** Node prints the whole line from which an uncaught error was thrown, so lines are kept short. */
const MINIFIED = { target: "es2022", minify: true, lineLimit: 500 };

/** They load the core's bundle, so that a program has one kernel and one error class. */
const shareCore = (extension) => ({
  name: "share-core",
  setup({ onResolve }) {
    const core = [resolve("src/index.js"), resolve("src/errors.js")];
    onResolve({ filter: /^\..*\/(index|errors)\.js$/ }, ({ resolveDir, path }) =>
      core.includes(resolve(resolveDir, path)) ? { path: `./index${extension}`, external: true } : undefined,
    );
  },
});

/**
 * zarrita can load three more codecs, of 1.4 MB. A store that names one of them is refused before that.
 * commander can run a command as another program, and loading what it needs for that takes 3 ms.
 */
const withoutUnused = {
  name: "without-unused",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^numcodecs\/|^node:child_process$/ }, ({ importer }) =>
      importer.includes("node_modules") ? { path: "unused", namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "export default undefined;" }));
  },
};

/** jsonc-parser has one build that Node can load and another that can be bundled. `imports` in package.json chooses. */
const chooseJsonc = {
  name: "choose-jsonc",
  setup: ({ onResolve }) => onResolve({ filter: /^jsonc-parser$/ }, () => ({ path: "#jsonc-parser", external: true })),
};

/** ES modules, whatever the extension: esbuild splits nothing else. */
const split = (entryPoints, extension, packages) =>
  build({
    entryPoints,
    outdir: "dist",
    outExtension: { ".js": extension },
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    ...MINIFIED,
    // Source that is shared with the core leads to the kernel, though nothing of it is kept.
    loader: { ".wasm": "binary" },
    external: ["node:*", ...packages],
    plugins: [shareCore(extension), workerSourceAsText, withoutUnused, chooseJsonc],
  });

/** Each package is required when it is first used. */
async function toCommonJs(text) {
  const plugins = [["@babel/plugin-transform-modules-commonjs", { lazy: true, importInterop: "node" }]];
  const { code } = await transformAsync(text, { plugins, configFile: false, compact: true });
  return code
    .replace(/\bimport\(\s*("\.\/[^"]+")\s*\)/g, "Promise.resolve().then(()=>require($1))")
    .replace(/\bawait import\(\s*("\w+")\s*\)/g, "require($1)")
    .replaceAll("import.meta.url", 'require("node:url").pathToFileURL(__filename)');
}

async function writeCommonJs({ path, text }) {
  const { code } = await transform(await toCommonJs(text), { ...MINIFIED, format: "cjs" });
  await writeFile(path, code);
}

/** Most commands need these, and each would take 2 to 40 ms to load from its own files. */
const BUNDLED_IN_COMMON_JS = ["@rgrove/parse-xml", "crc-32", "pngjs", "zod"];

export async function buildEntries() {
  const modules = await split(ENTRIES, ".js", PACKAGES);
  await Promise.all(modules.outputFiles.map(({ path, text }) => writeFile(path, text)));
  // The command is CommonJS, which starts sooner and can leave a parser unloaded.
  const packages = PACKAGES.filter((name) => !BUNDLED_IN_COMMON_JS.includes(name));
  const commonJs = await split({ ...ENTRIES, program: "src/cli/program.ts" }, ".cjs", packages);
  await Promise.all(commonJs.outputFiles.map(writeCommonJs));
  await build({
    entryPoints: ["src/cli/index.ts"],
    outfile: "dist/cli.cjs",
    bundle: true,
    platform: "node",
    ...MINIFIED,
  });
  // The name under which earlier releases had it.
  await writeFile("dist/cli.js", 'import "./cli.cjs";\n');
}
