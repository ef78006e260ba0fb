// Each folder of fixtures/written/VERSION has what that release wrote for one of the sources: a saved map, saved rules
// and a store. `shown` is its export of the map, and `stored` that of the store. Never make these files anew.
import { cpSync, readFileSync } from "node:fs";
import { keep, solve, verify } from "tilewave";
import { load, loadImage, loadMap, save } from "tilewave/node";
import { openStore } from "tilewave/store";
import { describe, expect, test } from "vitest";
import { samePicture, scratch } from "../support/files.js";

const OBJECT = /^ *<object (?:[^>]*\/>|[^]*?<\/object>)\n/gm;

function tiledContent(path) {
  const text = readFileSync(path, "utf8");
  const kinds = (text.match(OBJECT) ?? []).map((object) =>
    object.replace(/ (id|x|y|type="object" value)="[^"]*"/g, ""),
  );
  return { rest: text.replace(OBJECT, "").replace(/ nextobjectid="\d+"/, ""), kinds };
}

async function expectSame(path, expected) {
  if (path.endsWith(".png")) expect(samePicture(await loadImage(path), await loadImage(expected))).toBe(true);
  else if (path.endsWith(".tmx")) {
    // Objects are placed as a map is written. No kind may be lost, but their places and their number may change.
    const { rest, kinds } = tiledContent(expected);
    expect(tiledContent(path)).toEqual({ rest, kinds: expect.arrayContaining(kinds) });
  } else expect(readFileSync(path, "latin1")).toBe(readFileSync(expected, "latin1"));
}

describe.each([
  { release: "0.1.0", source: "pixels", extension: "png" },
  { release: "0.1.0", source: "tiled", extension: "tmx" },
  { release: "0.1.0", source: "voxels", extension: "vox" },
  { release: "0.2.0", source: "pixels", extension: "png" },
  { release: "0.2.0", source: "tiled", extension: "tmx" },
  { release: "0.2.0", source: "voxels", extension: "vox" },
  { release: "0.2.0", source: "ldtk", extension: "ldtk" },
  { release: "0.2.0", source: "modules", extension: "csv" },
])("what $release wrote for $source", ({ release, source, extension }) => {
  /** A copy, since exports refer to the sources by relative paths. */
  function folder() {
    const at = scratch();
    cpSync(new URL("fixtures/written", import.meta.url), at(), { recursive: true });
    return (name) => at(`${release}/${source}/${name}`);
  }

  test("the saved map gives the same exports", async () => {
    const at = folder();
    const map = await loadMap(at("map.json"));
    for (const kind of new Set([extension, "png"])) {
      await save(at(`today.${kind}`), map);
      await expectSame(at(`today.${kind}`), at(`shown.${kind}`));
    }
  });

  test("the saved rules hold in that map, and carry all that its export has", async () => {
    const at = folder();
    const [model, map] = await Promise.all([load(at("rules.json")), loadMap(at("map.json"))]);
    expect(verify(model, map)).toEqual([]);
    const { width, height, depth } = map;
    const made = solve(model, { width, height, depth, seed: 1, constraints: [keep(map, { x: 0, y: 0 })] });
    await save(at(`today.${extension}`), made.map);
    await expectSame(at(`today.${extension}`), at(`shown.${extension}`));
  });

  test("the store is valid, and gives the same export", async () => {
    const at = folder();
    const store = await openStore(at("store.zarr"));
    expect(await store.check({ workers: 1 })).toMatchObject({ valid: true, chunks: 1 });
    await save(at(`today.${extension}`), await store.read());
    await expectSame(at(`today.${extension}`), at(`stored.${extension}`));
  });
});
