// Puts the kernel into a bundle as printable text. A byte below 90 is one character, and any other is two. Equal runs
// of bytes so stay equal runs of text, which gzip finds: this packs 2 KB smaller than hexadecimal and 8 KB than base64.
import { readFile } from "node:fs/promises";

/** The digits are the characters from `#` to `|`. Before a digit, `}` adds 90 and `~` adds 180. */
const spell = (byte) => ["", "}", "~"][Math.floor(byte / 90)] + String.fromCharCode(35 + (byte % 90));

/** Its source goes into the bundle. */
function decodeKernel(text, length) {
  const bytes = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; to++) {
    const code = text.charCodeAt(from++);
    bytes[to] = (code < 125 ? code : 90 * (code - 124) + text.charCodeAt(from++)) - 35;
  }
  return bytes;
}

export const embedKernel = {
  name: "embed-kernel",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, async ({ path }) => {
      const bytes = await readFile(path);
      const text = JSON.stringify(Array.from(bytes, spell).join(""));
      return { contents: `export default /* @__PURE__ */ (${decodeKernel})(${text}, ${bytes.length});` };
    });
  },
};
