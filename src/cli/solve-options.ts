/** The options that shape a solve, and how they combine with those of a job file. */
import type { Command } from "commander";
import { badInput } from "../arguments.js";
import type { MapDraft } from "../formats/draft.js";
import type { Job } from "../formats/options.js";
import { isHeldTransposed } from "../formats/editor-data.js";
import {
  ban,
  border,
  connected,
  count,
  defaultSize,
  network,
  never,
  pin,
  prefer,
  share,
  vary,
  weigh,
  type Constraint,
  type MapData,
  type Model,
  type Outside,
  type SolveOptions,
} from "../index.js";
import { countSamples } from "../model/model.js";
import { indexWords } from "../model/tags.js";
import { diskFiles } from "../node/disk.js";
import { absolute } from "../node/load.js";
import { routeConstraints, type RouteFlags } from "./route-options.js";
import { amount, axes, beyond, choice, each, placed, portion, seed, size, varied, wiring, type End } from "./values.js";

/** Turns a row of numbers into a field that runs that way. */
const RAMPS = {
  east: (row: number[]) => [row],
  west: (row: number[]) => [row.toReversed()],
  south: (row: number[]) => row.map((value) => [value]),
  north: (row: number[]) => row.toReversed().map((value) => [value]),
};

function rampOf({ examples }: Model, towards: keyof typeof RAMPS): Constraint[] {
  const samples = [...Array(examples ? countSamples(examples) : 0).keys()];
  if (samples.length < 2) badInput("--ramp needs a learned model of two samples or more");
  return samples.map((sample) => weigh({ sample }, RAMPS[towards](samples.map((each) => +(each === sample)))));
}

export interface SolveFlags extends RouteFlags, Pick<SolveOptions, "seed" | "order" | "fallback"> {
  readonly size?: ReturnType<typeof size>;
  readonly periodic?: boolean;
  readonly periodicAxes?: ReturnType<typeof axes>;
  readonly outside?: ReturnType<typeof beyond>[];
  readonly pin?: ReturnType<typeof placed>[];
  readonly border?: string[];
  readonly ban?: string[];
  readonly count?: ReturnType<typeof amount>[];
  readonly connected?: string[];
  readonly network?: ReturnType<typeof wiring>[];
  readonly share?: ReturnType<typeof portion>[];
  readonly ramp?: keyof typeof RAMPS;
  readonly prefer?: string;
  readonly never?: string[];
  readonly vary?: ReturnType<typeof varied>;
}

export const addSolveOptions = (command: Command): Command =>
  command
    .optionsGroup("Map:")
    .option(
      "-s, --size <cells>",
      "64, 96x64 or 32x32x8 (default: the sample's for learned models, 48 for overlapping ones, else 24; 16x16x8 in 3D)",
      size,
    )
    .option("--seed <seed>", "a number or any text; drawn and printed if left out", seed)
    .option("--periodic", "the map's edges meet, so that it tiles")
    .option("--no-periodic", "they do not, whatever the job file says")
    .option("--periodic-axes <axes>", "only these edges meet, such as x", axes)
    .option(
      "--outside <tile>",
      "what lies around the map, or beyond one edge, as in north=sea; may be repeated",
      each(beyond),
    )
    .option("--pin <tile=x,y>", "put a tile at a place; may be repeated", each(placed))
    .option("--border <tile>", "allow only this tile along the edges; may be repeated", each(String))
    .option("--ban <tile>", "leave a tile out; may be repeated", each(String))
    .option("--count <tile=n>", "how many there are of a tile: 1, 2..5, 2.. or ..5; may be repeated", each(amount))
    .option("--connected <tile>", "all cells with these tiles are joined; may be repeated", each(String))
    .option(
      "--network <paths=ends>",
      "lay paths between tiles, as in road,bridge=town, or from some to others, river=spring..sea; may be repeated",
      each(wiring),
    )
    .option(
      "--share <tile=part>",
      "so much of the map is a tile, as in water=40%, or in patches of 200 cells, water=40%,200; may be repeated",
      each(portion),
    )
    .addOption(
      choice(
        "--ramp <towards>",
        "each sample leads into the next along the map, as from easy to hard",
        Object.keys(RAMPS),
      ),
    )
    .option("--prefer <file>", "follow a sketch or a map, which is stretched over the whole map")
    .option("--vary <file[=part]>", "make a variation of a map, with about this part made anew (default: 30%)", varied)
    .option("--never <file>", "this small piece occurs nowhere; ? matches any tile; may be repeated", each(String))
    .addOption(
      choice("--order <order>", "which cell is decided next", ["auto", "entropy", "fewest", "scanline", "random"]),
    )
    .option("--fallback <tile>", "where no valid map is found, put this tile in the stuck cells");

const TRANSPOSED: Record<string, string> = { north: "west", west: "north", south: "east", east: "south" };

/** A Tiled map that staggers its columns is held with x and y exchanged, and flags mean what Tiled shows. */
function transposed({ size, periodicAxes, pin, outside, reachable, ...others }: SolveFlags): SolveFlags {
  const swap = <Value extends { x: unknown; y: unknown }>(value: Value): Value => ({
    ...value,
    x: value.y,
    y: value.x,
  });
  const swapEnd = (end: End): End => (typeof end === "string" ? end : [end[1], end[0]]);
  return {
    ...others,
    ramp: others.ramp && (TRANSPOSED[others.ramp] as SolveFlags["ramp"]),
    size: size && { ...size, width: size.height, height: size.width },
    periodicAxes: periodicAxes && swap(periodicAxes),
    pin: pin?.map(swap),
    reachable: reachable?.map(({ from, to }) => ({ from: swapEnd(from), to: swapEnd(to) })),
    outside: outside?.map(({ edge, name }) => ({ edge: TRANSPOSED[edge] ?? edge, name })),
  };
}

/** Paint programs show a colour as `4AA3D4` or `#4aa3d4`, and its tile is named `#4aa3d4ff`. */
function tileName(given: string, { tiles }: Model): string {
  const [, rgb, alpha = "ff"] = /^#?([\da-f]{6})([\da-f]{2})?$/.exec(given.toLowerCase()) ?? [];
  const has = (wanted: string): boolean => tiles.some(({ name, tags }) => name === wanted || tags?.includes(wanted));
  return rgb && !has(given) && has(`#${rgb}${alpha}`) ? `#${rgb}${alpha}` : given;
}

export const shownSize = (map: Omit<MapData, "cells" | "topology">): Pick<MapData, "width" | "height" | "depth"> =>
  isHeldTransposed(map)
    ? { width: map.height, height: map.width, depth: map.depth }
    : { width: map.width, height: map.height, depth: map.depth };

function outsideOf(given: NonNullable<SolveFlags["outside"]>, named: (name: string) => string): Outside {
  const outside: Record<string, string[]> = {};
  for (const { edge, name } of given) (outside[edge] ??= []).push(named(name));
  return outside;
}

/** The files of `--prefer`, `--never` and `--vary`. */
export const samplePaths = ({ prefer, never = [], vary }: SolveFlags): string[] =>
  [prefer, ...never, vary?.path].filter((path) => path !== undefined);

/** The job with those files, which are added to the `inputs` that no output may replace. A map to vary sets the size. */
export async function withSamples(job: Job, flags: SolveFlags, inputs?: Set<string>): Promise<Job> {
  if (samplePaths(flags).length === 0) return job;
  const { readSketch, readTiles } = await import("../formats/sketch.js");
  const files = diskFiles(inputs);
  const constraints = [...(job.options.constraints ?? [])];
  const original = flags.vary && (await readTiles(absolute(flags.vary.path), files, job.model));
  if (original) constraints.push(vary(original, flags.vary.fraction));
  if (flags.prefer !== undefined) constraints.push(prefer(await readSketch(absolute(flags.prefer), files, job.model)));
  for (const path of flags.never ?? []) constraints.push(never(await readTiles(absolute(path), files, job.model)));
  const size = original && { width: original.width, height: original.height, depth: original.depth };
  return { ...job, options: { ...job.options, ...size, constraints } };
}

/** Flags come before the job file. A map to fill sets the size. */
export function solveOptions({ model, options }: Job, given: SolveFlags, draft?: MapDraft): SolveOptions {
  const flags = isHeldTransposed(model) ? transposed(given) : given;
  const named = (name: string): string => tileName(name, model);
  const filled = draft && { width: draft.map.width, height: draft.map.height, depth: draft.map.depth };
  if (
    filled &&
    flags.size &&
    (["width", "height", "depth"] as const).some((axis) => (flags.size![axis] ?? 1) !== filled[axis])
  ) {
    badInput("--size differs from the size of the map to fill; leave it out");
  }
  if (flags.reachable && !flags.solid && !indexWords(model.tiles).has("solid"))
    badInput('--reachable needs --solid, which names a tile that the player cannot enter; none has the tag "solid"');
  const sized = {
    ...defaultSize(model),
    ...options,
    ...(flags.size && { depth: model.kind === "learned" ? defaultSize(model).depth : 1, ...flags.size }),
    ...filled,
  };
  return {
    ...sized,
    seed: flags.seed ?? options.seed,
    periodic: flags.periodicAxes ?? flags.periodic ?? options.periodic,
    outside: flags.outside ? outsideOf(flags.outside, named) : options.outside,
    order: flags.order ?? options.order,
    fallback: flags.fallback === undefined ? (options.fallback ?? draft?.fallback) : named(flags.fallback),
    constraints: [
      ...(options.constraints ?? []),
      ...(draft?.constraints ?? []),
      ...(flags.pin ?? []).map(({ name, ...at }) => pin(named(name), at)),
      ...(flags.border ? [border(flags.border.map(named))] : []),
      ...(flags.ban ? [ban(flags.ban.map(named))] : []),
      ...(flags.count ?? []).map(({ name, ...limits }) => count(named(name), limits)),
      ...(flags.connected ? [connected(flags.connected.map(named))] : []),
      ...(flags.network ?? []).map(({ paths, from, to }) =>
        network(paths.map(named), to ? { from: from.map(named), to: to.map(named) } : { between: from.map(named) }),
      ),
      ...(flags.share ?? []).map(({ name, fraction, featureSize }) => share(named(name), fraction, { featureSize })),
      ...(flags.ramp ? rampOf(model, flags.ramp) : []),
      ...routeConstraints(flags, sized, named),
    ],
  };
}
