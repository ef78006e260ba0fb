// Builds the playground as a flat folder of static files. tsup runs it after the library.
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { workerSourceForEsbuild } from "./worker-source.js";

const outdir = "dist/playground";

export async function buildPlayground() {
  // The names of shared chunks change with their contents.
  await rm(outdir, { recursive: true, force: true });
  await build({
    entryPoints: [
      ...["index.html", "icon.svg", "main.ts", "workers/*-worker.ts"].map((path) => `src/playground/${path}`),
      "src/playground/styles/styles.css",
    ],
    outdir,
    entryNames: "[name]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".wasm": "binary", ".html": "copy", ".svg": "copy" },
    plugins: [workerSourceForEsbuild],
  });
}
