import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultSize, solve, verify } from "tilewave";
import { load, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { CORPUS, scratch } from "../support/files.js";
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
});
