import { readdirSync, readFileSync } from "node:fs";
import { likeness } from "tilewave";
import { loadMap } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { namesOf } from "../support/files.js";
import { project } from "./run.js";

const FOLDER = new URL("fixtures/", import.meta.url);
const LEVELS = Object.fromEntries(readdirSync(FOLDER).map((name) => [name, readFileSync(new URL(name, FOLDER))]));

function levels(more) {
  const { at, run } = project({ ...LEVELS, ...more });
  return { at, run, json: (line) => JSON.parse(run(`${line} --json`).stdout) };
}

const shareOf = (names, wanted) => names.filter((name) => name === wanted).length / names.length;

describe.each([1, 2, 3, 4, 5])("with seed %i", (seed) => {
  test("yards keep their share of the map, and about their size", async () => {
    const { at, json } = levels();
    const { rows, warnings } = json(`generate yards.tmx --seed ${seed}`);
    const example = namesOf(await loadMap(at("yards.tmx")));
    const [ground, corner, floor] = [example[0][0], example[2][2], example[3][3]];
    expect([rows[0].length, rows.length, warnings]).toEqual([24, 24, []]);
    expect(Math.abs(shareOf(rows.flat(), ground) - shareOf(example.flat(), ground))).toBeLessThan(0.08);
    // The example's yards have floors of 35 and 30 cells. One that the edge cuts has its corner or its floor outside.
    const large = json(`generate yards.tmx -s 72 --seed ${seed}`).rows.flat();
    const floorOfYard = shareOf(large, floor) / shareOf(large, corner);
    expect(floorOfYard).toBeGreaterThan(20);
    expect(floorOfYard).toBeLessThan(50);
  });

  test("rooms stay rooms", async () => {
    const { at, run } = levels();
    run(`generate rooms.txt -s 40x10 --seed ${seed} -o out.txt`);
    const [example, map] = [await loadMap(at("rooms.txt")), await loadMap(at("out.txt"))];
    // Noise with the same shares of wall and floor comes to 0.15.
    expect(likeness(example, map).windows).toBeGreaterThan(0.55);
    const rows = namesOf(map);
    const isOpen = (x, y) => [0, 1, 2].every((dy) => rows[y + dy]?.slice(x, x + 4).join("") === "....");
    expect(rows.some((row, y) => row.some((_, x) => isOpen(x, y)))).toBe(true);
  });

  test.each(["", "-n 3"])("trees stand upright with the options '%s'", (options) => {
    const { rows } = levels().json(`generate trees.txt ${options} -s 40x8 --seed ${seed}`);
    const columns = rows[0].map((_, x) => rows.map((row) => row[x]).join(""));
    // Windows alone do not say at which height the ground lies, so there it may be below the map.
    for (const column of columns) expect(column).toMatch(options ? /^-*(T?\|*)#?$/ : /^-+(T\|+)?#$/);
    if (!options) expect(columns.join("")).toContain("T");
  });

  test("towers come out as voxels", async () => {
    const { at, run } = levels();
    expect(run(`generate towers.vox --seed ${seed} -o out.vox -q`)).toMatchObject({
      status: 0,
      // The example is one tower, so a map of one tower is rightly called a copy.
      stderr: expect.stringMatching(/^(warning: .* (is a copy|copies of itself).*\n)?$/),
    });
    const solidIn = async (name) => 1 - shareOf(namesOf(await loadMap(at(name))).flat(), "#00000000");
    const ratio = (await solidIn("out.vox")) / (await solidIn("towers.vox"));
    expect(ratio).toBeGreaterThan(0.5);
    expect(ratio).toBeLessThan(2);
  });
});

test("--novelty and --upright reach the model", () => {
  const { at, run } = levels();
  const examplesWith = (flags) => {
    run(`check trees.txt ${flags} -o rules.json`);
    return JSON.parse(readFileSync(at("rules.json"))).model.examples;
  };
  expect(examplesWith("")).toMatchObject({ novelty: 0.5, upright: true });
  expect(examplesWith("--novelty .2 --no-upright")).toMatchObject({ novelty: 0.2, upright: false });
  expect(run("generate trees.txt --novelty 2")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("from 0 to 1"),
  });
  expect(run("generate trees.txt -n 2 --no-upright").stderr).toContain("--no-upright does not apply");
  expect(run("generate example:islands --model learned -s 16").stderr).toContain("learned model");
});

test("the size is the example's, unless that is tiny", () => {
  const { json } = levels({ "tiny.txt": "aab\naaa\n" });
  expect(json("generate trees.txt")).toMatchObject({ width: 24, height: 7 });
  expect(json("generate tiny.txt")).toMatchObject({ width: 24, height: 24 });
});

test("--fill keeps what is drawn, also with saved rules", () => {
  const sketch = [...Array(6).fill("?".repeat(20)), `${"#".repeat(10)}${"?".repeat(10)}`].with(
    4,
    `??T${"?".repeat(17)}`,
  );
  const { run, json } = levels({ "sketch.txt": sketch.join("\n") });
  const { rows } = json("generate trees.txt --fill sketch.txt --seed 1");
  expect([rows[4][2], rows[5][2], rows[6].join("")]).toEqual(["T", "|", "#".repeat(20)]);
  run("check trees.txt -o rules.json");
  expect(json("generate rules.json --fill sketch.txt --seed 1").rows).toEqual(rows);
});

test("check lists the lessons before the tags, and flags, jobs and saved rules override them", () => {
  const cave = ["############", "#..........#", "#..S...#...#", "#......#...#", "#..........#", "############"];
  const job = { tilewave: 2, model: { type: "learned", samples: ["cave.txt"], once: false, frame: ["north"] } };
  const { run, json } = levels({ "cave.txt": cave.join("\n"), "job.json": JSON.stringify(job) });
  expect(run("check cave.txt --tag floor=.").stdout).toMatch(
    /\nfound \(--frame\): every side: only "#"\n.*found \(--once\): one each of \["S"\]\n.*\ntag "floor"/s,
  );
  const found = (input) => json(`check ${input}`).lessons.map(({ option }) => option);
  expect(found("cave.txt --no-frame --no-once --no-one-piece --no-rooms --no-ties --window 1")).toEqual(["window"]);
  expect(json("check cave.txt --rooms 6x3").lessons).toContainEqual({
    option: "rooms",
    message: "a grid of rooms of 6×3",
  });
  run("check job.json -o rules.json");
  for (const input of ["job.json", "rules.json"]) {
    expect(found(input)).not.toContain("once");
    expect(json(`check ${input}`).lessons).toContainEqual({ option: "frame", message: 'the north side: only "#"' });
  }
});

describe("likeness", () => {
  const rigid = Array.from({ length: 12 }, (_, y) => Array.from({ length: 12 }, (_, x) => 500 - x - 12 * y).join());
  const poor = { "rigid.csv": rigid.join("\n"), "plain.txt": "....\n....\n" };

  test("is reported by generate and check, for any model of a sample", async () => {
    const { at, run, json } = levels();
    const reported = json("generate rooms.txt --seed 1 -o out.txt").likeness;
    const measured = likeness(await loadMap(at("rooms.txt")), await loadMap(at("out.txt")));
    for (const key of Object.keys(measured)) expect(reported[key]).toBeCloseTo(measured[key], 2);
    expect(run("check rooms.txt").stdout).toMatch(/like the example .* \d+% copied\n$/);
    expect(json("check rooms.txt --model adjacent").likeness.windows).toBeLessThan(
      json("check rooms.txt").likeness.windows,
    );
    expect(json("check example:pipes")).not.toHaveProperty("likeness");
  });

  test.each([
    ["rigid.csv", /gives only copies of itself; add more samples/],
    ["plain.txt", /gives only blank maps; draw several/],
    ["towers.vox -n 4", /gives only blank maps; try --model learned/],
  ])("gives a warning for %s", (input, warning) => {
    const { run, json } = levels(poor);
    expect(run(`generate ${input} --seed 1 -q`)).toMatchObject({ status: 0, stderr: expect.stringMatching(warning) });
    expect(json(`check ${input}`).warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("warns of every blank map, also where the example gives some sound ones", () => {
    const { json } = levels();
    const runs = [1, 2, 3, 4, 5, 6].map((seed) => json(`generate towers.vox -n 3 --seed ${seed}`));
    const blank = runs.map(({ likeness }) => likeness.blank >= 0.9);
    expect(new Set(blank)).toEqual(new Set([true, false]));
    expect(runs.map(({ warnings }) => /blank/.test(warnings.join()))).toEqual(blank);
    expect(json("check towers.vox -n 3").warnings).toEqual([expect.stringMatching(/gives mostly blank maps/)]);
  });

  test("does not blame the example for what constraints do", () => {
    expect(levels().json("generate rooms.txt --ban .")).toMatchObject({ likeness: { blank: 1 }, warnings: [] });
  });
});
