// Whatever is written as text or CSV is read back as the same map.
import fc from "fast-check";
import { tileMap } from "tilewave";
import { readMap, writeCsv, writeSavedMap, writeText } from "tilewave/formats";
import { loadMap, save } from "tilewave/node";
import { expect, test } from "vitest";
import { bytesOf, memoryFiles, scratch } from "../support/files.js";

const FUZZ = Number(process.env.TILEWAVE_FUZZ ?? 0);

const character = fc.constantFrom(..."abz01 |,;:\t\n\r\"'=+-@#/`[]?雪é\u0301\u00a0\u3000\ufeff\u200d\0👍🏽🇫");
// prettier-ignore
const AWKWARD = [
  "", "__proto__", "=1+1", '<b>&"', "sep=;", "sep=none", "z=0", "z=0,", "room 1", "a@90", "a@f0", "a@0", "a@90@0", "=a@90",
  "#AABBCCDD", "#aabbccdd", "; a", "// a", "```", "Title: a", "Title:", "Level 1", "e\u0301", "é", "[a", "a]", "1,5", "0", "1", "2", "3",
];
const anyName = fc.oneof(fc.string({ unit: character, maxLength: 5 }), fc.constantFrom(...AWKWARD), fc.string());
const plain = (name) => fc.record({ name, rotation: fc.constant(0), flipped: fc.constant(false) });
const turned = fc.record({
  name: anyName.filter((name) => name !== ""),
  rotation: fc.constantFrom(0, 60, 90, 180, 270),
  flipped: fc.boolean(),
});

const keyOf = ({ name, rotation, flipped }) => JSON.stringify([name, rotation, flipped]);
const side = (max) => fc.integer({ min: 1, max });

const mapsOf = (tile) =>
  fc
    .tuple(
      fc.uniqueArray(tile, { minLength: 1, maxLength: 8, selector: keyOf }),
      side(5),
      side(5),
      fc.constantFrom([1, "square"], [1, "square"], [1, "hex"], [2, "cube"]),
      fc.array(fc.nat(99), { minLength: 50, maxLength: 50 }),
      fc.boolean(),
    )
    .map(([tiles, width, height, [depth, topology], draws, hasOwnFirstRow]) => {
      const own = hasOwnFirstRow && width < tiles.length ? width : 0;
      const cells = Uint8Array.from({ length: width * height * depth }, (_, cell) =>
        cell < own ? cell : own + (draws[cell] % (tiles.length - own)),
      );
      return { width, height, depth, topology, tiles, cells };
    });

const contentOf = ({ width, height, depth, cells, tiles }) => [
  [width, height, depth],
  Array.from(cells, (tile) => keyOf(tiles[tile])),
];

const TILES = {
  "single characters": plain(fc.oneof(character, fc.constantFrom("", " ", "a", "#"))),
  "letters and blanks": plain(fc.constantFrom(..."abcdef1 ")),
  "any names": plain(anyName),
  "turned tiles": fc.oneof(turned, plain(anyName)),
};
const WRITERS = { "a.txt": writeText, "a.csv": writeCsv, "a.json": (map) => writeSavedMap(map) };

test.each(Object.keys(WRITERS).flatMap((name) => Object.keys(TILES).map((kind) => [kind, name])))(
  "%s come back from %s",
  async (kind, name) => {
    await fc.assert(
      fc.asyncProperty(mapsOf(TILES[kind]), async (map) => {
        const bytes = bytesOf(WRITERS[name](map));
        expect(contentOf(await readMap(name, memoryFiles({ [name]: bytes })))).toEqual(contentOf(map));
      }),
      FUZZ ? { numRuns: 1000 * FUZZ } : { numRuns: 1000, seed: 1 },
    );
  },
  120_000,
);

const drawn = (...rows) =>
  tileMap({
    width: rows[0].length,
    height: rows.length,
    depth: 1,
    topology: "square",
    tiles: rows.flatMap((row) => Array.from(row, (name) => ({ name, rotation: 0, flipped: false }))),
    cells: Uint8Array.from({ length: rows.length * rows[0].length }, (_, cell) => cell),
  });

test.each([
  [["   ", " # ", "   "]],
  [["a,a", "b,b"]],
  [["```", "a`a"]],
  [["z=0", "z=1"]],
  [["sep=;", "a;b;c"]],
  [["; a", "###"]],
  [["Vault", "#####", "#...#"]],
  [[["me@90", "me@example"]]],
])("loadMap gives back what save wrote of %j", async (rows) => {
  const [at, map] = [scratch(), drawn(...rows)];
  for (const name of ["a.txt", "a.csv"]) {
    await save(at(name), map);
    expect(contentOf(await loadMap(at(name)))).toEqual(contentOf(map));
  }
});

test("a name that UTF-8 cannot store is refused", () => {
  for (const write of [writeText, writeCsv]) expect(() => write(drawn(["\ud800"]))).toThrow("half of a character");
});
