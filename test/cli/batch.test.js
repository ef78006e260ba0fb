import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { verify } from "tilewave";
import { readClassicSamples } from "tilewave/formats";
import { load, loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import { CLASSIC } from "../support/classic.js";
import { CORPUS, fileOf, unpng } from "../support/files.js";
import { project } from "./run.js";

const withEntries = (...entries) =>
  project({ ...CLASSIC, "samples.xml": `<samples>\n${entries.join("\n")}\n</samples>` });

test("writes each screenshot under a name of its own", () => {
  const { at, run } = withEntries(
    '<overlapping name="Box" N="2" width="9" height="6"/>',
    '<overlapping name="Box" size="8" seed="11" screenshots="1"/>',
    '<simpletiled name="Pipes" size="4" screenshots="1" textOutput="True"/>',
    '<overlapping name="../samples/Box" size="4" screenshots="1"/>',
  );
  const { status, stderr } = run("batch samples.xml -o out --seed 10");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^wrote 5 maps to out .* seed 10/)]);
  expect(readdirSync(at("out"))).toEqual([
    ".._samples_Box-13.png",
    "Box-10.png",
    "Box-11-2.png",
    "Box-11.png",
    "Pipes-12.png",
    "Pipes-12.txt",
  ]);
  expect(unpng(readFileSync(at("out/Box-10.png")))).toMatchObject({ width: 9, height: 6 });
  expect(readFileSync(at("out/Pipes-12.txt"), "utf8")).toMatch(/^(((empty|line|corner) [0-3], ){4}\n){4}$/);
});

test("a limit also draws the unfinished map, in black where asked", () => {
  const entry = (more) => `<simpletiled name="Pipes" size="8" screenshots="1" limit="2" ${more}/>`;
  const { at, run } = withEntries(entry('seed="1"'), entry('seed="2" blackBackground="True"'));
  run("batch samples.xml -o out");
  const blackPixels = (name) =>
    new Uint32Array(unpng(readFileSync(at(`out/${name}`))).data.buffer).filter((pixel) => pixel === 0xff000000).length;
  expect(["Pipes-1.png", "Pipes-1-unfinished.png", "Pipes-2.png"].map(blackPixels)).toEqual([0, 0, 0]);
  expect(blackPixels("Pipes-2-unfinished.png")).toBeGreaterThan(40 * 9);
  expect(blackPixels("Pipes-2-unfinished.png")).toBeLessThanOrEqual(62 * 9);
});

test("reports entries that fail, and runs the rest", () => {
  const [impossible, good] = [
    '<overlapping name="Chess" N="2" size="5" periodic="True"/>',
    '<overlapping name="Box" screenshots="1"/>',
  ];
  expect(withEntries(impossible, good).run("batch samples.xml").status).toBe(1);
  const { at, run } = withEntries(impossible, '<overlapping name="Lost"/>', '<overlapping name="Box" N="x"/>', good);
  const { status, stdout, stderr } = run("batch samples.xml --json");
  expect(JSON.parse(stdout).results.map((result) => result.status)).toEqual(["impossible", "error", "error", "solved"]);
  expect(stderr).toMatch(
    /^samples.xml:2: Chess: impossible: .*\nsamples.xml:3: Lost: error: samples\/Lost.png: .*\nsamples.xml:4: /,
  );
  expect([status, readdirSync(at("output")).length]).toEqual([2, 1]);
});

test.skipIf(!CORPUS)("the classic samples.xml gives valid pictures", async () => {
  const path = join(CORPUS, "classic/samples.xml");
  const { at, run } = project();
  const { results } = JSON.parse(run("batch --seed 1 --json", path).stdout);
  expect(results.filter(({ status }) => status !== "solved")).toMatchObject([{ name: "Chess", status: "impossible" }]);
  for (const entry of readClassicSamples(fileOf(path, readFileSync(path)))) {
    const shots = results.filter(({ place }) => place === entry.place);
    expect(shots).toHaveLength(entry.screenshots);
    const model = await load(entry.path, entry.modelOptions);
    for (const { outputs } of shots.filter(({ status }) => status === "solved")) {
      const map = await loadMap(at(outputs[0]), { tileSize: model.tiles[0].image?.width });
      expect([map.width, map.height]).toEqual([entry.width, entry.height]);
      // Forms of a tile may look alike, so only a picture of pixels tells which tiles it holds.
      if (model.kind === "overlapping")
        expect(verify(model, map, { periodic: entry.periodic }), outputs[0]).toEqual([]);
    }
  }
});
