import { join } from "node:path";
import { adjacentModel, inpaint, solve } from "tilewave";
import { readTiledDraft, readTiledMap, readWangSet, writeTmj, writeTmx } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import {
  ART,
  bytesOf,
  CORNERS,
  differences,
  file,
  FURNISHED,
  gidsOf,
  H,
  inFolder,
  layer,
  memory,
  namesOf,
  rasterize,
  save,
  skipTiled,
  TILESET,
  tmx,
  wangTileset,
} from "./tiled-fixtures.js";

const WANG = wangTileset("corner", CORNERS);
const files = memory({ ...ART, "w.tsx": WANG });
const wang = await readWangSet(file("w.tsx", WANG), files);
const read = (text, model = wang, options = {}) => readTiledDraft(file("in.tmx", text), files, model, options);

/** Stands in for the solver: puts one tile in every hole. */
function fill(draft, { tiles }, filler) {
  const { map } = draft;
  const numbers = map.tiles.map((tile) => (tile.name === "" ? filler : tiles.indexOf(tile)));
  return draft.complete({ ...map, tiles, cells: map.cells.map((cell) => numbers[cell]) });
}

describe("a partly drawn map", () => {
  test("is read from the layer that holds the model's tiles, as those tiles", async () => {
    const { map } = await read(FURNISHED);
    expect(namesOf(map)).toEqual([
      ["w:15", "", ""],
      ["", "", "w:0"],
    ]);
    expect(map.get(0, 0)).toBe(wang.tiles[15]);
  });

  test("keeps everything else when it is completed", async () => {
    const done = fill(await read(FURNISHED), wang, 2);
    const json = JSON.parse(bytesOf(writeTmj(done)));
    expect(json.properties.map(({ value }) => value)).toEqual(["two\nlines & more", 3, { flies: true, speed: 1.5 }]);
    expect(json.tilesets[0]).toMatchObject({
      transformations: { hflip: true },
      tiles: [{ type: "shore", objectgroup: { objects: [{ y: 1 }] }, animation: [{ tileid: 1 }, { duration: 90 }] }],
      wangsets: [{ colors: [{ name: "grass" }, { name: "sand" }] }],
    });
    const objects = [
      { gid: 20 },
      { polygon: [{}, { x: 6.5, y: -1 }, {}] },
      { ellipse: true },
      { text: { text: "a < b", wrap: true } },
    ];
    expect(json.layers).toMatchObject([
      { type: "imagelayer", image: "t.png" },
      { name: "Below", data: [17, 0, 0, 0, 0, 18] },
      { type: "group", layers: [{ id: 4, data: [16, 3, 3, 3, 3, 1] }, { objects }] },
    ]);
    for (const write of [writeTmx, writeTmj]) {
      expect(JSON.parse(bytesOf(writeTmj(fill(await read(bytesOf(write(done))), wang, 0))))).toEqual(json);
    }
  });

  test("keeps a Wang tile that was flipped, and continues its colours", async () => {
    // Sand in the north-east, flipped, is sand in the north-west: tile 8.
    const draft = await read(tmx(2, 1, `<tileset firstgid="1" source="w.tsx"/>${layer([[2 + H, 0]])}`));
    expect(namesOf(draft.map)).toEqual([["w:8", ""]]);
    expect(gidsOf(writeTmj(fill(draft, wang, 0)))).toEqual([[2 + H, 1]]);
  });

  test("gains the tile set and the layers that it lacks", async () => {
    expect(
      JSON.parse(bytesOf(writeTmj(fill(await read(tmx(2, 1, TILESET + layer([[0, 0]]))), wang, 1)))),
    ).toMatchObject({
      tilesets: [{ name: "t" }, { firstgid: 17, name: "w", image: "t.png" }],
      layers: [{ data: [18, 18] }],
    });
    const sample = tmx(2, 1, TILESET + layer([[1, 2]]) + layer([[0, 3]], { name: "Top" }));
    const model = adjacentModel(await readTiledMap(file("sample.tmx", sample), files));
    const draft = await read(tmx(2, 1, TILESET + layer([[0, 1]])), model);
    expect(gidsOf(writeTmj(fill(draft, model, 1)))).toEqual([
      [2, 1],
      [3, 0],
    ]);
  });

  const chunks =
    '<chunk x="-3" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="1" height="1">2</chunk>';
  const infinite = (extra) =>
    tmx(
      9,
      9,
      `<tileset firstgid="1" source="w.tsx"/><layer name="Ground"><data encoding="csv">${chunks}</data></layer><layer name="Later" width="9" height="9"><data encoding="csv"/></layer>`,
      { infinite: 1, ...extra },
    );
  const GRIDS = [
    {},
    ...["x", "y"].flatMap((staggeraxis) =>
      ["odd", "even"].map((staggerindex) => ({ orientation: "staggered", staggeraxis, staggerindex })),
    ),
  ];

  test.each(GRIDS)("is filled where it lies if it is infinite, on the grid %j", async (grid) => {
    const model = await readWangSet(file("in.tmx", infinite(grid)), files);
    const json = JSON.parse(bytesOf(writeTmj(fill(await read(infinite(grid), model), model, 8))));
    expect(json).toMatchObject({ infinite: true, ...grid });
    expect(json.layers.map((one) => one.chunks)).toEqual([
      [{ x: -2, y: -1, width: 3, height: 2, data: [1, 9, 9, 9, 9, 2] }],
      [],
    ]);
  });

  test("may be the output of a model that did not come from Tiled", async () => {
    const model = adjacentModel(["ab<"]);
    const output = writeTmx({
      width: 3,
      height: 1,
      depth: 1,
      cells: Uint8Array.of(2, 1, 0),
      tiles: model.tiles,
      topology: "square",
    });
    const draft = await read(bytesOf(output).toString().replace("3,2,1", "3,0,1"), model);
    expect(namesOf(draft.map)).toEqual([["<", "", "a"]]);
    expect(gidsOf(writeTmj(fill(draft, model, 0)))).toEqual([[3, 1, 1]]);
    await expect(read(FURNISHED, model)).rejects.toThrow('has the model\'s tile "a"');
  });

  test("is refused if it does not suit the model", async () => {
    await expect(read(FURNISHED, wang, { layers: ["Below"] })).rejects.toThrow('cell 0,0 of "Below" holds "t:0"');
    await expect(read(infinite(GRIDS[1]))).rejects.toThrow("do not touch as those of the model do");
    const draft = await read(FURNISHED);
    expect(() => draft.complete({ ...draft.map, width: 2, height: 3 })).toThrow("3×2 cells");
  });

  test.skipIf(skipTiled).each([
    ["objects and images", FURNISHED, FURNISHED.replace("16,0,0,\n0,0,1", "16,3,3,\n3,3,1")],
    ["chunks", infinite(), infinite().replace(chunks, '<chunk x="-2" y="-1" width="3" height="2">1,3,3,3,3,2</chunk>')],
  ])("with %s looks in Tiled as if it had been filled there", async (_, text, filled) => {
    const done = fill(await read(text), wang, 2);
    await inFolder({ ...ART, "w.tsx": WANG, "filled.tmx": filled }, (folder) => {
      const expected = rasterize(join(folder, "filled.tmx"));
      for (const [name, write] of Object.entries({ "out/a.tmx": writeTmx, "out/a.tmj": writeTmj })) {
        expect(differences(rasterize(save(join(folder, name), write(done, { name }))), expected), name).toBe(0);
      }
    });
  });
});

test("a solve fills a draft so that all corners agree", async () => {
  const draft = await read(
    tmx(9, 1, `<tileset firstgid="5" source="w.tsx"/>${layer([[20, 0, 0, 0, 6 + H, 0, 0, 0, 5]])}`),
  );
  const { map } = solve(wang, { width: 9, height: 1, seed: 1, constraints: [inpaint(draft.map)] });
  const [gids] = gidsOf(writeTmj(draft.complete(map)));
  expect([gids[0], gids[4], gids[8]]).toEqual([20, 6 + H, 5]);
  const sand = gids.map((gid) => (gid === 6 + H ? 8 : gid - 5));
  const [east, west] = [
    sand.map((bits) => [bits & 1, (bits >> 1) & 1]),
    sand.map((bits) => [bits >> 3, (bits >> 2) & 1]),
  ];
  expect(east.slice(0, -1)).toEqual(west.slice(1));
});
