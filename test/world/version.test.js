import { createHash } from "node:crypto";
import {
  connected,
  GENERATOR_VERSION,
  keep,
  learn,
  minDistance,
  pin,
  platformer,
  prefer,
  reachable,
  share,
  solve,
  tiledModel,
  weigh,
  World,
} from "tilewave";
import { examples } from "tilewave/gallery";
import { expect, test } from "vitest";
import { hardSet } from "../support/hard-sets.js";
import { SIDE_VIEW } from "./earlier-worlds.js";
import { dominoes, jigsaw, slopes, square } from "./helpers.js";

const constraints = [pin("5", { x: 3, y: 0 }), minDistance("0", 3), weigh("2", (x) => (x > 0 ? 4 : 1))];
const free = tiledModel({ tiles: { a: { sockets: 0 }, b: { sockets: 0 } } });
const shores = hardSet({ seed: 5, side: 40, islands: 2, terraces: 2, looks: 2, texture: 3, designs: 4, buildings: 40 });

const ofWorld = (model, options, side = 200) => [new World(model, options).region(square(-100, -100, side))];
const ofSeeds = (model, side, options, count = 1) =>
  Array.from({ length: count }, (_, seed) => solve(model, { width: side, height: side, seed, ...options }).map);

function ofEdit(model, seed, edit) {
  const world = new World(model, { seed });
  world.edit(edit);
  return [world.region(square(-100, -100, 200))];
}

// Any search may be a world's, so between them these reach every step of the schedule.
const MAPS = {
  kingdom: () => ofWorld(examples.kingdom.model(), { seed: 1 }),
  dungeon: () => ofWorld(examples.dungeon.model(), { seed: "two" }),
  hex: () => ofWorld(slopes(5, "hex"), { seed: 3 }),
  cube: () => ofWorld(slopes(5, "cube"), { seed: 4, depth: 3 }),
  constrained: () => ofWorld(slopes(6), { seed: 5, constraints }),
  "a share": () =>
    ofWorld(examples.terrain.model(), { seed: 9, constraints: [share("water", 0.4, { featureSize: 30 })] }),
  "a sketch": () => ofWorld(slopes(5), { seed: 10, constraints: [prefer(["040", "424"], square(-60, -60, 120))] }),
  "an edit": () =>
    ofEdit(slopes(8), 11, [
      pin("7", { x: 0, y: 0 }),
      keep(["000", "000"], { x: 9, y: 0 }),
      prefer(["77"], { x: -40, y: 3 }),
    ]),
  "a strip with a way": () => {
    const constraints = [reachable({ solid: ["#", "="], moves: platformer({ height: 1, length: 1 }) })];
    return [new World(learn(SIDE_VIEW), { seed: 12, constraints }).region({ x: -100, y: 0, width: 200, height: 8 })];
  },
  "small blocks": () => ofWorld(dominoes, { seed: 6 }),
  "blocks that fail": () => ofWorld(jigsaw(20, 14).model, { seed: 7, background: jigsaw(20, 14).background }, 8),
  "caution and refills": () => ofSeeds(shores.model, 64, { constraints: shores.constraints }, 6),
  "a long background": () => ofSeeds(dominoes, 384, { periodic: true }),
  "a short background": () => ofSeeds(free, 48, { constraints: [connected("a"), connected("b")] }, 2),
  backtracking: () => ofSeeds(jigsaw(10, 9).model, 10, { periodic: true }, 6),
  "a blank map that is drawn again": () =>
    ofSeeds(shores.model, 48, { constraints: [...shores.constraints, weigh(shores.model.tiles[0].name, 1e4)] }, 6),
  bands: () => [
    solve(slopes(4), { width: 600, height: 900, seed: 1, periodic: true, constraints: [minDistance("0", 2)] }).map,
  ],
  learned: () => ofWorld(learn(ofSeeds(examples.kingdom.model(), 32)[0]), { seed: 8 }),
};

// A store must never mix the maps of two generators. If this fails because the maps have changed, raise
// GENERATOR_VERSION and put its fingerprints here, unless that version has yet to be released.
const FINGERPRINTS = {
  version: 3,
  kingdom: "81173aae99e0",
  dungeon: "c025bdc8a0b9",
  hex: "6eb7555ce97f",
  cube: "2481acf3d887",
  constrained: "901eeccafcd0",
  "a share": "c97c0d6da2b5",
  "a sketch": "5e00ca40c4b2",
  "an edit": "030f21baddee",
  "a strip with a way": "4874bc11a0f8",
  "small blocks": "4a52a27dd2ea",
  "blocks that fail": "49be749f1e2a",
  "caution and refills": "26b700632a8d",
  "a long background": "b5bba37f63d3",
  "a short background": "d948dbffb512",
  backtracking: "98fe76eeab20",
  "a blank map that is drawn again": "cc98fddf2088",
  bands: "687d51841ded",
  learned: "12c7a641062a",
};

test("the maps change only with the generator's version", () => {
  const fingerprint = (maps) =>
    maps
      .reduce((hash, { cells }) => hash.update(cells), createHash("sha256"))
      .digest("hex")
      .slice(0, 12);
  const found = Object.entries(MAPS).map(([name, make]) => [name, fingerprint(make())]);
  expect({ version: GENERATOR_VERSION, ...Object.fromEntries(found) }).toEqual(FINGERPRINTS);
});
