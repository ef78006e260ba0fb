// Builds the playground as a flat folder of static files.
import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import { deflatedModule } from "./deflated.js";
import { workerSource } from "./worker-source.js";

const outdir = "dist/playground";

/**
 * Here the address is known, so the pool's workers load the page's own chunks and not a second copy of the solver.
 * Messages that come meanwhile are held.
 */
const poolWorkerByAddress = workerSource(() => ({
  contents: `export default \`var tilewave = {
    serve(port) {
      const held = [];
      port.onmessage = (event) => held.push(event);
      import(\${JSON.stringify(new URL("pool-worker.js", import.meta.url))})
        .then(({ serve }) => (serve(port), held.forEach(port.onmessage)))
        .catch(reportError);
    },
  };\`;`,
}));

const packKernel = {
  name: "pack-kernel",
  setup: ({ onLoad }) => onLoad({ filter: /\.wasm$/ }, async ({ path }) => deflatedModule(await readFile(path))),
};

export async function buildPlayground() {
  await build({
    entryPoints: [
      ...["index.html", "icon.svg", "main.ts", "workers/*-worker.ts"].map((path) => `src/playground/${path}`),
      "src/playground/styles/styles.css",
      { in: "src/workers/worker.ts", out: "pool-worker" },
    ],
    outdir,
    entryNames: "[name]",
    // The PNG decoder works on Node's buffers.
    inject: ["scripts/page-buffer.js"],
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".html": "copy", ".svg": "copy" },
    plugins: [poolWorkerByAddress, packKernel],
  });
}
