// Small files that are easy to misread, through the command line.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "./run.js";

function inputs(folder, more) {
  const { at, run } = project(more);
  cpSync(new URL(`inputs/${folder}`, import.meta.url), at(), { recursive: true });
  const rowsOf = (line) => JSON.parse(run(`generate ${line} --seed 1 --json`).stdout).rows;
  return { at, run, rowsOf, namesIn: (line) => [...new Set(rowsOf(line).flat())].sort() };
}

const refusal = (message) => ({ status: 2, stderr: expect.stringContaining(message) });

test("names in capitals are names, and faults in a grid are named", () => {
  const { run, namesIn } = inputs("text-grids");
  expect(namesIn("caps.txt")).toEqual(["LAND", "SEA"]);
  expect(namesIn("caps.txt --separator none")).toEqual([..." ADELNS"]);
  expect(run("generate short-row.txt")).toMatchObject(
    refusal("short-row.txt:2: this row has 3 cells, but line 1 has 4; if each character is a tile, set --separator"),
  );
  expect(run("generate arr.csv")).toMatchObject(refusal("arr.csv:1: the rows are in brackets"));
});

test("titles are not tiles", () => {
  expect(inputs("titles-as-tiles").namesIn("in.txt")).toEqual([..." #$.@"]);
});

const FILES = Array.from({ length: 16 }, (_, tile) => `tiles/c${tile}.png`).join(" ");

test.each([FILES, "tiles", "tiles --tolerance 0.02", "edges.json"])("%s gives tiles joined by their edges", (input) => {
  // The number of a tile has a bit for each corner, in reading order.
  const rows = inputs("tile-folder")
    .rowsOf(input)
    .map((row) => row.map((name) => Number(name.slice(1))));
  expect(new Set(rows.flat()).size).toBe(16);
  rows.forEach((row, y) =>
    row.forEach((tile, x) => {
      if (x > 0) expect(tile & 0b0101).toBe((row[x - 1] >> 1) & 0b0101);
      if (y > 0) expect(tile & 0b0011).toBe(rows[y - 1][x] >> 2);
    }),
  );
});

test("a classic tile set without pictures gives every output but a picture", () => {
  const { at, run, namesIn } = inputs("xml-without-pictures");
  expect(run("generate in.xml -s 12 --seed 1 -o out.csv -o out.tmx").status).toBe(0);
  expect(readFileSync(at("out.csv"), "utf8")).toMatch(/^((lawn|hedge|hedge@270)[,\n]){144}$/);
  expect(readFileSync(at("out.tmx"), "utf8")).toContain("hedge");
  for (const name of ["out.png", "out.gif"]) {
    expect(run(`generate in.xml -o ${name}`)).toMatchObject(
      refusal("lawn.png: cannot read: there is no such file; for"),
    );
    expect(existsSync(at(name))).toBe(false);
  }
  expect(run("generate in.xml --no-images -o out.png").status).toBe(0);
  expect(namesIn("comma.xml")).toEqual(["lawn"]);
  expect(namesIn("letter-d.xml")).toEqual(["lawn", "ramp", "ramp@270"]);
});

test("other dialects of the classic XML are named", () => {
  const { run } = inputs("xml-without-pictures");
  expect(run("generate axes.xml")).toMatchObject(refusal("<horizontal> belongs to the 3D dialect"));
  expect(run("generate voxelset.xml")).toMatchObject(refusal("a voxel tile set of MarkovJunior"));
});

test("a file that an empty line divides is said to be two samples", () => {
  const { run } = project({ "two.txt": "aab\nabb\nbba\n\nbab\naba\nbbb\n" });
  expect(run("generate two.txt -s 4x2").stderr).toMatch(/learned model of 2 samples, 2 tiles/);
});
