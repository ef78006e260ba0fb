// Runs each example as a user would, and checks what it prints and saves without the help of the solver.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { analyze, solve, verify } from "tilewave";
import { load, loadJob, loadMap } from "tilewave/node";
import { copies } from "../model/helpers.js";
import { scratchFolder } from "./scratch.js";

const folder = scratchFolder();
const textOf = (path) => readFileSync(join(folder, path), "utf8");
const pictureOf = (path) => PNG.sync.read(readFileSync(join(folder, path)));
const linesOf = (text) => text.replace(/\n+$/, "").split("\n");

async function run(name, ...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [`examples/${name}.js`, ...args], { cwd: folder });
  return linesOf(stdout);
}

const placesOf = (width, height) =>
  Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);

/** How many of some places can be reached from the first. */
function reached(places, neighboursOf) {
  const open = new Set(places.map(String));
  const seen = new Map([[String(places[0]), places[0]]]);
  for (const place of seen.values())
    for (const next of neighboursOf(place)) if (open.has(String(next))) seen.set(String(next), next);
  return seen.size;
}

test("coast: every patch is one of the sample's", async () => {
  const patches = (rows) =>
    placesOf(rows[0].length - 2, rows.length - 2).map(
      ([x, y]) => `${[0, 1, 2].map((dy) => rows[y + dy].slice(x, x + 3))}`,
    );
  const sample = linesOf(textOf("examples/coast.txt"));
  const known = new Set(copies([...sample, ...sample].map((row) => row + row)).flatMap(patches));
  const rows = await run("coast");
  expect(patches(rows).filter((patch) => !known.has(patch))).toEqual([]);
  expect(new Set(rows.join(""))).toEqual(new Set("#.~"));
  expect(rows.join("\n")).not.toMatch(/#~|~#/);
  expect(pictureOf("out/coast.png").width).toBe(8 * rows[0].length);
});

test("maze: the paths form one tree that visits every cell", async () => {
  await run("maze");
  const { width, height, data } = pictureOf("out/maze.png");
  const isPath = ([x, y]) => data[4 * 8 * (x + y * width)] > 128;
  const paths = placesOf(width / 8, height / 8).filter(isPath);
  const ahead = ([x, y]) => [
    [x + 1, y],
    [x, y + 1],
  ];
  expect(reached(paths, ([x, y]) => [...ahead([x, y]), [x - 1, y], [x, y - 1]])).toBe(paths.length);
  expect(paths.flatMap(ahead).filter(isPath)).toHaveLength(paths.length - 1);
  expect(paths.filter(([x, y]) => x % 3 === 1 && y % 3 === 1)).toHaveLength(30 * 18);
});

test("roads: no road ends in the open", async () => {
  const rows = await run("roads");
  const leads = (shapes, x, y) => shapes.includes(rows[y]?.[x] ?? " ");
  for (const [x, y] of placesOf(rows[0].length, rows.length)) {
    expect(leads("─┌└├┬┴┼", x, y)).toBe(leads("─┐┘┤┬┴┼", x + 1, y));
    expect(leads("│┌┐├┤┬┼", x, y)).toBe(leads("│└┘├┤┴┼", x, y + 1));
  }
  expect(new Set(rows.join("")).size).toBeGreaterThan(9);
});

test("town: every column is a street, a lawn, a tree or part of a house with a level roof", async () => {
  expect((await run("town", "40x10"))[0]).toContain("Solved 40×40×10");
  const map = await loadMap(join(folder, "out/town.vox"));
  expect([map.width, map.height, map.depth]).toEqual([40, 40, 10]);
  const letters = {
    "7db85c": "g",
    "666a73": "s",
    b9b3a5: "p",
    "7a5230": "t",
    "2f7d43": "l",
    f3e7cf: "w",
    "5b9bd0": "w",
    c8553d: "r",
  };
  const columnAt = (x, y) =>
    Array.from({ length: map.depth }, (_, z) => letters[map.get(x, y, z).name.slice(1, 7)] ?? " ").join("");
  const kinds = new Set();
  for (const [x, y] of placesOf(39, 39)) {
    const column = columnAt(x, y);
    expect(column).toMatch(/^(s|g|gtl|pw(ww)*r) +$/);
    kinds.add(column.trim().replace(/w+/, "w"));
    for (const next of [columnAt(x + 1, y), columnAt(x, y + 1)])
      if (column[0] !== "g" && next[0] !== "g") expect(next).toBe(column);
  }
  expect(kinds.size).toBe(4);
  expect(pictureOf("out/town.png").width).toBe(4 * 5 * 40);
});

test("island: one piece of land rises a level at a time", async () => {
  await run("island");
  const { width, height, get } = await loadMap(join(folder, "out/island.json"));
  const levels = ["deep", "shallows", "beach", "meadow", "forest", "rock", "snow"];
  const levelAt = ([x, y]) => levels.indexOf(get(x, y).name);
  const around = ([x, y]) => [
    [x - 1, y],
    [x + 1, y],
    ...[y - 1, y + 1].flatMap((row) => [
      [x - 1 + (y % 2), row],
      [x + (y % 2), row],
    ]),
  ];
  const places = placesOf(width, height);
  for (const [x, y] of places) {
    if (x === 0 || y === 0 || x === width - 1 || y === height - 1) expect(levelAt([x, y])).toBe(0);
    else for (const next of around([x, y])) expect(Math.abs(levelAt(next) - levelAt([x, y]))).toBeLessThan(2);
  }
  const land = places.filter((place) => levelAt(place) > 1);
  expect(reached(land, around)).toBe(land.length);
  expect(new Set(places.map(levelAt)).size).toBe(levels.length);
});

test("verse: new lines of eight syllables that rhyme, in which each follows another as in the text", async () => {
  const source = linesOf(textOf("examples/verse.txt"));
  const hyphenated = new Map(source.flatMap((line) => line.split(" ")).map((word) => [word.replace("-", ""), word]));
  const pairsOf = (line) => line.split(/[ -]/).flatMap((syllable, i, all) => (i ? `${all[i - 1]} ${syllable}` : []));
  const known = source.flatMap(pairsOf);
  const lines = (await run("verse"))
    .filter(Boolean)
    .map((line) => line.replace(/\w+/g, (word) => hyphenated.get(word)));
  expect(lines.map((line) => line.split(" ").at(-1)).join(" ")).toBe(
    "sea light free night hill bay still grey stone sand a-lone land",
  );
  for (const line of lines) expect(pairsOf(line).filter((pair) => known.includes(pair))).toHaveLength(7);
  expect(lines.filter((line) => !source.includes(line)).length).toBeGreaterThan(6);
});

test("wedding: each guest has one seat, beside a partner and away from a foe", async () => {
  const tables = (await run("wedding")).map((line) => line.split(": ")[1].split(", "));
  expect(tables.map((table) => table.length)).toEqual([6, 6, 6]);
  expect(new Set(tables.flat()).size).toBe(18);
  const tableOf = (guest) => tables.find((table) => table.includes(guest));
  const rightOf = (guest) => tableOf(guest)[(tableOf(guest).indexOf(guest) + 1) % 6];
  expect(["maid of honour", "bride", "groom", "bride's mother", "groom's aunt"].map(rightOf)).toEqual([
    "bride",
    "groom",
    "best man",
    "bride's father",
    "groom's uncle",
  ]);
  for (const [guest, foe] of [
    ["groom's mother", "groom's father"],
    ["bride's aunt", "bride's uncle"],
    ["bride's old flame", "groom"],
    ["groom's old flame", "bride"],
    ["bride's grandmother", "groom's grandmother"],
  ])
    expect(tableOf(guest)).not.toContain(foe);
});

test("overworld: the job gives half a map of sea in a few oceans, with towns, bridges and rivers", async () => {
  const printed = (await run("overworld")).map((line) => parseInt(line.split(": ")[1]));
  [50, 38, 5, 17, 28].forEach((percent, at) => expect(Math.abs(printed[at] - percent)).toBeLessThan(2));
  const { model, options } = await loadJob(join(folder, "examples/overworld.json"));
  const { map } = solve(model, options);
  const { cells, tiles } = map;
  expect(verify(model, map, options)).toEqual([]);
  const amountOf = (tag) => cells.filter((tile) => tiles[tile].tags.includes(tag)).length;
  expect([amountOf("towns"), amountOf("springs")]).toEqual([40, 25]);
  expect(amountOf("bridges")).toBeGreaterThan(0);
  const { data } = pictureOf("out/overworld.png");
  for (const isWet of [(at) => data[4 * at + 2] > data[4 * at] + 80, (at) => tiles[cells[at]].tags[0] === "water"]) {
    let [wet, shores] = [0, 0];
    for (let at = 1; at < cells.length; at++) {
      wet += +isWet(at);
      shores += +(isWet(at) && !isWet(at - 1));
    }
    expect(wet / cells.length).toBeCloseTo(0.5, 1);
    expect(wet / shores).toBeGreaterThan(50);
  }
});

test.each(["cave.png", "coast.txt", "meadow.json"])("%s gives sound rules and a varied map", async (file) => {
  const model = await load(join(folder, "examples", file));
  expect(analyze(model)).toMatchObject({ findings: [], plane: { fillable: "yes" } });
  expect(new Set(solve(model, { width: 48, height: 48, seed: 1 }).map.cells).size).toBeGreaterThan(2);
});

test("the README lists every file", () => {
  const readme = textOf("examples/README.md");
  expect(readdirSync(join(folder, "examples")).filter((file) => !readme.includes(`(${file})`))).toEqual(["README.md"]);
});
