// Inlines a .wasm file as printable ASCII that gzips as well as the bytes do. Base64 would cost a third more, because
// it spells the same bytes in three ways. Here a byte is one digit in base 90, after a mark if it is 90 or more.
import { readFile } from "node:fs/promises";

const BASE = 90;
const FIRST_DIGIT = 35;
/** The two characters from 32, which stand for 90 and 180. */
const MARKS = ["", " ", "!"];

const encode = (byte) => MARKS[Math.floor(byte / BASE)] + String.fromCharCode(FIRST_DIGIT + (byte % BASE));

const moduleFor = (bytes) => `
function decode(text) {
  const bytes = new TextEncoder().encode(text);
  for (let from = 0, to = 0; to < ${bytes.length}; ) {
    const code = bytes[from++];
    bytes[to++] = (code < ${FIRST_DIGIT} ? (code - 31) * ${BASE} + bytes[from++] : code) - ${FIRST_DIGIT};
  }
  return bytes.subarray(0, ${bytes.length});
}
export default /* @__PURE__ */ decode(${JSON.stringify(Array.from(bytes, encode).join(""))});`;

export const inlineKernel = {
  name: "inline-kernel",
  setup({ onLoad }) {
    onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({ contents: moduleFor(await readFile(path)) }));
  },
};

/**
 * The loader wraps an instance's exports in helpers for strings and objects. The kernel passes only numbers, so they
 * are 2 KB of dead code, which a bundler can drop only once the calls are gone.
 */
export const trimLoader = {
  name: "trim-loader",
  setup({ onLoad }) {
    onLoad({ filter: /@assemblyscript[\\/]loader[\\/]index\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/= postInstantiate\(extended, (.*)\)/g, "= $1.exports"),
    }));
  },
};
