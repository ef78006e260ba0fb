import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { adjacentModel } from "tilewave";
import { isTiledTransposed, readTiledMap, writeTmj, writeTmx } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import {
  ART,
  attributes,
  bytesOf,
  D,
  file,
  gidsOf,
  H,
  layer,
  memory,
  namesOf,
  picture,
  R,
  TILESET,
  tmx,
  V,
} from "./tiled-fixtures.js";

const read = (text, options, contents = ART, name = "in.tmx") =>
  readTiledMap(file(name, text), memory(contents), options);

const ROWS = [
  [1, 2, 0],
  [16, 2 + H, 1],
];
const NAMES = [
  ["t:0", "t:1", "empty"],
  ["t:15", "t:1", "t:0"],
];
const PLAIN = tmx(3, 2, TILESET + layer(ROWS));
const packed = (gids) => Buffer.from(Uint32Array.from(gids).buffer);
const PACKED = packed(ROWS.flat());

/** One frame with one raw block. */
const zstd = (bytes, header = [0x20, bytes.length]) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...header, ((bytes.length << 3) | 1) & 255, bytes.length >> 5, 0, ...bytes]);

const encoded = (bytes, compression = "", width = 3, height = 2) =>
  tmx(
    width,
    height,
    `${TILESET}<layer name="Ground"><data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n</data></layer>`,
  );

const tmj = (fields) =>
  JSON.stringify(
    {
      type: "map",
      width: 3,
      height: 2,
      tilewidth: 4,
      tileheight: 4,
      tilesets: [{ firstgid: 1, name: "t", tilewidth: 4, tileheight: 4, image: "t.png" }],
      layers: [{ type: "tilelayer", name: "Ground", width: 3, height: 2, ...fields }],
    },
    null,
    1,
  );

describe("a Tiled map", () => {
  test.each(
    Object.entries({
      CSV: PLAIN,
      elements: tmx(
        3,
        2,
        `${TILESET}<layer><data>${ROWS.flat()
          .map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>"))
          .join("")}</data></layer>`,
      ),
      base64: encoded(PACKED),
      zlib: encoded(deflateSync(PACKED), "zlib"),
      gzip: encoded(gzipSync(PACKED), "gzip"),
      zstd: encoded(zstd(PACKED), "zstd"),
      "zstd of unstated size": encoded(zstd(PACKED, [0, 0x58]), "zstd"),
      JSON: tmj({ data: ROWS.flat() }),
      "JSON with zlib": tmj({ encoding: "base64", compression: "zlib", data: deflateSync(PACKED).toString("base64") }),
      "a byte-order mark, CRLF and blank lines": `\ufeff\r\n${PLAIN.replaceAll("\n", "\r\n")}\r\n\r\n`,
      "JSON with a byte-order mark and other case": `\ufeff${tmj({ Type: "TileLayer", DATA: ROWS.flat() })}\r\n`,
      "other case and stray spaces": PLAIN.replace('encoding="csv"', 'Encoding=" CSV "')
        .replace("orthogonal", "Orthogonal")
        .replaceAll("layer", "LAYER")
        .replaceAll(",", " , "),
      semicolons: PLAIN.replaceAll(",", ";"),
      tabs: PLAIN.replaceAll(",", "\t"),
    }),
  )("reads the same from %s", async (_, text) => {
    const map = await read(text);
    expect(namesOf(map)).toEqual(NAMES);
    expect(gidsOf(writeTmj(map))).toEqual([ROWS.flat()]);
  });

  // Made by `zstd --check`.
  test.each([
    [1, "KLUv/QRYIQAAAQAAAFFTyx8="],
    [2, "KLUv/QRYQQAAAQAAAAIAAAA6GOQe"],
    [7, "KLUv/QRY4QAAAQAAAAIAAAAFAAAACgAAAAQAAAANAAAACwAAAO0RZw0="],
    [8, "KLUv/QRYAQEAAQAAAAIAAAAFAAAACgAAAAQAAAANAAAACwAAAAsAAAC0BPAi"],
    [9, "KLUv/QRYIQEAAQAAAAIAAAAFAAAACgAAAAQAAAANAAAACwAAAAsAAAANAAAAhebrHQ=="],
    [23, "KLUv/QRYZQEA+AEAAAACAAAABQAAAAoAAAAEAAAADQAAAAsNCgIAAAAEAK8qdJS7m4616/DybGxk"],
  ])("tests the checksum of a zstd layer of %i cells", async (width, base64) => {
    const frame = Buffer.from(base64, "base64");
    const ids = Array.from({ length: width }, (_, at) => 1 + ((at * at) % 13));
    expect(gidsOf(writeTmj(await read(encoded(frame, "zstd", width, 1))))).toEqual([ids]);
    frame[frame.length - 1] ^= 1;
    await expect(read(encoded(frame, "zstd", width, 1))).rejects.toThrow("its checksum is wrong");
  });

  test("gives flip flags as a flip and a turn", async () => {
    const flags = [0, D + H, H + V, D + V, H, D + H + V, V, D];
    const map = await read(tmx(9, 1, TILESET + layer([[...flags, R].map((flag) => flag + 1)])));
    expect(map.tiles.map(({ rotation, flipped }) => [flipped, rotation])).toEqual(
      [false, true].flatMap((flipped) => [0, 90, 180, 270].map((rotation) => [flipped, rotation])),
    );
    expect(map.get(8, 0)).toBe(map.get(0, 0));
  });

  const LAYERED = tmx(
    3,
    1,
    `${TILESET}${layer([[1, 1, 0]])}<objectgroup name="Things"/><group name="Above">${layer([[0, 5 + V, 5]], { name: "Trees" })}</group>`,
  );

  test("makes a tile of each stack of layers", async () => {
    expect(namesOf(await read(LAYERED))).toEqual([["t:0", "t:0+t:4@f180", "+t:4"]]);
    expect(namesOf(await read(LAYERED, { layers: ["Above"] }))).toEqual([["empty", "t:4", "t:4"]]);
    expect(namesOf(await read(LAYERED, { layers: ["Ground"], empty: "hole" }))).toEqual([["t:0", "t:0", ""]]);
    await expect(read(LAYERED, { layers: ["Sky"] })).rejects.toThrow(
      'no tile layer "Sky"; the layers are "Ground", "Above", "Trees"',
    );
  });

  test("needs no picture with images: false", async () => {
    expect(namesOf(await read(PLAIN, { images: false }, {}))).toEqual(NAMES);
  });

  const chunk = (x, y, rows) =>
    `<chunk${attributes({ x, y, width: rows[0].length, height: rows.length })}>${rows}</chunk>`;
  const infinite = (chunks, extra) =>
    tmx(99, 99, `${TILESET}<layer><data encoding="csv">${chunks}</data></layer><layer><data encoding="csv"/></layer>`, {
      infinite: 1,
      ...extra,
    });

  test("is cropped to what is drawn if it is infinite", async () => {
    const map = await read(
      infinite(
        chunk(-2, -2, [
          [0, 0],
          [0, 1],
        ]) +
          chunk(0, 0, [
            [0, 2],
            [0, 0],
          ]),
      ),
    );
    expect(namesOf(map)).toEqual([
      ["t:0", "empty", "empty"],
      ["empty", "empty", "t:1"],
    ]);
    expect(JSON.parse(bytesOf(writeTmj(map)))).toMatchObject({ infinite: false, width: 3, height: 2 });
  });

  test("keeps the neighbours of staggered cells, whichever lines are shifted", async () => {
    const hex = (staggeraxis, staggerindex) => ({ orientation: "hexagonal", staggeraxis, staggerindex });
    const body =
      TILESET +
      layer([
        [1, 2],
        [3, 4],
      ]);
    expect(namesOf(await read(tmx(2, 2, body, hex("y", "even"))))).toEqual([
      ["", ""],
      ["t:0", "t:1"],
      ["t:2", "t:3"],
    ]);
    expect(namesOf(await read(infinite(chunk(0, -1, [[1]]), hex("y", "odd"))))).toEqual([[""], ["t:0"]]);
    const columns = await read(tmx(2, 2, body, hex("x", "even")));
    expect(namesOf(columns)).toEqual([
      ["", ""],
      ["t:0", "t:2"],
      ["t:1", "t:3"],
    ]);
    expect([columns.topology, isTiledTransposed(columns)]).toEqual(["hex", true]);
    expect(gidsOf(writeTmj(columns))).toEqual([[0, 1, 2, 0, 3, 4]]);
  });

  test("comes back whole from TMX and TMJ", async () => {
    const gid = fc.tuple(fc.nat(16), fc.nat(7)).map(([id, flags]) => id && id + flags * D);
    const layers = fc.array(fc.array(gid, { minLength: 12, maxLength: 12 }), { minLength: 1, maxLength: 3 });
    const survives = fc.asyncProperty(layers, fc.constantFrom(writeTmx, writeTmj), async (planes, write) => {
      const body = planes.map((gids) => layer([gids.slice(0, 6), gids.slice(6)])).join("");
      const again = await read(bytesOf(write(await read(tmx(6, 2, TILESET + body)))));
      expect(gidsOf(writeTmj(again))).toEqual(planes);
    });
    await fc.assert(survives, { seed: 1, numRuns: 40 });
  });

  test("is written from several samples with other tile sets and layers", async () => {
    const other = TILESET.replace('name="t"', 'name="u"').replace("t.png", "u.png");
    const art = { ...ART, "u.png": picture(16, 16, 9) };
    const second = tmx(
      2,
      1,
      other +
        TILESET.replace('firstgid="1"', 'firstgid="50"') +
        layer([[52, 3]]) +
        layer([[0, 4 + H]], { name: "Top" }),
    );
    const { tiles } = adjacentModel([await read(tmx(1, 1, TILESET + layer([[2]]))), await read(second, {}, art)]);
    const map = { width: 3, height: 1, depth: 1, cells: Uint8Array.of(0, 1, 2), tiles, topology: "square" };
    expect(gidsOf(writeTmj(map))).toEqual([
      [2, 3, 19],
      [0, 0, 20 + H],
    ]);
    expect(namesOf(await read(bytesOf(writeTmx(map)), {}, art))).toEqual([["t:1", "t:2", "u:2+u:3@f0"]]);
  });

  test.each([
    ["a cut file", PLAIN.slice(0, -20), /in\.tmx:\d+: malformed XML/],
    ["cut JSON", tmj({ data: ROWS.flat() }).slice(0, -9), /in\.tmx.*malformed JSON/],
    ["another kind of file", "<set/>", "expected <map>, not <set>"],
    [
      "too few tiles",
      tmx(3, 2, TILESET + layer([[1, 2, 3]], { height: 2 })),
      'in.tmx:4: the layer "Ground" holds 3 tiles where its size asks for 6',
    ],
    ["a word among the ids", PLAIN.replace("16,", "x,"), '"x" stands among the tile ids'],
    ["a fraction among JSON ids", tmj({ data: [1, 2.5] }), "layers[0].data[1]: expected a tile id"],
    ["a tile past its picture", tmx(1, 1, TILESET + layer([[17]])), "t.png holds only 16 tiles of 4×4"],
    ["no tile set", tmx(1, 1, layer([[1]])), "tile 1, which is in none of its tile sets"],
    [
      "a missing tile set",
      tmx(1, 1, `<tileset firstgid="1" source="../a.tsx"/>${layer([[1]])}`),
      "in.tmx:3: ../a.tsx: there is no such file",
    ],
    ["no tile layer", tmx(1, 1, TILESET), "no tile layer"],
    ["an unknown orientation", PLAIN.replace("orthogonal", "round"), '"orientation" must be one of'],
    ["an unknown compression", encoded(PACKED, "lzma"), '"compression" must be one of'],
    ["damaged zlib", encoded(deflateSync(PACKED).subarray(0, 12), "zlib"), "compressed data"],
    ["a bomb", encoded(deflateSync(Buffer.alloc(2 ** 24)), "zlib"), "more than the 24 bytes expected"],
    ["a huge zstd window", encoded(zstd(PACKED, [0, 0xa0]), "zstd"), "not one zstd frame"],
    ["an empty infinite map", infinite(""), "has no tiles"],
  ])("names the cause for %s", async (_, text, message) => {
    const error = await read(text).catch((thrown) => thrown);
    expect(error.code).toBe("bad-input");
    expect(error.message).toMatch(message);
  });

  test.each([
    ["a declared size", encoded(deflateSync(PACKED), "zlib", 100_000, 100_000)],
    ["chunks far apart", infinite(chunk(0, 0, [[1]]) + chunk(1e6, 1e6, [[1]]))],
    ["too many tiles", encoded(packed(Array.from({ length: 300 * 300 }, (_, at) => at)), "", 300, 300)],
    ["deep groups", tmx(1, 1, "<group>".repeat(200) + "</group>".repeat(200))],
    ["very deep groups", tmx(1, 1, "<group>".repeat(50_000) + "</group>".repeat(50_000))],
    ["deep JSON", `${'{"layers":['.repeat(5000)}${"]}".repeat(5000)}`],
  ])("is refused at a limit for %s", async (_, text) => {
    await expect(read(text)).rejects.toMatchObject({ code: "too-large" });
  });
});

describe("references in the output", () => {
  const external = tmx(
    1,
    1,
    `<properties><property name="music" type="file" value="../sound/a.ogg"/></properties>
    <tileset firstgid="1" source="..\\sets\\t.tsx"/>${TILESET.replace('firstgid="1"', 'firstgid="17"')}${layer([[1]])}`,
  );
  const at = (root) => read(external, { images: false }, { [`${root}sets/t.tsx`]: TILESET }, `${root}maps/in.tmx`);

  test.each([
    ["", "maps/out.tmj", "../", ""],
    ["/game/", "/game/out.tmj", "", "maps/"],
    ["/game/", "/build/a/out.tmj", "../../game/", "../../game/maps/"],
    ["C:/game/", "C:\\game\\maps\\new\\out.tmj", "../../", "../"],
    ["C:/game/", "D:\\out.tmj", "C:/game/", "C:/game/maps/"],
  ])("lead from %j to %j", async (root, name, toRoot, toMaps) => {
    const { tilesets, properties } = JSON.parse(bytesOf(writeTmj(await at(root), { name, tilesets: "refer" })));
    expect(tilesets[0]).toEqual({ firstgid: 1, source: `${toRoot}sets/t.tsx` });
    expect([tilesets[1].image, properties[0].value]).toEqual([`${toMaps}t.png`, `${toRoot}sound/a.ogg`]);
  });

  test("are refused where the way is unknown", async () => {
    const map = await at("");
    expect(() => bytesOf(writeTmx(map, { name: "../out.tmx" }))).toThrow("absolute paths");
  });

  test("survive JSON and structured cloning of the tiles", async () => {
    const map = await at("/game/");
    const expected = bytesOf(writeTmx(map)).toString();
    for (const tiles of [structuredClone(map.tiles), JSON.parse(JSON.stringify(map.tiles))]) {
      expect(bytesOf(writeTmx({ ...map, tiles })).toString()).toBe(expected);
    }
  });
});

describe("a map with art of its own", () => {
  const names = ["__proto__", "=1+1", '<b>&"', "雪", "two\nlines"];
  const { tiles } = adjacentModel([names]);
  const map = {
    width: 5,
    height: 1,
    depth: 2,
    cells: Uint8Array.of(0, 1, 2, 3, 4, 4, 3, 2, 1, 0),
    tiles,
    topology: "cube",
  };

  test("gets a picture, a layer for each z, and its names as text", async () => {
    const output = writeTmx(map, { name: "out/a&b.tmx" });
    const [{ name, image }] = output.sideFiles;
    expect(name).toBe("a&b.tiles.png");
    const again = writeTmj(await read(bytesOf(output), {}, { "out/a&b.tiles.png": image }, "out/a&b.tmx"));
    const { tilesets, layers } = JSON.parse(bytesOf(again));
    expect(tilesets[0].tiles.map(({ properties }) => properties[0].value)).toEqual(names);
    expect(layers.map(({ data }) => data)).toEqual([
      [1, 2, 3, 4, 5],
      [5, 4, 3, 2, 1],
    ]);
  });

  test("streams in chunks if it is large", () => {
    const cells = new Uint8Array(1500 * 1500).map((_, at) => at % 5);
    const chunks = [...writeTmj({ ...map, width: 1500, height: 1500, depth: 1, cells }).chunks];
    expect(Math.max(...chunks.map((chunk) => chunk.length))).toBeLessThan(2 ** 21);
    expect(gidsOf({ chunks })[0].every((gid, at) => gid === 1 + (at % 5))).toBe(true);
  });

  test("is refused if it is a graph", () => {
    expect(() => writeTmx({ ...map, topology: "graph" })).toThrow("no grid");
  });
});
