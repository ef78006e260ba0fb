import { expect, test } from "vitest";
import { adjacentModel, overlappingModel, pin, solve, tiledModel, toText } from "tilewave";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

function rowsOf(model, options) {
  const result = solve(model, options);
  expect(result.status).toBe("solved");
  return toText(result.map).split("\n");
}

test("what has no neighbour on one side in the sample lies only against that edge of the map", () => {
  const sample = ["<...>", "<...>", "<...>"];
  for (const model of [adjacentModel(sample), overlappingModel(sample, { n: 2, symmetry: 1, periodicInput: false })]) {
    const rows = SEEDS.flatMap((seed) => rowsOf(model, { width: 9, height: 4, seed }));
    for (const row of rows) expect(row).toMatch(/^[<.]\.{7}[.>]$/);
  }
});

test("a tile that no rule mentions never appears", () => {
  const model = tiledModel({ tiles: { a: { sockets: 0 }, b: { weight: 1000 } } });
  expect(rowsOf(model, { width: 3, height: 2, seed: 1 })).toEqual(["aaa", "aaa"]);
});

test("a tile of weight 0 is placed only where it is pinned", () => {
  const model = tiledModel({ tiles: { a: { sockets: 0 }, b: { weight: 0, sockets: 0 } } });
  const constraints = [pin("b", { x: 1, y: 0 })];
  expect(rowsOf(model, { width: 3, height: 2, seed: 1, constraints })).toEqual(["aba", "aaa"]);
});

test("a map smaller than n is a crop of a window", () => {
  const model = overlappingModel(["abc", "def", "ghi"], { symmetry: 1, periodicInput: false });
  expect(["ab", "bc", "de", "ef", "gh", "hi"]).toContain(rowsOf(model, { width: 2, height: 1, seed: 1 })[0]);
});

test.each([1, 2, 8])("with symmetry %i, ground is at the bottom every time and never floats", (symmetry) => {
  const sample = [
    "........",
    "........",
    "..*.....",
    "..|..*..",
    "..|..|..",
    "########",
    "########",
    "########",
    "########",
  ];
  const model = overlappingModel(sample, { symmetry, ground: true });
  for (const seed of SEEDS) {
    const rows = rowsOf(model, { width: 14, height: 14, seed });
    expect(rows.join("\n")).toMatch(/^[^#]*(#{14}\n){2,}#{14}$/);
  }
});

test("a volume stands on its ground", () => {
  const layers = [
    ["###", "###", "###"],
    ["|..", "...", "..."],
    ["...", "...", "..."],
    ["...", "...", "..."],
  ];
  const model = overlappingModel(
    layers.map((rows) => rows.map((row) => [...row])),
    { n: 2, ground: true },
  );
  const [floor, ...rest] = rowsOf(model, { width: 6, height: 5, depth: 4, seed: 1 }).join("\n").split("\n\n");
  expect(floor).toMatch(/^[#\n]+$/);
  expect(rest).toHaveLength(3);
  expect(rest.join("")).not.toContain("#");
});

test("more than 256 tiles all reach the map", () => {
  const names = Array.from({ length: 300 }, (_, i) => String(i));
  const { map } = solve(adjacentModel([names]), { width: 300, height: 1, seed: 1 });
  expect(toText(map)).toBe(names.join(" "));
});
