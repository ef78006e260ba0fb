// Damaged files end in a result or a TilewaveError.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { solve, TilewaveError, toImage } from "tilewave";
import { readClassicSamples, readJob, readMap } from "tilewave/formats";
import { encodePng } from "tilewave/node";
import { expect, test } from "vitest";
import { CLASSIC } from "../support/classic.js";
import { memoryFiles, picture } from "../support/files.js";

const RUNS = Number(process.env.MUTATION_RUNS ?? 150);
const fixtures = new URL("fixtures/v1/", import.meta.url);

const FILES = {
  ...CLASSIC,
  ...Object.fromEntries(readdirSync(fixtures).map((name) => [name, readFileSync(new URL(name, fixtures))])),
  "palette.png": await encodePng(picture("rg.b", "bbkw", "r..r")),
  "grid.csv": 'z=0\n"a,b";c@90;\'=1\nc@90;d;d\nz=1\nd;d;d\nd;d;d\n',
  "grid.txt": "#####\n# 👍🏽 #\n#.\n",
  "names.txt": 'a 0, "b, c 1", \na 0, a 7, \n',
  "samples.xml":
    '<samples><overlapping name="Box" N="2" ground="True" seed="1"/><simpletiled name="Pipes" size="4"/></samples>',
};

const VALUES = [
  "0",
  "-1",
  "1.5",
  "1e99",
  "99999999999",
  "null",
  "true",
  "[]",
  "{}",
  "[[]]",
  '""',
  '"__proto__"',
  '"\\u0000"',
];
const place = fc.nat();
const edit = fc.oneof(
  fc.tuple(place, fc.nat(255)).map(
    ([at, byte]) =>
      (text) =>
        splice(text, at, 1, String.fromCharCode(byte)),
  ),
  fc.tuple(place, fc.nat(40)).map(
    ([at, count]) =>
      (text) =>
        splice(text, at, count, ""),
  ),
  fc.tuple(place, place, fc.nat(60)).map(
    ([at, from, count]) =>
      (text) =>
        splice(text, at, 0, text.substr(from % text.length, count)),
  ),
  place.map((at) => (text) => text.slice(0, at % text.length)),
  // These keep JSON and XML well formed, so that the damage reaches what lies behind the parser.
  {
    weight: 6,
    arbitrary: fc.tuple(place, place, fc.option(fc.constantFrom(...VALUES), { freq: 2 })).map(replaceValue),
  },
);

const splice = (text, at, count, added) =>
  text.slice(0, at % (text.length + 1)) + added + text.slice((at % (text.length + 1)) + count);

function replaceValue([which, other, value]) {
  return (text) => {
    const found = [...text.matchAll(/"[^"\n]*"(?!:)(?=[\s,/>\]}])|\[[^[\]{}]*\]|\{[^[\]{}]*\}|(?<=[ [])\d+/g)];
    if (found.length === 0) return text;
    const { index, 0: old } = found[which % found.length];
    return splice(text, index, old.length, value ?? found[other % found.length][0]);
  };
}

/** Gives the chunks of a PNG file the checksums of their damaged contents. */
function withChecksums(bytes) {
  for (
    let at = 8, end;
    at + 12 <= bytes.length && (end = at + 8 + bytes.readUInt32BE(at)) + 4 <= bytes.length;
    at = end + 4
  ) {
    bytes.set(
      gzipSync(bytes.subarray(at + 4, end))
        .subarray(-8, -4)
        .reverse(),
      end,
    );
  }
  return bytes;
}

async function use(name, files) {
  if (name === "samples.xml") return readClassicSamples({ name, bytes: await files.read(name) });
  if (name === "map.json") return toImage(await readMap(name, files));
  const { model, options } = await readJob(name, files);
  const size = { width: Math.min(options.width ?? 9, 9), height: Math.min(options.height ?? 7, 7), depth: 1 };
  const { map } = solve(model, { ...options, ...(!options.graph && size), seed: 1 });
  return map && toImage(map);
}

test.each(Object.keys(FILES).filter((name) => !name.startsWith("tilesets/Pipes/")))("%s", async (name) => {
  await use(name, memoryFiles(FILES));
  let refused = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(fc.noBias(edit), { minLength: 1, maxLength: 2 }), async (edits) => {
      const damaged = Buffer.from(
        edits.reduce((text, apply) => apply(text), Buffer.from(FILES[name]).toString("latin1")),
        "latin1",
      );
      try {
        await use(name, memoryFiles({ ...FILES, [name]: name.endsWith(".png") ? withChecksums(damaged) : damaged }));
      } catch (error) {
        if (!(error instanceof TilewaveError)) throw new Error(`${error.stack}\n${damaged}`, { cause: error });
        refused++;
      }
    }),
    { seed: 1, numRuns: RUNS, endOnFailure: true },
  );
  expect(refused).toBeGreaterThan(0);
});
