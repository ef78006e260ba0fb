import type { Command } from "commander";
import { badInput } from "../../arguments.js";
import type { MapDraft } from "../../formats/draft.js";
import { isHeldTransposed } from "../../formats/editor-data.js";
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import { reword } from "../../formats/place.js";
import { extensionOf } from "../../formats/source.js";
import { WRITTEN_EXTENSIONS } from "../../formats/table.js";
import {
  likeness,
  painter,
  warningsOf,
  type MapData,
  type Model,
  type RgbaImage,
  type SolveOptions,
} from "../../index.js";
import { exampleOf } from "../../model/example-of.js";
import { identityOf } from "../../node/disk.js";
import { absolute, inputsOf, loadDraft } from "../../node/load.js";
import { checkFormat, planMap } from "../../node/save.js";
import { checkTarget, writeWhole, type PlannedFile } from "../../node/write-whole.js";
import { meanOf } from "../../solver/warnings.js";
import { showSize } from "../../topology/geometry.js";
import { checkOutputs } from "../check-outputs.js";
import { addModelOptions, describeModel, type ModelFlags } from "../input.js";
import { inFlags } from "../likeness.js";
import { missedShares } from "../../constraints/missed-shares.js";
import { exchanged, outcomeText, solveFor } from "../outcome.js";
import { openJobFor } from "../pictures.js";
import { addRouteOptions, routesOf } from "../route-options.js";
import {
  addSolveOptions,
  shownSize,
  solveOptions,
  withSamples,
  samplePaths,
  type SolveFlags,
} from "../solve-options.js";
import { addStoreOptions, wantsStore, type StoreFlags } from "../store-options.js";
import { counted, duration, EXIT, print, printJson, say, shortPaths, warn, withProgress } from "../terminal.js";
import { count } from "../values.js";
import { addOutputOptions, printMap, USUAL_FORMAT, type OutputFlags } from "./output-options.js";

interface Flags extends ModelFlags, SolveFlags, StoreFlags, OutputFlags {
  readonly fill?: string;
  readonly fillLevel?: string;
  readonly frames?: number;
  readonly placements?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

const EXAMPLES = `
Examples:
  tilewave generate example:kingdom -o kingdom.png
  tilewave generate town.tmx --novelty 0.7 -o towns.tmx
  tilewave generate project.ldtk --size 60x30 -o new.ldtk
  tilewave generate level.tscn -o new.tscn -o new.png
  tilewave generate cave.png --size 96x64 --seed 7 --scale 4 -o map.png
  tilewave generate screenshot.png --tile-size 16 --size 60x40 -o level.tmx
  tilewave generate tilesets/Knots.xml --subset Dense --periodic -o knots.png -o knots.gif
  tilewave generate terrain.tsx --fill sketch.tmx -o level.tmx
  tilewave generate - --json < job.json
  tilewave generate coast.txt --size 60x20`;

export function define(command: Command): void {
  addSolveOptions(addModelOptions(command))
    .option("--fill <file>", "complete a partly drawn map: transparent pixels, empty cells, or ? in text")
    .option("--fill-level <name>", "the level to complete, if --fill names an LDtk project with several");
  addOutputOptions(addRouteOptions(command).optionsGroup("Output:"), "gif")
    .option("--frames <count>", "the most frames of a GIF (default: 60)", count)
    .option("--placements", "print each tile and module with its place, size and rotation; implies --json")
    .option("--json", "print the outcome as JSON, with the map's rows if there is no -o")
    .option("-q, --quiet", "print no messages but warnings and errors")
    .addHelpText("after", EXAMPLES)
    .action(generate);
  addStoreOptions(command);
}

async function planGif(
  path: string,
  model: Model,
  options: SolveOptions,
  map: MapData,
  flags: Flags,
  report: (done: number) => void,
): Promise<PlannedFile> {
  const { checkGifSize, writeGif } = await import("../../formats/gif.js");
  const { collapseFrames } = await import("../../formats/collapse.js");
  const { scale, view, frames = 60 } = flags;
  const { width, height } = painter(map, { scale, view });
  checkGifSize(width, height);
  const pictures = collapseFrames(model, options, { scale, view, frames });
  function* reported(): Generator<RgbaImage> {
    let frame = 0;
    for (const picture of pictures) {
      report(++frame / frames);
      yield picture;
    }
  }
  return { path, chunks: writeGif(reported()).chunks };
}

/** A level that is to be completed is no example for itself. */
function sampleLevels(inputs: readonly string[], { level, fill, fillLevel }: Flags): string[] | undefined {
  if (fillLevel === undefined) return level;
  const draft = identityOf(fill ?? badInput("--fill-level needs --fill, which names the project"));
  return level ?? (draft && inputs.length === 1 && identityOf(inputs[0]) === draft ? [`!${fillLevel}`] : undefined);
}

const openDraft = (path: string, model: Model, level: string | undefined): Promise<MapDraft> =>
  loadDraft(path, model, { level }).catch((error: unknown) =>
    reword(error, (message) => message.replace('the option "level"', "--fill-level")),
  );

async function generate(inputs: string[], flags: Flags): Promise<void> {
  if (wantsStore(flags)) return (await import("./generate-store.js")).generate(inputs, flags);
  const { output = [], fill, scale, view, tilesets, json = flags.placements, quiet } = flags;
  const paths = [...new Set(output.map(absolute))];
  const formats = paths.map((path) => checkFormat(path, [...WRITTEN_EXTENSIONS, "gif", "zarr"]));
  // A picture to fill or to follow is matched with those of the tiles.
  const matched = [fill, ...samplePaths(flags)].flatMap((path) => (path && PICTURE_ENDING.test(path) ? "png" : []));
  const uses = [...(paths.length > 0 ? formats : [flags.format ?? USUAL_FORMAT]), ...matched];
  const job = await openJobFor(uses, inputs, { ...flags, level: sampleLevels(inputs, flags) });
  const { model } = job;
  const draft = fill === undefined ? undefined : await openDraft(fill, model, flags.fillLevel);
  const warnings = [...(job.warnings ?? []), ...(draft?.warnings ?? []).map(shortPaths)];
  warn(...warnings);
  const sources = inputsOf(draft ?? model.tiles);
  const options = solveOptions(await withSamples(job, flags, sources), flags, draft);
  for (const path of paths) checkTarget(path, sources);

  if (!draft) await checkOutputs(paths, model, options, flags, sources);
  const start = performance.now();
  // A GIF replays one solve.
  const result = await solveFor(model, options, flags, !formats.includes("gif"));
  const milliseconds = performance.now() - start;
  const { seed } = result;
  if (!("map" in result)) {
    say(`${result.status === "impossible" ? "no map exists" : "no map was found"} (seed ${seed}): ${result.reason}`);
    if (!quiet) say('"tilewave check" on the same input explains what its rules allow');
    if (json) printJson(result);
    process.exitCode = EXIT.noMap;
    return;
  }

  const map = draft?.complete(result.map) ?? result.map;
  const size = shownSize(map);
  if (!quiet)
    say(`${result.status} ${showSize(size)} with seed ${seed} in ${duration(milliseconds)} (${describeModel(model)})`);
  if (result.status === "patched")
    warn(`${counted(result.patched.length, "cell")} got the fallback tile: ${result.reason}`);
  warn(...missedShares(result.shares));
  const ofMap = warningsOf(model, result.map, options).map(inFlags);
  warn(...ofMap);
  const written = await withProgress(!quiet && "writing", async (report) => {
    const files: PlannedFile[] = [];
    for (const path of paths) {
      if (extensionOf(path) === "gif")
        files.push(await planGif(path, model, { ...options, seed }, result.map, flags, report));
      else files.push(...(await planMap(path, map, { scale, view, tilesets, seed }, sources, report)));
    }
    await writeWhole(files, sources);
    return files;
  });
  if (!quiet) for (const path of new Set(written.map((file) => file.path))) say(`wrote ${path}`);

  const example = json ? exampleOf(model) : undefined;
  const isTransposed = isHeldTransposed(map);
  const outcome = {
    ...result,
    map: undefined,
    ...size,
    ...(isTransposed && result.status === "patched" && { patched: result.patched.map(exchanged) }),
    likeness: example && meanOf([likeness(example, result.map)]),
    routes: json ? routesOf(result.map, options) : undefined,
    warnings: [...warnings, ...ofMap],
    milliseconds: Math.round(milliseconds),
    outputs: output,
  };
  const cells = flags.placements ? "placements" : paths.length === 0 ? "rows" : undefined;
  if (json) await print(outcomeText(outcome, cells && { map, cells, isTransposed }));
  else if (paths.length === 0) await printMap(map, seed, flags);
}
