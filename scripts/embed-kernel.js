// Puts the kernel into a bundle as printable text.
import { readFile } from "node:fs/promises";

/** The digits are the characters from `#` to `|`. Before a digit, `}` adds 90 and `~` adds 180. */
function spell(byte) {
  // So that the prefixes of instructions, 252 to 255, are short too.
  const value = (byte + 4) % 256;
  return ["", "}", "~"][Math.floor(value / 90)] + String.fromCharCode(35 + (value % 90));
}

/** Its source goes into the bundle. */
function decodeKernel(text, length) {
  const bytes = new Uint8Array(length);
  for (let from = 0, to = 0; to < length; to++) {
    const code = text.charCodeAt(from++);
    bytes[to] = (code < 125 ? code : 90 * (code - 124) + text.charCodeAt(from++)) - 35 - 4;
  }
  return bytes;
}

/**
 * The commonest bytes are one character, and the others two.
 * Equal runs of bytes so stay equal runs of text, which gzip finds: it beats hexadecimal by 2 KB and base64 by 8 KB.
 */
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
