// A recipe as a Node script. It prints the calls that the workers make.
import type { Job } from "../../formats/index.js";
import { examples } from "../../gallery/index.js";
import type { Area, Model, RgbaImage } from "../../index.js";
import { nameOf } from "../files/references.js";
import { lookOf } from "../look.js";
import { Call, LAST_MAP, optionsOf, pinCalls, solvesOf } from "./calls.js";
import { colorsOf } from "./drawing.js";
import { tagsOfSample, type Recipe, type Source } from "./recipe.js";
import type { Sketch } from "./sketch.js";
import { worldCalls, type WorldBrief } from "./world.js";

/** A larger grid of words is shorter with a letter for each. */
const MOST_SPELLED_OUT = 64;

/** Keys are ours, and values may be the user's text. */
function literal(value: unknown): string {
  if (value === LAST_MAP) return "result.map";
  if (value instanceof Call) return `${value.name}(${value.args.map(literal).join(", ")})`;
  if (value instanceof Uint16Array) return `Uint16Array.of(${value.join(", ")})`;
  if (Array.isArray(value)) {
    const isGrid = Array.isArray(value[0]) && value.flat().length > MOST_SPELLED_OUT;
    return isGrid ? gridCode(value) : `[${value.map(literal).join(", ")}]`;
  }
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return members.length ? `{ ${members.map(([key, member]) => `${key}: ${literal(member)}`).join(", ")} }` : "{}";
}

/** The functions that a value calls. */
function calledBy(value: unknown): string[] {
  const inner = typeof value === "object" && value !== null ? Object.values(value).flatMap(calledBy) : [];
  return value instanceof Call ? [value.name, ...inner] : inner;
}

const list = (items: readonly string[]): string =>
  `[\n${items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`).join("")}]`;

const LETTERS = ".#oxabcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FIRST_IDEOGRAPH = 0x4e00;

/** Rows of one letter for each word, and an object that gives the words back. */
function lettered(words: readonly string[], width: number): [rows: string, legend: string] {
  const letters = new Map(
    [...new Set(words)].map((word, i) => [word, LETTERS[i] ?? String.fromCharCode(FIRST_IDEOGRAPH + i)]),
  );
  const text = words.map((word) => letters.get(word)).join("");
  return [
    list(Array.from({ length: words.length / width }, (_, y) => literal(text.slice(y * width, (y + 1) * width)))),
    `{ ${Array.from(letters, ([word, letter]) => `"${letter}": ${literal(word)}`).join(", ")} }`,
  ];
}

function gridCode(grid: Sketch): string {
  const [rows, legend] = lettered(grid.flat(), grid[0].length);
  return `${rows}.map((row) => [...row].map((letter) => (${legend})[letter]))`;
}

function drawingCode(sample: RgbaImage): string[] {
  const { width, height } = sample;
  const [rows, legend] = lettered(
    colorsOf(sample).map((color) => color.slice(1)),
    width,
  );
  return [
    `const rows = ${rows};`,
    `const colors = ${legend};`,
    `const data = Buffer.from(rows.join("").replace(/./g, (letter) => colors[letter]), "hex");`,
    `const sample = { width: ${width}, height: ${height}, data };`,
  ];
}

/** Lines that define `model`, and what they import by module. */
interface ModelCode {
  lines: string[];
  core?: string;
  node?: string;
}

function modelCode({ source, reading }: Recipe, usesJob: boolean): ModelCode {
  const learning = (core: string, sample: string, before: string[] = []): ModelCode => ({
    lines: [...before, `const model = ${core}(${sample}, ${literal({ ...reading, tags: tagsOfSample(source) })});`],
    core,
  });
  if (source.kind === "files") {
    const paths = source.paths.length === 1 ? source.paths[0] : source.paths;
    const lines = [
      `const { model${usesJob ? ", options: job" : ""} } = await loadJob(${literal(paths)}, ${literal(reading)});`,
    ];
    return { lines, node: "loadJob" };
  }
  if (source.kind === "drawing") return learning("overlappingModel", "sample", drawingCode(source.sample));
  const { kind } = examples[source.name];
  if (kind === "tiled") return { lines: [`const model = examples.${source.name}.model();`] };
  return learning(kind === "learned" ? "learn" : "overlappingModel", `examples.${source.name}.sample`);
}

/** `save` refuses to write over an input. */
export function outputName(source: Source, extension = "png"): string {
  const taken = source.kind === "files" ? source.files.map(({ name }) => nameOf(name)) : [];
  let name = `map.${extension}`;
  while (taken.includes(name)) name = `new-${name}`;
  return name;
}

/** `body` makes `map` with the functions that are `used`. */
function script(recipe: Recipe, model: Model, used: string[], body: string[], map: string): string {
  const { lines, core, node } = modelCode(recipe, used.includes("solve"));
  const importOf = (module: string, ...names: unknown[]): string =>
    `import { ${[...new Set(names)].filter(Boolean).sort().join(", ")} } from "${module}";`;
  const look = literal(lookOf(model));
  return [
    importOf("tilewave", core, ...used),
    ...(recipe.source.kind === "example" ? [importOf("tilewave/gallery", "examples")] : []),
    importOf("tilewave/node", node, "save"),
    "",
    ...lines,
    ...body,
    `await save(${literal(outputName(recipe.source))}, ${map}${look === "{}" ? "" : `, ${look}`});`,
    "",
  ].join("\n");
}

/** `mayPatch` is whether the first solve needed the job's fallback tile. */
export function mapCode(recipe: Recipe, job: Job, mayPatch: boolean): string {
  const { width, height, depth, periodic, seed, constraints, fallback } = optionsOf(recipe, job);
  const stated = literal({ width, height, depth, periodic, seed });
  const solves = solvesOf(recipe, job).map(({ seed, calls }) => ({ seed, calls: calls() }));
  const lines = solves.map(({ seed, calls }, index) => {
    const start = index > 0 ? "result" : solves.length > 1 ? "let result" : "const result";
    if (calls.length === 0) return `${start} = solve(model, options);`;
    const members = ["...options"];
    if (index > 0) members.push(`seed: ${literal(seed)}`);
    if (index > 0 && fallback !== undefined && !mayPatch) members.push("fallback: undefined");
    const all = [...(constraints?.length ? ["...job.constraints"] : []), ...calls.map(literal)];
    return `${start} = solve(model, { ${members.join(", ")}, constraints: ${list(all)} });`;
  });
  const options = `const options = ${recipe.source.kind === "files" ? stated.replace("{", "{ ...job,") : stated};`;
  return script(recipe, job.model, ["solve", ...calledBy(solves)], [options, ...lines], "result.map");
}

export function worldCode(recipe: Recipe, model: Model, brief: WorldBrief, area: Area): string {
  const [{ seed, height }, calls] = [brief, worldCalls(brief, model)];
  const edits = recipe.worldEdits.map(pinCalls);
  const constraints = calls.length > 0 ? `, constraints: ${list(calls.map(literal))}` : "";
  const body = [
    `const world = new World(model, { seed: ${literal(seed)}${height ? `, height: ${height}` : ""}${constraints} });`,
    ...edits.map((pins) => `world.edit(${list(pins.map(literal))});`),
  ];
  return script(recipe, model, ["World", ...calledBy([calls, edits])], body, `world.region(${literal(area)})`);
}
