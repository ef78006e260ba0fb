// `import source from "./file.ts?worker-source"` gives that file and its imports as the text of one script, whose
// exports are in the variable `tilewave`. A worker started from text needs no address, so no bundler can lose it.
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { deflatedModule } from "./deflated.js";
import { embedKernel } from "./embed-kernel.js";

const SUFFIX = /\?worker-source$/;

async function scriptOf(path) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    write: false,
    minify: true,
    format: "iife",
    globalName: "tilewave",
    target: "es2022",
    plugins: [embedKernel],
  });
  return outputFiles[0].text;
}

/** A plugin for esbuild. `moduleFor` gets the file's path, and gives the module that stands for its text. */
export const workerSource = (moduleFor) => ({
  name: "worker-source",
  setup({ onResolve, onLoad }) {
    const namespace = "worker-source";
    onResolve({ filter: SUFFIX }, ({ resolveDir, path }) => ({
      path: basename(path),
      namespace,
      pluginData: resolve(resolveDir, path.replace(SUFFIX, "")),
    }));
    onLoad({ filter: /./, namespace }, ({ pluginData }) => moduleFor(pluginData));
  },
});

export const workerSourceAsText = workerSource(async (path) => deflatedModule(await scriptOf(path)));

export const workerSourceForVite = {
  name: "worker-source",
  enforce: "pre",
  load: async (id) =>
    SUFFIX.test(id) ? `export default ${JSON.stringify(await scriptOf(id.replace(SUFFIX, "")))};` : undefined,
};
