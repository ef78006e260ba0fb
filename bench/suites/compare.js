// Time to a valid map, retries included.
import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { load } from "tilewave/node";
import { classicPath, CORPUS } from "../corpus.js";
import { geomean, printTable, showRatio, showTime, solved, time } from "../harness.js";
import { rivals, timeRival } from "../rivals.js";

async function compare(title, cases) {
  const leads = { reference: [], npm: [] };
  const rows = [];
  for (const [name, model, side] of cases) {
    // A periodic wave has the size of its map, whatever the window.
    const options = { width: side, height: side, periodic: model.kind === "overlapping" };
    const ms = await time((seed) => solved(solve(model, { ...options, seed })));
    const row = { input: `${name} ${side}²`, patterns: model.weights.length, tilewave: showTime(ms) };
    for (const [rival, setUp] of Object.entries(rivals)) {
      const rivalMs = await timeRival(setUp(model, options));
      if (rivalMs) leads[rival].push(rivalMs / ms);
      row[rival] = rivalMs ? showTime(rivalMs) : "no map";
      row[`lead over ${rival}`] = rivalMs && showRatio(rivalMs / ms);
    }
    rows.push(row);
  }
  const means = Object.entries(leads).map(([rival, ratios]) => [`lead over ${rival}`, showRatio(geomean(ratios))]);
  printTable(title, [...rows, { input: "geometric mean", ...Object.fromEntries(means) }]);
}

const small = { pipes: 24, kingdom: 24, terrain: 24, maze: 48, dungeon: 48, islands: 32 };
const large = { pipes: 128, terrain: 96, weave: 128 };
await compare(
  "WebAssembly against the JavaScript reference and npm wavefunctioncollapse",
  [small, large].flatMap(Object.entries).map(([name, side]) => [name, examples[name].model(), side]),
);

if (CORPUS) {
  const files = {
    "tilesets/Circuit.xml": 24,
    "tilesets/Knots.xml": 128,
    "samples/Rooms.png": 48,
    "samples/Lake.png": 48,
  };
  const cases = Object.entries(files).map(async ([file, side]) => [file, await load(classicPath(file)), side]);
  await compare("The same on the classic inputs", await Promise.all(cases));
}
