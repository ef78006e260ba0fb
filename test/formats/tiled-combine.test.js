import { count, network, prefer, share, solve, verify } from "tilewave";
import { readJob, readTiledMap, writeTmx } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { ART, CORNERS, file, layer, memory, TILESET, tmx, wangTileset } from "./tiled-fixtures.js";

/** The Wang set "w" has the gids from 1, with grass first. Those of the tile set "t" follow. */
const SETS = `<tileset firstgid="1" source="w.tsx"/>${TILESET.replace('firstgid="1"', 'firstgid="17"')}`;
const DRAWN = "─│┌┐└┘├┤┬┴┼AB";
const gidsOf = (rows, ground) =>
  rows.map((row) => [...row].map((mark) => (mark === "." ? ground : 17 + DRAWN.indexOf(mark))));
const nameOf = (mark) => `t:${DRAWN.indexOf(mark)}`;

const ROADS = ["........", ".┌──┬─┐.", ".│..│.│.", ".│..│.│.", ".├──┼─┤.", ".│..│.│.", ".└──┴─┘.", "........"];
const TOWN = [".......", ".AB.AB.", ".│..│..", ".└──┘..", "......."];

const flat = (rows) => tmx(rows[0].length, rows.length, SETS + layer(gidsOf(rows, 1)));
const layered = (rows) =>
  tmx(
    rows[0].length,
    rows.length,
    SETS + layer(rows.map((row) => [...row].map(() => 1))) + layer(gidsOf(rows, 0), { name: "Over" }),
  );

const filesOf = (draw = flat, more = {}) =>
  memory({
    ...ART,
    "w.tsx": wangTileset("corner", CORNERS),
    "roads.tmx": draw(ROADS),
    "town.tmx": draw(TOWN),
    ...more,
  });
const read = async (paths, files = filesOf(), options) => (await readJob(paths, files, options)).model;
const ALL = ["w.tsx", "roads.tmx", "town.tmx"];

function beside({ tiles, rules, topology }, name, side) {
  const { classOf, starts, allowed } = rules[topology.sides.indexOf(side)];
  const kind = classOf[tiles.findIndex((tile) => tile.name === name)];
  return Array.from(allowed.subarray(starts[kind], starts[kind + 1]), (tile) => tiles[tile].name);
}
const fractionOf = ({ cells, tiles }, tag) =>
  cells.filter((tile) => tiles[tile].tags.includes(tag)).length / cells.length;

describe("a Wang set with sample maps", () => {
  test("keeps the set's rules, and lets each side stand for all that are like it", async () => {
    const [wang, model] = [await read("w.tsx"), await read(ALL)];
    for (const { name } of wang.tiles)
      expect(beside(model, name, "east").filter((other) => other.startsWith("w:"))).toEqual(beside(wang, name, "east"));
    // Sand in the east leaves the western side to the grass.
    expect(beside(model, nameOf("│"), "east")).toEqual(
      expect.arrayContaining(["w:0", "w:3", nameOf("│"), nameOf("A")]),
    );
    expect(beside(model, nameOf("│"), "east")).not.toContain("w:15");
    expect(beside(model, nameOf("┌"), "east").sort()).toEqual([..."─┐┘┤┬┴┼"].map(nameOf).sort());
    expect(beside(model, nameOf("A"), "east")).toEqual([nameOf("B")]);
  });

  test("tags new tiles with their first file and their ground, in any order of the set", async () => {
    const { tiles } = await read(["roads.tmx", "town.tmx", "w.tsx"]);
    const tagsOf = (mark) => tiles.find(({ name }) => name === nameOf(mark)).tags;
    expect([..."│┼A"].map(tagsOf)).toEqual([
      ["roads", "grass"],
      ["roads", "grass"],
      ["town", "grass"],
    ]);
  });

  test.each([
    ["on its layer", flat, (mark) => nameOf(mark)],
    ["on a layer above", layered, (mark) => `w:0+${nameOf(mark)}`],
  ])("gives towns and roads that Tiled can open, drawn %s", async (_, draw, named) => {
    const files = filesOf(draw);
    const model = await read(ALL, files);
    const constraints = [share("sand", 0.3), count(named("A"), 5), network("roads", { between: "town" })];
    for (const seed of [1, 2, 3]) {
      const options = { width: 48, height: 40, seed, constraints };
      const { map } = solve(model, options);
      expect(verify(model, map, options)).toEqual([]);
      expect(fractionOf(map, "town") * map.cells.length).toBeCloseTo(10);
      expect(fractionOf(map, "roads")).toBeLessThan(0.1);
      const text = [...writeTmx(map, { name: "out.tmx" }).chunks]
        .map((chunk) => Buffer.from(chunk).toString())
        .join("");
      const again = await readTiledMap(file("out.tmx", text), files);
      expect(Array.from(again.cells, (tile) => again.tiles[tile].name)).toEqual(
        Array.from(map.cells, (tile) => map.tiles[tile].name),
      );
    }
  });

  test("comes from a job file too", async () => {
    const job = JSON.stringify({ tilewave: 2, model: { type: "file", path: "w.tsx", samples: ALL.slice(1) } });
    expect((await read("job.json", filesOf(flat, { "job.json": job }))).rules).toEqual((await read(ALL)).rules);
  });

  test.each([
    [["w.tsx", "w.tsx"], {}, /second tile set/],
    [["w.tsx", "bare.tmx"], {}, /bare.tmx.*no cell holds just a tile of the Wang set/],
    [["w.tsx", "hex.tmx"], {}, /hex.tmx.*do not touch as those of the Wang set/],
    [ALL, { novelty: 1 }, /"novelty" does not apply/],
  ])("refuses %j with %j", async (paths, options, message) => {
    const hex = flat(ROADS).replace('"orthogonal"', '"staggered" staggeraxis="y" staggerindex="odd"');
    await expect(read(paths, filesOf(flat, { "bare.tmx": flat(["──"]), "hex.tmx": hex }), options)).rejects.toThrow(
      message,
    );
  });
});

describe("a colour of a Wang set", () => {
  const size = { width: 128, height: 128, seed: 1 };

  test.each([
    ["a share", share("sand", 0.5, 60)],
    ["a sketch", prefer([["sand", "all:grass"]])],
  ])("is plain ground in %s", async (_, wish) => {
    const { map } = solve(await read("w.tsx"), { ...size, constraints: [wish] });
    expect(fractionOf(map, "sand")).toBeCloseTo(0.5, 1);
    expect(fractionOf(map, "all:sand")).toBeGreaterThan(0.42);
  });

  test("shares its shores with no later share", async () => {
    const { shares } = solve(await read("w.tsx"), {
      ...size,
      constraints: [share("sand", 0.4, 12), share("grass", 0.6)],
    });
    expect(shares[0].reached + shares[1].reached).toBeCloseTo(1);
  });
});
