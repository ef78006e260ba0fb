import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultSize, solve, verify } from "tilewave";
import { load, loadDraft, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { CORPUS, scratch, unpng } from "../support/files.js";
import { cellsIn, withoutCells } from "./godot-fixtures.js";

const scenes = CORPUS ? readdirSync(CORPUS, { recursive: true }).filter((path) => /^godot.*\.tscn$/.test(path)) : [];

describe.skipIf(!CORPUS)("Godot's demos", () => {
  test("are there", () => expect(scenes.length).toBeGreaterThan(4));

  test.each(scenes)("%s is written back byte for byte, and gives a new scene", async (name) => {
    const [path, at] = [join(CORPUS, name), scratch()];
    const text = readFileSync(path, "utf8");
    await save(at("same.tscn"), await loadMap(path, { images: false }));
    expect(readFileSync(at("same.tscn")).equals(readFileSync(path))).toBe(true);

    const model = await load(path, { images: false });
    const { map } = solve(model, { ...defaultSize(model), seed: 1 });
    expect(verify(model, map)).toEqual([]);
    await save(at("new.tscn"), map);
    const written = readFileSync(at("new.tscn"), "utf8");
    expect(withoutCells(written)).toBe(withoutCells(text).replace(/ uid="[^"]*"/, ""));
    expect(cellsIn(written)).not.toEqual(cellsIn(text));
    expect(cellsIn(written).flat().length).toBeGreaterThan(cellsIn(text).flat().length / 2);
  });

  test.each(scenes.filter((name) => !name.includes("hexagonal")))("%s gives a picture", async (name) => {
    const at = scratch();
    async function paintedIn(map) {
      await save(at("map.png"), map);
      return new Uint32Array(unpng(readFileSync(at("map.png"))).data.buffer).filter((pixel) => pixel >>> 24).length;
    }
    const model = await load(join(CORPUS, name));
    const painted = await paintedIn(solve(model, { ...defaultSize(model), seed: 1 }).map);
    expect(painted).toBeGreaterThan(10_000);
    expect(Math.abs(Math.log2(painted / (await paintedIn(await loadMap(join(CORPUS, name))))))).toBeLessThan(1);
  });

  test("the skeleton's terrains fill its level, and keep what is drawn", async () => {
    const [folder, at] = [join(CORPUS, "godot/demos/2d/skeleton"), scratch()];
    const model = await load(join(folder, "level/tileset/tileset.tres"));
    const { map, constraints, fallback, complete } = await loadDraft(join(folder, "level.tscn"), model);
    const { width, height } = map;
    await save(at("new.tscn"), complete(solve(model, { width, height, constraints, fallback, seed: 1 }).map));
    const [[drawn], [filled]] = [join(folder, "level.tscn"), at("new.tscn")].map((path) =>
      cellsIn(readFileSync(path, "utf8")),
    );
    expect(filled.slice(0, drawn.length)).toEqual(drawn);
    expect(filled.length).toBeGreaterThan(drawn.length);
  });
});
