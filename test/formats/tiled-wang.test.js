import { readWangSet } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { ART, CORNERS, file, layer, memory, tmx, wangTileset } from "./tiled-fixtures.js";

const read = (text, options, art = ART) => readWangSet(file("w.tsx", text), memory(art), options);
const idOf = ({ name }) => Number(name.split(":")[1]);

/** Every allowed `[a, b]` on a side, as tiles. */
function pairs({ tiles, rules, topology }, side) {
  const { classOf, starts, allowed } = rules[topology.sides.indexOf(side)];
  return tiles.flatMap((tile, index) =>
    Array.from(allowed.subarray(starts[classOf[index]], starts[classOf[index] + 1]), (other) => [tile, tiles[other]]),
  );
}

const ids = (model, side) => pairs(model, side).map((pair) => pair.map(idOf));
const where = (count, fits) =>
  [...Array(count).keys()].flatMap((a) => [...Array(count).keys()].filter((b) => fits(a, b)).map((b) => [a, b]));

const [NE, SE, SW, NW] = [0, 1, 2, 3];
/** Pairs of the sixteen corner tiles in which these corners of the first have the colours of those of the second. */
const sharing = (...corners) =>
  where(16, (a, b) => corners.every(([own, other]) => ((a >> own) & 1) === ((b >> other) & 1)));

describe("a Wang set", () => {
  const packed = (digits) => `0x${[...digits].reverse().join("")}`;
  const terrain = (id) => [NW, NE, SW, SE].map((bit) => (id >> bit) & 1);
  const head = { name: "w", tilewidth: 4, tileheight: 4, image: "t.png" };
  const old = (body) => `<tileset name="w" tilewidth="4" tileheight="4"><image source="t.png"/>${body}</tileset>`;

  test.each(
    Object.entries({
      TSX: wangTileset("corner", CORNERS),
      "TSX with stray edge colours": wangTileset(
        "Corner",
        CORNERS.map((digits, id) => 1 + (id % 2) + digits.slice(1)),
      ),
      TSJ: JSON.stringify({
        ...head,
        wangsets: [
          {
            type: "corner",
            colors: [{}, {}],
            wangtiles: CORNERS.map((digits, tileid) => ({ tileid, wangid: [...digits].map(Number) })),
          },
        ],
      }),
      "a map": tmx(1, 1, wangTileset("corner", CORNERS).replace("<tileset", '<tileset firstgid="7"')),
      "packed ids": old(
        `<wangsets><wangset><wangcornercolor/><wangcornercolor/>${CORNERS.map((digits, id) => `<wangtile tileid="${id}" wangid="${packed(digits)}"/>`).join("")}</wangset></wangsets>`,
      ),
      "old terrains": old(
        `<terraintypes><terrain/><terrain/></terraintypes>${CORNERS.map((_, id) => `<tile id="${id}" terrain="${terrain(id)}"/>`).join("")}`,
      ),
      "old terrains in JSON": JSON.stringify({
        ...head,
        terrains: [{}, {}],
        tiles: { ...CORNERS.map((_, id) => ({ terrain: terrain(id) })) },
      }),
    }),
  )("of corners gives its rules from %s", async (_, text) => {
    const model = await read(text);
    expect(ids(model, "east")).toEqual(sharing([NE, NW], [SE, SW]));
    expect(ids(model, "south")).toEqual(sharing([SW, NW], [SE, NE]));
  });

  test("of edges matches edges only, and a mixed one corners too", async () => {
    const wangids = ["11211111", "11111121", "11111122"];
    expect(ids(await read(wangTileset("edge", wangids)), "east").filter(([a]) => a === 0)).toEqual([
      [0, 1],
      [0, 2],
    ]);
    expect(ids(await read(wangTileset("mixed", wangids)), "east").filter(([a]) => a === 0)).toEqual([[0, 1]]);
  });

  test("gets an empty tile for sides without a colour", async () => {
    const fence = await read(wangTileset("edge", ["00100010"]));
    expect(pairs(fence, "east").map((pair) => pair.map(({ name }) => name))).toEqual([
      ["w:0", "w:0"],
      ["empty", "empty"],
    ]);
    expect(pairs(fence, "south").length).toBe(4);
  });

  test("weighs a tile by its probability and those of its colours", async () => {
    const { weights } = await read(
      wangTileset("corner", CORNERS, '<tile id="3" probability="8"/><tile id="4" probability="0"/>', 0.5),
    );
    expect([...weights.subarray(0, 5)]).toEqual([1, 0.5, 0.5, 2, 0]);
  });

  test.each([
    ["", "0"],
    ['hflip="1"', "0 f0"],
    ['vflip="1"', "0 f180"],
    ['hflip="1" vflip="1"', "0 180 f0 f180"],
    ['rotate="1"', "0 90 180 270"],
    ['rotate="1" vflip="1"', "0 90 180 270 f0 f90 f180 f270"],
    ['rotate="1" hflip="1" preferuntransformed="1"', "0 90 180 270"],
  ])("turns its tiles as <transformations %s> allows", async (allowed, forms) => {
    // The tile's picture has its colours in its corners, so the pictures of neighbours must agree.
    const data = new Uint8Array(64).fill(255).fill(9, 12, 15);
    const model = await read(
      wangTileset("corner", [CORNERS[1]], `<transformations ${allowed}/>`),
      {},
      { "t.png": { width: 4, height: 4, data } },
    );
    expect(model.tiles.map(({ rotation, flipped }) => (flipped ? "f" : "") + rotation).join(" ")).toBe(forms);
    const red = ({ image }, ...pixels) => pixels.map((pixel) => image.data[4 * pixel]).join();
    const matching = model.tiles.flatMap((a) =>
      model.tiles.filter((b) => red(a, 3, 15) === red(b, 0, 12)).map((b) => [a, b]),
    );
    expect(pairs(model, "east")).toEqual(matching);
  });

  test("takes the grid of a staggered map, where the top edge faces north-east", async () => {
    const on = (staggeraxis) =>
      read(
        tmx(1, 1, wangTileset("corner", CORNERS).replace("<tileset", '<tileset firstgid="1"') + layer([[0]]), {
          orientation: "staggered",
          staggeraxis,
        }),
      );
    const [rows, columns] = [await on("y"), await on("x")];
    expect(ids(rows, "northeast")).toEqual(sharing([NW, SW], [NE, SE]));
    expect(ids(rows, "east")).toEqual(sharing([NE, SW]));
    expect(ids(columns, "southwest")).toEqual(ids(rows, "northeast"));
    expect(ids(columns, "east")).toEqual(sharing([SE, NW]));
  });

  test.each([
    [old(""), {}, "there is no Wang set"],
    [wangTileset("corner", CORNERS), { set: "Sea" }, 'no Wang set "Sea"; the sets are "Land"'],
    [wangTileset("corner", ["01010103"]), {}, "w.tsx:5: a Wang id must be 8 colours from 0 to 2"],
    [wangTileset("corner", CORNERS, "", -1), {}, "w.tsx:4: a probability cannot be negative"],
    [wangTileset("corner", ["10101010"]), {}, "has a colour"],
  ])("names the cause of a fault (%#)", async (text, options, message) => {
    await expect(read(text, options)).rejects.toThrow(message);
  });
});
