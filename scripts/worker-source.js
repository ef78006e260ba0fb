// `import source from "./file.ts?worker-source"` gives that file and its imports as the text of one script, whose
// exports are in the variable `tilewave`. A worker started from text needs no address, so no bundler can lose it.
import { build } from "esbuild";
import { embedKernel } from "./embed-kernel.js";

const SUFFIX = "?worker-source";

async function moduleOf(path) {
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
  return `export default ${JSON.stringify(outputFiles[0].text)};`;
}

export const workerSource = {
  name: "worker-source",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) =>
      suffix === SUFFIX ? { contents: await moduleOf(path) } : undefined,
    ),
};

export const workerSourceForVite = {
  name: "worker-source",
  enforce: "pre",
  load: (id) => (id.endsWith(SUFFIX) ? moduleOf(id.slice(0, -SUFFIX.length)) : undefined),
};
