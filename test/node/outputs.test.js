// What is written can be read back, and replaces nothing that the user did not name.
import { readdirSync, readFileSync } from "node:fs";
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { project } from "../cli/run.js";
import { picture, png, scratch } from "../support/files.js";

const mapOf = (name, side = 4) => solve(examples[name].model(), { width: side, height: side, seed: 1 }).map;
const STRANGER = png(picture("rg"));

describe("a file beside the output", () => {
  test.each([
    ["art.ldtk", "art.tiles.png", mapOf("pipes")],
    ["art.tmx", "art.tiles.png", mapOf("pipes")],
    ["art.tmj", "art.tiles.png", mapOf("pipes")],
    ["art.tscn", "art.atlas.png", mapOf("pipes")],
    ["art.json", "art.sheet.png", examples.pipes.model()],
  ])("%s does not replace an unrelated %s", async (name, side, content) => {
    const others = { [name]: `{"a": "other/${side}", "b": "sm${side}"}` };
    for (const more of [{}, others]) {
      const at = scratch({ [side]: STRANGER, ...more });
      await expect(save(at(name), content)).rejects.toThrow(`${side}: ${name} needs a file of this name`);
      expect(readFileSync(at(side))).toEqual(STRANGER);
      expect(readdirSync(at()).sort()).toEqual([side, ...Object.keys(more)].sort());
    }
  });

  test.each(["a&b.ldtk", "a&b.tmx", "a&b.tmj", "a&b.tscn"])(
    "is replaced along with the %s that refers to it",
    async (name) => {
      const at = scratch();
      const side = at(name.endsWith("tscn") ? "a&b.atlas.png" : "a&b.tiles.png");
      await save(at(name), mapOf("pipes"));
      const first = readFileSync(side);
      await save(at(name), mapOf("terrain"));
      expect(readFileSync(side)).not.toEqual(first);
    },
  );

  test("is shared by outputs of one name only if they need the same", async () => {
    const at = scratch();
    await save(at("a.tmx"), mapOf("pipes"));
    await expect(save(at("a.ldtk"), mapOf("terrain"))).rejects.toThrow("does not belong to it");
    await save(at("a.ldtk"), mapOf("pipes", 6));
    expect((await loadMap(at("a.ldtk"))).width).toBe(6);
  });
});

describe("a map that is too large", () => {
  test.each([
    ["5000 -o a.ldtk", 'a.ldtk: the layer "Tiles" would have 5000×5000 cells'],
    ["2000 -o a.ldtk", "a.ldtk: the file would have over 16777216 arrays, objects and keys"],
    ["9000 -o a.tmx", "a.tmx: the file would have over 67108864 cells"],
    ["8000 -o a.csv", "a.csv: the file would have over 268435456 bytes"],
    ["12000 -o a.json", "a.json: the file would have over 268435456 bytes"],
    ["5000 -o a.tscn", "a.tscn: the file would have over 268435456 bytes"],
    ["70000x2 -o a.tscn", "a.tscn: the map reaches the cell 69999"],
    ["9000 -o a.vox", "voxels are past the limit"],
    ["1000 -o a.gif", "a GIF of 12000×12000"],
  ])("is refused before the solve: %s", (flags, message) => {
    const { at, run } = project();
    const { status, stderr } = run(`generate example:pipes --size ${flags}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain("solved");
    expect(readdirSync(at())).toEqual([]);
  });

  test("is refused by save once its file passes a limit, and leaves nothing", async () => {
    const [at, tiles] = [scratch(), [{ name: "x".repeat(4096), rotation: 0, flipped: false }]];
    const map = { width: 256, height: 257, depth: 1, cells: new Uint8Array(256 * 257), tiles };
    await expect(save(at("a.csv"), map)).rejects.toMatchObject({ code: "too-large" });
    expect(readdirSync(at())).toEqual([]);
  });
});

test("an LDtk level of 700² tiles is read back", async () => {
  const [at, map] = [scratch(), mapOf("pipes", 700)];
  await save(at("a.ldtk"), map);
  const { cells, tiles } = await loadMap(at("a.ldtk"), { images: false });
  expect(cells.every((tile, cell) => tiles[tile].name === `Tiles:${map.cells[cell]}`)).toBe(true);
  expect(cells).toHaveLength(700 ** 2);
}, 60_000);
