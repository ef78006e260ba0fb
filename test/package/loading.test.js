// The built command loads a decoder only for a file that needs it.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "jpeg-js";
import { expect, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";
import { COURSE, kitFiles } from "../formats/gltf-fixtures.js";
import { picture, png, scratch } from "../support/files.js";

/** How to tell that a chunk holds a decoder. */
const DECODERS = {
  gltf: "node_modules/@gltf-transform/core",
  jpeg: "node_modules/jpeg-js",
  webp: "node_modules/@cwasm/webp",
  aseprite: "pictures/aseprite.ts",
};

const SAMPLE = picture("rrgg", "rrgg", "ggrr", "ggrr");
const FILES = {
  "list.cjs": 'process.on("exit", () => console.log(Object.keys(require.cache).join("\\n")));',
  "a.png": png(SAMPLE),
  "a.jpg": encode(SAMPLE).data,
  "a.txt": "aab\nabb\nbba\n",
  "a.json": JSON.stringify({ tilewave: 2, model: { type: "file", path: "a.png" } }),
  ...(await kitFiles(COURSE)),
};

test.each([
  ["example:pipes -o out.png -o out.tmx -o out.json", []],
  ["a.png -o out.png", []],
  ["a.txt -o out.csv", []],
  ["a.json -o out.png", []],
  ["a.jpg -o out.png", ["jpeg"]],
  ["kit -o out.glb", ["gltf"]],
])("generate %s loads %j", (words, wanted) => {
  const command = ["--require", "./list.cjs", join(PROJECT, "dist/cli.cjs"), "generate", "-q", "-s", "4"];
  const listed = execFileSync(process.execPath, [...command, ...words.split(" ")], { cwd: scratch(FILES)() });
  const chunks = String(listed)
    .split("\n")
    .filter((path) => path.startsWith(join(PROJECT, "dist")));
  const sources = chunks.flatMap((path) => JSON.parse(readFileSync(`${path}.map`, "utf8")).sources).join();
  expect(Object.keys(DECODERS).filter((name) => sources.includes(DECODERS[name]))).toEqual(wanted);
});
