import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { PNG } from "pngjs";
import { adjacentModel, solve, tileMap, toImage } from "tilewave";
import { examples } from "tilewave/gallery";
import { decodePng, encodePng, load, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";
import { CORPUS, namesOf, pairsOf, picture, png, samePicture, scratch, unpng } from "../support/files.js";

function chunk(type, data = []) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  return Buffer.concat([length, body, gzipSync(body).subarray(-8, -4).reverse()]);
}

/** An 8-bit grey file with this header and these unpacked bytes. */
function greyFile(width, height, bytes, { interlaced = 0, depth = 8 } = {}) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, 0, 0, 0, interlaced]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const signature = png(picture("r")).subarray(0, 8);
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.from(bytes))),
    chunk("IEND"),
  ]);
}

/** A valid file whose samples, filters and palette repeat `noise`. */
function noiseFile({ width, height, colorType, channels, depth, interlaced, hasKey }, noise) {
  let drawn = 0;
  const draw = (length) => Array.from({ length }, () => noise[drawn++ % noise.length]);
  const passes = interlaced ? ["0088", "4088", "0448", "2044", "0224", "1022", "0112"] : ["0011"];
  const rows = passes.flatMap(([left, top, across, down]) => {
    const rowBytes = Math.ceil((Math.ceil((width - left) / across) * channels * depth) / 8);
    const length = rowBytes > 0 ? Math.ceil((height - top) / down) : 0;
    return Array.from({ length }, () => [draw(1)[0] % 5, ...draw(rowBytes)]);
  });
  const start = greyFile(width, height, [], { depth, interlaced: Number(interlaced) });
  start[25] = colorType;
  // The first pixel is the same under every filter, so a key of its colour is met.
  const first = rows[0].slice(1);
  const key = depth === 16 ? first : first.flatMap((byte) => [0, byte >> (8 - depth)]);
  return Buffer.concat([
    start.subarray(0, 8),
    chunk("IHDR", start.subarray(16, 29)),
    ...(colorType === 3 ? [chunk("PLTE", draw(3 << depth))] : []),
    ...(hasKey && channels % 2 === 1 ? [chunk("tRNS", colorType === 3 ? draw(2) : key.slice(0, 2 * channels))] : []),
    chunk("IDAT", deflateSync(Buffer.from(rows.flat()))),
    chunk("IEND"),
  ]);
}

describe("reading", () => {
  const hasImageMagick = spawnSync("convert", ["-version"]).stdout?.includes("ImageMagick");

  test.skipIf(!CORPUS || !hasImageMagick)("every PngSuite file has the pixels that ImageMagick finds", () => {
    const folder = join(CORPUS, "pngsuite");
    const paths = readdirSync(folder, { recursive: true }).flatMap((name) =>
      name.endsWith(".png") ? join(folder, name) : [],
    );
    expect(paths).toHaveLength(161);
    // Calling the colours sRGB keeps ImageMagick from applying gamma.
    const wide = execFileSync(
      "convert",
      [...paths, "-set", "colorspace", "sRGB", "-depth", "16", "-endian", "MSB", "rgba:-"],
      { maxBuffer: 2 ** 26 },
    );
    const visible = (data) => data.map((value, at) => (data[at | 3] === 0 ? 0 : value));
    let offset = 0;
    for (const path of paths) {
      const { data } = decodePng(readFileSync(path));
      const expected = data.map((_, at) => Math.round(wide.readUInt16BE(offset + 2 * at) / 257));
      offset += 2 * data.length;
      expect(Buffer.from(visible(data)).equals(Buffer.from(visible(expected))), path).toBe(true);
    }
    expect(offset).toBe(wide.length);
  });

  test("takes an interlaced file, and bytes after the end", () => {
    const file = greyFile(2, 2, [0, 10, 0, 20, 0, 30, 40], { interlaced: 1 });
    const { data } = decodePng(Buffer.concat([file, Buffer.from("more")]));
    expect([...data.filter((_, at) => at % 4 === 0)]).toEqual([10, 20, 30, 40]);
  });

  test("takes an interlaced file whose samples share their bytes", () => {
    const { data } = decodePng(greyFile(2, 2, [0, 0x00, 0, 0x40, 0, 0xb0], { interlaced: 1, depth: 2 }));
    expect([...data.filter((_, at) => at % 4 === 0)]).toEqual([0, 85, 170, 255]);
  });

  test("undoes each filter, with and without alpha", () => {
    const pixels = new Int32Array(23 * 9).map((_, at) => Math.imul(at + 1, 0x9e3779b1) | 0xff000000);
    const image = { width: 23, height: 9, data: new Uint8ClampedArray(pixels.buffer) };
    for (const colorType of [2, 6]) {
      for (const filterType of [0, 1, 2, 3, 4]) {
        const file = PNG.sync.write({ ...image, data: Buffer.from(image.data) }, { colorType, filterType });
        expect(decodePng(file)).toEqual(image);
      }
    }
  });

  test("reads random files of every kind as pngjs does", () => {
    const kinds = [
      ...[1, 2, 4, 8, 16].map((depth) => ({ colorType: 0, channels: 1, depth })),
      ...[1, 2, 4, 8].map((depth) => ({ colorType: 3, channels: 1, depth })),
      ...[8, 16].flatMap((depth) => [
        { colorType: 2, channels: 3, depth },
        { colorType: 4, channels: 2, depth },
        { colorType: 6, channels: 4, depth },
      ]),
    ];
    const side = fc.integer({ min: 1, max: 19 });
    const noise = fc.uint8Array({ minLength: 97, maxLength: 97 });
    for (const kind of kinds) {
      fc.assert(
        fc.property(side, side, fc.boolean(), fc.boolean(), noise, (width, height, interlaced, hasKey, bytes) => {
          const file = noiseFile({ ...kind, width, height, interlaced, hasKey }, bytes);
          expect(samePicture(decodePng(file), unpng(file))).toBe(true);
        }),
        { seed: 1, numRuns: 40 },
      );
    }
  });

  test("takes bytes after the packed pixels, and a transparent colour in a picture of one pixel", () => {
    const file = Buffer.concat([
      greyFile(1, 1, [0, 7]).subarray(0, 33),
      chunk("tRNS", [0, 7]),
      chunk("IDAT", Buffer.concat([deflateSync(Buffer.from([0, 7])), Buffer.from("more")])),
      chunk("IEND"),
    ]);
    expect([...decodePng(file).data]).toEqual([0, 0, 0, 0]);
  });

  test("a tall picture takes no memory for each row", () => {
    const at = scratch({ "a.png": greyFile(1, 2 ** 22, Buffer.alloc(2 ** 23)) });
    const script = `require("tilewave/node").loadImage(process.argv[1]).then(({ height }) => console.log(height))`;
    const words = ["--max-old-space-size=50", "-e", script, at("a.png")];
    expect(execFileSync(process.execPath, words, { cwd: PROJECT, encoding: "utf8" })).toBe(`${2 ** 22}\n`);
  });

  const good = greyFile(2, 1, [0, 1, 2]);
  test.each([
    ["another format", Buffer.from("GIF89a and so on"), /^a\.png: this is not a PNG file/],
    ["a cut header", good.subarray(0, 20), /^a\.png, byte 20: the file is cut short/],
    ["a cut chunk", good.subarray(0, 45), /^a\.png, byte 33: the file is cut short/],
    ["a wrong checksum", Buffer.concat([good.subarray(0, 29), Buffer.from("oops"), good.subarray(33)]), /checksum/],
    ["no width", greyFile(0, 1, [0]), /cannot be 0×1/],
    ["a depth that PNG lacks", greyFile(1, 1, [0, 0], { depth: 3 }), /no colour type 0 at 3 bits/],
    ["too few pixels", greyFile(2, 2, [0, 1, 2]), /holds 3 bytes, not the 6 expected/],
    ["an unknown filter", greyFile(2, 1, [9, 1, 2]), /damaged/],
    [
      "data that unpacks to far more",
      greyFile(2, 2, Buffer.alloc(2 ** 25), { interlaced: 1 }),
      /more than the 7 bytes/,
    ],
    ["a huge size", greyFile(2 ** 30, 2 ** 30, [0]), /byte 16: .* more than the limit/],
  ])("refuses %s", (_, bytes, message) => {
    expect(() => decodePng(bytes, "a.png")).toThrow(message);
  });
});

describe("writing", () => {
  test("keeps every pixel, with the smallest palette that fits", async () => {
    const sizes = fc.integer({ min: 1, max: 40 });
    const colorCounts = fc.constantFrom(1, 2, 3, 4, 5, 16, 17, 256, 257);
    await fc.assert(
      fc.asyncProperty(sizes, sizes, colorCounts, async (width, height, colors) => {
        const pixels = new Int32Array(width * height).map((_, at) => Math.imul((at % colors) + 1, 0x9e3779b1));
        const image = { width, height, data: new Uint8ClampedArray(pixels.buffer) };
        const bytes = await encodePng(image);
        expect(samePicture(unpng(bytes), image)).toBe(true);
        const used = new Set(pixels).size;
        expect([bytes[24], bytes[25]]).toEqual(
          used > 256 ? [8, 6] : [[1, 2, 4, 8].find((bits) => used <= 2 ** bits), 3],
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  const mapOf = (model, size) => solve(model, { ...size, seed: 1 }).map;
  const manyColors = Array.from({ length: 300 }, (_, i) => ({ name: `${i}`, rotation: 0, flipped: false }));
  const noise = (width, height) =>
    tileMap({
      width,
      height,
      depth: 1,
      topology: "square",
      tiles: manyColors,
      cells: new Uint16Array(width * height).map((_, i) => (i * 7) % 300),
    });
  const hexes = (size) => mapOf(adjacentModel(["abab", "baab"], { topology: "hex", periodicInput: true }), size);
  test.each([
    ["pixels", () => mapOf(examples.caves.model(), { width: 33, height: 17 }), {}],
    ["scaled pixels over several bands", () => mapOf(examples.caves.model(), { width: 99, height: 70 }), { scale: 21 }],
    ["tiles", () => mapOf(examples.kingdom.model(), { width: 7, height: 5 }), { scale: 3 }],
    ["more colours than a palette holds", () => noise(41, 23), { scale: 2 }],
    ["other colours", () => noise(5, 5), { colors: { 0: "#123" } }],
    ["hexagons", () => hexes({ width: 9, height: 6 }), { scale: 4 }],
    ["hexagons over several bands", () => hexes({ width: 40, height: 40 }), { scale: 32 }],
    [
      "a volume",
      () => tileMap({ ...noise(6, 12), height: 4, depth: 3, topology: "cube" }),
      { view: "isometric", scale: 2 },
    ],
  ])("draws %s as toImage does", async (_, make, options) => {
    const [map, path] = [make(), scratch()("map.png")];
    await save(path, map, options);
    expect(samePicture(unpng(readFileSync(path)), toImage(map, options))).toBe(true);
  });
});

describe("tileSize", () => {
  const image = picture("rgbbrg", "grbbgr", "bbrg..", "bbgr..");

  test("cuts a picture into tiles that draw it again", async () => {
    const map = await loadMap(scratch({ "a.png": png(image) })("a.png"), { tileSize: 2 });
    expect(namesOf(map)).toEqual([
      ["0", "1", "0"],
      ["1", "0", "2"],
    ]);
    expect(toImage(map)).toEqual(image);
  });

  test("gives equal pieces of several pictures one name", async () => {
    const at = scratch({ "a.png": png(picture("rgbb")), "b.png": png(picture("bbkk")) });
    const model = await load([at("a.png"), at("b.png")], { tileSize: { width: 2, height: 1 } });
    expect(pairsOf(model)).toEqual(["0 east 1", "1 east 2", "1 west 0", "2 west 1"]);
  });

  test("must fit in the picture", async () => {
    await expect(load(scratch({ "a.png": png(image) })("a.png"), { tileSize: 5 })).rejects.toThrow(
      /a\.png: a picture of 6×4 holds no tile of 5×5/,
    );
  });
});
