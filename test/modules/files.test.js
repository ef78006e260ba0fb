import { readFileSync } from "node:fs";
import { placements, solve, toImage, verify, World } from "tilewave";
import { load, loadDraft, loadJob, loadMap, save } from "tilewave/node";
import { generateStore, openStore } from "tilewave/store";
import { WorldPool } from "tilewave/workers";
import { expect, test } from "vitest";
import { project } from "../cli/run.js";
import { picture, png, samePicture, scratch } from "../support/files.js";

const TILES = {
  grass: { color: "#0f0", sockets: "grass" },
  road: { symmetry: "I", color: "#000", sockets: { north: "road", south: "road", east: "grass", west: "grass" } },
  house: {
    size: { width: 2, height: 2 },
    rotate: true,
    image: "house.png",
    sockets: "grass",
    parts: [{ y: 1, sockets: { South: ["road", "grass"] }, tags: ["door"] }],
  },
  lane: { map: "lane.csv", weight: 0.2 },
};
const job = (tiles, more) => JSON.stringify({ tilewave: 2, model: { type: "tiled", tiles }, ...more });
const FILES = {
  "house.png": png(picture("rr", "bw")),
  "lane.csv": "grass,grass\nroad@90,road@90\n",
  "tiles.json": job(TILES),
  "job.json": job(TILES, {
    width: 12,
    height: 9,
    seed: 2,
    outside: "grass",
    constraints: [{ type: "count", tiles: "house", min: 4, max: 4 }],
  }),
};

async function solved() {
  const at = scratch(FILES);
  const { model, options } = await loadJob(at("job.json"));
  return { at, model, options, map: solve(model, options).map };
}

test("a job has modules, prefabs and an outside", async () => {
  const { model, options, map } = await solved();
  expect(options.outside).toBe("grass");
  expect(placements(map).filter(({ name }) => name === "house")).toHaveLength(4);
  expect(model.tiles.findLast(({ name }) => name === "lane")).toMatchObject({
    name: "lane",
    part: { x: 1, y: 1, tile: { name: "road", rotation: 90 } },
  });
});

test("saved rules and maps keep their modules", async () => {
  const { at, model, options, map } = await solved();
  await save(at("rules.json"), model);
  expect(placements(solve(await load(at("rules.json")), options).map)).toEqual(placements(map));
  await save(at("map.json"), map);
  const loaded = await loadMap(at("map.json"));
  expect(placements(loaded)).toEqual(placements(map));
  expect(samePicture(toImage(loaded), toImage(map))).toBe(true);
  expect(verify(model, loaded, options)).toEqual([]);
});

test.each(["csv", "txt", "tmx", "png"])("a map of modules comes back from a .%s draft", async (format) => {
  const { at, model, options, map } = await solved();
  await save(at(`draft.${format}`), map);
  const { constraints } = await loadDraft(at(`draft.${format}`), model);
  const again = solve(model, { ...options, constraints }).map;
  const houses = (each) => placements(each).filter(({ name }) => name === "house");
  expect(houses(again)).toEqual(houses(map));
});

test("a pool and a store make the same modules as a world", async () => {
  const at = scratch(FILES);
  const model = await load(at("tiles.json"));
  const options = { seed: 1, constraints: [{ kind: "minDistance", names: "house", distance: 2 }] };
  const size = { width: 70, height: 40 };
  const wanted = placements(new World(model, options).region({ x: 0, y: 0, ...size }));
  expect(wanted.filter(({ name }) => name === "house").length).toBeGreaterThan(50);
  const pool = new WorldPool(model, { ...options, workers: 1 });
  expect(placements(await pool.region({ x: 0, y: 0, ...size }).finally(() => pool.close()))).toEqual(wanted);
  await generateStore(at("map.zarr"), model, { ...options, ...size, chunkSize: 32, workers: 1 });
  const store = await openStore(at("map.zarr"));
  expect(placements(await store.read())).toEqual(wanted);
  expect(await store.check()).toMatchObject({ valid: true });
});

test("the command line takes an outside, and prints placements", async () => {
  const { at, run } = project(FILES);
  const { stdout } = run(
    "generate tiles.json -s 10 --seed 3 --outside grass --outside north=road --count house=2 --placements -o map.json",
  );
  const map = await loadMap(at("map.json"));
  expect(JSON.parse(stdout).placements).toEqual(placements(map));
  expect(verify(await load(at("tiles.json")), map, { outside: { sides: "grass", north: "road" } })).toEqual([]);
  expect(JSON.parse(readFileSync(at("map.json"))).tilewave).toBe(2);
  expect(run("check tiles.json -o sheet.png").stdout).toContain("tiled model, 8 tiles");
});

test.each([
  [{ a: { size: { width: 2 }, vox: "a.vox" } }, 'cannot have "as" or "vox"'],
  [{ a: { map: "missing.csv" } }, "missing.csv"],
  [{ a: { as: { name: "b", part: { x: 2, y: 0, z: 0, width: 2, height: 1, depth: 1 } } } }, "must lie inside"],
])("a bad module in a file is refused: %#", (tiles, message) =>
  expect(load(scratch({ "bad.json": job(tiles) })("bad.json"))).rejects.toThrow(message),
);
