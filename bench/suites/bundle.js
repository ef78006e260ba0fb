// What the main entry adds to a user's bundle.
import { gzipSync } from "node:zlib";
import { bundleOf } from "../bundle.js";
import { printTable } from "../harness.js";

const PROGRAMS = [
  ["TilewaveError"],
  ["tileMap", "toImage"],
  ["tiledModel"],
  ["solve", "tiledModel"],
  ["solve", "tiledModel", "count", "connected"],
  ["solve", "learn"],
  ["World", "tiledModel"],
  [],
];

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

const rows = PROGRAMS.map((names) => {
  const text = bundleOf(names, { minify: true });
  const imports = names.join(", ") || "everything";
  return { imports, minified: kilobytes(text.length), gzipped: kilobytes(gzipSync(text).length) };
});
printTable("Bundled and minified by esbuild", rows);
