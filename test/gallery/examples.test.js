import { learn, overlappingModel, reachable, solve, tiledModel, verify } from "tilewave";
import { examples } from "tilewave/gallery";
import { describe, expect, test } from "vitest";

const ofKind = (kind) => Object.entries(examples).filter(([, example]) => example.kind === kind);

/** A character that the palette lacks, or a row of the wrong length, leaves a gap or a wrong size. */
function expectWhole({ width, height, data }) {
  expect(data.length).toBe(width * height * 4);
  expect(data.every((byte, i) => i % 4 < 3 || byte === 255)).toBe(true);
}

describe.each(ofKind("learned"))("the level %s", (_, example) => {
  test("gives its model through learn", () => expect(learn(example.sample)).toEqual(example.model()));

  test("gives maps of its own size", () => {
    const { width, height, depth } = example.sample;
    expect(solve(example.model(), example.solveOptions).map).toMatchObject({ width, height, depth });
  });

  test("survives a caller who paints over it", () => {
    example.sample.cells.fill(0);
    expect(example.sample.cells.some((tile) => tile > 0)).toBe(true);
  });
});

test.each(["village", "crypt", "hills"])("the tiles of %s are whole pictures", (name) => {
  for (const { image } of examples[name].sample.tiles) expectWhole(image);
});

test("the levels with a sky are learned as upright", () => {
  const upright = ofKind("learned").filter(([, { model }]) => model().examples.upright);
  expect(upright.map(([name]) => name)).toEqual(["hills", "hamlet"]);
});

describe.each(ofKind("overlapping"))("the sample %s", (_, example) => {
  test("is a whole picture", () => expectWhole(example.sample));

  test("gives its model through overlappingModel", () => {
    expect(overlappingModel(example.sample, example.modelOptions)).toEqual(example.model());
  });

  test("survives a caller who paints over it", () => {
    example.sample.data.fill(0);
    expectWhole(example.sample);
  });
});

describe.each(ofKind("tiled"))("the tile set %s", (_, example) => {
  test("has whole, square pictures of one size", () => {
    const images = example.model().tiles.map((tile) => tile.image);
    images.forEach(expectWhole);
    expect(new Set(images.flatMap((image) => [image.width, image.height])).size).toBe(1);
  });

  test("gives its model through tiledModel", () => {
    expect(tiledModel(example.tileSet).rules).toEqual(example.model().rules);
  });
});

describe.each(Object.entries(examples))("%s", (_, { model, solveOptions }) => {
  test.each([1, 2, 3, 4, 5])("solves with seed %i", (seed) => {
    const rules = model();
    const result = solve(rules, { ...solveOptions, seed });
    expect(result.status).toBe("solved");
    expect(verify(rules, result.map)).toEqual([]);
  });
});

test.each(["village", "hills", "islands", "caves", "dungeon", "town", "maze", "terrain", "overworld", "kingdom"])(
  "%s says which of its tiles are solid",
  (name) => {
    const constraints = [reachable({ from: { x: 2, y: 2 }, to: { x: 20, y: 6 } })];
    const { map } = solve(examples[name].model(), { width: 24, height: 18, seed: 1, constraints });
    expect(map.cells.some((tile) => map.tiles[tile].tags?.includes("solid"))).toBe(true);
  },
);

test("pipes never meets a contradiction", () => {
  const model = examples.pipes.model();
  for (let seed = 0; seed < 20; seed++) {
    expect(solve(model, { width: 64, height: 64, seed, periodic: seed % 2 === 0 }).stats.contradictions).toBe(0);
  }
});
