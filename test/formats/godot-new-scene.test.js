// Maps that did not come from Godot, as scenes.
import { readFileSync } from "node:fs";
import { adjacentModel, solve, tiledModel, toImage } from "tilewave";
import { load, loadDraft, loadMap, save } from "tilewave/node";
import { expect, test } from "vitest";
import { namesOf, png, samePicture, scratch, unpng } from "../support/files.js";
import { ART, H, layer, picture, TILESET, tmx } from "./tiled-fixtures.js";

const solved = (model, options) => solve(model, { seed: 1, ...options }).map;

const tiles = {
  'sea "雪"': { color: "#0000ff", sockets: "a" },
  rock: { color: "#ff0000", sockets: "a", tags: ["solid"] },
};

test.each(["square", "hex", "cube"])("%s cells come back with their names, and can be filled", async (topology) => {
  const model = tiledModel({ topology, tiles });
  const size = { width: 5, height: 4, depth: topology === "cube" ? 3 : 1 };
  const map = solved(model, size);
  const at = scratch();
  await save(at("maps/new.tscn"), map, { scale: 8 });
  const back = await loadMap(at("maps/new.tscn"));
  expect(back).toMatchObject({ ...size, topology });
  const tileAt = ({ tiles, cells }, cell) => tiles[cells[cell]];
  for (const cell of map.cells.keys()) {
    const [{ name }, { name: label, tags = [] }] = [tileAt(map, cell), tileAt(back, cell)];
    expect([label, ...tags]).toContain(name);
    expect(tags.includes("solid")).toBe(name === "rock");
  }
  expect(namesOf((await loadDraft(at("maps/new.tscn"), model)).map)).toEqual(namesOf(map));
});

test("the picture beside a scene is still found when that is written to another folder", async () => {
  const at = scratch();
  const map = solved(tiledModel({ tiles }), { width: 4, height: 4 });
  await save(at("a/one.tscn"), map, { scale: 2 });
  await save(at("b/two.tscn"), await loadMap(at("a/one.tscn")));
  expect(samePicture(toImage(await loadMap(at("b/two.tscn"))), toImage(map, { scale: 2 }))).toBe(true);
});

test("a colour gets Godot's usual size", async () => {
  const at = scratch();
  await save(at("new.tscn"), solved(adjacentModel(["ab", "ba"]), { width: 2, height: 2 }));
  expect(readFileSync(at("new.tscn"), "utf8")).toContain("tile_size = Vector2i(16, 16)");
});

const TALL = `<tileset firstgid="17" name="tall" tilewidth="5" tileheight="9" tilecount="2" columns="2">
<image source="tall.png" width="10" height="9"/></tileset>`;
// prettier-ignore
const LAYERS = [
  layer([[1, 2, 3], [4, H + 5, 6], [7, 8, 1]], { name: "a/b" }),
  layer([[0, 0, 0], [0, 17, 0], [18, 9, 0]], { name: "a/b" }),
  layer([[0, 3, 0], [0, 0, 0], [0, 0, 0]], { name: "Collision", visible: 0 }),
];
const staggered = (orientation, more) =>
  ["x", "y"].flatMap((staggeraxis) =>
    ["odd", "even"].map((staggerindex) => ({ orientation, staggeraxis, staggerindex, ...more })),
  );

test.each([
  {},
  { orientation: "isometric" },
  ...staggered("staggered"),
  ...staggered("hexagonal", { hexsidelength: 2 }),
])("a Tiled map with %j looks the same as a scene, and that can be filled", async (grid) => {
  const at = scratch({
    "map.tmx": tmx(3, 3, TILESET + TALL + LAYERS.join(""), grid),
    "t.png": png(ART["t.png"]),
    "tall.png": png(picture(10, 9, 2, 3)),
  });
  async function pictureOf(map) {
    await save(at("look.png"), map);
    return unpng(readFileSync(at("look.png")));
  }
  const map = await loadMap(at("map.tmx"));
  await save(at("map.tscn"), map);
  const back = await loadMap(at("map.tscn"));
  expect(samePicture(await pictureOf(back), await pictureOf(map))).toBe(true);
  const solids = ({ cells, tiles }) => Array.from(cells, (tile) => Boolean(tiles[tile].tags?.includes("solid")));
  expect(solids(back)).toEqual(solids(map));
  expect(solids(map)).toContain(true);
  expect(namesOf((await loadDraft(at("map.tscn"), await load(at("map.tmx")))).map)).toEqual(namesOf(map));
});

test("a Tiled map needs no art to become a scene", async () => {
  const at = scratch({ "map.tmx": tmx(3, 3, TILESET + LAYERS[0]) });
  await save(at("map.tscn"), await loadMap(at("map.tmx"), { images: false }));
  expect(new Set(new Uint32Array(toImage(await loadMap(at("map.tscn"))).data.buffer)).size).toBe(8);
});
