// What support counts gain, against a kernel that unites the supports of every set. Both give the same maps.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";
import { inFreshProcess, printTable, showRatio, showTime } from "../harness.js";

const folder = mkdtempSync(join(tmpdir(), "tilewave-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const uniting = join(folder, "kernel.wasm");
const config = fileURLToPath(new URL("../../asconfig.json", import.meta.url));
const { error } = await asc.main(["--config", config, "--use", "ASC_UNITE_ALL=1", "--outFile", uniting]);
if (error) throw error;

async function measure(kernel, n, propagation) {
  const { readFileSync } = await import("node:fs");
  const { border, overlappingModel, solve, useKernel } = await import("tilewave");
  const { examples } = await import("tilewave/gallery");
  const { solved, time } = await import("./harness.js");
  if (kernel) useKernel(new WebAssembly.Module(readFileSync(kernel)));
  const model = overlappingModel(examples.islands.sample, { n });
  const options = { width: 48, height: 48, propagation, constraints: [border(model.tiles[0].name)] };
  return { patterns: model.weights.length, ms: await time((seed) => solved(solve(model, { ...options, seed }))) };
}

const rows = [3, 4, 5].flatMap((n) =>
  ["lazy", "full"].map((propagation) => {
    const [counted, united] = [null, uniting].map((kernel) => inFreshProcess(measure, kernel, n, propagation).value);
    const times = { counts: showTime(counted.ms), "unions alone": showTime(united.ms) };
    return { patterns: counted.patterns, propagation, ...times, gain: showRatio(united.ms / counted.ms) };
  }),
);
printTable("Support counts: islands with a border, at 48²", rows);
