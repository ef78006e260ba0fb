// Whatever analyze rules out, no search may find, and whatever it promises, one must.
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, only, pin, solve, tiledModel } from "tilewave";

const FORWARD = {
  square: ["east", "south"],
  hex: ["east", "southeast", "southwest"],
  eight: ["east", "south", "southeast", "southwest"],
  cube: ["east", "south", "up"],
};
const NAMES = ["a", "b", "c", "d"];
/** Longer than any chain of so few tiles, with the reach of a probe. */
const FAR = 8;
const SIDE = 2 * FAR + 2;

function ruleSets(topology) {
  const all = NAMES.flatMap((a) => NAMES.flatMap((b) => FORWARD[topology].map((side) => [a, b, side])));
  const draws = fc.noBias(fc.array(fc.nat(99), { minLength: all.length, maxLength: all.length }));
  return fc
    .tuple(draws, fc.integer({ min: 20, max: 55 }))
    .map(([each, share]) => all.filter((_, i) => each[i] < share));
}

/** The cells at and next to each edge, and in the middle, with the edges that they are near. */
const stops = (low, high) => [[0, low], [1, low], [FAR], [SIDE - 2, high], [SIDE - 1, high]];
const PLACES = stops("north", "south").flatMap(([y, first]) =>
  stops("west", "east").map(([x, second]) => ({ x, y, near: [first, second] })),
);

test.each(Object.keys(FORWARD))("on random %s rules", (topology) => {
  const depth = topology === "cube" ? 3 : 1;
  const seen = new Set();
  const property = fc.property(ruleSets(topology), (rules) => {
    const model = tiledModel({ topology, tiles: NAMES, rules });
    const { findings, plane } = analyze(model, { depth });
    const statusOf = (options) => solve(model, { width: SIDE, height: SIDE, depth, seed: 1, ...options }).status;
    seen.add(plane.fillable);
    if (plane.fillable === "no") expect(statusOf({})).not.toBe("solved");
    if (plane.period) expect(statusOf({ ...plane.period, periodic: { x: true, y: true } })).toBe("solved");

    for (const { name, appears, edges, emptySides, group } of findings) {
      seen.add(appears);
      if (group) continue;
      for (const side of FORWARD[topology])
        expect(emptySides.includes(side)).toBe(!rules.some((rule) => rule[0] === name && rule[2] === side));
      if (["down", "up"].includes(edges[0]?.[0])) {
        expect(statusOf({ constraints: [pin(name, { x: FAR, y: FAR, z: 1 })] })).not.toBe("solved");
        continue;
      }
      for (const { x, y, near } of PLACES) {
        if (edges.some((place) => place.every((edge) => near.includes(edge)))) continue;
        for (let z = 0; z < depth; z++)
          expect(statusOf({ constraints: [only(name, { x, y, z, width: 1, height: 1 })] })).not.toBe("solved");
      }
    }
  });
  fc.assert(property, { seed: 4, numRuns: 70 });
  expect([...seen]).toEqual(expect.arrayContaining(["yes", "no", "never", "near-edge"]));
});

test.each(Object.keys(FORWARD))("groups that are apart on random %s rules share no map", (topology) => {
  const depth = topology === "cube" ? 3 : 1;
  const crossings = fc.subarray(["ac", "ad", "bc", "bd", "ca", "cb", "da", "db"], { maxLength: 2 });
  let groups = 0;
  const property = fc.property(ruleSets(topology), ruleSets(topology), crossings, (some, more, kept) => {
    const rules = [...some, ...more].filter(([a, b]) => a < "c" === b < "c" || kept.includes(a + b));
    const model = tiledModel({ topology, tiles: NAMES, rules });
    for (const { name, group } of analyze(model, { depth }).findings.filter(({ group }) => group)) {
      groups++;
      for (const other of NAMES.filter((each) => !group.includes(each)))
        for (let z = 0; z < depth; z++) {
          const constraints = [pin(name, { x: FAR, y: FAR, z }), pin(other, { x: FAR + 1, y: FAR + 1, z: 0 })];
          expect(solve(model, { width: SIDE, height: SIDE, depth, seed: 1, constraints }).status).not.toBe("solved");
        }
    }
  });
  fc.assert(property, { seed: 4, numRuns: 70 });
  expect(groups).toBeGreaterThan(0);
});
