import { readLdtkLevels, writeLdtk } from "tilewave/formats";
import { describe, expect, test } from "vitest";
import { fileOf, memoryFiles, textOf } from "../support/files.js";
import {
  ANYTHING,
  ART,
  definition,
  FLOOR,
  field,
  group,
  layerNamed,
  level,
  rule,
  SHADE,
  textOfProject,
  tile,
  WALLS,
} from "./ldtk-fixtures.js";

async function written(levels, options) {
  const [map] = await readLdtkLevels(fileOf("p.ldtk", textOfProject(levels, options)), memoryFiles(ART));
  return JSON.parse(textOf(writeLdtk(map))).levels[0];
}

const shown = ({ autoLayerTiles }) => autoLayerTiles.map(({ px, t, f }) => `${t}${["", "x", "y", "xy"][f]} at ${px}`);

/** What these rules draw on these rows, from the back to the front. Cells are 4 pixels wide. */
const drawn = async (rows, rules, options) =>
  shown(layerNamed(await written([level("A", rows)], { groups: [group(rules)], ...options }), "Walls"));

const leftOf = (wanted, centre = 1) => [[0, 0, 0], [wanted, centre, 0], [0, 0, 0]]; // prettier-ignore
const block = (side) => Array(side).fill("#".repeat(side));

describe("patterns", () => {
  test("find the value beyond the edges only where the layer has it nearby, from LDtk 1.5 on", async () => {
    const rules = [rule(leftOf(2), [[0]], { outOfBoundsValue: 2 })];
    expect(await drawn(["##"], rules)).toEqual([]);
    expect(await drawn(["#########~"], rules)).toEqual(["0 at 0,0"]);
    expect(await drawn(["##########~"], rules)).toEqual([]);
    expect(await drawn(["##"], rules, { jsonVersion: "1.4.1" })).toEqual(["0 at 0,0"]);
  });

  test.each([
    ["a value", 2, ["0 at 4,0"]],
    ["any other value", -2, ["0 at 0,0", "0 at 8,0"]],
    ["anything", ANYTHING, ["0 at 0,0", "0 at 4,0"]],
    ["nothing", -ANYTHING, ["0 at 8,0"]],
    ["a group", 2000, ["0 at 0,0"]],
    ["anything outside a group", -2000, ["0 at 4,0", "0 at 8,0"]],
  ])("ask for %s", async (_, wanted, expected) => {
    expect(await drawn(["#~."], [rule(wanted, [[0]])])).toEqual(expected);
  });

  test("fail beyond the edge, unless the rule says what lies there", async () => {
    expect(await drawn(["##"], [rule(leftOf(-1), [[0]])])).toEqual([]);
    expect(await drawn(["##"], [rule(leftOf(-1), [[0]], { outOfBoundsValue: 0 })])).toEqual(["0 at 0,0"]);
  });

  test("are mirrored, and a rule that stops at a match draws only the first form", async () => {
    const rows = ["~#~#."];
    expect(await drawn(rows, [rule(leftOf(2), [[0]], { flipX: true })])).toEqual(["0 at 4,0", "0 at 12,0"]);
    expect(await drawn(rows, [rule(leftOf(2), [[0]], { flipX: true, breakOnMatch: false })])).toEqual([
      "0 at 4,0",
      "0x at 4,0",
      "0 at 12,0",
    ]);
    const corner = [[2, 0, 0], [0, 1, 0], [0, 0, 0]]; // prettier-ignore
    expect(await drawn(["#.", ".~"], [rule(corner, [[0]], { flipX: true, flipY: true })])).toEqual(["0xy at 0,0"]);
  });
});

describe("the order of rules", () => {
  const two = (first) => [rule(1, [[0]], first), rule(1, [[1]])];
  const tileset = { cachedPixelData: { opaqueTiles: "1000000000000000" } };

  test("the first lies in front, and may keep the others off", async () => {
    expect(await drawn(["#"], two({}))).toEqual(["0 at 0,0"]);
    expect(await drawn(["#"], two({ breakOnMatch: false }))).toEqual(["1 at 0,0", "0 at 0,0"]);
    expect(await drawn(["#"], two({ active: false }))).toEqual(["1 at 0,0"]);
  });

  test("an opaque tile hides the rest, unless it is faint or moved", async () => {
    expect(await drawn(["#"], two({ breakOnMatch: false }), { tileset })).toEqual(["0 at 0,0"]);
    expect(await drawn(["#"], two({ breakOnMatch: false, alpha: 0.5 }), { tileset })).toHaveLength(2);
    expect(await drawn(["#"], two({ breakOnMatch: false, tileYOffset: -1 }), { tileset })).toEqual([
      "1 at 0,0",
      "0 at 0,-1",
    ]);
  });
});

test("a stamp keeps its shape around its pivot, and is mirrored whole", async () => {
  const stamp = { tileMode: "Stamp", pivotY: 1, flipX: true };
  expect(await drawn(["...", ".#~"], [rule(leftOf(2), [[0, 1, 4]], stamp)])).toEqual([
    "0x at 4,0",
    "1x at 0,0",
    "4x at 4,4",
  ]);
});

test("rules from before LDtk 1.5 list their tiles in another way", async () => {
  const old = { tileRectsIds: undefined, tileIds: [0, 1], tileMode: "Stamp", alpha: undefined };
  expect(await drawn(["#"], [rule(1, [], old)])).toEqual(["0 at 0,0", "1 at 4,0"]);
});

test("modulos and checkers thin a rule out", async () => {
  const every = (more) => drawn(block(3), [rule(1, [[0]], { xModulo: 2, yModulo: 2, ...more })]);
  expect(await every({ xOffset: 1 })).toEqual(["0 at 4,0", "0 at 4,8"]);
  expect(await every({ checker: "Horizontal" })).toEqual(["0 at 0,0", "0 at 8,0", "0 at 4,8"]);
  expect(await every({ checker: "Vertical" })).toEqual(["0 at 0,0", "0 at 8,4", "0 at 0,8"]);
});

test.each([
  [{ chance: 0.25 }, 0.25],
  [{ perlinActive: true }, 0.5],
])("%o leaves its share of the cells", async (more, share) => {
  expect((await drawn(block(100), [rule(1, [[0]], more)])).length / 100 ** 2).toBeCloseTo(share, 1);
});

test("random moves and tiles cover their range", async () => {
  const moving = rule(1, [[0], [1]], { tileRandomXMin: -1, tileRandomXMax: 1 });
  const { autoLayerTiles } = layerNamed(await written([level("A", block(10))], { groups: [group([moving])] }), "Walls");
  expect(new Set(autoLayerTiles.map(({ px, d }) => px[0] - 4 * (d[1] % 10)))).toEqual(new Set([-1, 0, 1]));
  expect(new Set(autoLayerTiles.map(({ t, src }) => `${t} from ${src}`))).toEqual(
    new Set(["0 from 1,1", "1 from 6,1"]),
  );
});

test("optional groups and biomes follow the sample's level", async () => {
  const tileGroup = (id, more) => group([rule(1, [[id]], { breakOnMatch: false })], more);
  const groups = [
    tileGroup(0, { isOptional: true }),
    tileGroup(1, { isOptional: true }),
    tileGroup(2, { requiredBiomeValues: ["Ice", "Cave"], biomeRequirementMode: 0 }),
    tileGroup(3, { requiredBiomeValues: ["Ice", "Cave"], biomeRequirementMode: 1 }),
    tileGroup(4, { active: false }),
  ];
  const sample = level("A", ["#"], {
    layers: { [WALLS]: { optionalRules: [groups[1].uid] } },
    fieldInstances: [field("biome", "Array<LocalEnum.Biome>", ["Cave"])],
  });
  const made = await written([sample], { groups, walls: { biomeFieldUid: 30 } });
  expect(shown(layerNamed(made, "Walls"))).toEqual(["2 at 0,0", "1 at 0,0"]);
});

test("an auto layer reads another layer, and gives way to a tile layer", async () => {
  const shade = {
    autoSourceLayerDefUid: WALLS,
    autoTilesKilledByOtherLayerUid: FLOOR,
    autoRuleGroups: [group([rule(1, [[9]])])],
  };
  const above = [definition(SHADE, "Shade", "AutoLayer", shade)];
  const made = await written([level("A", ["##."], { tiles: [tile(0, 0, 8)] })], { above });
  expect(shown(layerNamed(made, "Shade"))).toEqual(["9 at 4,0"]);
});
