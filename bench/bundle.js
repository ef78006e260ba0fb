// What a user's bundler makes of the built package.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** The bundle of a program that imports these names from "tilewave", or everything if there are none. */
export function bundleOf(names, { minify = false } = {}) {
  const contents = `export ${names.length ? `{ ${names.join(", ")} }` : "*"} from "tilewave";`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) };
  return buildSync({ stdin, bundle: true, format: "esm", minify, write: false, logLevel: "error" }).outputFiles[0].text;
}
