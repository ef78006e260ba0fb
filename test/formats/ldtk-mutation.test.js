import { learn, solve, TilewaveError } from "tilewave";
import { ldtkPainter, readLdtkDraft, readLdtkLevels, writeLdtk } from "tilewave/formats";
import { expect, test } from "vitest";
import { fileOf, memoryFiles, textOf } from "../support/files.js";
import { ART, entity, field, group, level, project, rule, tile } from "./ldtk-fixtures.js";

const fieldInstances = [field("to", "Point", { cx: 1, cy: 0 }), field("of", "EntityRef", { entityIid: "Hero-1-0" })];
const SOUND = JSON.stringify(
  project(
    [level("A", ["#.", "~."], { entities: [entity("Hero", 1, 0, { fieldInstances })], tiles: [tile(0, 1, 8)] })],
    {
      groups: [group([rule(1, [[0, 1]], { tileMode: "Stamp", perlinActive: true, tileRandomXMax: 2 })])],
    },
  ),
);
const files = memoryFiles(ART);

const pathsIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
    : [];

function damaged(path, value) {
  const json = JSON.parse(SOUND);
  path.slice(0, -1).reduce((holder, key) => holder[key], json)[path.at(-1)] = value;
  return fileOf("p.ldtk", JSON.stringify(json));
}

async function use(map) {
  JSON.parse(textOf(writeLdtk(map)));
  (await ldtkPainter(map, files)).rows(0, 4);
}

test.each([undefined, null, "x", -1, 0, 0.5, 2 ** 29, [], {}].map((value) => [value]))(
  "%j anywhere in a project gives sound JSON or an error of ours, as a sample and as a draft",
  async (value) => {
    const model = learn(await readLdtkLevels(fileOf("p.ldtk", SOUND), files));
    const { map: solved } = solve(model, { width: 2, height: 2, seed: 1 });
    const crashes = [];
    for (const path of pathsIn(JSON.parse(SOUND))) {
      const note = (error) => error instanceof TilewaveError || crashes.push(`${path.join(".")}: ${error}`);
      const file = damaged(path, value);
      await readLdtkLevels(file, files)
        .then(([map]) => use(map))
        .catch(note);
      await readLdtkDraft(file, files, model)
        .then((draft) => use(draft.complete(solved)))
        .catch(note);
    }
    expect(crashes).toEqual([]);
  },
  60_000,
);
