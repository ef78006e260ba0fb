import { readdirSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { load, loadDraft, loadImage, loadMap, save } from "tilewave/node";
import { beforeAll, describe, expect, test } from "vitest";
import { CORPUS, scratch } from "../support/files.js";
import { drawAsLoader, readJson, strayPixels } from "./ldtk-fixtures.js";

const inCorpus = (name = "") => join(CORPUS, "ldtk", name);
const samples = CORPUS ? readdirSync(inCorpus()).filter((name) => name.endsWith(".ldtk")) : [];

describe.skipIf(!CORPUS)("LDtk's samples", () => {
  let validate;
  beforeAll(() => {
    validate = new Ajv({ strict: false }).compile({ ...readJson(inCorpus("JSON_SCHEMA.json")), $schema: undefined });
  });

  async function checkOutputs(map) {
    const at = scratch();
    for (const name of ["new.ldtk", "new.png"]) await save(at(name), map);
    validate(readJson(at("new.ldtk")));
    expect(validate.errors).toBeNull();
    expect(strayPixels(drawAsLoader(at("new.ldtk")), await loadImage(at("new.png")))).toBe(0);
  }

  test.each(samples)("%s gives a valid project, which a loader draws as we do", async (name) => {
    await checkOutputs(solve(await load(inCorpus(name)), { width: 40, height: 25, seed: 1 }).map);
  });

  test.each(samples)("the first level of %s can be completed", async (name) => {
    const model = await load(inCorpus(name));
    const draft = await loadDraft(inCorpus(name), model, { level: readJson(inCorpus(name)).levels[0].identifier });
    const { width, height } = draft.map;
    await checkOutputs(draft.complete(solve(model, { width, height, seed: 1, constraints: draft.constraints }).map));
  });

  test("the project for other art is valid", async () => {
    await checkOutputs(solve(examples.terrain.model(), { width: 8, height: 8, seed: 1 }).map);
  });

  test.each(samples.filter((name) => !name.startsWith("Separate")))(
    "the rules of %s give the tiles that LDtk stored",
    async (name) => {
      const { defs, levels } = readJson(inCorpus(name));
      const rules = defs.layers.flatMap(({ autoRuleGroups }) => autoRuleGroups).flatMap((group) => group.rules);
      const noisy = new Set(rules.filter(({ perlinActive }) => perlinActive).map(({ uid }) => uid));
      const at = scratch();
      for (const { identifier, layerInstances } of levels) {
        await save(at("new.ldtk"), await loadMap(inCorpus(name), { levels: [identifier] }));
        const [made] = readJson(at("new.ldtk")).levels;
        for (const [nth, { autoLayerTiles: theirs }] of layerInstances.entries()) {
          const ours = made.layerInstances[nth].autoLayerTiles;
          // Our Perlin noise has its patches elsewhere.
          const patches = new Set([...ours, ...theirs].filter(({ d }) => noisy.has(d[0])).map(({ d }) => d[1]));
          const compared = (tiles) => tiles.filter(({ d }) => !patches.has(d[1]));
          expect(compared(ours)).toEqual(compared(theirs));
        }
      }
    },
  );
});
