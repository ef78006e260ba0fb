import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { solve, TilewaveError } from "tilewave";
import { decodePicture } from "tilewave/formats";
import { load, loadImage, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { picture, png, scratch, unpng } from "../support/files.js";

const fixture = (name) => new URL(`fixtures/pictures/${name}`, import.meta.url);
const decode = (bytes) => decodePicture({ name: "a", bytes });

/** Little-endian numbers of these sizes in bytes, as in `pack("2 1", 5, 6)`. Those that are left out are 0. */
const pack = (sizes, ...values) =>
  Buffer.from(
    sizes
      .split(" ")
      .flatMap((size, at) => Array.from({ length: size }, (_, byte) => (byte < 4 ? values[at] >> (8 * byte) : 0))),
  );
const chunk = (type, ...parts) =>
  Buffer.concat([pack("4 2", 6 + Buffer.concat(parts).length, type), ...parts.map((part) => Buffer.from(part))]);
const layer = ({ flags = 1, type = 0, level = 0, opacity = 255 } = {}) =>
  chunk(0x2004, pack("2 2 2 6 1 3 2 4", flags, type, level, 0, opacity));
const cel = (index, { width, height, data }, { x = 0, y = 0, z = 0, type = 2 } = {}) =>
  chunk(
    0x2005,
    pack("2 2 2 1 2 2 5 2 2", index, x, y, 255, type, z, 0, width, height),
    type === 2 ? deflateSync(Buffer.from(data)) : Buffer.from(data),
  );
const aseprite = (width, height, chunks, depth = 32) =>
  Buffer.concat([
    pack("4 2 2 2 2 2 4 110", 0, 0xa5e0, 1, width, height, depth, 1),
    pack("4 2 2 8", 0, 0xf1fa, chunks.length),
    ...chunks,
  ]);

const TILES = deflateSync(picture("..", "..", "rg", "bk").data);
const TILEMAP = aseprite(6, 2, [
  chunk(0x2023, pack("4 4 4 2 2 16 2 4", 0, 2, 2, 2, 2, 0, 0, TILES.length), TILES),
  layer({ type: 2 }),
  chunk(
    0x2005,
    pack("2 2 2 1 2 7 2 2 2 4 4 4 4 10", 0, 0, 0, 255, 3, 0, 3, 1, 32, 2 ** 29 - 1, 2 ** 31, 2 ** 30, 2 ** 29),
    deflateSync(pack("4 4 4", 1, 1 + 2 ** 31, 1 + 2 ** 29)),
  ),
]);

describe("Aseprite", () => {
  test("lays the visible layers over each other", async () => {
    const layers = [layer(), layer(), layer({ type: 1, flags: 0 }), layer({ level: 1 }), layer({ flags: 65 }), layer()];
    const cels = [
      cel(0, picture("rrr", "rr.")),
      cel(1, picture("gg", "g."), { x: -1, type: 0 }),
      cel(3, picture("kkk")),
      cel(4, picture("kkk")),
      cel(5, picture("bb"), { x: 1, y: 1, z: -9 }),
    ];
    expect(await decode(aseprite(3, 2, [...layers, ...cels]))).toEqual(picture("grr", "rrb"));
  });

  test("applies a layer's opacity", async () => {
    const { data } = await decode(aseprite(1, 1, [layer({ opacity: 51 }), cel(0, picture("r"))]));
    expect([...data]).toEqual([255, 0, 0, 51]);
  });

  test("reads grey and indexed colours, whose first is clear except on a background", async () => {
    const grey = cel(0, { width: 2, height: 1, data: [255, 255, 0, 255] });
    expect(await decode(aseprite(2, 1, [layer(), grey], 16))).toEqual(picture("wk"));
    const indexed = cel(0, { width: 2, height: 1, data: [0, 1] });
    const palette = chunk(0x2019, pack("4 4 4 8 2 4 2 4", 2, 0, 1, 0, 0, 0xff0000ff, 0, 0xff00ff00));
    const oldPalette = chunk(0x0004, pack("2 1 1 3 3", 1, 0, 2, 0xff, 0xff00));
    expect(await decode(aseprite(2, 1, [palette, layer(), indexed], 8))).toEqual(picture(".g"));
    expect(await decode(aseprite(2, 1, [oldPalette, layer({ flags: 9 }), indexed], 8))).toEqual(picture("rg"));
  });

  test("draws a tilemap layer with its flips", async () => {
    expect(await decode(TILEMAP)).toEqual(picture("rggrrb", "bkkbgk"));
  });

  test("is the art of a Tiled map", async () => {
    const at = scratch();
    await save(at("new.png"), solve(await load(fixture("level.tmx")), { width: 8, height: 6, seed: 1 }).map);
    const [drawn, art] = [unpng(readFileSync(at("new.png"))), await loadImage(fixture("tiles.aseprite"))];
    expect([drawn.width, drawn.height]).toEqual([128, 96]);
    // The corner is the second tile, as in the example.
    expect(drawn.data.subarray(0, 64)).toEqual(art.data.subarray(64, 128));
    expect(drawn.data[3]).toBe(255);
  });

  test("a folder of such files is a tile set, but PNG files beside them come first", async () => {
    const tile = aseprite(2, 2, [layer(), cel(0, picture("rr", "rr"))]);
    const flat = png(picture("gg", "gg"));
    const at = scratch({ "a/c.ase": tile, "a/d.ase": tile, "b/c.ase": tile, "b/e.png": flat, "b/f.png": flat });
    const namesIn = async (folder) => (await load(at(folder), { model: "tiled" })).tiles.map(({ name }) => name);
    expect([await namesIn("a"), await namesIn("b")]).toEqual([
      ["c", "d"],
      ["e", "f"],
    ]);
  });
});

test.each([
  ["lossless.webp", 0, true],
  ["lossy.webp", 12, true],
  ["opaque.webp", 12, false],
  ["plain.jpg", 12, false],
])("%s has the pixels of its source", async (name, mostError, hasAlpha) => {
  const [source, read] = [unpng(readFileSync(fixture("source.png"))), await loadImage(fixture(name))];
  expect([read.width, read.height]).toEqual([24, 16]);
  const errors = Array.from(source.data, (value, at) => read.data[at] - (at % 4 === 3 && !hasAlpha ? 255 : value));
  expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(mostError);
});

test("refuses a picture past the limit, and an animation", async () => {
  const extended = (flags, side) =>
    Buffer.concat([Buffer.from("RIFF....WEBPVP8X"), pack("4 4 3 3", 10, flags, side, side)]);
  await expect(decode(extended(0, 9000))).rejects.toMatchObject({ code: "too-large" });
  await expect(decode(aseprite(9000, 9000, []))).rejects.toMatchObject({ code: "too-large" });
  await expect(decode(extended(2, 9))).rejects.toThrow("a: an animated WebP file cannot be read");
});

test("a damaged file gives a picture or an error of ours", async () => {
  const files = [TILEMAP, ...["lossless.webp", "lossy.webp", "plain.jpg"].map((name) => readFileSync(fixture(name)))];
  const damage = fc.asyncProperty(
    fc.constantFrom(...files),
    fc.nat(),
    fc.nat(7),
    fc.boolean(),
    async (file, at, bit, cut) => {
      const bytes = Buffer.from(file);
      bytes[at % file.length] ^= 1 << bit;
      const result = await decode(cut ? file.subarray(0, at % file.length) : bytes).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(TilewaveError);
      else expect(result.data.length).toBe(4 * result.width * result.height);
    },
  );
  await fc.assert(damage, { seed: 1, numRuns: 200 });
});
