// Like all tests of the source, these run on the kernel that checks itself.
import { expect, test } from "vitest";
import { route, solve, verify } from "tilewave";
import { playerOn } from "../route/player.js";
import { faultsOf } from "../support/checker.js";
import { KINDS, mixOf } from "../support/mixes.js";
import { meets, viewOf } from "./checker.js";

/** TILEWAVE_MIXES=1000-50000 runs other seeds, and names the slowest. */
const [FIRST, END] = (process.env.TILEWAVE_MIXES ?? "0-1000").split("-").map(Number);
const PIECES = ["mask", "keep", "inpaint"];
const CHECKED_BY_NAME = ["pin", "ban", "connected", "network", "minDistance", "maxRun", "never"];

function checkIndependently({ title, model, options }, map) {
  const { constraints, periodic, graph } = options;
  if (!constraints.some(({ kind }) => PIECES.includes(kind))) {
    const limits = constraints.filter(({ kind }) => kind === "only" || kind === "border");
    expect(faultsOf(model, map, { ...options, constraints: limits }), title).toEqual([]);
  }
  // These checkers know no modules, and wrap on every axis or on none.
  if (model.tiles.some(({ part }) => part) || periodic?.x) return;
  for (const constraint of constraints) {
    if (constraint.kind === "reachable") {
      const player = playerOn(map, constraint, { periodic, graph });
      const { kind, ...journey } = constraint;
      const { way } = route(map, { ...journey, periodic, graph });
      expect(player.isContent(way.map(player.cellOf)), `${title}: ${kind}`).toBe(true);
    } else if ([...CHECKED_BY_NAME, "count"].includes(constraint.kind))
      expect(meets(constraint, viewOf(map, options)), `${title}: ${constraint.kind}`).toBe(true);
  }
}

test("any two or three constraints and wishes give a valid map, or a reason", { timeout: 0 }, () => {
  const triedPairs = new Set();
  const counts = { solved: 0, patched: 0, impossible: 0, "gave-up": 0 };
  let slowest = { ms: 0 };
  // It runs on a little for any pair that chance has left out.
  for (let seed = FIRST; seed < END || (triedPairs.size < KINDS.length ** 2 && seed < END + 1000); seed++) {
    const mix = mixOf(seed);
    if (!mix) continue;
    const { title, model, options } = mix;
    const started = performance.now();
    let result;
    expect(() => (result = solve(model, options)), title).not.toThrow();
    const ms = performance.now() - started;
    if (ms > slowest.ms) slowest = { ms, title };
    counts[result.status]++;
    const kinds = options.constraints.map(({ kind }) => kind);
    for (const one of kinds) for (const other of kinds) triedPairs.add(`${one} ${other}`);
    if (result.status !== "solved") continue;
    expect(verify(model, result.map, options), title).toEqual([]);
    checkIndependently(mix, result.map);
  }
  if (process.env.TILEWAVE_MIXES) console.log(counts, slowest);
  expect(counts.solved).toBeGreaterThan(4 * (counts.impossible + counts["gave-up"]));
  expect(KINDS.flatMap((one) => KINDS.filter((other) => !triedPairs.has(`${one} ${other}`)))).toEqual([]);
});
