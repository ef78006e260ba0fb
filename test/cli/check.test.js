import { readFileSync } from "node:fs";
import { load } from "tilewave/node";
import { expect, test } from "vitest";
import { CLASSIC } from "../support/classic.js";
import { pairsOf, unpng } from "../support/files.js";
import { project } from "./run.js";

const tileset = (tiles, rules) => ({
  "a.json": JSON.stringify({ tilewave: 1, model: { type: "tiled", tiles, rules } }),
});
const WELL = tileset({ grass: { color: "#0f0", sockets: 1 }, "<b>&雪": { color: "#00f" } }, [
  ["grass", "<b>&雪", "south"],
  ["<b>&雪", "grass", "east"],
  ["grass", "<b>&雪", "east"],
]);

test("names a tile and the side on which it has no neighbour", () => {
  const { run } = project(WELL);
  const { status, stdout } = run("check a.json");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^tiled model, 2 tiles\n"<b>&雪" .* no neighbour on its south side\nthe rules can fill/);
  expect(JSON.parse(run("check a.json --json").stdout)).toMatchObject({
    findings: [{ name: "<b>&雪", emptySides: ["south"] }],
    plane: { fillable: "yes" },
  });
});

test("names the groups of tiles that cannot meet", () => {
  const { run } = project(tileset({ grass: { sockets: "grass" }, well: { sockets: "gras" } }));
  expect(run("check a.json").stdout).toContain('\n"well" cannot meet "grass": ');
  expect(JSON.parse(run("check a.json --json").stdout).findings).toMatchObject([{ appears: "apart", group: ["well"] }]);
});

test("rules that cannot fill a large map are status 1", () => {
  expect(project(tileset(["a", "b"], [["a", "b", "east"]])).run("check a.json").status).toBe(1);
});

test("the contact sheet shows each tile, and each of its neighbours", () => {
  const { at, run } = project(WELL);
  run("check a.json -o sheet.png");
  const pixels = new Uint32Array(unpng(readFileSync(at("sheet.png"))).data.buffer);
  const squaresOf = (color) => pixels.filter((pixel) => pixel === color).length / 16 ** 2;
  // A tile's own picture is four squares. Grass is its own neighbour four times, and three pairs hold both tiles.
  expect([squaresOf(0xff00ff00), squaresOf(0xffff0000)]).toEqual([4 + 4 + 3, 4 + 3]);
});

test("saves the rules for editing, and never over their input", async () => {
  const { at, run } = project(CLASSIC);
  expect(run("check tilesets/Pipes.xml -o rules.json").stderr).toBe("wrote rules.sheet.png\nwrote rules.json\n");
  expect(pairsOf(await load(at("rules.json")))).toEqual(pairsOf(await load(at("tilesets/Pipes.xml"))));
  expect(run("check rules.json -o rules.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is an input"),
  });
});
