// `import source from "./file.ts?worker-source"` gives that file and its imports as the text of one script, whose
// exports are in the variable `tilewave`. A worker started from text needs no address, so no bundler can lose it.
import { resolve } from "node:path";
import { build } from "esbuild";

const SUFFIX = /\?worker-source$/;

async function moduleFor(path) {
  const { outputFiles } = await build({
    entryPoints: [path.replace(SUFFIX, "")],
    bundle: true,
    write: false,
    minify: true,
    format: "iife",
    globalName: "tilewave",
    target: "es2022",
    loader: { ".wasm": "binary" },
  });
  return `export default ${JSON.stringify(outputFiles[0].text)};`;
}

export const workerSourceForEsbuild = {
  name: "worker-source",
  setup({ onResolve, onLoad }) {
    const namespace = "worker-source";
    onResolve({ filter: SUFFIX }, ({ resolveDir, path }) => ({
      path: "worker",
      namespace,
      pluginData: resolve(resolveDir, path),
    }));
    onLoad({ filter: /./, namespace }, async ({ pluginData }) => ({ contents: await moduleFor(pluginData) }));
  },
};

export const workerSourceForVite = {
  name: "worker-source",
  enforce: "pre",
  load: (id) => (SUFFIX.test(id) ? moduleFor(id) : undefined),
};
