import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";

/** By its path, so that it is bundled even where fflate is a dependency: the pool also runs without a bundler. */
const FFLATE = fileURLToPath(new URL("../node_modules/fflate/esm/browser.js", import.meta.url));

/** A module for esbuild, which holds text or bytes in half the room and gives them back as its default export. */
export function deflatedModule(content) {
  const packed = deflateRawSync(content, { level: 9 }).toString("base64");
  const bytes = `inflateSync(strToU8(atob("${packed}"), true))`;
  return {
    resolveDir: ".",
    contents: `
      import { inflateSync, strFromU8, strToU8 } from ${JSON.stringify(FFLATE)};
      export default ${typeof content === "string" ? `strFromU8(${bytes})` : bytes};`,
  };
}
