// `reachable` in job files and on the command line.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { platformer, route, solve } from "tilewave";
import { loadJob, loadMap } from "tilewave/node";
import { expect, test } from "vitest";
import { CLI } from "../cli/run.js";
import { scratchFolder } from "../examples/scratch.js";
import { start } from "../store/helpers.js";
import { KEYS_AND_DOORS, LOCKS } from "./maps.js";
import { playerOn } from "./player.js";

const folder = scratchFolder();
const model = { type: "tiled", tiles: { air: { sockets: 0 }, rock: { sockets: 0, tags: ["hard"] } } };
writeFileSync(join(folder, "cave.json"), JSON.stringify({ tilewave: 2, model }));

async function run(line) {
  const child = start(folder, `generate cave.json -s 40x16 --seed 1 -o map.json ${line}`);
  return { status: await child.ended, said: child.said };
}

test("a job file gives a jump, further moves, a least length and gates", async () => {
  const journey = {
    from: { x: 0, y: 8 },
    to: { x: 39, y: 0, width: 1, height: 16 },
    solid: "hard",
    minSteps: 50,
    gates: 1,
  };
  const dash = { steps: [[1, 0]], needs: { tiles: "air", at: [0, 1] } };
  const constraints = [{ type: "reachable", ...journey, jump: { height: 2, length: 2 }, moves: [dash] }];
  writeFileSync(
    join(folder, "job.json"),
    JSON.stringify({ tilewave: 2, model, width: 40, height: 16, seed: 1, constraints }),
  );
  const job = await loadJob(join(folder, "job.json"));
  const { way, gates } = route(solve(job.model, job.options).map, {
    ...journey,
    moves: [...platformer({ height: 2, length: 2 }), dash],
  });
  expect([way.length > 50, gates().length > 0]).toEqual([true, true]);
});

test("the command line walks by default, and jumps to any row", async () => {
  const wayOf = async (options) =>
    route(await loadMap(join(folder, "map.json")), { from: { x: 1, y: 1 }, solid: "rock", ...options }).way;
  await run("--reachable 1,1..38,14 --solid hard --min-steps 70 --gates 1");
  expect((await wayOf({ to: { x: 38, y: 14 } })).length).toBeGreaterThan(70);
  await run("--reachable 1,1..39,* --solid rock --jump 3x2");
  const moves = platformer({ height: 3, length: 2 });
  expect((await wayOf({ to: { x: 39, y: 0, width: 1, height: 16 }, moves })).at(-1).x).toBe(39);
});

test("a job file and the command line give one fair level, and --json gives its route", async () => {
  writeFileSync(join(folder, "level.txt"), KEYS_AND_DOORS.join("\n"));
  const journey = { from: "@", to: ">", solid: "#", visits: "$", traps: false, locks: LOCKS };
  const constraints = [{ type: "reachable", ...journey }];
  writeFileSync(
    join(folder, "fair.json"),
    JSON.stringify({ tilewave: 2, model: { type: "learned", samples: ["level.txt"] }, constraints }),
  );
  const printed = (...words) =>
    JSON.parse(
      execFileSync(process.execPath, [CLI, "generate", ...words, "--seed", "1", "--json", "-q"], { cwd: folder }),
    );
  const flags = "--reachable @..> --solid # --visit $ --no-traps --lock a..A --lock b..B".split(" ");
  const { rows, routes } = printed("level.txt", ...flags, "-o", "fair-map.json");
  const map = await loadMap(join(folder, "fair-map.json"));
  expect([rows, playerOn(map, journey).faults()]).toEqual([undefined, []]);
  const { way, gates, stages } = route(map, journey);
  expect(routes).toEqual([{ way, gates: gates().map(({ at }) => at), stages: stages() }]);
  expect(printed("fair.json").routes).toEqual(routes);
});

test.each([
  ["--no-traps", /need --reachable/],
  ["--reachable 1,1..5,5 --solid rock --ladder air", /--ladder needs --jump/],
  ["--reachable 1,1..5,5 --solid rock --lock air", /a key and its door/],
  ["--reachable hero..5,5 --solid rock", /unknown tile or tag "hero"/],
  ["--reachable 1,1..5,5", /needs --solid/],
  ["--solid rock", /need --reachable/],
  ["--reachable 1,1 --solid rock", /a start and a goal/],
  ["--reachable 1,1..50,5 --solid rock", /outside the map/],
])("%s is refused", async (line, message) => {
  const { status, said } = await run(line);
  expect([status > 0, said]).toEqual([true, expect.stringMatching(message)]);
});
