import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { solve, verify } from "tilewave";
import { load, loadDraft, loadImage, loadMap, save } from "tilewave/node";
import { describe, expect, test } from "vitest";
import { differences, inFolder, namesOf, rasterize, skipTiled } from "./tiled-fixtures.js";

const corpus = process.env.TILEWAVE_CORPUS;
const found = (pattern) =>
  corpus ? readdirSync(corpus, { recursive: true }).filter((path) => pattern.test(path)) : [];
const at = (path) => join(corpus, path);

function generate(model, size) {
  const { status, map } = solve(model, { ...size, seed: 1 });
  expect(status).toBe("solved");
  expect(verify(model, map)).toEqual([]);
  return map;
}

/** Our pictures show only the tile layers. */
function hideObjects(path) {
  const text = readFileSync(path, "utf8");
  const hide = (_, value) => (value?.type === "objectgroup" ? { ...value, visible: false } : value);
  const isJson = path.endsWith(".tmj");
  writeFileSync(
    path,
    isJson ? JSON.stringify(JSON.parse(text, hide)) : text.replace(/(<objectgroup[^>]* visible=)"1"/g, '$1"0"'),
  );
}

const WITHOUT_WANG_SETS = /platformer|perspective_walls|beach|tileset_colored|sampleSheet/;

describe.skipIf(!corpus)("the corpus", () => {
  const models = found(/\.t[ms]x$/).filter((path) => path.endsWith(".tmx") || !WITHOUT_WANG_SETS.test(path));

  test.skipIf(skipTiled).each(models)("%s generates a map that Tiled draws as we do", async (path) => {
    const map = generate(await load(at(path)), { width: 9, height: 8 });
    await inFolder({}, async (folder) => {
      for (const extension of ["png", "tmx", "tmj"]) await save(join(folder, `out.${extension}`), map);
      const ours = await loadImage(join(folder, "out.png"));
      // Tiled rounds translucent pixels in another way, and the edges of hexagons that are turned by 60°.
      const allowed = path.includes("60x60x30") ? 20 : 0;
      for (const name of ["out.tmx", "out.tmj"]) {
        hideObjects(join(folder, name));
        expect(differences(rasterize(join(folder, name)), ours, 3)).toBeLessThanOrEqual(allowed);
      }
    });
  });

  test("has files that are refused for a real cause", async () => {
    for (const path of found(/\.tsx$/).filter((path) => WITHOUT_WANG_SETS.test(path))) {
      await expect(load(at(path))).rejects.toThrow("there is no Wang set");
    }
    await expect(load(at("hard/pillMortal_flat_tilemap.json"))).rejects.toThrow(/data.pillMortal.*no such file/);
  });

  test("has a map drawn with Tiled's terrain brush, which keeps the rules of its Wang set", async () => {
    const model = await load(at("tiled/examples/desert.tsx"));
    const { map } = await loadDraft(at("tiled/examples/desert.tmx"), model);
    const cells = map.cells.map((cell) => model.tiles.indexOf(map.tiles[cell]));
    expect(verify(model, { ...map, cells, tiles: model.tiles })).toEqual([]);
  });

  test.each(found(/\.vox$/))("%s generates voxels that can be read again", async (path) => {
    const map = generate(await load(at(path)), { width: 8, height: 7, depth: 6 });
    await inFolder({}, async (folder) => {
      await save(join(folder, "out.vox"), map);
      const again = await loadMap(join(folder, "out.vox"));
      for (let z = 0; z < 6; z++) expect(namesOf(again, z)).toEqual(namesOf(map, z));
    });
  });

  test("has voxel tiles that generate", async () => {
    const map = generate(await load(found(/castle.*\.vox$/).map(at)), { width: 6, height: 5, depth: 4 });
    await inFolder({}, async (folder) => {
      await save(join(folder, "out.vox"), map);
      expect(await loadMap(join(folder, "out.vox"))).toMatchObject({ width: 30, height: 25, depth: 20 });
    });
  });
});
